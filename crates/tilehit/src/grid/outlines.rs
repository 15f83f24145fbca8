//! Outlines in a grid.
//!
//! The first outline splits a grid in two. The swept solver gets a copy of the tiles, and the
//! outlines. The grid itself keeps the tiles with stand-ins for the outlines, for all that knows
//! only tiles. So neither solver's tile code has to know of outlines.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::outline_set::OutlineSet;
use super::stand_ins::{CellRange, add_stand_ins, cells_under};
use crate::geometry::Bounds;
use crate::{Aabb, Cell, Error, Grid, Outline, OutlineId, Tile, Vec2};

/// What the swept solver sees of a grid that has outlines.
pub(crate) struct Outlined {
    /// It has no outlines, and no stand-ins.
    pub(crate) tiles: Grid,
    pub(crate) outlines: OutlineSet,
    /// This list is empty between edits. It is kept so that an edit doesn't allocate.
    scratch_ids: Vec<OutlineId>,
}

impl Outlined {
    fn new(tiles: Grid, outlines: OutlineSet) -> Self {
        Self { tiles, outlines, scratch_ids: Vec::new() }
    }
}

impl Clone for Outlined {
    fn clone(&self) -> Self {
        Self::new(self.tiles.clone(), self.outlines.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.tiles.clone_from(&source.tiles);
        self.outlines.change_to(&source.outlines);
    }
}

impl Grid {
    /// Adds an outline. It may lie anywhere, beyond the grid's border too.
    ///
    /// The swept queries meet the outline itself. The classic solver and
    /// [`tile_with_stand_ins`](Self::tile_with_stand_ins) know only tiles, and see a stand-in: the
    /// outline's kind in each cell that it covers, or what [`Outline::on_tile`] says. The first
    /// outline copies the tiles, which doubles the grid's memory.
    ///
    /// # Errors
    ///
    /// If it is part of a tile that is outside the grid.
    pub fn add_outline(&mut self, outline: Outline) -> Result<OutlineId, Error> {
        if let Some((cell, _)) = outline.stand_in() {
            self.index_of(cell.into())?;
        }
        let id = self.outlines_mut().next_id();
        self.insert_outline(id, outline);
        Ok(id)
    }

    /// Puts an outline back under the id that it had, unless that is in use. It is for rollback.
    pub(crate) fn restore_outline(&mut self, id: OutlineId, outline: Outline) {
        if self.outline(id).is_none() {
            let cells = cells_under(&self.layout, &outline);
            self.outlines_mut().insert_as(id, outline);
            self.renew_stand_ins(cells);
        }
    }

    /// Takes an outline out, if it is there.
    pub fn remove_outline(&mut self, id: OutlineId) -> Option<Outline> {
        let outline = self.outlined.as_mut()?.outlines.remove(id)?;
        self.renew_stand_ins(cells_under(&self.layout, &outline));
        Some(outline)
    }

    /// The outline with an id.
    pub fn outline(&self, id: OutlineId) -> Option<&Outline> {
        self.outlined.as_ref()?.outlines.get(id)
    }

    /// Every outline, in the order in which they were added. Together with the
    /// [`tiles`](Self::tiles), they are the level's exact collision.
    pub fn outlines(&self) -> impl Iterator<Item = (OutlineId, &Outline)> {
        self.outlined.iter().flat_map(|outlined| outlined.outlines.iter())
    }

    /// Calls `visit` with each outline whose [`bounds`](Outline::bounds) touch an area, in no
    /// particular order.
    pub fn for_each_outline_near<'a>(
        &'a self,
        area: Aabb,
        visit: impl FnMut(OutlineId, &'a Outline),
    ) {
        let area = Bounds::between(area.min(), area.max());
        if let Some(outlined) = &self.outlined {
            outlined.outlines.for_each(|bounds| bounds.touches(area), visit);
        }
    }

    /// The outlines that are [part of the tile](Outline::on_tile) in a cell.
    pub fn outlines_of(
        &self,
        cell: impl Into<[i32; 2]>,
    ) -> impl Iterator<Item = (OutlineId, &Outline)> {
        let [column, row] = cell.into();
        let ids = self
            .outlined
            .iter()
            .flat_map(move |outlined| outlined.outlines.on_tiles(column, [row; 2]));
        ids.filter_map(|id| Some((id, self.outline(id)?)))
    }

