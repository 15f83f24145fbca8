//! Carrying edits over to a new version of their level.

use tilehit::{Cell, Layout};
use tilehit_levels::{Layer, Level};

use super::collision::CellCollision;

/// A level with both sides' changes.
#[derive(Debug)]
pub struct Merged {
    /// Where both changed the same thing, it has ours.
    pub level: Level,
    /// How many of our changes met a different one of theirs, or have no place any more.
    pub conflicts: usize,
}

/// Applies all that differs from `base` to `ours` to `theirs`, cell by cell.
pub fn merge(base: &Level, ours: &Level, theirs: &Level) -> Merged {
    let mut merged = Merged { level: theirs.clone(), conflicts: 0 };
    if ours.grid.size() != base.grid.size() {
        let both_resized = ![base.grid.size(), ours.grid.size()].contains(&theirs.grid.size());
        let is_refused = merged.level.resize(ours.grid.size()).is_err();
        merged.conflicts += usize::from(both_resized || is_refused);
    }
    merged.take_collision(base, ours);
    for (index, (old, new)) in base.layers.iter().zip(&ours.layers).enumerate() {
        // Layers can share a name, so each is the same one among its namesakes.
        let earlier = base.layers[..index].iter().filter(|layer| layer.name == old.name).count();
        let mut namesakes = merged.level.layers.iter_mut().filter(|layer| layer.name == old.name);
        merged.conflicts += take_art(old, new, namesakes.nth(earlier));
    }
    let entities = &mut merged.level.entities;
    entities.retain(|entity| ours.entities.contains(entity) || !base.entities.contains(entity));
    for added in ours.entities.iter().filter(|entity| !base.entities.contains(entity)) {
        entities.extend((!entities.contains(added)).then(|| added.clone()));
    }
    merged
}

impl Merged {
    fn take_collision(&mut self, base: &Level, ours: &Level) {
        for cell in ours.grid.layout().cells() {
            let [old, new] = [base, ours].map(|level| CellCollision::of(&level.grid, cell));
            if new == old {
                continue;
            }
            let Some(place) = same_cell(ours.grid.layout(), cell, self.level.grid.layout()) else {
                self.conflicts += 1;
                continue;
            };
            let theirs = new.clone().put(&mut self.level.grid, place);
            self.conflicts += usize::from(theirs != old && theirs != new);
        }
    }
}

/// Returns the number of conflicts.
fn take_art(base: &Layer, ours: &Layer, mut theirs: Option<&mut Layer>) -> usize {
    let mut conflicts = 0;
    for cell in ours.layout().cells().filter(|&cell| ours.tile(cell) != base.tile(cell)) {
        let replaced = theirs.as_mut().and_then(|layer| {
            layer.set(same_cell(ours.layout(), cell, layer.layout())?, ours.tile(cell))
        });
        let is_clean =
            replaced.is_some_and(|tile| tile == base.tile(cell) || tile == ours.tile(cell));
        conflicts += usize::from(!is_clean);
    }
    conflicts
}

/// The cell of another layout that has the same place in the world.
fn same_cell(from: &Layout, cell: Cell, to: &Layout) -> Option<Cell> {
    let place = to.cell_at(from.cell_bounds(cell).center)?;
    (from.tile_size() == to.tile_size() && to.index_of(place).is_some()).then_some(place)
}
