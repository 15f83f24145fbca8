//! Moves of any length: skip the steps at which nothing can happen, take the next one as the plain
//! solver does, and repeat.
//!
//! A skip is exact because it keeps each coordinate between the same two powers of two, where its
//! steps form a progression (see `progression`), and ends before the box can reach a tile that
//! matters. Every estimate errs toward a shorter skip, which costs time and never a bit.

use core::hint::select_unpredictable;

use super::cells::{cells_of, mirrored_exit};
use super::progression::JUST_SHORT;
use crate::bitboard::masks;
use crate::classic::plain::Steps;
use crate::classic::records::MovedBox;
use crate::classic::releases::{Rules, TILE_SIZE};
use crate::classic::view::Classic;
use crate::float::next_power;
use crate::simd::{EXPONENT_BIAS, Lanes, Quad};
use crate::{Aabb, Vec2};

/// The plain steps to take when no skip is possible, before trying again.
const STEPS_BETWEEN_TRIES: i32 = 8;
/// Numbers of steps are kept in 256ths, rounded down.
const FRACTION_BITS: i32 = 8;
/// More 256ths of a step than any move has, and few enough to add eight times in an `i32`.
const NEVER: f32 = 1e8;
/// A floor under every distance, which keeps 0 / 0 out of an axis that is still.
const LEAST_DISTANCE: f32 = 1e-30;
/// Closer to zero than this, in pixels, powers of two are too dense to skip between.
const NEAR_ZERO: f32 = 1e-3;
/// An edge rounds by less than this share of its coordinate, plus [`EDGE_ROUNDING_PIXELS`] for the
/// box's own size.
const EDGE_ROUNDING: f32 = 1.0 / (1 << 22) as f32;
const EDGE_ROUNDING_PIXELS: f32 = 1e-3;

#[inline(never)]
pub(super) fn move_box(map: &Classic, aabb: Aabb, velocity: Vec2, elasticity: f32) -> MovedBox {
    let steps = Steps::new(aabb.size, velocity, elasticity);
    let half = Quad::twice(aabb.size * 0.5);
    let fraction = Quad::splat(steps.fraction);

    let mut position = Quad::twice(aabb.center);
    let mut velocity = Quad::twice(velocity);
    let mut covered = cells_covered(map, position, half);
    let mut death = false;
    let mut steps_left = steps.count;
    while steps_left > 0 {
        let step = velocity * fraction;
        let wants_death = map.rules == Rules::V07 && !death;
        let block = BlockAhead::new(map, covered, step, wants_death);
        let mut plain_steps = steps_left.min(STEPS_BETWEEN_TRIES);
        if let Some((skipped, reached)) = block.skip(position, half, step, steps_left) {
            position = reached;
            steps_left -= skipped;
            if steps_left == 0 {
                break;
            }
            if block.deadly == 0 {
                let from = cells_covered(map, position, half);
                let to = cells_covered(map, position + step, half);
                let undone = block.blocked_axes(from, to);
                covered = undone.select(from, to);
                position = undone.select(position, position + step);
                velocity = undone.select(velocity * Quad::splat(-elasticity), velocity);
                // A box that has stopped where it is clear of everything stays there.
                let has_stopped = velocity.abs().le(Quad::splat(0.0)).all();
                steps_left = if has_stopped { 0 } else { steps_left - 1 };
                continue;
            }
            plain_steps = 1;
        }

        let body = MovedBox { death, ..MovedBox::new(position.xy(), velocity.xy()) };
        let body = take_plain(map, &steps, body, plain_steps);
        position = Quad::twice(body.position);
        velocity = Quad::twice(body.velocity);
        death = body.death;
        covered = cells_covered(map, position, half);
        steps_left -= plain_steps;
    }
    MovedBox { death, ..MovedBox::new(position.xy(), velocity.xy()) }
}

/// The cells of a box's left, top, right and bottom.
#[inline(always)]
fn cells_covered(map: &Classic, center: Quad, half: Quad) -> Quad {
    cells_of(map, center + half.either_way())
}

#[cold]
#[inline(never)]
fn take_plain(map: &Classic, steps: &Steps, mut body: MovedBox, count: i32) -> MovedBox {
    for _ in 0..count {
        steps.take(map, &mut body);
    }
    body
}

