//! Undo and redo: the list of steps, and which of them was saved.

use std::collections::VecDeque;

use tilehit_levels::Level;
use tilehit_levels::internal::LevelDifference;

use crate::changes::Changes;
use crate::patch::{Direction, Patch};

/// When the steps take more memory than this, the oldest go. The last one always stays.
const MAX_BYTES: usize = 512 << 20;

#[derive(Debug)]
enum Change {
    Patch(Box<Patch>),
    /// The level was replaced as a whole. This is the other level: the one from before while the
    /// step is done, and the one from after while it is undone. It is held as its difference from
    /// the level that the editor has then.
    WholeLevel(Box<LevelDifference>),
}

/// What one undo takes back.
#[derive(Debug)]
struct Step {
    /// No number is used twice, so it tells whether the level is as it was saved.
    number: u64,
    change: Change,
    /// About how much memory the change holds.
    bytes: usize,
}

impl Step {
    fn apply(&mut self, direction: Direction, level: &mut Level) -> Changes {
        match &mut self.change {
            Change::Patch(patch) => {
                patch.apply(direction, level);
                patch.changes
            }
            Change::WholeLevel(other) => {
                let replaced = std::mem::replace(level, other.level(level));
                **other = LevelDifference::new(replaced, level);
                self.bytes = other.bytes();
                Changes::EVERYTHING
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct History {
    /// The changes of a stroke that is still going on.
    pub(crate) open: Patch,
    done: VecDeque<Step>,
    undone: Vec<Step>,
    /// The memory of all the steps that are done.
    bytes: usize,
    max_bytes: usize,
    /// The number of the last step that went for lack of room, or 0.
    last_dropped_step: u64,
    steps_made: u64,
    /// The step at which the level is as its file has it. `None` if there is no such step.
    saved_step: Option<u64>,
}

impl History {
    /// The history of a level that has just been opened.
    pub(crate) fn new() -> Self {
        Self {
            open: Patch::default(),
            done: VecDeque::new(),
            undone: Vec::new(),
            bytes: 0,
            max_bytes: MAX_BYTES,
            last_dropped_step: 0,
            steps_made: 0,
            saved_step: Some(0),
        }
    }

    /// Makes the open changes one step.
    pub(crate) fn close_step(&mut self) {
        if self.has_open_step() {
            let mut patch = std::mem::take(&mut self.open);
            let bytes = patch.close();
            self.push(Change::Patch(patch.into()), bytes);
        }
    }

    /// Notes that `new` has taken the place of `old`, as one step.
    pub(crate) fn record_replacing(&mut self, old: Level, new: &Level) {
        self.close_step();
        let old = LevelDifference::new(old, new);
        let bytes = old.bytes();
        self.push(Change::WholeLevel(old.into()), bytes);
    }

    /// The whole levels that undoing or redoing can bring back, with their notes but no content.
    pub(crate) fn other_levels(&mut self) -> impl Iterator<Item = &mut Level> {
        self.done.iter_mut().chain(&mut self.undone).filter_map(|step| match &mut step.change {
            Change::WholeLevel(level) => Some(level.shell_mut()),
            Change::Patch(_) => None,
        })
    }

    pub(crate) fn undo(&mut self, level: &mut Level) -> Changes {
        self.close_step();
        let Some(mut step) = self.done.pop_back() else { return Changes::default() };
        self.bytes -= step.bytes;
        let changes = step.apply(Direction::Undo, level);
        self.undone.push(step);
        changes
    }

    pub(crate) fn redo(&mut self, level: &mut Level) -> Changes {
        self.close_step();
        let Some(mut step) = self.undone.pop() else { return Changes::default() };
        let changes = step.apply(Direction::Redo, level);
        self.bytes += step.bytes;
        self.done.push_back(step);
        changes
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty() || self.has_open_step()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Notes that the level's file has the level as it is now.
    pub(crate) fn mark_saved(&mut self) {
        self.close_step();
        self.saved_step = Some(self.current_step());
    }

    /// Notes that no step of the history gives the level that its file has.
    pub(crate) fn mark_unsaved(&mut self) {
        self.saved_step = None;
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.has_open_step() || self.saved_step != Some(self.current_step())
    }

    /// The number of the last step that is done, or 0 before the first.
    pub(crate) fn current_step(&self) -> u64 {
        self.done.back().map_or(self.last_dropped_step, |step| step.number)
    }

    fn has_open_step(&self) -> bool {
        !self.open.changes.is_empty()
    }

    fn push(&mut self, change: Change, bytes: usize) {
        self.steps_made += 1;
        self.done.push_back(Step { number: self.steps_made, change, bytes });
        self.undone.clear();
        self.bytes += bytes;
        while self.bytes > self.max_bytes
            && self.done.len() > 1
            && let Some(oldest) = self.done.pop_front()
        {
            self.bytes -= oldest.bytes;
            self.last_dropped_step = oldest.number;
        }
    }
}

#[cfg(test)]
mod tests {
    use tilehit_levels::Level;

    use crate::{Editor, Tool};

    #[test]
    fn the_oldest_steps_go_at_the_limit_and_their_edits_stay_unsaved() {
        let mut editor = Editor::new(Level::from_bytes(".".repeat(100).as_bytes()).unwrap());
        editor.canvas.history.max_bytes = 10_000;
        for column in 0..100 {
            editor.drag([column as f32 * 32.0 + 16.0, 16.0], Tool::Brush);
            editor.release().unwrap();
        }
        let mut undone = 0;
        while editor.can_undo() {
            editor.undo();
            undone += 1;
        }
        assert!((5..50).contains(&undone), "{undone}");
        let walls = editor.level().grid.tiles().filter(|(_, it)| *it == tilehit::Tile::SOLID);
        assert_eq!(walls.count(), 100 - undone);
        assert!(editor.has_unsaved_changes());
    }
}
