//! Resizes a level so that its shapes are what reading it at that size would give. A shape that hangs
//! over the border is an outline, and the same shape within the grid may be whole tiles.

use std::borrow::Cow;

use tilehit::{Cell, Grid, Layout, Outline, Vec2};

use super::canvas::{Canvas, Derived};
use super::derivation::{Derivation, Sources};
use super::placed::Placed;
use super::under_shapes::{note_cells_under_shapes, own_collision, set_under_shapes};
use crate::Level;
use crate::error::{Error, Result};
use crate::import::budget::Budgets;
use crate::model::{
    CellCollision, CellRange, Like, cells_between, center_of, free_outlines, moved_outlines,
    pair_up, recut_grid, shifted, united, without,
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
        *self = self.resized(first.into(), size.into())?;
        Ok(())
    }

    /// A [resized](Self::resize) copy.
    pub(crate) fn resized(&self, first: [i32; 2], size: [u32; 2]) -> Result<Self> {
        if self.source.fixed_outlines.is_empty()
            && !Derivation::new(self).may_have_loose_shapes(self)
        {
            return self.recut(first, size);
        }
        let mut old = self.clone();
        note_cells_under_shapes(&mut old)?;
        let mut new = old.recut(first, size)?;
        follow_loose_shapes(&old, &mut new, first)?;
        follow_fixed_outlines(&old, &mut new, first)?;
        absorb_outlines_of_shapes(&mut new)?;
        Ok(new)
    }

    /// An infinite map, grown to have the cells of a layout too. Any other level stays as it is.
    pub(crate) fn covering(&self, other: &Layout) -> Result<Cow<'_, Self>> {
        let own = self.grid.layout();
        let whole = united(own, other).filter(|_| self.is_infinite() && self.rooms().is_empty());
        match whole.transpose()? {
            Some(whole) if whole != *own => {
                let first = cells_between(own, &whole).unwrap_or_default();
                self.resized(first, whole.size()).map(Cow::Owned)
            }
            _ => Ok(Cow::Borrowed(self)),
        }
    }

    /// Gives all the layers of an infinite map the same extent. As they are read, each ends where
    /// its paint does, which would leave no room to paint. Any other level stays as it is, and so does
    /// a world, whose rooms have been given that one by one.
    pub(crate) fn with_one_extent(self) -> Result<Self> {
        if !self.is_infinite() || !self.rooms().is_empty() {
            return Ok(self);
        }
        let grid = *self.grid.layout();
        let mut whole = grid;
        for layer in &self.layers {
            if layer.is_cropped && layer.painted().next().is_some() {
                whole = united(&whole, &layer.layout).unwrap_or(Ok(whole))?;
            }
        }
        self.resized(cells_between(&grid, &whole).unwrap_or_default(), whole.size())
    }

    /// The level, resized as another version of it has been. An infinite map only grows, since its
    /// versions share their coordinates anyway.
    pub(crate) fn resized_like(&self, other: &Self) -> Result<Cow<'_, Self>> {
        let shift = other.source.shift - self.source.shift;
        if self.is_infinite() {
            return self.covering(other.grid.layout());
        }
        if shift == Vec2::ZERO && self.grid.size() == other.grid.size() {
            return Ok(Cow::Borrowed(self));
        }
        let tile = self.grid.layout().tile_size();
        let first = [shift.x / tile.x, shift.y / tile.y].map(|cells| -cells.round() as i32);
        self.resized(first, other.grid.size()).map(Cow::Owned)
    }
}

fn derive_whole(level: &Level, sources: Sources) -> Result<Derived> {
    Derivation::new(level).derive(level, CellRange::all(level.grid.layout()), sources)
}

/// The cells of the new grid that either of two derivations covers, row by row.
fn covered_cells(old: &Derived, new: &Derived, first: [i32; 2], layout: &Layout) -> Vec<Cell> {
    let once_covered =
        old.covered.iter().map(|&cell| shifted(cell, first.map(i32::saturating_neg)));
    let mut cells: Vec<_> = once_covered.chain(new.covered.iter().copied()).collect();
    cells.retain(|&cell| layout.index_of(cell).is_some());
    cells.sort_unstable_by_key(|cell| (cell.row, cell.column));
    cells.dedup();
    cells
}

/// Only what differs is changed, so that collision that was painted over a shape stays.
fn follow_loose_shapes(old: &Level, new: &mut Level, first: [i32; 2]) -> Result<()> {
    let (before, after) =
        (derive_whole(old, Sources::LooseShapes)?, derive_whole(new, Sources::LooseShapes)?);
    let (shift, layout) = (new.source.shift - old.source.shift, *new.grid.layout());
    let differ = |old: &Derived, new: &Derived, cell| {
        !old.at(shifted(cell, first)).moved(shift).is_like(&new.at(cell))
    };
    let mut cells = covered_cells(&before, &after, first, &layout);
    cells.retain(|&cell| differ(&before, &after, cell));
    if !cells.is_empty() {
        // A layer's tiles stop being loose when it gets all the cells of the grid, and that changes nothing.
        let (old_whole, whole) =
            (derive_whole(old, Sources::WholeFile)?, derive_whole(new, Sources::WholeFile)?);
        for cell in cells.into_iter().filter(|&cell| differ(&old_whole, &whole, cell)) {
            let own = own_collision(new, cell);
            own.clone().united_with(after.at(cell), cell, &layout)?.put(&mut new.grid, cell);
            set_under_shapes(new, cell, after.covered.contains(&cell).then_some(own));
        }
    }
    exchange_outlines(
        &mut new.grid,
        &moved_outlines(&before.free_outlines, shift),
        &after.free_outlines,
    )
}