/// The block that has the box in its corner, with all its room ahead of it.
struct BlockAhead {
    /// The top-left cell, twice.
    origin: Quad,
    /// The cells of the box's left, top, right and bottom.
    covered: Quad,
    solid: u64,
    /// Zero unless death is being looked for.
    deadly: u64,
}

/// When a box enters new columns and rows, in 256ths of a step. Each pair is for x and y.
struct Schedule {
    next_face: [i32; 2],
    between_faces: [i32; 2],
    /// When the skip must end in any case.
    limit: i32,
    /// -1 on an axis that falls, and else 0.
    backward: [i32; 2],
}

impl Schedule {
    /// The column and the row in which the block ends, for this direction.
    #[inline(always)]
    fn far_sides(&self) -> [u64; 2] {
        // Numbers wrap around, so -1 is the last.
        [masks::column(!self.backward[0]), masks::row(!self.backward[1])]
    }
}

impl BlockAhead {
    #[inline(always)]
    fn new(map: &Classic, covered: Quad, step: Quad, wants_death: bool) -> Self {
        let from_far_corner = covered.swap_halves().int_sub(Quad::int_splat(masks::LAST));
        let origin = step.is_negative().select(from_far_corner, covered);
        let [column, row, ..] = origin.ints();
        let deadly = if wants_death { map.grid.deadly.at(column, row) } else { 0 };
        Self { origin: origin.join(origin), covered, solid: map.grid.solid.at(column, row), deadly }
    }

    /// The tiles at which something can happen.
    #[inline(always)]
    fn events(&self) -> u64 {
        self.solid | self.deadly
    }

    /// How many of the next `most` steps are surely uneventful, and the position after them. `None`
    /// if the box already covers a tile that matters.
    #[inline(always)]
    fn skip(&self, position: Quad, half: Quad, step: Quad, most: i32) -> Option<(i32, Quad)> {
        let cells @ [left, top, right, bottom] = self.covered.int_sub(self.origin).ints();
        let area = masks::up_to(right - left, bottom - top) << (left * 8 + top);
        if self.events() & area != 0 {
            return None;
        }
        let first = position + step;
        let stride = first - position;
        let is_steady = ((first + step) - first).int_eq(stride);
        if !(is_steady & Quad::splat(NEAR_ZERO).lt(position.abs())).all() {
            // On a tie or a change of exponent, one step makes it a progression again.
            return Some((0, position));
        }

        let schedule = self.schedule(position, half, step, stride, most);
        let still_axes = stride.abs().le(Quad::splat(0.0)).signs();
        let free = if still_axes == 0 {
            self.free_diagonally(&schedule, area)
        } else {
            self.free_along_axis(&schedule, cells, still_axes & 2 != 0)
        };
        let skipped = free >> FRACTION_BITS;
        Some((skipped, position + Quad::int_splat(skipped).to_float() * stride))
    }

    #[inline(always)]
    fn schedule(
        &self,
        position: Quad,
        half: Quad,
        step: Quad,
        stride: Quad,
        most: i32,
    ) -> Schedule {
        let steps_a_pixel = Quad::splat((1 << FRACTION_BITS) as f32) / stride.abs();
        let steps_to = |distance: Quad| {
            let steps = distance.max(Quad::splat(LEAST_DISTANCE)) * steps_a_pixel;
            steps.min(Quad::splat(NEVER)).to_int().ints()
        };

        // Mirrored, both axes rise.
        let backward = step.is_negative();
        let mirrored = position ^ step.sign_bits();
        let slack = position.abs() * Quad::splat(EDGE_ROUNDING) + Quad::splat(EDGE_ROUNDING_PIXELS);
        let lead = backward.select(self.covered, self.covered.swap_halves());
        let to_face = mirrored_exit(lead, step) - (mirrored + half + slack);
        let to_power = (next_power(mirrored) - mirrored) * Quad::splat(JUST_SHORT);

        let [face_x, face_y, power_x, power_y] = steps_to(to_face.join(to_power));
        // Less the slack again, since the floor under the first distance may have used it up.
        let [tile_x, tile_y, ..] = steps_to(Quad::splat(TILE_SIZE) - slack);
        let [back_x, back_y, ..] = backward.ints();
        Schedule {
            next_face: [face_x, face_y],
            between_faces: [tile_x, tile_y],
            limit: power_x.min(power_y).min(most << FRACTION_BITS),
            backward: [back_x, back_y],
        }
    }

