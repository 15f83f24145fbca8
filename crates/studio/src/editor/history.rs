//! Changes to a level, and taking them back.

use tilehit::Cell;
use tilehit_levels::{ArtTile, Entity, Level};

use super::collision::CellCollision;

/// One change. It holds the other value: the new one before it is made, and the old one after.
#[derive(Debug)]
pub(super) enum Change {
    Tile(Cell, CellCollision),
    /// The layer, its cell, and the tile.
    Art(usize, Cell, ArtTile),
    Entities(Vec<Entity>),
    Whole(Box<Level>),
}

/// What has changed since the game and the picture last caught up.
#[derive(Debug, Default, PartialEq)]
pub struct Damage {
    /// The cells of the grid whose collision or art changed.
    pub cells: Vec<Cell>,
    /// The entities changed.
    pub entities: bool,
    /// Outlines came or went.
    pub outlines: bool,
    /// The level was replaced.
    pub everything: bool,
}

impl Change {
    /// Makes the change, or takes it back.
    pub(super) fn swap(&mut self, level: &mut Level, damage: &mut Damage) {
        match self {
            Self::Tile(cell, collision) => {
                damage.outlines |= !collision.outlines.is_empty();
                *collision = std::mem::take(collision).put(&mut level.grid, *cell);
                damage.outlines |= !collision.outlines.is_empty();
                damage.cells.push(*cell);
            }
            Self::Art(layer, cell, tile) => {
                let layer = &mut level.layers[*layer];
                *tile = layer.set(*cell, *tile).unwrap_or_default();
                damage
                    .cells
                    .extend(level.grid.layout().cell_at(layer.layout().cell_bounds(*cell).center));
            }
            Self::Entities(entities) => {
                std::mem::swap(entities, &mut level.entities);
                damage.entities = true;
            }
            Self::Whole(other) => {
                std::mem::swap(&mut **other, level);
                damage.everything = true;
            }
        }
    }
}

/// The changes that one undo takes back.
#[derive(Debug)]
struct Step {
    /// Never used twice, so that it tells whether the level is as it was saved.
    number: u64,
    changes: Vec<Change>,
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// The changes of a stroke that is still going on.
    open: Vec<Change>,
    done: Vec<Step>,
    undone: Vec<Step>,
    steps_made: u64,
    saved_step: u64,
}

impl History {
    pub(super) fn record(&mut self, change: Change) {
        self.open.push(change);
    }

    pub(super) fn close_step(&mut self) {
        if !self.open.is_empty() {
            self.steps_made += 1;
            self.done
                .push(Step { number: self.steps_made, changes: std::mem::take(&mut self.open) });
            self.undone.clear();
        }
    }

    pub(super) fn undo(&mut self, level: &mut Level, damage: &mut Damage) {
        self.close_step();
        if let Some(mut step) = self.done.pop() {
            step.changes.iter_mut().rev().for_each(|change| change.swap(level, damage));
            self.undone.push(step);
        }
    }

    pub(super) fn redo(&mut self, level: &mut Level, damage: &mut Damage) {
        self.close_step();
        if let Some(mut step) = self.undone.pop() {
            step.changes.iter_mut().for_each(|change| change.swap(level, damage));
            self.done.push(step);
        }
    }

    /// Whether there is something to undo, and something to redo.
    pub(super) fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.done.is_empty() || !self.open.is_empty(), !self.undone.is_empty()]
    }

    pub(super) fn mark_saved(&mut self) {
        self.close_step();
        self.saved_step = self.current_step();
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        !self.open.is_empty() || self.saved_step != self.current_step()
    }

    fn current_step(&self) -> u64 {
        self.done.last().map_or(0, |step| step.number)
    }
}
