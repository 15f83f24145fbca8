//! Facts about floats, and every tolerance that can show in a result.
//!
//! The margins of the fast paths stand beside their code: they only choose which path answers.

use crate::simd::{Lanes, Quad};

/// Two times within a move that are closer than this are the same moment. It is far above the
/// noise of `f64`, and far below anything that `f32` inputs can express.
pub(crate) const SAME_TIME: f64 = 1e-12;

/// A part of an `f64` motion or area that is smaller than this share of it is only rounding.
pub(crate) const NOISE: f64 = 1e-12;

/// Half the size of a point at the origin, in pixels. Elsewhere a point is a float wider each way.
/// Having an inside keeps it from slipping along a seam.
pub(crate) const LEAST_HALF: f32 = 1e-6;

/// More than the roundings of one straight move can add to a coordinate, as a share of it.
pub(crate) const MOVE_ROUNDING: f32 = 8.0 * f32::EPSILON;

/// A box that has moved by fewer floats than this has only been nudged, and is where it was.
pub(crate) const SAME_PLACE_FLOATS: f32 = 32.0;

/// A box that follows a slope is no further from it than this, since settling nudges it no further.
pub(crate) const SLOPE_GAP_FLOATS: f32 = 4.0;

/// Two boxes round their edges on their own, so one that is this many floats above the other rests
/// on it, and a top this much above another is level with it.
pub(crate) const RESTING_FLOATS: f32 = 4.0;

/// A pushed body veers off a slope by this factor, so that rounding can't meet that slope again.
pub(crate) const VEER: f32 = 1.0001;

/// Where a veer is too small to survive rounding, a pushed body keeps this many floats off the slope.
pub(crate) const SLOPE_CLEARANCE_FLOATS: f32 = 2.0;

/// Drawn shapes seldom meet exactly. Near outlines, a walk goes over a lip of up to this share of a
/// tile: a little more than one pixel in 16.
pub(crate) const OUTLINE_LIP: f32 = 1.01 / 16.0;

/// A lift stops only nearly level with a ledge. Among bodies, a walk goes over a lip of up to this
/// share of a tile.
pub(crate) const BODY_LIP: f32 = 1.0 / 128.0;

/// A gap in the floor is a hole if it is this share of a tile deep, which is more than any lip.
pub(crate) const HOLE_DEPTH: f32 = 1.0 / 8.0;

/// A slope is compared with the steepest one allowed with this much to spare, for rounding.
pub(crate) const SLOPE_MARGIN: f32 = 1.001;

/// A ray starts inside if it is solid this far from its origin all around, as a share of the
/// coordinates. That is far below a float, and far above the noise of `f64`.
pub(crate) const PROBE: f64 = 1e-10;

/// How far to either side of a ray its two sides are probed, as a share of the way ahead.
pub(crate) const SPLAY: f64 = 1e-3;

/// A wedge's tip has no room for rounding, so it is also tried with its sides this many floats in.
pub(crate) const WEDGE_FLOATS: f64 = 3.0;

/// An outline that reaches less than this share of the way into a cell doesn't stand in for it.
pub(crate) const SLIVER: f32 = 0.125;

/// A tile must be this many floats wide at the far end of its grid. An estimate of a point's cell
/// is then off by less than half a cell.
pub(crate) const FLOATS_A_TILE: f32 = 8.0;

/// The distance between neighbouring floats at a magnitude: 300 gives 2^-15.
#[inline(always)]
pub(crate) fn spacing(magnitude: Quad) -> Quad {
    magnitude.power_below() * Quad::splat(f32::EPSILON)
}

/// The next power of two that a rising coordinate meets: 300 gives 512, and -300 gives -256.
#[inline(always)]
pub(crate) fn next_power(rising: Quad) -> Quad {
    let power = rising.without_mantissa();
    power.max(power + power)
}