    /// Along one axis, the first event is the nearest bit in the box's own rows or columns.
    #[inline(always)]
    fn free_along_axis(&self, schedule: &Schedule, cells: [i32; 4], is_sideways: bool) -> i32 {
        let [left, top, right, bottom] = cells;
        let [far_column, far_row] = schedule.far_sides();
        let own_rows = masks::up_to(masks::LAST, bottom - top) << top;
        let own_columns = masks::up_to(right - left, masks::LAST) << (left * 8);
        let columns = masks::occupied_columns((self.events() | far_column) & own_rows);
        let rows = masks::occupied_rows((self.events() | far_row) & own_columns);

        let [back_x, back_y] = schedule.backward;
        let (ahead, backward, span) = select_unpredictable(
            is_sideways,
            (columns, back_x, right - left),
            (rows, back_y, bottom - top),
        );
        let nearest =
            select_unpredictable(backward == 0, ahead.trailing_zeros(), ahead.leading_zeros());
        let clear_tiles = nearest as i32 - span - 1;
        let until =
            |axis: usize| schedule.next_face[axis] + clear_tiles * schedule.between_faces[axis];
        select_unpredictable(is_sideways, until(0), until(1)).min(schedule.limit)
    }

    /// Grows the box's area by a column or a row at a time, until it meets an event or the far side.
    #[inline(always)]
    fn free_diagonally(&self, schedule: &Schedule, mut area: u64) -> i32 {
        let [far_column, far_row] = schedule.far_sides();
        let events = self.events() | far_column | far_row;
        // The next column is 8 bits on, and the next row 1. Backward, they are 56 and 63 bits round.
        let to_next_column = 8 + (schedule.backward[0] & 48);
        let to_next_row = 1 + (schedule.backward[1] & 62);
        let [mut next_x, mut next_y] = schedule.next_face;
        let [tile_x, tile_y] = schedule.between_faces;
        loop {
            let is_column_first = next_x < next_y;
            let next = next_x.min(next_y);
            let turn = select_unpredictable(is_column_first, to_next_column, to_next_row);
            area |= area.rotate_left(turn as u32);
            // One branch for both reasons to stop.
            if select_unpredictable(next >= schedule.limit, 1, events & area) != 0 {
                return next.min(schedule.limit);
            }
            next_x += select_unpredictable(is_column_first, tile_x, 0);
            next_y += select_unpredictable(is_column_first, 0, tile_y);
        }
    }

    /// The three tests of a plain step, on the block's bits: a mask of the axes to undo. `from` and
    /// `to` are the cells of the box's edges before and after it.
    #[inline(always)]
    fn blocked_axes(&self, from: Quad, to: Quad) -> Quad {
        // A bit for each of the two edges on an axis: columns 1 and 2 give `0b110`.
        let edge_bits = |cells: Quad| {
            let biased_origin = self.origin.int_sub(Quad::int_splat(EXPONENT_BIAS));
            let bits = cells.int_sub(biased_origin).biased_bit();
            bits | bits.swap_halves()
        };
        let [old_columns, old_rows, columns, rows] = edge_bits(from).join(edge_bits(to)).ints();
        let (old_columns, columns) =
            (masks::columns(old_columns as u8), masks::columns(columns as u8));
        let (old_rows, rows) = (masks::rows(old_rows as u8), masks::rows(rows as u8));

        let is_blocked = |corners: u64| -i32::from(self.solid & corners != 0);
        let together = is_blocked(columns & rows);
        let x_alone = is_blocked(columns & old_rows);
        let y_alone = is_blocked(old_columns & rows);
        let undo_x = together & (x_alone | !y_alone);
        let undo_y = together & (y_alone | !x_alone);
        Quad::from_ints([undo_x, undo_y, undo_x, undo_y])
    }
}
