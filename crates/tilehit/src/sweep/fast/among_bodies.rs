//! A move among bodies that searches for them once, and not several times for each leg.
//!
//! Those within its reach go into a short list. If none of them is near, the move is the grid's own.

use super::{Extents, Fast, try_in_one_block};
use crate::Grid;
use crate::geometry::Bounds;
use crate::sweep::exact::legs;
use crate::sweep::exact::obstacles::{Obstacle, Obstacles};
use crate::sweep::exact::outlines::TilesAndShapes;
use crate::sweep::exact::path::Path;
use crate::sweep::{Filter, Moved, Response};

/// Eight boxes of a size surround another.
const MOST_BODIES: usize = 12;
/// A move whose reach is this many times as far round as its box is searched along its path.
const LONG_MOVE: f32 = 8.0;

struct Nearby<'a> {
    all: &'a dyn Obstacles,
    /// All that touch this are listed. `None` if they were too many.
    listed_within: Option<Bounds>,
    list: [Option<Obstacle>; MOST_BODIES],
}

/// Makes the move that [`Moved::new`] has set up. `response` and `filter` are for the level.
pub(in crate::sweep) fn sweep(
    grid: &Grid,
    all: &dyn Obstacles,
    moved: &mut Moved,
    response: Response,
    filter: Filter,
) {
    let Extents { start, straight, reach } = Extents::of(moved);
    let mut list = [None; MOST_BODIES];
    let mut count = 0;
    let mut is_any_in_way = false;
    // Far from a long path, most of its reach is of no interest.
    let is_short =
        reach.perimeter() <= LONG_MOVE * (start.perimeter() + grid.layout().tile_size().x);
    if is_short {
        all.for_each_near(Path::still(reach), &mut |obstacle| {
            if let Some(place) = list.get_mut(count) {
                *place = Some(obstacle);
            }
            count += 1;
            is_any_in_way |= obstacle.bounds.touches(straight);
        });
        if count == 0 {
            return super::sweep(grid, moved, response, filter);
        }
        let has_only_tiles = !is_any_in_way && grid.outlined.is_none();
        if has_only_tiles && try_in_one_block(grid, moved, response, filter) {
            return;
        }
    }
    let listed_within = (is_short && count <= MOST_BODIES).then_some(reach);
    let (outlines, nearby) = (grid.outline_set(), Nearby { all, listed_within, list });
    let terrain = TilesAndShapes::<Fast, _, _>::new(&outlines, &nearby);
    legs::sweep(&terrain, grid.swept_tiles(), moved, response, filter);
}

impl Obstacles for Nearby<'_> {
    #[inline(always)]
    fn for_each_near(&self, path: Path, visit: &mut dyn FnMut(Obstacle)) {
        if self.listed_within.is_some_and(|area| area.contains(path.bounds())) {
            self.list.iter().map_while(|obstacle| *obstacle).for_each(visit);
        } else {
            self.all.for_each_near(path, visit);
        }
    }
}
