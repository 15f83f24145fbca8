//! Files to and from a [`Level`]: a [`tilehit::Grid`] with its art and its entities.
//!
//! ```
//! use tilehit_levels::Level;
//!
//! // For a file of any format: `Level::open("dungeon.aseprite")?`.
//! let level = Level::from_bytes(b"; tile-size 16x16\n.S..\n####")?;
//! assert_eq!(level.grid.size(), [4, 2]);
//! assert_eq!(level.spawns().next(), Some([24.0, 8.0].into()));
//! # Ok::<(), tilehit_levels::Error>(())
//! ```
//!
//! Formats are recognised by content. Each has a cargo feature, and all are on by default:
//! `aseprite`, `tiled`, `ldtk`, `csv`, `teeworlds`, `text` and `thit`. So are `rules`, for rules in
//! TOML, and `save`, for `Level::save`. A game that ships `.thit` files needs only `thit`.
//!
//! [`Options`] says where collision comes from, and [`Level::check`] finds mistakes.

#![forbid(unsafe_code)]
// The formats share their helpers, so a build that leaves some out leaves some of those unused.
#![cfg_attr(
    not(all(
        feature = "aseprite",
        feature = "csv",
        feature = "ldtk",
        feature = "rules",
        feature = "save",
        feature = "teeworlds",
        feature = "text",
        feature = "thit",
        feature = "tiled"
    )),
    allow(unused)
)]

mod art;
mod check;
mod collision;
mod entity;
mod error;
#[doc(hidden)]
pub mod files;
mod formats;
mod import;
mod level;
mod options;
mod rules;

pub use art::{ArtTile, Decal, Flips, Image, Layer, Role, TileInfo, Tileset};
pub use check::{Finding, FindingKind};
pub use entity::{Entity, EntityKind};
pub use error::Error;
pub use formats::Format;
pub use level::{Level, Source};
pub use options::Options;
pub use rules::{Ids, TileRules};
use tilehit::Tags;

/// The tag that importers give to tiles named like `ladder`.
pub const LADDER: Tags = Tags::from_bits(1);
/// The tag that importers give to tiles named like `water`.
pub const WATER: Tags = Tags::from_bits(2);
