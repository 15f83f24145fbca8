//! Moves of any length: leap over the steps at which nothing can happen, take the next one as the
//! plain solver does, and repeat.
//!
//! A leap is exact because it keeps each coordinate between the same two powers of two, where its
//! steps form a progression (see `short_move`), and ends before the box can reach a tile that
//! matters. Every estimate errs toward a shorter leap, which costs time and never a bit.

use core::hint::select_unpredictable;

use super::plain::Steps;
use super::{Classic, MovedBox, Rules, TILE_SIZE, mirrored_exit};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Vec2};

/// A box up to this size spans at most six tiles, which leaves a window room to move in.
const MAX_SIZE: f32 = 5.0 * TILE_SIZE - 1.0;

/// The plain steps to take when no leap is possible, before trying again.
const STEPS_BETWEEN_TRIES: i32 = 8;

/// Whether the fast paths handle this box and elasticity.
#[inline(always)]
pub(super) fn suits(size: Vec2, elasticity: f32) -> bool {
    suits_lanes(Quad::twice(size * 0.5), Quad::splat(elasticity)).all()
}

#[inline(always)]
pub(super) fn suits_lanes(half: Quad, elasticity: Quad) -> Quad {
    let values = half.join(elasticity);
    let most = Quad::new([MAX_SIZE / 2.0, MAX_SIZE / 2.0, 1.0, 1.0]);
    values.is_negative().not_and(values.le(most))
}

pub(super) fn move_box(map: &Classic, aabb: Aabb, velocity: Vec2, elasticity: f32) -> MovedBox {
    let steps = Steps::new(aabb.size, velocity, elasticity);
    let half = Quad::twice(aabb.size * 0.5);
    let mut body = MovedBox::new(aabb.center, velocity);
    let mut left = steps.count;
    while left > 0 {
        let Some((taken, position)) = leap(map, &body, half, steps.fraction, left) else {
            for _ in 0..left.min(STEPS_BETWEEN_TRIES) {
                steps.take(map, &mut body);
            }
            left -= STEPS_BETWEEN_TRIES;
            continue;
        };
        body.position = position;
        if taken == left {
            break;
        }
        steps.take(map, &mut body);
        left -= taken + 1;
        // Stopped where it had leapt to, which is clear of everything.
        if body.velocity == Vec2::ZERO {
            break;
        }
    }
    body
}

/// How many of the next `most` steps are surely uneventful, and the position after them. `None` if
/// the box already covers a tile that matters, or its steps are not a progression yet.
#[inline(always)]
fn leap(
    map: &Classic,
    body: &MovedBox,
    half: Quad,
    fraction: f32,
    most: i32,
) -> Option<(i32, Vec2)> {
    let position = Quad::twice(body.position);
    let step = Quad::twice(body.velocity) * Quad::splat(fraction);
    let first = position + step;
    let stride = first - position;
    let regular = ((first + step) - first).int_eq(stride) & Quad::splat(1e-3).lt(position.abs());

    // The window has the box in its corner, with all its room ahead.
    let backward = step.is_negative();
    let covered = map.cells((position - half).join(position + half));
    let (low, high) = (covered, covered.swap_halves());
    let origin = backward.select(high.int_sub(Quad::int_splat(7)), low);
    let [origin_column, origin_row, ..] = origin.ints();
    let mut events = map.grid.solid.at(origin_column, origin_row);
    if map.rules == Rules::V07 && !body.death {
        events |= map.grid.deadly.at(origin_column, origin_row);
    }
    let [left, top, right, bottom] = covered.int_sub(origin.join(origin)).ints();
    let mut area = windows::up_to(right - left, bottom - top) << (left * 8 + top);
    if events & area != 0 || !regular.all() {
        return None;
    }

    // Mirrored, both axes rise. The floor under each distance keeps 0 / 0 out of a still axis.
    let mirrored = position ^ step.sign_bits();
    let steps_a_pixel = Quad::splat(1.0) / stride.abs();
    let steps_to = |distance: Quad| distance.max(Quad::splat(1e-30)) * steps_a_pixel;
    let slack = position.abs() * Quad::splat(1.0 / (1 << 22) as f32) + Quad::splat(1e-3);
    let to_face = mirrored_exit(backward.select(low, high), step) - half - mirrored - slack;
    let power_of_two = mirrored & Quad::splat(f32::NEG_INFINITY);
    let to_power = power_of_two.max(power_of_two + power_of_two) - mirrored;
    let [mut next_x, mut next_y, power_x, power_y] =
        steps_to(to_face.join(to_power * Quad::splat(0.99999))).floats();
    // Less the slack again, since the floor above may have used it up.
    let [tile_x, tile_y, ..] = steps_to(Quad::splat(TILE_SIZE) - slack).floats();

    let [back_x, back_y, ..] = backward.ints();
    events |= windows::column(!back_x) | windows::row(!back_y);
    let turn_x = select_unpredictable(back_x == 0, 8, 56);
    let turn_y = select_unpredictable(back_y == 0, 1, 63);
    let mut free = lesser(lesser(power_x, power_y), most as f32);
    loop {
        let (x_first, next) = (next_x < next_y, lesser(next_x, next_y));
        if next >= free {
            break;
        }
        area |= area.rotate_left(select_unpredictable(x_first, turn_x, turn_y));
        if events & area != 0 {
            free = next;
            break;
        }
        next_x += select_unpredictable(x_first, tile_x, 0.0);
        next_y += select_unpredictable(x_first, 0.0, tile_y);
    }
    let taken = Quad::splat(free).to_int();
    Some((taken.ints()[0], (position + taken.to_float() * stride).xy()))
}

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
