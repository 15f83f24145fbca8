//! Resizes a level so that its loose shapes stay with their owners. A shape that hangs over the border
//! is an outline, and the same shape within the grid may be whole tiles.

use super::derivation::{Derivation, Sources};
use super::under_shapes::{note_cells_under_shapes, own_collision, set_under_shapes};
use crate::Level;
use crate::error::Error;
use crate::model::{
    CellRange, Like, center_of, free_outlines, moved_outlines, pair_up, shifted, without,
};

impl Level {
    /// Grows or cuts the level on any side. It gets `size` columns and rows, and the cell that is
    /// now `first` becomes its top-left one, so `[0, 0]` keeps that corner.
    ///
    /// The layers, outlines and entities follow, and entities that end up outside are dropped. A
    /// file can't move its own corner, so the content moves instead, except on an infinite map.
    ///
    /// # Errors
    ///
    /// If the size is beyond the limits. Nothing changes then.
    pub fn resize(
        &mut self,
        first: impl Into<[i32; 2]>,
        size: impl Into<[u32; 2]>,
    ) -> Result<(), Error> {
        let (first, size) = (first.into(), size.into());
        if !Derivation::new(self).may_have_loose_shapes(self) {
            *self = self.resized(first, size)?;
            return Ok(());
        }
        let mut old = self.clone();
        note_cells_under_shapes(&mut old)?;
        let mut new = old.resized(first, size)?;
        let [old_shapes, new_shapes] = [&old, &new].map(|level| {
            let window = CellRange::all(level.grid.layout());
            Derivation::new(level).derive(level, window, Sources::LooseShapes)
        });
        let (old_shapes, new_shapes) = (old_shapes?, new_shapes?);
        let shift = new.source.shift - old.source.shift;

        // Only what differs is changed, so that collision that was painted over a shape stays.
        let once_covered =
            old_shapes.covered.iter().map(|&cell| shifted(cell, first.map(i32::saturating_neg)));
        let mut cells: Vec<_> = once_covered.chain(new_shapes.covered.iter().copied()).collect();
        cells.sort_unstable_by_key(|cell| (cell.row, cell.column));
        cells.dedup();
        for cell in cells {
            let (before, after) =
                (old_shapes.at(shifted(cell, first)).moved(shift), new_shapes.at(cell));
            if before.is_like(&after) || new.grid.layout().index_of(cell).is_none() {
                continue;
            }
            let own = own_collision(&new, cell);
            own.clone().united_with(after, cell, new.grid.layout())?.put(&mut new.grid, cell);
            set_under_shapes(&mut new, cell, new_shapes.covered.contains(&cell).then_some(own));
        }

        let before = moved_outlines(&old_shapes.free_outlines, shift);
        let gone = without(&before, &new_shapes.free_outlines, center_of);
        let (ids, present): (Vec<_>, Vec<_>) =
            free_outlines(&new.grid).map(|(id, outline)| (id, outline.clone())).unzip();
        for index in pair_up(&gone, &present, center_of).into_iter().flatten() {
            new.grid.remove_outline(ids[index]);
        }
        for outline in without(&new_shapes.free_outlines, &before, center_of) {
            new.grid.add_outline(outline)?;
        }
        *self = new;
        Ok(())
    }
}
