//! A move among bodies that searches for them once, and not several times for each leg.
//!
//! Those between its start and its goal go into a short list. Only a slope, a bounce or a nudge
//! takes a box out of that area, and a search beyond it asks them all. With none there, the grid's
//! own fast paths make the move. With nothing else there, the legs look at no tile. If the box may
//! have left the area, either move is made again.

use super::{Extents, Fast};
use crate::Grid;
use crate::bitboard::Estimate;
use crate::geometry::Bounds;
use crate::simd::Quad;
use crate::sweep::exact::Shortcuts;
use crate::sweep::exact::footprint::Cells;
use crate::sweep::exact::leg::{Leg, Touch};
use crate::sweep::exact::obstacles::{Obstacle, Obstacles};
use crate::sweep::exact::outlines::{NoOutlines, TilesAndShapes};
use crate::sweep::exact::path::Path;
use crate::sweep::exact::{footprint, legs};
use crate::sweep::{Contact, Filter, Moved, Response};

const MOST_BODIES: usize = 8;
/// A move whose area is this many times as far round as its box is searched along its path.
const LONG_MOVE: f32 = 8.0;

struct Nearby<'a> {
    all: &'a dyn Obstacles,
    /// All that touch this are listed. `None` if they were too many.
    listed_within: Option<Bounds>,
    list: &'a [Option<Obstacle>],
}

/// Makes the move that [`Moved::new`] has set up. `response` and `filter` are for the level.
#[inline(always)]
pub(in crate::sweep) fn sweep(
    grid: &Grid,
    all: &impl Obstacles,
    moved: &mut Moved,
    response: Response,
    filter: Filter,
) {
    let Extents { start, straight, .. } = Extents::of(moved);
    let is_short =
        straight.perimeter() <= LONG_MOVE * (start.perimeter() + grid.layout().tile_size().x);
    let mut list = [None; MOST_BODIES];
    let mut count = 0;
    if is_short {
        all.for_each_in(straight, |obstacle| {
            list[count % MOST_BODIES] = Some(obstacle);
            count += 1;
        });
    }
    let listed = list.get(..count).filter(|_| is_short);
    let nearby = || Nearby {
        all,
        listed_within: listed.map(|_| straight),
        list: listed.unwrap_or_default(),
    };
    let (aabb, delta) = (moved.start, moved.velocity);
    let is_done = match listed {
        Some([]) => {
            super::sweep(grid, moved, response, filter);
            !was_deflected(moved, response) && has_stayed_within(straight, moved)
        }
        Some(list) if is_only_among(list, grid, straight) => {
            sweep_among_bodies_alone(grid, Listed(list), moved, response, filter);
            has_stayed_within(straight, moved)
        }
        _ => return sweep_leg_by_leg(grid, &nearby(), moved, response, filter),
    };
    if !is_done {
        *moved = Moved::new(aabb, delta);
        sweep_leg_by_leg(grid, &nearby(), moved, response, filter);
    }
}

/// Whether a leg may have aimed out of the area. Where the box ends doesn't tell, since settling
/// can draw it back in.
#[inline(always)]
fn was_deflected(moved: &Moved, response: Response) -> bool {
    moved.contacts().any(|Contact { normal, .. }| match response {
        Response::Slide => normal.x != 0.0 && normal.y != 0.0,
        Response::Bounce(_) => true,
        Response::Stop | Response::PassThrough => false,
    })
}

/// False if settling has nudged the box out of the area.
#[inline(always)]
fn has_stayed_within(area: Bounds, moved: &Moved) -> bool {
    let is_within = |center| area.contains(footprint::edges(moved.start.at(center)).into());
    is_within(moved.position) && moved.contacts().all(|contact| is_within(contact.position))
}

#[inline(never)]
fn sweep_leg_by_leg(
    grid: &Grid,
    nearby: &Nearby,
    moved: &mut Moved,
    response: Response,
    filter: Filter,
) {
    let outlines = grid.outline_set();
    let terrain = TilesAndShapes::<Fast, _, _>::new(&outlines, nearby);
    legs::sweep(&terrain, grid.swept_tiles(), moved, response, filter);
}

/// Whether some bodies are all that a move can meet: none of them can deflect it out of its area,
/// and the level has nothing there.
#[inline(always)]
fn is_only_among(list: &[Option<Obstacle>], grid: &Grid, area: Bounds) -> bool {
    let bounces = list.iter().flatten().any(|body| matches!(body.response, Response::Bounce(_)));
    !bounces && grid.outlined.is_none() && Fast::surely_empty(grid, Cells::of(grid, area.lanes()))
}

#[inline(never)]
fn sweep_among_bodies_alone(
    grid: &Grid,
    listed: Listed,
    moved: &mut Moved,
    response: Response,
    filter: Filter,
) {
    let terrain = TilesAndShapes::<NoTiles, _, _>::new(&NoOutlines, &listed);
    legs::sweep(&terrain, grid, moved, response, filter);
}

/// For a move that is known to be far from every tile.
struct NoTiles;

impl Shortcuts for NoTiles {
    #[inline(always)]
    fn surely_empty(_: &Grid, _: Cells) -> bool {
        true
    }

    #[inline(always)]
    fn estimate_touch(_: &Leg, _: Quad) -> Estimate<Touch> {
        Estimate::Clear
    }
}

struct Listed<'a>(&'a [Option<Obstacle>]);

impl Obstacles for Listed<'_> {
    #[inline(always)]
    fn for_each_near(&self, _: Path, visit: &mut dyn FnMut(Obstacle)) {
        for obstacle in self.0.iter().flatten() {
            visit(*obstacle);
        }
    }
}

impl Obstacles for Nearby<'_> {
    #[inline(always)]
    fn for_each_near(&self, path: Path, visit: &mut dyn FnMut(Obstacle)) {
        if self.listed_within.is_some_and(|area| area.contains(path.bounds())) {
            self.list.iter().flatten().copied().for_each(visit);
        } else {
            self.all.for_each_near(path, visit);
        }
    }
}
