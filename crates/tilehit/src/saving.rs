//! Saving and loading with serde, under the cargo feature `serde`.
//!
//! A [`Grid`](crate::Grid) and [`Bodies`](crate::bodies::Bodies) are written with a version, and
//! are checked as they are read: a damaged save is an error. What is loaded goes on with the same
//! bits, and with the same ids. The small types that they are made of can be saved too.
//!
//! ```
//! # use tilehit::{Grid, Tile};
//! let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
//! grid.fill([0, 9], [20, 1], Tile::SOLID)?;
//!
//! let loaded: Grid = serde_json::from_str(&serde_json::to_string(&grid)?)?;
//! assert_eq!(tilehit::saving::checksum(&loaded), tilehit::saving::checksum(&grid));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::string::String;

use postcard::ser_flavors::Flavor;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh64::Xxh64;

use crate::{Flags, Tile};

/// A hash of all the bits that a state would save, which is the same on every platform. Peers that
/// play in lockstep can compare it, to find out when they have drifted apart.
///
/// It is XXH64 of the state's bytes in postcard's format. `None` if the state can't be written so,
/// which all of tilehit's types can.
pub fn checksum(state: &impl Serialize) -> Option<u64> {
    postcard::serialize_with_flavor(state, Hashing(Xxh64::new(0))).ok()
}

struct Hashing(Xxh64);

impl Flavor for Hashing {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.update(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.digest())
    }
}

/// Implements serde's traits for a type as `{"v1": form}`. `$write` makes the form from a
/// reference, and `$read` checks one and makes the type. With `version 1:`, the form
/// is written as `{"v2": form}`, and `$migrate` makes it from the older form.
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_as {
    ($type:ty, $form:ty, $write:expr, $read:expr, version 1: $old:ty, $migrate:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_newtype_variant("Versioned", 1, "v2", &$write(self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(rename_all = "lowercase")]
                enum Versioned<Old, Form> {
                    V1(Old),
                    V2(Form),
                }
                let form = match serde::Deserialize::deserialize(deserializer)? {
                    Versioned::<$old, $form>::V1(old) => $migrate(old),
                    Versioned::V2(form) => form,
                };
                $read(form).map_err(serde::de::Error::custom)
            }
        }
    };
    ($type:ty, $form:ty, $write:expr, $read:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_newtype_variant("Versioned", 0, "v1", &$write(self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                enum Versioned<Form> {
                    #[serde(rename = "v1")]
                    First(Form),
                }
                let Versioned::<$form>::First(form) =
                    serde::Deserialize::deserialize(deserializer)?;
                $read(form).map_err(serde::de::Error::custom)
            }
        }
    };
}

/// As its name.
impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// As its bits.
impl Serialize for Flags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Flags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = u8::deserialize(deserializer)?;
        let known = [Self::SOLID, Self::DEATH, Self::NO_HOOK].into_iter();
        let flags = known.filter(|flag| bits & flag.bits() != 0).fold(Self::NONE, Self::union);
        let unknown = || D::Error::custom(format_args!("{bits} is no set of a tile's flags"));
        (flags.bits() == bits).then_some(flags).ok_or_else(unknown)
    }
}
