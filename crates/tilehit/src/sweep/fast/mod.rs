//! The same bits as [`exact`], from the grid's bit tables. `docs/fast-paths.md` has the ideas.
//!
//! A move tries these in order:
//!
//! | Path | Takes | Gives up |
//! | --- | --- | --- |
//! | One load | A move with nothing around it | If any tile or outline is near |
//! | [`resting`] | A slide along a floor that the box stands on, or a stop there | If anything is beside it |
//! | [`slide`] | A slide among whole walls, within one block | Near a tie |
//! | [`sifting`] | The same among tiles of any kind | If it may touch a slope |
//! | [`exact`], with [`first_touch`] for each leg | The rest | |
//!
//! In a grid with outlines, [`among_outlines`] first lists the edges within reach, and
//! [`among_bodies`] does so with bodies.

pub(super) mod among_bodies;
mod among_outlines;
mod first_touch;
pub(super) mod ray;
mod resting;
mod sifting;
mod slide;
#[cfg(test)]
mod tests;
mod times;
mod walls_ahead;

use slide::Slide;
use walls_ahead::Walls;

use super::exact::footprint::{self, Cells};
use super::exact::leg::{Leg, Touch};
use super::exact::terrain::Tiles;
use super::exact::{self, Shortcuts};
use super::{Filter, Moved, Response};
use crate::bitboard::{self, Estimate, masks};
use crate::float::{LEAST_HALF, MOVE_ROUNDING};
use crate::geometry::Bounds;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Grid, Outside, Vec2};

/// The shortcuts within the definition.
pub(super) struct Fast;

impl Shortcuts for Fast {
    /// One load, and false where that can't tell.
    #[inline(always)]
    fn surely_empty(grid: &Grid, cells: Cells) -> bool {
        occupied_among(grid, cells) == Some(0)
    }

    #[inline(always)]
    fn estimate_touch(leg: &Leg, cells: Quad) -> Estimate<Touch> {
        first_touch::estimate(leg, cells)
    }
}

/// The bits of the tiles that aren't empty, with perhaps some more beyond the border. `None` if one
/// load can't tell.
#[inline(always)]
fn occupied_among(grid: &Grid, cells: Cells) -> Option<u64> {
    let Cells { first: [left, top], last: [right, bottom] } = cells;
    let [columns, rows] = grid.size().map(|side| side as i32);
    // The table is padded with the border's tiles, so it errs on the safe side for any outside
    // but a solid one.
    if !masks::fits(right - left, bottom - top)
        || (grid.outside() == Outside::Solid && !cells.is_in_grid(grid))
    {
        return None;
    }
    let block = grid.occupied.at(left.min(columns - 1), top.min(rows - 1));
    Some(block & masks::up_to(right - left, bottom - top))
}

/// Where a move can take a box, with room for rounding.
struct Extents {
    start: Bounds,
    /// If nothing deflects it.
    straight: Bounds,
    /// Whatever does.
    reach: Bounds,
}

impl Extents {
    #[inline(always)]
    fn of(moved: &Moved) -> Self {
        let edges = footprint::edges(moved.start);
        let delta = Quad::twice(moved.velocity);
        let rounding = footprint::rounding(edges, delta);
        // A deflected move can go this far along either axis.
        let length = delta.abs() + delta.abs().swap_axes();
        let start = Bounds::from(edges);
        Self {
            start,
            straight: start.union((edges + delta).into()).grown(rounding.xy()),
            reach: start.grown((length + rounding).xy()),
        }
    }
}

/// Makes the move that [`Moved::new`] has set up.
#[inline(always)]
pub(crate) fn sweep(grid: &Grid, moved: &mut Moved, response: Response, filter: Filter) {
    if let Some(level) = &grid.outlined {
        return among_outlines::sweep(level, moved, response, filter);
    }
    if !try_in_one_block(grid, moved, response, filter) {
        sweep_leg_by_leg(grid, moved, response, filter);
    }
}

/// Returns whether it made the move. The box then stays between its start and its goal.
#[inline(always)]
fn try_in_one_block(grid: &Grid, moved: &mut Moved, response: Response, filter: Filter) -> bool {
    let around = cells_around(grid, moved.start, moved.velocity);
    let Some(occupied) = occupied_among(grid, around.into()) else { return false };
    if occupied == 0 {
        moved.position += moved.velocity;
        return true;
    }
    let is_simple = matches!(response, Response::Slide | Response::Stop);
    if !is_simple || !Cells::from(around).is_in_grid(grid) {
        return false;
    }
    let slide = Slide::new(grid, moved.start, moved.velocity);
    let rested = slide.along_floor(around, occupied, filter, moved);
    if response == Response::Stop {
        if rested.is_some() {
            moved.position = moved.start.center;
            moved.velocity = Vec2::ZERO;
        }
        return rested.is_some();
    }
    rested.or_else(|| try_slide(grid, moved, around, occupied, filter)).is_some()
}

/// Tries to make a slide among the tiles of one block. `around` is the cells from the start of the
/// move to its end, which are in the grid and fit a block, and `occupied` is their bits. Returns
/// `None`, with nothing changed, to leave the move to the definition.
#[inline(never)]
fn try_slide(
    grid: &Grid,
    moved: &mut Moved,
    around: Quad,
    occupied: u64,
    filter: Filter,
) -> Option<()> {
    let walls = Walls::solid_in(grid, around);
    if walls.solid != occupied || filter.ignores_marks() {
        return sifting::try_slide(grid, moved, walls, occupied, filter);
    }
    Slide::new(grid, moved.start, moved.velocity).among(&walls, moved)
}

/// At least [`Leg::cells`]. Its room for rounding is twice as wide, and comes from the centre, so
/// that the processor can work it out beside the edges and not after them.
#[inline(always)]
fn cells_around(grid: &Grid, aabb: Aabb, delta: Vec2) -> Quad {
    let delta = Quad::twice(delta);
    let extent = delta.abs() + (Quad::twice(aabb.size) + Quad::splat(LEAST_HALF));
    let room = (Quad::twice(aabb.center).abs() + extent) * Quad::splat(2.0 * MOVE_ROUNDING);
    let is_moving = Quad::splat(0.0).lt(delta.abs());
    let start = footprint::edges(aabb);
    let end = start + (delta + (is_moving & (room | delta.sign_bits())));
    grid.faces.cells_of(start.min(end).join(start.max(end).swap_halves()))
}

/// Not generic, so that it is compiled once, here.
#[inline(never)]
fn sweep_leg_by_leg(grid: &Grid, moved: &mut Moved, response: Response, filter: Filter) {
    exact::legs::sweep(&Tiles::<Fast>::ONLY, grid, moved, response, filter);
}

/// The least margin of a path through a block of this grid, in tiles.
#[inline(always)]
fn least_margin(grid: &Grid) -> Quad {
    grid.faces.unevenness() + Quad::splat(bitboard::ROUNDING)
}
