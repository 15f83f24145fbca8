//! Moves of less than a tile, in closed form. Nearly every move of a real game is one.
//!
//! If the only solid tiles that the box can touch are a whole column or row ahead, the two axes
//! don't affect each other, and each runs its progression until its own wall stops it.

use super::cells::clamped_cells;
use super::progression::{Progression, wall_limit};
use super::step_count::StepCount;
use super::touched_cells::{TouchedCells, suits_lanes};
use crate::bitboard::masks;
use crate::classic::records::MovedBox;
use crate::classic::releases::TILE_SIZE;
use crate::classic::view::Classic;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, MAX_COORDINATE, Vec2};

/// The most that a short move strays from its line, as a share of its coordinates: up to 46 steps
/// each round by up to 2^-24.
const DRIFT: f32 = 1.0 / (1 << 18) as f32;

/// Where a short move can end at most, and a mask of the lanes in which it is short.
#[inline(always)]
pub(super) fn furthest_end<L: Lanes>(position: L, velocity: L) -> (L, L) {
    let largest_coordinate = position.abs() + L::splat(2.0 * TILE_SIZE);
    let distance = velocity.abs() + largest_coordinate * L::splat(DRIFT);
    let is_short = distance.lt(L::splat(TILE_SIZE - 1.0));
    let is_valid = position.abs().le(L::splat(MAX_COORDINATE));
    (position + (distance | velocity.sign_bits()), is_short & is_valid)
}

/// The cell of the box's leading edge, and the one after it.
#[inline(always)]
pub(super) fn cells_ahead<L: Lanes>(position: L, velocity: L, half: L, last_pixel: L) -> (L, L) {
    let lead = clamped_cells(position + (half | velocity.sign_bits()), last_pixel);
    // A set mask is -1, so this is -1 or 1.
    let direction = velocity.is_negative() | L::int_splat(1);
    (lead, lead.int_add(direction))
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
    let (far, is_short) = furthest_end(position, velocity);
    if !(is_short & suits_lanes(half, Quad::splat(elasticity))).all() {
        return None;
    }

    // The branches depend on these cells only, so they are settled before the steps are.
    let touched = TouchedCells::new(map, position, far, half);
    let solid = touched.solid(map);
    if touched.is_deadly(map) {
        return None;
    }

    let progression = Progression::new(position, velocity, StepCount::of_short(velocity)?);
    if solid == 0 {
        let end = if progression.exact().all() { progression.end } else { progression.add_up() };
        return Some(MovedBox::new(end.xy(), velocity.xy()));
    }

    let (lead, ahead) = cells_ahead(position, velocity, half, Quad::new(map.last_pixel));
    let walled = walled_axes(&touched, solid, ahead)?;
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
    let min = position.min(stop.position).min(end);
    let max = position.max(stop.position).max(end);
    is_free(map, min, max, half).then(|| MovedBox::new(end.xy(), new_velocity.xy()))
}

/// A mask of the axes whose column or row `ahead` is solid all along. `None` if any other tile is
/// solid.
#[inline(always)]
fn walled_axes(touched: &TouchedCells, solid: u64, ahead: Quad) -> Option<Quad> {
    let [column, row, ..] = ahead.int_sub(touched.cells).ints();
    // A column or row that isn't reached lies outside the area, even if its number wraps around.
    let wall = masks::column(column) & touched.area;
    let floor = masks::row(row) & touched.area;
    let is_all_solid = |line: u64| (line != 0) & (line & !solid == 0);
    let [x, y] = [wall, floor].map(|line| -i64::from(is_all_solid(line)));
    let accounted_for = (wall & x as u64) | (floor & y as u64);
    (solid == accounted_for).then(|| Quad::from_ints([x as i32, y as i32, x as i32, y as i32]))
}

/// Whether a box whose centre stays between two points meets nothing that matters to a move.
#[inline(never)]
fn is_free(map: &Classic, min: Quad, max: Quad, half: Quad) -> bool {
    let touched = TouchedCells::new(map, min, max, half);
    touched.solid(map) == 0 && !touched.is_deadly(map)
}
