//! Moves of any length: leap over the steps at which nothing can happen, take the next one as the
//! plain solver does, and repeat.
//!
//! A leap is exact because it keeps each coordinate between the same two powers of two, where its
//! steps form a progression (see `progression`), and ends before the box can reach a tile that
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

#[inline(never)]
pub(super) fn move_box(map: &Classic, aabb: Aabb, velocity: Vec2, elasticity: f32) -> MovedBox {
    let steps = Steps::new(aabb.size, velocity, elasticity);
    let (half, fraction) = (Quad::twice(aabb.size * 0.5), Quad::splat(steps.fraction));
    let (mut position, mut velocity) = (Quad::twice(aabb.center), Quad::twice(velocity));
    let (mut left, mut death, mut covered) =
        (steps.count, false, cells_covered(map, position, half));
    while left > 0 {
        let step = velocity * fraction;
        let view = View::new(map, covered, step, map.rules == Rules::V07 && !death);
        let mut plain_steps = left.min(STEPS_BETWEEN_TRIES);
        if let Some((taken, reached)) = view.leap(position, half, step, left) {
            (position, left, plain_steps) = (reached, left - taken, 1);
            if left == 0 {
                break;
            }
            if view.deadly == 0 {
                let (from, to) =
                    (cells_covered(map, position, half), cells_covered(map, position + step, half));
                let undone = view.blocked_axes(from, to);
                covered = undone.select(from, to);
                position = undone.select(position, position + step);
                velocity = undone.select(velocity * Quad::splat(-elasticity), velocity);
                // A box that has stopped where it is clear of everything stays there.
                left = if velocity.abs().le(Quad::splat(0.0)).all() { 0 } else { left - 1 };
                continue;
            }
        }
        let body = take_plain(
            map,
            &steps,
            MovedBox { death, ..MovedBox::new(position.xy(), velocity.xy()) },
            plain_steps,
        );
        (position, velocity, death) =
            (Quad::twice(body.position), Quad::twice(body.velocity), body.death);
        (left, covered) = (left - plain_steps, cells_covered(map, position, half));
    }
    MovedBox { death, ..MovedBox::new(position.xy(), velocity.xy()) }
}

/// The cells of a box's left, top, right and bottom.
#[inline(always)]
fn cells_covered(map: &Classic, center: Quad, half: Quad) -> Quad {
    map.cells(center + half.either_way())
}

#[cold]
#[inline(never)]
fn take_plain(map: &Classic, steps: &Steps, mut body: MovedBox, count: i32) -> MovedBox {
    (0..count).for_each(|_| steps.take(map, &mut body));
    body
}

/// The 8 x 8 tiles that have the box in their corner, with all their room ahead of it.
struct View {
    /// The top-left cell, twice.
    origin: Quad,
    /// The cells of the box's left, top, right and bottom.
    covered: Quad,
    solid: u64,
    /// Zero unless death is being looked for.
    deadly: u64,
}

/// Numbers of steps are kept in 256ths, rounded down.
const FRACTION_BITS: i32 = 8;

impl View {
    #[inline(always)]
    fn new(map: &Classic, covered: Quad, step: Quad, wants_death: bool) -> Self {
        let origin =
            step.is_negative().select(covered.swap_halves().int_sub(Quad::int_splat(7)), covered);
        let [column, row, ..] = origin.ints();
        let deadly = if wants_death { map.grid.deadly.at(column, row) } else { 0 };
        Self { origin: origin.join(origin), covered, solid: map.grid.solid.at(column, row), deadly }
    }

