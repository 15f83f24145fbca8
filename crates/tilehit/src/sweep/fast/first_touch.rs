//! The first touch of one leg among whole walls, without going from cell to cell.

use core::hint::select_unpredictable;

use super::times::{is_well_within, later, times_to};
use super::walls_ahead::{Walls, WallsAhead};
use crate::bitboard::Estimate;
use crate::simd::{Lanes, Quad};
use crate::sweep::exact::leg::{Leg, Surface, Touch};

#[inline(always)]
pub(super) fn estimate(leg: &Leg, cells: Quad) -> Estimate<Touch> {
    let Some(walls) = Walls::within(leg.grid, leg.filter, cells) else {
        return Estimate::Unsure;
    };
    let ahead = WallsAhead::new(leg.grid, &walls, leg.start.edges, leg.rough_delta);
    ahead.first_wall(leg.delta).and_then(|wall| {
        let time = later(times_to(ahead.faces(wall.last), ahead.lead, leg.delta));
        let [column, row, ..] = ahead.nearest_to_center(&wall)?.ints();
        let is_upright = wall.across.signs() & 1 != 0;
        let surface = select_unpredictable(is_upright, Surface::Upright, Surface::Level);
        is_well_within(time).then_some(Touch { time: time.abs(), surface, cell: [column, row] })
    })
}