/// An object that is only collision is a part of its cells' own. A cell that was edited stays as it is.
fn follow_fixed_outlines(old: &Level, new: &mut Level, first: [i32; 2]) -> Result<()> {
    if old.source.fixed_outlines.is_empty() {
        return Ok(());
    }
    let (before, after) =
        (derive_whole(old, Sources::FixedObjects)?, derive_whole(new, Sources::FixedObjects)?);
    let (shift, layout) = (new.source.shift - old.source.shift, *new.grid.layout());
    let mut cells = covered_cells(&before, &after, first, &layout);
    cells.retain(|&it| !before.at(shifted(it, first)).moved(shift).is_like(&after.at(it)));
    if !cells.is_empty() {
        let (old_rest, rest) =
            (derive_whole(old, Sources::RestOfFile)?, derive_whole(new, Sources::RestOfFile)?);
        let whole = derive_whole(new, Sources::WholeFile)?;
        for cell in cells {
            if own_collision(new, cell).is_like(&old_rest.at(shifted(cell, first)).moved(shift)) {
                whole.at(cell).put(&mut new.grid, cell);
                if new.under_shapes.0.contains_key(&cell) {
                    set_under_shapes(new, cell, Some(rest.at(cell)));
                }
            }
        }
    }
    exchange_outlines(
        &mut new.grid,
        &moved_outlines(&before.free_outlines, shift),
        &after.free_outlines,
    )
}

/// Removes the free outlines that are only among `before`, and adds those that are only among `after`.
fn exchange_outlines(grid: &mut Grid, before: &[Outline], after: &[Outline]) -> Result<()> {
    let (ids, present): (Vec<_>, Vec<_>) =
        free_outlines(grid).map(|(id, outline)| (id, outline.clone())).unzip();
    for index in
        pair_up(&without(before, after, center_of), &present, center_of).into_iter().flatten()
    {
        grid.remove_outline(ids[index]);
    }
    for outline in without(after, before, center_of) {
        grid.add_outline(outline)?;
    }
    Ok(())
}

/// A rules file can make an infinite map's grid grow after its shapes were put down. Those that are
/// whole tiles of that grid become such tiles here.
fn absorb_outlines_of_shapes(level: &mut Level) -> Result<()> {
    let layout = *level.grid.layout();
    let mut exact = Vec::new();
    for (id, outline) in free_outlines(&level.grid).filter(|_| level.is_infinite()) {
        let mut canvas = Canvas::for_footprint(layout);
        canvas.put(Placed::free(outline.clone()), &mut Budgets::default())?;
        let (cells, _) = canvas.into_footprint();
        if !cells.is_empty() {
            exact.push((id, cells));
        }
    }
    if exact.is_empty() {
        return Ok(());
    }
    let (shapes, whole) =
        (derive_whole(level, Sources::LooseShapes)?, derive_whole(level, Sources::WholeFile)?);
    for (id, cells) in exact {
        if cells.iter().all(|cell| shapes.covered.contains(cell)) {
            level.grid.remove_outline(id);
            for cell in cells {
                let own = own_collision(level, cell);
                let is_plain = own == CellCollision::default();
                let both = if is_plain {
                    whole.at(cell)
                } else {
                    own.clone().united_with(shapes.at(cell), cell, &layout)?
                };
                both.put(&mut level.grid, cell);
                set_under_shapes(level, cell, Some(own));
            }
        }
    }
    Ok(())
}

/// A grid's collision in a larger layout, with each free outline that is exactly tiles there as those
/// tiles. Versions of a world of infinite maps can be compared in this form, whatever their extents are.
pub(crate) fn with_exact_outlines_as_tiles(grid: &Grid, layout: Layout) -> Result<Grid> {
    let grid = recut_grid(grid, layout, cells_between(grid.layout(), &layout).unwrap_or_default())?;
    let (mut canvas, mut budgets) = (Canvas::new(layout), Budgets::default());
    for (cell, tile) in grid.tiles() {
        canvas.put_tile(cell, tile, &mut budgets)?;
    }
    for (_, outline) in grid.outlines() {
        let placed = Placed { home: outline.stand_in(), ..Placed::free(outline.clone()) };
        canvas.put(placed, &mut budgets)?;
    }
    canvas.into_grid()
}
