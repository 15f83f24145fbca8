//! The swept queries among outlines and bodies. Tiles are met as ever, each edge of an outline by
//! its separating axes, and a body as a whole. Whichever comes first counts.

mod moving;
pub(in crate::sweep) mod push;
pub(in crate::sweep) mod ray;
mod settle;
mod shapes;
mod touch;

pub(in crate::sweep) use moving::TilesAndShapes;
pub(in crate::sweep) use shapes::Shapes;

use super::edge_blocking::Blocking;
use crate::geometry::Bounds;
use crate::grid::OutlineSet;
use crate::outline::Edge;
use crate::sweep::{Contact, Filter};
use crate::{Cell, Grid, Outline, OutlineId, Shape, Vec2};

/// An edge that blocks, with the outline that it belongs to.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct Barrier<'a> {
    pub(in crate::sweep) edge: Edge,
    blocking: Blocking,
    id: OutlineId,
    outline: &'a Outline,
}

/// How a move finds the outlines in its way. A whole [`OutlineSet`] is the definition.
pub(in crate::sweep) trait Barriers {
    /// As [`find_barrier`]. All the bounds that are `wanted` touch `area`.
    fn find_in<'a, T>(
        &'a self,
        area: Bounds,
        filter: Filter,
        wanted: impl Fn(Bounds) -> bool + Copy,
        visit: impl FnMut(Barrier<'a>) -> Option<T>,
    ) -> Option<T>;

    /// The oldest solid outline that the box is in when its move starts.
    fn around_start(&self, start: Bounds, filter: Filter) -> Option<(OutlineId, &Outline)>;
}

impl Barriers for OutlineSet {
    #[inline(always)]
    fn find_in<'a, T>(
        &'a self,
        _: Bounds,
        filter: Filter,
        wanted: impl Fn(Bounds) -> bool + Copy,
        visit: impl FnMut(Barrier<'a>) -> Option<T>,
    ) -> Option<T> {
        find_barrier(self, filter, wanted, visit)
    }

    fn around_start(&self, start: Bounds, filter: Filter) -> Option<(OutlineId, &Outline)> {
        oldest_solid(self, start, filter, |outline| outline.overlaps(start))
    }
}

/// Of a grid that has none.
pub(in crate::sweep) struct NoOutlines;

impl Barriers for NoOutlines {
    #[inline(always)]
    fn find_in<'a, T>(
        &'a self,
        _: Bounds,
        _: Filter,
        _: impl Fn(Bounds) -> bool + Copy,
        _: impl FnMut(Barrier<'a>) -> Option<T>,
    ) -> Option<T> {
        None
    }

    #[inline(always)]
    fn around_start(&self, _: Bounds, _: Filter) -> Option<(OutlineId, &Outline)> {
        None
    }
}

/// Of a grid that may have no outlines.
impl Barriers for Option<&OutlineSet> {
    #[inline(always)]
    fn find_in<'a, T>(
        &'a self,
        area: Bounds,
        filter: Filter,
        wanted: impl Fn(Bounds) -> bool + Copy,
        visit: impl FnMut(Barrier<'a>) -> Option<T>,
    ) -> Option<T> {
        (*self)?.find_in(area, filter, wanted, visit)
    }

    fn around_start(&self, start: Bounds, filter: Filter) -> Option<(OutlineId, &Outline)> {
        (*self)?.around_start(start, filter)
    }
}

/// Calls `visit` with each blocking edge whose bounds are `wanted`, until it gives something.
#[inline(always)]
fn find_barrier<'a, T>(
    outlines: &'a OutlineSet,
    filter: Filter,
    wanted: impl Fn(Bounds) -> bool + Copy,
    mut visit: impl FnMut(Barrier<'a>) -> Option<T>,
) -> Option<T> {
    outlines.find(wanted, |id, outline| find_barrier_of((id, outline), filter, wanted, &mut visit))
}

/// As [`find_barrier`], in one outline.
#[inline(always)]
pub(in crate::sweep) fn find_barrier_of<'a, T>(
    (id, outline): (OutlineId, &'a Outline),
    filter: Filter,
    wanted: impl Fn(Bounds) -> bool + Copy,
    mut visit: impl FnMut(Barrier<'a>) -> Option<T>,
) -> Option<T> {
    let blocking = Blocking::of(outline, filter)?;
    outline.find_edge(wanted, |edge| {
        let edge = blocking.orient(outline, edge).filter(|edge| wanted(edge.bounds()))?;
        visit(Barrier { edge, blocking, id, outline })
    })
}

pub(in crate::sweep) fn is_solid(outline: &Outline, filter: Filter) -> bool {
    filter.shape_of(outline.kind()) == Shape::Full
}

/// Whether a box overlaps a solid outline.
pub(in crate::sweep) fn overlaps_any(outlines: &OutlineSet, area: Bounds, filter: Filter) -> bool {
    let overlaps =
        |_, outline: &Outline| (is_solid(outline, filter) && outline.overlaps(area)).then_some(());
    outlines.find(|bounds| bounds.overlaps(area), overlaps).is_some()
}

/// Of the solid outlines in an area that pass a test, the oldest.
fn oldest_solid(
    outlines: &OutlineSet,
    area: Bounds,
    filter: Filter,
    test: impl Fn(&Outline) -> bool,
) -> Option<(OutlineId, &Outline)> {
    let mut oldest: Option<(OutlineId, &Outline)> = None;
    outlines.for_each(
        |bounds| bounds.touches(area),
        |id, outline| {
            if oldest.is_none_or(|(other, _)| id < other)
                && is_solid(outline, filter)
                && test(outline)
            {
                oldest = Some((id, outline));
            }
        },
    );
    oldest
}

/// The cell that stands for an outline at a point: that of its tile, or else the one behind the
/// surface.
pub(in crate::sweep) fn cell_of(grid: &Grid, outline: &Outline, point: Vec2, normal: Vec2) -> Cell {
    let behind = |axis: usize| {
        let coordinate = point.to_array()[axis];
        let is_before = normal.to_array()[axis] > 0.0;
        grid.layout().index_at(axis, if is_before { coordinate.next_down() } else { coordinate })
    };
    outline.stand_in().map_or_else(|| Cell::new(behind(0), behind(1)), |(cell, _)| cell)
}

/// Fills in what a contact says of the outline that it met.
fn naming(grid: &Grid, (id, outline): (OutlineId, &Outline), contact: Contact) -> Contact {
    let cell = cell_of(grid, outline, contact.point, contact.normal);
    Contact { cell, tile: outline.kind(), outline: Some(id), ..contact }
}
