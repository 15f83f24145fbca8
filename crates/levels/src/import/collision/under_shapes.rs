//! Remembers the collision that lies under loose shapes: those of large tiles and tile objects, which
//! cover cells that are not their own, and those of art that collides in a level with markers. When such a shape goes, the cell gets back what it had, be that
//! a marker's wall or a hazard that was painted by hand.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilehit::{Cell, Flags, Tile};

use super::derivation::{Derivation, Sources};
use crate::Level;
use crate::error::Result;
use crate::model::{CellCollision, CellRange, Like};

/// The collision that a cell has apart from any loose shapes over it.
pub fn own_collision(level: &Level, cell: Cell) -> CellCollision {
    match level.under_shapes.0.get(&cell) {
        Some(collision) => collision.clone(),
        None => CellCollision::of(&level.grid, cell),
    }
}

/// What is remembered of a cell. `None` if no loose shape covers it.
pub fn under_shapes(level: &Level, cell: Cell) -> Option<&CellCollision> {
    level.under_shapes.0.get(&cell)
}

/// Changes what is remembered of a cell.
pub fn set_under_shapes(level: &mut Level, cell: Cell, collision: Option<CellCollision>) {
    let all = Arc::make_mut(&mut level.under_shapes.0);
    match collision {
        Some(collision) => all.insert(cell, collision),
        None => all.remove(&cell),
    };
}

/// Makes the level remember exactly the cells that are covered now. What it doesn't know of such a
/// cell yet is worked out from the layers.
///
/// # Errors
///
/// If the collision is beyond the limits of a level.
pub fn note_cells_under_shapes(level: &mut Level) -> Result<()> {
    let mut derivation = Derivation::new(level);
    let mut all = BTreeMap::new();
    if derivation.may_have_loose_shapes(level) {
        let window = CellRange::all(level.grid.layout());
        let shapes = derivation.derive(level, window, Sources::LooseShapes)?;
        let rest = derivation.derive(level, window, Sources::RestOfFile)?;
        for &cell in &shapes.covered {
            let in_grid = CellCollision::of(&level.grid, cell);
            let own = match under_shapes(level, cell) {
                Some(known) => known.clone(),
                None => own_part(in_grid, rest.at(cell), shapes.at(cell)),
            };
            all.insert(cell, own);
        }
    }
    level.under_shapes.0 = Arc::new(all);
    Ok(())
}

/// The part of a covered cell's collision that is its own. `in_layers` is what the layers give it
/// apart from the shapes, and a rules file may have changed that.
fn own_part(
    in_grid: CellCollision,
    in_layers: CellCollision,
    of_shapes: CellCollision,
) -> CellCollision {
    // A hazard or a ladder that the user has painted under a shape shows through it.
    let flags = if in_grid.tile.flags().contains(Flags::DEATH) { Tile::DEATH } else { Tile::EMPTY };
    let showing = CellCollision::plain(flags.with_tags(in_grid.tile.tags()));
    for own in [in_layers.clone(), in_layers.united_with(showing)] {
        if own.clone().united_with(of_shapes.clone()).is_like(&in_grid) {
            return own;
        }
    }
    // The user has painted over the shape.
    in_grid
}
