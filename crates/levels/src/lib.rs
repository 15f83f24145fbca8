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
//! [`Options`] says where collision comes from, and [`Level::check`] finds mistakes. A [`Project`] has
//! all the levels of a world. [`Gathered`] reads from files that have to be waited for.

#![forbid(unsafe_code)]
// The formats share their helpers, so a build that leaves some out leaves some of those unused.
#![cfg_attr(not(feature = "__editing"), allow(unused))]

mod check;
mod ddnet;
#[cfg(feature = "__editing")]
#[doc(hidden)]
pub mod editing;
mod error;
#[doc(hidden)]
pub mod files;
mod formats;
mod gathered;
mod import;
mod io;
mod model;
mod names;
mod open;
mod project;
mod rules;
mod save;
mod shapes;
mod vocabulary;

pub use check::{Finding, FindingKind};
pub use error::Error;
pub use gathered::{Attempt, Gathered};
pub use import::Options;
pub use model::{
    ArtTile, Decal, Entity, EntityKind, Flips, Format, Image, LADDER, Layer, Level, Properties,
    Role, Source, TileInfo, Tileset, Value, Verdict, WATER,
};
pub use project::{Project, Room};
pub use rules::{Ids, TileRules};
