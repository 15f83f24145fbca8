//! What was done to a level, and taking it back.

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Outline};
use tilehit_levels::editing::{CellCollision, replace_decals};
use tilehit_levels::{ArtTile, Decal, Entity, Level};

use crate::Changes;
use crate::area::step;

/// The places in a pair of the value before a change, and after it.
const OLD: usize = 0;
const NEW: usize = 1;

/// Cells that changed alike, by rows, so that a large fill takes little room.
#[derive(Debug)]
pub(crate) struct Runs<T>(Vec<(Cell, i32, [T; 2])>);

impl<T> Default for Runs<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Runs<T> {
    #[inline]
    pub(crate) fn push(&mut self, cell: Cell, values: [T; 2]) {
        match self.0.last_mut() {
            Some((first, length, last))
                if step(*first, [*length, 0]) == cell && *last == values =>
            {
                *length += 1
            }
            _ => self.0.push((cell, 1, values)),
        }
    }

    fn replay(&self, side: usize, mut put: impl FnMut(Cell, &T)) {
        for (first, length, values) in in_order(&self.0, side) {
            (0..*length).for_each(|column| put(step(*first, [column, 0]), &values[side]));
        }
    }
}

/// Backwards for undoing, since a cell may have changed twice.
fn in_order<T>(changes: &[T], side: usize) -> impl Iterator<Item = &T> {
    (0..changes.len())
        .map(move |index| &changes[if side == OLD { changes.len() - 1 - index } else { index }])
}

/// Changes that keep the level's size, layers and tilesets.
#[derive(Debug, Default)]
pub(crate) struct Patch {
    pub(crate) collision: Runs<CellCollision>,
    /// In a layer's own cells, with its index.
    pub(crate) art: Runs<(usize, ArtTile)>,
    pub(crate) decals: Vec<(usize, Cell, [Vec<Decal>; 2])>,
    pub(crate) ddnet: Runs<Tiles>,
    pub(crate) entities: Option<[Vec<Entity>; 2]>,
    /// Free ones, each with whether it is there.
    pub(crate) outlines: Vec<(Outline, [bool; 2])>,
    pub(crate) changes: Changes,
}

impl Patch {
    fn put(&self, side: usize, level: &mut Level) {
        self.collision.replay(side, |cell, collision| collision.clone().put(&mut level.grid, cell));
        self.art.replay(side, |cell, &(layer, tile)| _ = level.layers[layer].set(cell, tile));
        for (layer, cell, decals) in in_order(&self.decals, side) {
            replace_decals(&mut level.layers[*layer], *cell, &decals[side]);
        }
        if let Some(layers) = &mut level.ddnet {
            self.ddnet.replay(side, |cell, &new| _ = layers.edit(cell, |tiles| *tiles = new));
        }
        if let Some(entities) = &self.entities {
            level.entities.clone_from(&entities[side]);
        }
        for (outline, is_there) in in_order(&self.outlines, side) {
            put_outline(level, outline, is_there[side]);
        }
    }
}

pub(crate) fn put_outline(level: &mut Level, outline: &Outline, is_there: bool) {
    if is_there {
        _ = level.grid.add_outline(outline.clone());
    } else {
        let found = level.grid.outlines().find(|(_, other)| *other == outline).map(|(id, _)| id);
        _ = found.and_then(|id| level.grid.remove_outline(id));
    }
}

#[derive(Debug)]
enum Change {
    Patch(Box<Patch>),
    /// The other level: the one before while it is done, and the one after while it is undone.
    Whole(Box<Level>),
}

/// What one undo takes back.
#[derive(Debug)]
struct Step {
    /// Never used twice, so that it tells whether the level is as it was saved.
    number: u64,
    change: Change,
}

impl Step {
    fn put(&mut self, side: usize, level: &mut Level) -> Changes {
        match &mut self.change {
            Change::Patch(patch) => {
                patch.put(side, level);
                patch.changes
            }
            Change::Whole(other) => {
                std::mem::swap(&mut **other, level);
                Changes::EVERYTHING
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct History {
    /// The changes of a stroke that is still going on.
    pub(crate) open: Patch,
    done: Vec<Step>,
    undone: Vec<Step>,
    steps_made: u64,
    saved_step: u64,
}

impl History {
    pub(crate) fn close_step(&mut self) {
        if self.has_open_step() {
            let patch = std::mem::take(&mut self.open);
            self.push(Change::Patch(patch.into()));
        }
    }

    /// Notes that the level has taken the place of `old`.
    pub(crate) fn record_replacing(&mut self, old: Level) {
        self.close_step();
        self.push(Change::Whole(old.into()));
    }

    pub(crate) fn undo(&mut self, level: &mut Level) -> Changes {
        self.close_step();
        let Some(mut step) = self.done.pop() else { return Changes::default() };
        let changes = step.put(OLD, level);
        self.undone.push(step);
        changes
    }

    pub(crate) fn redo(&mut self, level: &mut Level) -> Changes {
        self.close_step();
        let Some(mut step) = self.undone.pop() else { return Changes::default() };
        let changes = step.put(NEW, level);
        self.done.push(step);
        changes
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty() || self.has_open_step()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn mark_saved(&mut self) {
        self.close_step();
        self.saved_step = self.current_step();
    }

    /// For a level that has never been saved as it is.
    pub(crate) fn mark_unsaved(&mut self) {
        self.saved_step = u64::MAX;
    }

    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.has_open_step() || self.saved_step != self.current_step()
    }

    /// The number of the last step that is done.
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
