//! What the classic queries take and give.

use crate::{Flags, Vec2};

/// One box of a batch, for [`Classic::move_boxes`](super::Classic::move_boxes).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Body {
    /// The centre.
    pub position: Vec2,
    /// The move.
    pub velocity: Vec2,
}

impl Body {
    /// Makes a body.
    pub fn new(position: impl Into<[f32; 2]>, velocity: impl Into<[f32; 2]>) -> Self {
        Self { position: Vec2::of(position), velocity: Vec2::of(velocity) }
    }
}

/// One line of a batch, for [`Classic::intersect_lines`](super::Classic::intersect_lines).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Line {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
}

impl Line {
    /// Makes a line.
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Self {
        Self { from: Vec2::of(from), to: Vec2::of(to) }
    }
}

/// Where a line was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LineHit {
    /// The flags of the tile.
    pub flags: Flags,
    /// The first blocked sample.
    pub position: Vec2,
    /// The sample before it, or the line's start if there is none.
    pub before: Vec2,
}

/// The outcome of [`Classic::move_point`](super::Classic::move_point).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MovedPoint {
    /// The new position.
    pub position: Vec2,
    /// The new velocity.
    pub velocity: Vec2,
    /// The number of axes that were blocked on their own.
    pub bounces: u32,
    /// The input was NaN or beyond the limits, so nothing changed.
    pub refused: bool,
}

/// The outcome of [`Classic::move_box`](super::Classic::move_box).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct MovedBox {
    /// The new centre.
    pub position: Vec2,
    /// The new velocity. A blocked axis is multiplied by `-elasticity`, which can give `-0.0`.
    pub velocity: Vec2,
    /// The box met a death tile on its way. Always false under rules 0.6.
    pub death: bool,
    /// The input was NaN or beyond the limits, so nothing changed.
    pub refused: bool,
}

impl MovedBox {
    #[inline]
    pub(super) fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity, death: false, refused: false }
    }
}
