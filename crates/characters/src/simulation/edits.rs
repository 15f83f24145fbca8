//! Which tiles a simulation has changed, so that a snapshot need hold only those.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use tilehit::{Cell, ErrorKind, Grid, Outline, OutlineId, Tile};

use crate::Error;

/// What a cell held at first.
#[derive(Clone, Debug)]
struct Original {
    tile: Tile,
    outlines: Vec<(OutlineId, Outline)>,
    is_changed: bool,
}

/// A cell stays listed when it is changed back, so that doing it all again allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Edits(BTreeMap<Cell, Original>);

impl Edits {
    pub(super) fn set(&mut self, grid: &mut Grid, cell: Cell, tile: Tile) -> Result<(), Error> {
        check_cell(grid, cell)?;
        let original = self.0.entry(cell).or_insert_with(|| Original {
            tile: grid.tile(cell),
            outlines: grid.outlines_of(cell).map(|(id, outline)| (id, outline.clone())).collect(),
            is_changed: false,
        });
        original.is_changed = tile != original.tile || !original.outlines.is_empty();
        Ok(grid.set(cell, tile)?)
    }

    /// The cells that differ from what they were, in order, with their tiles.
    pub(super) fn changes(&self, grid: &Grid) -> impl Iterator<Item = (Cell, Tile)> {
        let changed = self.0.iter().filter(|(_, original)| original.is_changed);
        changed.map(|(&cell, _)| (cell, grid.tile(cell)))
    }

    /// Makes these the only changes. `changed` is told of each cell that gets another tile.
    pub(super) fn change_to(
        &mut self,
        grid: &mut Grid,
        changes: &[(Cell, Tile)],
        mut changed: impl FnMut(&Grid, Cell),
    ) -> Result<(), Error> {
        changes.iter().try_for_each(|&(cell, _)| check_cell(grid, cell))?;
        for (&cell, original) in &mut self.0 {
            if original.is_changed
                && changes.binary_search_by_key(&cell, |&(cell, _)| cell).is_err()
            {
                grid.set(cell, original.tile)?;
                for (id, outline) in &original.outlines {
                    tilehit::internal::restore_outline(grid, *id, outline.clone());
                }
                original.is_changed = false;
                changed(grid, cell);
            }
        }
        for &(cell, tile) in changes {
            if grid.tile(cell) != tile || grid.outlines_of(cell).next().is_some() {
                self.set(grid, cell, tile)?;
                changed(grid, cell);
            }
        }
        Ok(())
    }
}

pub(crate) fn check_cell(grid: &Grid, cell: Cell) -> Result<(), Error> {
    let [columns, rows] = grid.size();
    let message = format_args!("cell {cell} is outside the grid of {columns} x {rows} tiles");
    let outside = || Error::new(ErrorKind::OutOfRange, message);
    grid.layout().index_of(cell).map(|_| ()).ok_or_else(outside)
}