    /// The kinds of the outlines that a point is inside, united.
    pub(super) fn kind_of_outlines_at(&self, point: [f32; 2]) -> Tile {
        let mut kind = Tile::EMPTY;
        self.for_each_outline_near(Aabb::new(point, Vec2::ZERO), |_, outline| {
            if outline.holds(point.map(f64::from)) {
                kind = kind.union(outline.kind());
            }
        });
        kind
    }

    /// The grid whose tiles the swept queries see.
    #[inline(always)]
    pub(crate) fn swept_tiles(&self) -> &Self {
        self.outlined.as_ref().map_or(self, |outlined| &outlined.tiles)
    }

    #[inline(always)]
    pub(crate) fn outline_set(&self) -> Option<&OutlineSet> {
        self.outlined.as_ref().map(|outlined| &outlined.outlines)
    }

    /// The first call splits the grid in two.
    pub(super) fn outlines_mut(&mut self) -> &mut OutlineSet {
        let outlined = self
            .outlined
            .take()
            .unwrap_or_else(|| Box::new(Outlined::new(self.clone(), OutlineSet::default())));
        &mut self.outlined.insert(outlined).outlines
    }

    /// For an id above all the others, in a grid that is split.
    pub(super) fn insert_outline(&mut self, id: OutlineId, outline: Outline) {
        add_stand_ins(self, &outline, cells_under(&self.layout, &outline));
        self.outlines_mut().insert_as(id, outline);
    }

    /// [`set`](Self::set), for a grid with outlines and a cell that is in it.
    #[cold]
    pub(super) fn set_among_outlines(&mut self, cell: [i32; 2], tile: Tile) {
        let Some(Outlined { tiles, outlines, .. }) = self.outlined.as_deref_mut() else { return };
        tiles.store(cell, tile);
        let first_on_tile = |outlines: &OutlineSet| outlines.on_tiles(cell[0], [cell[1]; 2]).next();
        while let Some(id) = first_on_tile(outlines) {
            outlines.remove(id);
        }
        self.renew_stand_ins(CellRange::only(cell));
    }

    /// Gives a scaled copy of this grid's swept tiles the outlines too.
    pub(super) fn copy_outlines_to(&self, scaled: &mut Self) -> Result<(), Error> {
        let Some(outlined) = &self.outlined else { return Ok(()) };
        // Going by cells keeps a corner that is on a face exactly on it.
        let rescaled = |corner: Vec2| {
            let cell =
                Cell::new(self.layout.index_at(0, corner.x), self.layout.index_at(1, corner.y));
            let offset = corner - self.layout.cell_corner(cell);
            let (old, new) = (self.layout.tile_size(), scaled.layout.tile_size());
            scaled.layout.cell_corner(cell)
                + Vec2::new(offset.x / old.x * new.x, offset.y / old.y * new.y)
        };
        let outlines = outlined.outlines.try_map(|outline| outline.mapped(rescaled))?;
        let tiles = scaled.clone();
        for (_, outline) in outlines.iter() {
            add_stand_ins(scaled, outline, cells_under(&tiles.layout, outline));
        }
        scaled.outlined = Some(Box::new(Outlined::new(tiles, outlines)));
        Ok(())
    }

    fn renew_stand_ins(&mut self, cells: CellRange) {
        let Some(mut outlined) = self.outlined.take() else { return };
        for cell in cells.iter() {
            self.store(cell, outlined.tiles.tile(cell));
        }
        // In the order of their ids, since of two stand-ins in a cell the first keeps its shape.
        let near = &mut outlined.scratch_ids;
        let area = cells.bounds(&self.layout);
        outlined.outlines.for_each(|bounds| bounds.touches(area), |id, _| near.push(id));
        for column in cells.first[0]..cells.end[0] {
            near.extend(
                outlined
                    .outlines
                    .on_tiles(column, [cells.first[1], cells.first[1].max(cells.end[1] - 1)]),
            );
        }
        near.sort_unstable();
        near.dedup();
        for outline in near.drain(..).filter_map(|id| outlined.outlines.get(id)) {
            add_stand_ins(self, outline, cells);
        }
        self.outlined = Some(outlined);
    }
}
