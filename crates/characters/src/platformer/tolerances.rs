//! The small margins that keep rounding from showing in a platformer's moves.

use tilehit::Aabb;

/// A move along a slope veers off it by this factor, so that rounding can't meet that slope again.
pub(super) const VEER: f32 = 1.0001;

/// Slopes are compared with this much to spare, for rounding and for a climb that has veered.
pub(super) const SLOPE_MARGIN: f32 = 1.001;

/// A distance that is larger than any gap that rounding can leave between a box and the ground that
/// it has come down on.
pub(super) fn ground_gap(aabb: Aabb) -> f32 {
    /// The centre of what the box stands on may be this many of the box's sizes away.
    const SIZES: f32 = 16.0;
    const ROUNDINGS: f32 = 8.0;
    let magnitude = aabb.center.x.abs().max(aabb.center.y.abs()) + SIZES * aabb.size.length();
    magnitude * ROUNDINGS * f32::EPSILON
}
