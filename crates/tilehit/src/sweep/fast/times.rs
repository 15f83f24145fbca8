//! When a box or a ray reaches a face, by the definition's own formulas.

use crate::float::SAME_TIME;
use crate::simd::Quad;
use crate::sweep::exact::math::{narrow, widen};

/// The definition never takes two times that are this far apart for the same moment.
pub(super) const SURELY_APART: f64 = 2.0 * SAME_TIME;

/// When a point reaches a face on each axis, as the definition has it but for the sign.
#[inline(always)]
pub(super) fn times_to(face: Quad, point: Quad, delta: [f64; 2]) -> [f64; 2] {
    let (face, point) = (widen(face.xy()), widen(point.xy()));
    [(face[0] - point[0]) / delta[0], (face[1] - point[1]) / delta[1]]
}

/// Whether a touch is within a move, and not at the same moment as its end.
#[inline(always)]
pub(super) fn is_well_within(time: f64) -> bool {
    (0.0..1.0 - SURELY_APART).contains(&time)
}

/// A cell is entered when the later of its two faces is reached.
#[inline(always)]
pub(super) fn later([x, y]: [f64; 2]) -> f64 {
    if x > y { x } else { y }
}

/// Where each axis has got to when the other one reaches its face.
#[inline(always)]
pub(super) fn beside(start: Quad, delta: [f64; 2], times: [f64; 2]) -> Quad {
    let start = widen(start.xy());
    Quad::twice(narrow([start[0] + delta[0] * times[1], start[1] + delta[1] * times[0]]))
}
