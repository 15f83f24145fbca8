//! Undo and redo: the list of steps, and which of them was saved.

use tilehit_levels::Level;

use crate::changes::Changes;
use crate::patch::{Direction, Patch};

#[derive(Debug)]
enum Change {
    Patch(Box<Patch>),
    /// The level was replaced as a whole. This is the other level: the one from before while the
    /// step is done, and the one from after while it is undone.
    WholeLevel(Box<Level>),
}

/// What one undo takes back.
#[derive(Debug)]
struct Step {
    /// No number is used twice, so it tells whether the level is as it was saved.
    number: u64,
    change: Change,
}

impl Step {
    fn apply(&mut self, direction: Direction, level: &mut Level) -> Changes {
        match &mut self.change {
            Change::Patch(patch) => {
                patch.apply(direction, level);
                patch.changes
            }
            Change::WholeLevel(other) => {
                std::mem::swap(&mut **other, level);
                Changes::EVERYTHING
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct History {
    /// The changes of a stroke that is still going on.
    pub(crate) open: Patch,
    done: Vec<Step>,
    undone: Vec<Step>,
    steps_made: u64,
    /// The step at which the level is as its file has it. `None` if there is no such step.
    saved_step: Option<u64>,
}

impl History {
    /// The history of a level that has just been opened.
    pub(crate) fn new() -> Self {
        let (done, undone) = (Vec::new(), Vec::new());
        Self { open: Patch::default(), done, undone, steps_made: 0, saved_step: Some(0) }
    }

    /// Makes the open changes one step.
    pub(crate) fn close_step(&mut self) {
        if self.has_open_step() {
            let patch = std::mem::take(&mut self.open);
            self.push(Change::Patch(patch.into()));
        }
    }

    /// Notes that the level has taken the place of `old`, as one step.
    pub(crate) fn record_replacing(&mut self, old: Level) {
        self.close_step();
        self.push(Change::WholeLevel(old.into()));
    }

    /// The whole levels that undoing or redoing can bring back.
    pub(crate) fn other_levels(&mut self) -> impl Iterator<Item = &mut Level> {
        self.done.iter_mut().chain(&mut self.undone).filter_map(|step| match &mut step.change {
            Change::WholeLevel(level) => Some(&mut **level),
            Change::Patch(_) => None,
        })
    }

    pub(crate) fn undo(&mut self, level: &mut Level) -> Changes {
        self.close_step();
        let Some(mut step) = self.done.pop() else { return Changes::default() };
        let changes = step.apply(Direction::Undo, level);
        self.undone.push(step);
        changes
    }

    pub(crate) fn redo(&mut self, level: &mut Level) -> Changes {
        self.close_step();
        let Some(mut step) = self.undone.pop() else { return Changes::default() };
        let changes = step.apply(Direction::Redo, level);
        self.done.push(step);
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
        self.done.last().map_or(0, |step| step.number)
    }

    fn has_open_step(&self) -> bool {
        !self.open.changes.is_empty()
    }

    fn push(&mut self, change: Change) {
        self.steps_made += 1;
        self.done.push(Step { number: self.steps_made, change });
        self.undone.clear();
    }
}
