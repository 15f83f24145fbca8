//! The limits beyond which a classic move is refused. NaN is outside all of them.

use crate::simd::{Lanes, Quad};
use crate::{MAX_COORDINATE, MAX_SPEED, Vec2};

/// Whether a move is within our limits. The original has none, and may run for billions of steps.
#[inline]
pub(super) fn is_valid_move(position: Vec2, velocity: Vec2, elasticity: f32) -> bool {
    let limits = Quad::new([MAX_COORDINATE, MAX_COORDINATE, MAX_SPEED, MAX_SPEED]);
    Quad::twice(position).join(Quad::twice(velocity)).abs().le(limits).all()
        && elasticity.abs() <= MAX_SPEED
}
