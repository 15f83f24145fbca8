//! The limits that every query checks, once. NaN is outside all of them.

use crate::simd::{Lanes, Quad};
use crate::{Aabb, MAX_COORDINATE, MAX_SPEED, Vec2};

#[inline]
pub(crate) fn is_valid_box(Aabb { center, size }: Aabb) -> bool {
    let values = Quad::new([center.x, center.y, size.x, size.y]);
    let least = Quad::new([-MAX_COORDINATE, -MAX_COORDINATE, 0.0, 0.0]);
    (least.le(values) & values.le(Quad::splat(MAX_COORDINATE))).all()
}

#[inline]
pub(crate) fn is_valid_move(aabb: Aabb, delta: Vec2) -> bool {
    is_valid_box(aabb) && delta.is_within(MAX_SPEED)
}

#[inline(always)]
pub(crate) fn is_valid_ray(origin: Vec2, delta: Vec2) -> bool {
    let limits = Quad::new([MAX_COORDINATE, MAX_COORDINATE, f32::MAX, f32::MAX]);
    Quad::twice(origin).join(Quad::twice(delta)).abs().le(limits).all()
}
