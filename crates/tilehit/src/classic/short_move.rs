//! Moves of less than a tile, in closed form. Nearly every move of a real game is one.
//!
//! If the only solid tiles in reach are a whole column or row ahead, the two axes don't affect
//! each other, and each runs its progression until its own wall stops it.

use super::pace::Pace;
use super::progression::{Progression, wall_limit};
use super::reach::Reach;
use super::{Classic, MovedBox, TILE_SIZE, cells, leap};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, MAX_COORDINATE, Vec2};

/// Where a short move can end at most, and a mask of the lanes in which it is short.
#[inline(always)]
pub(super) fn reach<L: Lanes>(position: L, velocity: L) -> (L, L) {
    // Up to 46 steps each round by up to 2^-24 of the position.
    let drift = (position.abs() + L::splat(64.0)) * L::splat(1.0 / (1 << 18) as f32);
    let distance = velocity.abs() + drift;
    let short =
        distance.lt(L::splat(TILE_SIZE - 1.0)) & position.abs().le(L::splat(MAX_COORDINATE));
    (position + (distance | velocity.sign_bits()), short)
}

/// The cell of the box's leading edge, and the one after it.
#[inline(always)]
pub(super) fn cells_ahead<L: Lanes>(position: L, velocity: L, half: L, last_pixel: L) -> (L, L) {
    let lead = cells(position + (half | velocity.sign_bits()), last_pixel);
    (lead, lead.int_add(velocity.is_negative() | L::int_splat(1)))
}

/// `None` if the move is not of this simple kind.
#[inline(always)]
pub(super) fn move_box(
    map: &Classic,
    aabb: Aabb,
    velocity: Vec2,
    elasticity: f32,
) -> Option<MovedBox> {
    let (position, velocity) = (Quad::twice(aabb.center), Quad::twice(velocity));
    let half = Quad::twice(aabb.size) * Quad::splat(0.5);
    let (far, short) = reach(position, velocity);
    if !(short & leap::suits_lanes(half, Quad::splat(elasticity))).all() {
        return None;
    }

    // The branches depend on these cells only, so they are settled before the steps are.
    let swept = Reach::new(map, position, far, half);
    let (area, solid) = (swept.area, swept.solid(map));
    if swept.is_deadly(map) {
        return None;
    }

    let progression = Progression::new(position, velocity, Pace::of_short(velocity)?);
    if solid == 0 {
        let end = if progression.exact().all() { progression.end } else { progression.add_up() };
        return Some(MovedBox::new(end.xy(), velocity.xy()));
    }

    let (lead, ahead) = cells_ahead(position, velocity, half, Quad::new(map.last_pixel));
    let [column_ahead, row_ahead, ..] = ahead.int_sub(swept.cells).ints();
    // A column or row that isn't reached lies outside `area`, even if its number wraps around.
    let (wall, floor) = (windows::column(column_ahead) & area, windows::row(row_ahead) & area);
    let [x, y] = [wall, floor].map(|line| -i64::from((line != 0) & (line & !solid == 0)));
    if solid != (wall & x as u64) | (floor & y as u64) {
        return None;
    }
    let walled = Quad::from_ints([x as i32, y as i32, x as i32, y as i32]);
    let stop = progression.stop_at(walled, wall_limit(lead, velocity), half);
    if !stop.exact.all() {
        return None;
    }
    let new_velocity = stop.velocity(velocity, elasticity);
    if elasticity == 0.0 {
        return Some(MovedBox::new(stop.position.xy(), new_velocity.xy()));
    }
    // Two axes that both bounce would leave the stretch of wall that was looked at.
    let end = progression.bounce(stop.position, new_velocity).filter(|_| !walled.all())?;
    let (min, max) = (position.min(stop.position).min(end), position.max(stop.position).max(end));
    is_free(map, min, max, half).then(|| MovedBox::new(end.xy(), new_velocity.xy()))
}

/// Whether a box whose centre stays between two points meets nothing that matters to a move.
#[inline(never)]
fn is_free(map: &Classic, min: Quad, max: Quad, half: Quad) -> bool {
    let swept = Reach::new(map, min, max, half);
    swept.solid(map) == 0 && !swept.is_deadly(map)
}
