//! Which tiles a simulation has changed, so that a snapshot need hold only those.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use tilehit::{Cell, ErrorKind, Grid, Outline, OutlineId, Tile};

use crate::Error;

/// What a cell held before its first edit.
#[derive(Clone, Debug)]
struct Original {
    tile: Tile,
    outlines: Vec<(OutlineId, Outline)>,
    /// Whether the cell now holds something else.
    is_changed: bool,
}

/// The cells that have been edited. A cell stays in the map when it is changed back, so that
/// editing it again after a rollback doesn't allocate.
#[derive(Clone, Debug, Default)]
pub(super) struct TileEdits(BTreeMap<Cell, Original>);

impl TileEdits {
    /// Sets a tile of the grid, and remembers what the cell held at first.
    pub(super) fn set(&mut self, grid: &mut Grid, cell: Cell, tile: Tile) -> Result<(), Error> {
        check_cell(grid, cell)?;
        let original = self.0.entry(cell).or_insert_with(|| Original {
            tile: grid.tile(cell),
            outlines: grid.outlines_of(cell).map(|(id, outline)| (id, outline.clone())).collect(),
            is_changed: false,
        });
        // Setting a tile removes the cell's outlines, even if the tile stays the same.
        original.is_changed = tile != original.tile || !original.outlines.is_empty();
        Ok(grid.set(cell, tile)?)
    }

    /// The cells that differ from what they were, in order, with their tiles.
    pub(super) fn changes(&self, grid: &Grid) -> impl Iterator<Item = (Cell, Tile)> {
        let changed = self.0.iter().filter(|(_, original)| original.is_changed);
        changed.map(|(&cell, _)| (cell, grid.tile(cell)))
    }

    /// Edits the grid so that `changes`, which are sorted, are its only differences from the
    /// original. Calls `on_change` for each cell that it sets.
    pub(super) fn change_to(
        &mut self,
        grid: &mut Grid,
        changes: &[(Cell, Tile)],
        mut on_change: impl FnMut(&Grid, Cell),
    ) -> Result<(), Error> {
        for &(cell, _) in changes {
            check_cell(grid, cell)?;
        }
        // First undo the edits that aren't wanted, and then make those that are missing.
        for (&cell, original) in &mut self.0 {
            let is_wanted = || changes.binary_search_by_key(&cell, |&(cell, _)| cell).is_ok();
            if original.is_changed && !is_wanted() {
                grid.set(cell, original.tile)?;
                for (id, outline) in &original.outlines {
                    tilehit::internal::restore_outline(grid, *id, outline.clone());
                }
                original.is_changed = false;
                on_change(grid, cell);
            }
        }
        for &(cell, tile) in changes {
            if grid.tile(cell) != tile || grid.outlines_of(cell).next().is_some() {
                self.set(grid, cell, tile)?;
                on_change(grid, cell);
            }
        }
        Ok(())
    }
}

pub(crate) fn check_cell(grid: &Grid, cell: Cell) -> Result<(), Error> {
    if grid.layout().index_of(cell).is_none() {
        let [columns, rows] = grid.size();
        let message = format_args!("cell {cell} is outside the grid of {columns} x {rows} tiles");
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(())
}
