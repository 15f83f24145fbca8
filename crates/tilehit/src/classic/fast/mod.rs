//! The same bits as [`plain`], without taking every step. `docs/fast-paths.md` has the ideas.
//!
//! A box tries these in order:
//!
//! | Path | Takes | Gives up |
//! | --- | --- | --- |
//! | [`box_short`] | A move of less than a tile | At any wall but a whole one straight ahead |
//! | [`box_in_block`] | A move within 8 x 8 tiles | At a wall if the box is large or bounces; near a corner |
//! | [`box_skipping`] | Any move of a box under 160 px, with an elasticity from 0 to 1 | Never |
//! | [`plain`] | The rest | |

mod box_in_block;
mod box_short;
mod box_skipping;
mod cells;
mod eight;
mod line;
mod progression;
mod quantize;
mod step_count;
mod touched_cells;

pub(super) use cells::{cells_of, corners_have};
pub(super) use line::intersect_line;
pub use quantize::{quantize_lanes, try_quantize};

use super::input::is_valid_move;
use super::plain;
use super::records::{Body, Line, LineHit, MovedBox};
use super::view::Classic;
use crate::simd::Quad;
use crate::{Aabb, MAX_COORDINATE, Vec2};

#[inline(always)]
pub(super) fn move_box(map: &Classic, aabb: Aabb, velocity: Vec2, elasticity: f32) -> MovedBox {
    box_short::move_box(map, aabb, velocity, elasticity).unwrap_or_else(|| {
        let center_and_size = Quad::twice(aabb.center).join(Quad::twice(aabb.size));
        move_box_far(map, center_and_size, Quad::twice(velocity), elasticity)
    })
}

/// Takes lanes, since reading a pair of floats as one stalls if they were stored as two.
#[inline(never)]
fn move_box_far(map: &Classic, center_and_size: Quad, velocity: Quad, elasticity: f32) -> MovedBox {
    let aabb = Aabb::new(center_and_size.xy(), center_and_size.swap_halves().xy());
    let velocity = velocity.xy();
    let refused = MovedBox { refused: true, ..MovedBox::new(aabb.center, velocity) };
    if !is_valid_move(aabb.center, velocity, elasticity) {
        return refused;
    }
    if touched_cells::suits(aabb.size, elasticity) {
        return box_in_block::move_box(map, aabb, velocity, elasticity)
            .unwrap_or_else(|| box_skipping::move_box(map, aabb, velocity, elasticity));
    }
    if !aabb.size.is_within(MAX_COORDINATE) {
        return refused;
    }
    let moved = plain::move_box(map, aabb, velocity, elasticity);
    let is_finite = moved.position.is_within(f32::MAX) && moved.velocity.is_within(f32::MAX);
    if is_finite { moved } else { refused }
}

/// Eight at a time where the processor can, and the rest one by one.
pub(super) fn move_boxes(
    map: &Classic,
    bodies: &[Body],
    size: Vec2,
    elasticity: f32,
    results: &mut [MovedBox],
) {
    let move_one =
        |body: &Body| move_box(map, Aabb::new(body.position, size), body.velocity, elasticity);
    let done = eight::move_boxes(map, bodies, size, elasticity, results, move_one);
    for (body, result) in bodies.iter().zip(results).skip(done) {
        *result = move_one(body);
    }
}

/// Eight at a time where the processor can, and the rest one by one.
pub(super) fn intersect_lines(map: &Classic, lines: &[Line], results: &mut [Option<LineHit>]) {
    let done = eight::intersect_lines(map, lines, results);
    for (line, result) in lines.iter().zip(results).skip(done) {
        *result = intersect_line(map, line.from, line.to);
    }
}
