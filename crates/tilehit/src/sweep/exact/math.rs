//! Vectors in `f64`, which holds every product of two `f32` exactly.

use crate::Vec2;
use crate::simd::{Lanes, Quad};

#[inline]
pub(in crate::sweep) fn widen(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), vector.y.into()]
}

#[inline]
pub(in crate::sweep) fn narrow([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Where a point has got to after a time.
#[inline(always)]
pub(super) fn offset_by(point: Vec2, delta: [f64; 2], time: f64) -> [f64; 2] {
    [f64::from(point.x) + delta[0] * time, f64::from(point.y) + delta[1] * time]
}

#[inline]
pub(super) fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub(super) fn unit(vector: [f64; 2]) -> [f64; 2] {
    let length = libm::sqrt(dot(vector, vector));
    vector.map(|part| part / length)
}

/// The unit normal of a face across `axis` that motion along `delta` runs into.
#[inline]
pub(super) fn face_normal(axis: usize, delta: [f64; 2]) -> [f64; 2] {
    let against = -1.0_f64.copysign(delta[axis]);
    if axis == 0 { [against, 0.0] } else { [0.0, against] }
}

/// The same on lanes, where `across` is a mask of the axis.
#[inline(always)]
pub(in crate::sweep) fn flat_normal(across: Quad, motion: Quad) -> Quad {
    across & (Quad::splat(-1.0) ^ motion.sign_bits())
}
