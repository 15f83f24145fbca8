//! The releases of Teeworlds, and what they have in common.

use core::fmt;
use core::str::FromStr;

use crate::error::{Cause, Error};
use crate::simd::{Lanes, Quad};
use crate::{MAX_COORDINATE, MAX_SPEED, Vec2};

/// The side of a tile under the classic rules, in pixels.
pub const TILE_SIZE: f32 = crate::geometry::CLASSIC_TILE_SIZE;

/// Which release of Teeworlds to agree with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Rules {
    /// Teeworlds 0.6.
    #[default]
    V06,
    /// Teeworlds 0.7: lines are sampled as in DDNet, and a moving box notices death tiles.
    V07,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::V06 => "0.6",
            Self::V07 => "0.7",
        })
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "0.6" => Ok(Self::V06),
            "0.7" => Ok(Self::V07),
            _ => Err(Cause::UnknownName { what: "rules", name: name.into(), known: "0.6 or 0.7" })?,
        }
    }
}

/// Rounds to a pixel as Teeworlds does. It isn't `f32::round`: 0.49999997 gives 1.
///
/// NaN gives 0, and values beyond `i32` its nearest end.
#[inline]
pub fn pixel(coordinate: f32) -> i32 {
    (coordinate + 0.5_f32.copysign(coordinate)) as i32
}

/// Whether a move is within our limits. The original has none, and may run for billions of steps.
#[inline]
pub(super) fn is_valid_move(position: Vec2, velocity: Vec2, elasticity: f32) -> bool {
    let limits = Quad::new([MAX_COORDINATE, MAX_COORDINATE, MAX_SPEED, MAX_SPEED]);
    Quad::twice(position).join(Quad::twice(velocity)).abs().le(limits).all()
        && elasticity.abs() <= MAX_SPEED
}
