//! The releases of Teeworlds, their names, and the tile size that they share.

use core::fmt;
use core::str::FromStr;

use crate::error::{Cause, Error};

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
