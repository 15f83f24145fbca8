//! A move among outlines that searches their tree once, and not several times for each leg.
//!
//! The edges within its reach go into a short list, in the tree's order. A search of an area within
//! that reach then meets the same edges in the same order, and any other search takes the tree.

use super::{Extents, Fast, try_in_one_block};
use crate::geometry::Bounds;
use crate::grid::{OutlineSet, Outlined};
use crate::sweep::exact::legs;
use crate::sweep::exact::outlines::{Barrier, Barriers, TilesAndShapes, find_barrier_of, is_solid};
use crate::sweep::{Filter, Moved, Response};
use crate::{Outline, OutlineId};

/// A box of a tile or so seldom has more edges around it.
const MOST_EDGES: usize = 12;

/// The edges around a box that starts clear of all outlines.
struct Nearby<'a> {
    all: &'a OutlineSet,
    reach: Bounds,
    /// Those that touch `reach` come first.
    barriers: [Option<Barrier<'a>>; MOST_EDGES],
}

#[inline(never)]
pub(super) fn sweep(level: &Outlined, moved: &mut Moved, response: Response, filter: Filter) {
    let Outlined { tiles, outlines, .. } = level;
    let Extents { start, straight, reach } = Extents::of(moved);
    let mut nearby = Nearby { all: outlines, reach, barriers: [None; MOST_EDGES] };
    if !nearby.gather(start, filter) {
        return sweep_by_tree(level, moved, response, filter);
    }
    let has_edge_near = nearby.barriers().any(|barrier| barrier.edge.bounds().touches(straight));
    if has_edge_near || !try_in_one_block(tiles, moved, response, filter) {
        legs::sweep(
            &TilesAndShapes::<Fast, _, _>::of_level(&nearby),
            tiles,
            moved,
            response,
            filter,
        );
    }
}

#[inline(never)]
fn sweep_by_tree(level: &Outlined, moved: &mut Moved, response: Response, filter: Filter) {
    let terrain = TilesAndShapes::<Fast, _, _>::of_level(&level.outlines);
    legs::sweep(&terrain, &level.tiles, moved, response, filter);
}

impl<'a> Nearby<'a> {
    /// False if the box starts inside an outline, or if there are too many edges.
    #[inline(always)]
    fn gather(&mut self, start: Bounds, filter: Filter) -> bool {
        let reach = self.reach;
        let is_in_reach = move |bounds: Bounds| bounds.touches(reach);
        let mut free_places = self.barriers.iter_mut();
        let gave_up = self.all.find(is_in_reach, |id, outline| {
            if is_solid(outline, filter) && outline.overlaps(start) {
                return Some(());
            }
            find_barrier_of((id, outline), filter, is_in_reach, |barrier| {
                let Some(place) = free_places.next() else { return Some(()) };
                *place = Some(barrier);
                None
            })
        });
        gave_up.is_none()
    }

    #[inline(always)]
    fn barriers(&self) -> impl Iterator<Item = Barrier<'a>> {
        self.barriers.iter().map_while(|barrier| *barrier)
    }
}

impl Barriers for Nearby<'_> {
    #[inline(always)]
    fn find_in<'a, T>(
        &'a self,
        area: Bounds,
        filter: Filter,
        wanted: impl Fn(Bounds) -> bool + Copy,
        visit: impl FnMut(Barrier<'a>) -> Option<T>,
    ) -> Option<T> {
        if !self.reach.contains(area) {
            return self.all.find_in(area, filter, wanted, visit);
        }
        self.barriers().filter(|barrier| wanted(barrier.edge.bounds())).find_map(visit)
    }

    fn around_start(&self, _: Bounds, _: Filter) -> Option<(OutlineId, &Outline)> {
        None
    }
}
