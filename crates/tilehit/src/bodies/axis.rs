//! Lets one piece of code work along either axis. An axis is an index into `[x, y]`.

use crate::Vec2;

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;

/// The axis at right angles to this one.
pub(super) fn across(axis: usize) -> usize {
    1 - axis
}

/// The axis that the normal of a box's side points along.
pub(super) fn axis_of(normal: Vec2) -> usize {
    if normal.x == 0.0 { Y } else { X }
}

/// A vector of some length along an axis.
pub(super) fn along(axis: usize, length: f32) -> Vec2 {
    if axis == X { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) }
}

/// A vector's coordinate on an axis.
pub(super) fn coordinate(vector: Vec2, axis: usize) -> f32 {
    vector.to_array()[axis]
}