    /// How many of the next `most` steps are surely uneventful, and the position after them. `None`
    /// if the box already covers a tile that matters.
    #[inline(always)]
    fn leap(&self, position: Quad, half: Quad, step: Quad, most: i32) -> Option<(i32, Quad)> {
        let [left, top, right, bottom] = self.covered.int_sub(self.origin).ints();
        let mut area = windows::up_to(right - left, bottom - top) << (left * 8 + top);
        let events = self.solid | self.deadly;
        if events & area != 0 {
            return None;
        }
        let first = position + step;
        let stride = first - position;
        if !(((first + step) - first).int_eq(stride) & Quad::splat(1e-3).lt(position.abs())).all() {
            // On a tie or a change of exponent, one step makes it a progression again.
            return Some((0, position));
        }

        // Mirrored, both axes rise. The floor under each distance keeps 0 / 0 out of a still axis.
        let (backward, mirrored) = (step.is_negative(), position ^ step.sign_bits());
        let steps_a_pixel = Quad::splat((1 << FRACTION_BITS) as f32) / stride.abs();
        let steps_to = |distance: Quad| {
            (distance.max(Quad::splat(1e-30)) * steps_a_pixel).min(Quad::splat(1e8)).to_int().ints()
        };
        let slack = position.abs() * Quad::splat(1.0 / (1 << 22) as f32) + Quad::splat(1e-3);
        let lead = backward.select(self.covered, self.covered.swap_halves());
        let to_face = mirrored_exit(lead, step) - (mirrored + half + slack);
        let power_of_two = mirrored & Quad::splat(f32::NEG_INFINITY);
        let to_power =
            (power_of_two.max(power_of_two + power_of_two) - mirrored) * Quad::splat(0.99999);
        let [mut next_x, mut next_y, power_x, power_y] = steps_to(to_face.join(to_power));
        // Less the slack again, since the floor above may have used it up.
        let [tile_x, tile_y, ..] = steps_to(Quad::splat(TILE_SIZE) - slack);

        let [back_x, back_y, ..] = backward.ints();
        let (far_column, far_row) = (windows::column(!back_x), windows::row(!back_y));
        let limit = power_x.min(power_y).min(most << FRACTION_BITS);
        let still = stride.abs().le(Quad::splat(0.0)).signs();
        let free = if still != 0 {
            // Along one axis, the first event is the nearest bit in the box's own rows or columns.
            let sideways = still & 2 != 0;
            let columns = windows::occupied_columns(
                (events | far_column) & windows::up_to(7, bottom - top) << top,
            );
            let rows = windows::occupied_rows(
                (events | far_row) & windows::up_to(right - left, 7) << (left * 8),
            );
            let (ahead, back, span) = select_unpredictable(
                sideways,
                (columns, back_x, right - left),
                (rows, back_y, bottom - top),
            );
            let clear =
                select_unpredictable(back == 0, ahead.trailing_zeros(), ahead.leading_zeros())
                    as i32
                    - span
                    - 1;
            select_unpredictable(sideways, next_x + clear * tile_x, next_y + clear * tile_y)
                .min(limit)
        } else {
            // The area grows a column or a row at a time, until it meets an event or the far side.
            let events = events | far_column | far_row;
            let (turn_x, turn_y) = (8 + (back_x & 48), 1 + (back_y & 62));
            loop {
                let (x_first, next) = (next_x < next_y, next_x.min(next_y));
                area |= area.rotate_left(select_unpredictable(x_first, turn_x, turn_y) as u32);
                if select_unpredictable(next >= limit, 1, events & area) != 0 {
                    break next.min(limit);
                }
                next_x += select_unpredictable(x_first, tile_x, 0);
                next_y += select_unpredictable(x_first, 0, tile_y);
            }
        };
        let taken = free >> FRACTION_BITS;
        Some((taken, position + Quad::int_splat(taken).to_float() * stride))
    }

    /// The three tests of a plain step, on the window's bits: a mask of the axes to undo.
    #[inline(always)]
    fn blocked_axes(&self, from: Quad, to: Quad) -> Quad {
        // Two to the power of each offset, by way of a float's exponent, gives a bit for each edge.
        let edge_bits = |cells: Quad| {
            let bits =
                cells.int_sub(self.origin.int_sub(Quad::int_splat(127))).int_shl::<23>().to_int();
            bits | bits.swap_halves()
        };
        let [old_columns, old_rows, columns, rows] = edge_bits(from).join(edge_bits(to)).ints();
        let (old_columns, columns) =
            (windows::columns(old_columns as u8), windows::columns(columns as u8));
        let (old_rows, rows) = (windows::rows(old_rows as u8), windows::rows(rows as u8));
        let is_blocked = |corners: u64| -i32::from(self.solid & corners != 0);
        let (both, x, y) = (
            is_blocked(columns & rows),
            is_blocked(columns & old_rows),
            is_blocked(old_columns & rows),
        );
        let (x, y) = (both & (x | !y), both & (y | !x));
        Quad::from_ints([x, y, x, y])
    }
}
