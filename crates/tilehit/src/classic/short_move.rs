//! Moves of less than a tile, in closed form. Nearly every move of a real game is one.
//!
//! If the only solid tiles in reach are a whole column or row ahead, the two axes don't affect
//! each other, and each runs its progression until its own wall stops it.

use super::pace::Pace;
use super::progression::{Progression, wall_limit};
use super::{Classic, MovedBox, Rules, TILE_SIZE, cells, leap};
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
    let swept = map.cells((position.min(far) - half).join(position.max(far) + half));
    let [left, top, right, bottom] = swept.ints();
    let area = windows::up_to(right - left, bottom - top);
    let solid = map.grid.solid.at(left, top) & area;
    if map.rules == Rules::V07 && map.grid.deadly.at(left, top) & area != 0 {
        return None;
    }

    let progression = Progression::new(position, velocity, Pace::of_short(velocity)?);
    if solid == 0 {
        let end = if progression.exact().all() { progression.end } else { progression.add_up() };
        return Some(MovedBox::new(end.xy(), velocity.xy()));
    }

    let (lead, ahead) = cells_ahead(position, velocity, half, Quad::new(map.last_pixel));
    let [column_ahead, row_ahead, ..] = ahead.int_sub(swept).ints();
    // A column or row that isn't reached lies outside `area`, even if its number wraps around.
    let (wall, floor) = (windows::column(column_ahead) & area, windows::row(row_ahead) & area);
    let (has_wall, has_floor) =
        (wall != 0 && wall & !solid == 0, floor != 0 && floor & !solid == 0);
    let expected = if has_wall { wall } else { 0 } | if has_floor { floor } else { 0 };
    if solid != expected {
        return None;
    }
    let (x, y) = (-i32::from(has_wall), -i32::from(has_floor));
    let stop = progression.stop_at(Quad::from_ints([x, y, x, y]), wall_limit(lead, velocity), half);
    let (stop, new_velocity, exact) =
        (stop.position, stop.velocity(velocity, elasticity), stop.exact);
    if elasticity == 0.0 || !exact.all() {
        return exact.all().then(|| MovedBox::new(stop.xy(), new_velocity.xy()));
    }
    // Two axes that both bounce would leave the stretch of wall that was looked at.
    let end = progression.bounce(stop, new_velocity).filter(|_| !(has_wall && has_floor))?;
    let (min, max) = (position.min(stop).min(end), position.max(stop).max(end));
    let [left, top, right, bottom] = map.cells((min - half).join(max + half)).ints();
    let deadly = if map.rules == Rules::V07 { map.grid.deadly.at(left, top) } else { 0 };
    let is_free =
        (map.grid.solid.at(left, top) | deadly) & windows::up_to(right - left, bottom - top) == 0;
    is_free.then(|| MovedBox::new(end.xy(), new_velocity.xy()))
}
