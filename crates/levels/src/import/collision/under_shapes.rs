//! Remembers the collision that lies under loose shapes: those of large tiles and tile objects, which
//! cover cells that are not their own, and those of art that collides in a level with markers. When
//! such a shape goes, the cell gets back what it had, be that a marker's wall or a hazard that was
//! painted by hand.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilehit::Cell;

use super::derivation::{Derivation, Sources};
use super::shared_cells::take_shared;
use super::union::Layered;
use crate::Level;
use crate::error::Result;
use crate::model::{CellCollision, CellRange};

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
        let whole = derivation.derive(level, window, Sources::WholeFile)?;
        for &cell in &shapes.covered {
            let in_grid = CellCollision::of(&level.grid, cell);
            let own = match under_shapes(level, cell) {
                Some(known) => known.clone(),
                None => {
                    let (whole, of_shapes, rest) = (whole.at(cell), shapes.at(cell), rest.at(cell));
                    Layered { whole, of_shapes, rest }.own_part(
                        in_grid,
                        cell,
                        level.grid.layout(),
                    )?
                }
            };
            all.insert(cell, own);
        }
        let shared = take_shared(level, &mut all.keys().copied().collect());
        all.extend(derivation.sums_in(level, shared)?.into_iter().map(|(cell, it)| (cell, it.own)));
    }
    level.under_shapes.0 = Arc::new(all);
    Ok(())
}
