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
//! all the levels of a world. [`Gathered`] reads from files that have to be waited for. With the
//! feature `save-back`, a `LevelFile` saves an edited level into the file that it came from.

#![forbid(unsafe_code)]
// The formats share their helpers, so a build that leaves some out leaves some of those unused.
#![cfg_attr(not(feature = "save-back"), allow(unused))]

mod auto_rules;
mod check;
mod ddnet;
mod error;
mod escape;
mod export;
mod formats;
mod gathered;
mod generated;
mod import;
#[doc(hidden)]
pub mod internal;
mod io;
#[cfg(feature = "save-back")]
mod level_file;
mod meaning_rows;
mod model;
mod names;
mod open;
mod project;
mod rules;
mod shapes;
mod surfaces;
#[cfg(feature = "save-back")]
mod tile_collision;
mod vocabulary;

pub use check::{Finding, FindingKind};
pub use error::Error;
pub use gathered::{Attempt, Gathered};
pub use import::Options;
pub use io::disk::Disk;
pub use io::store::{Stamp, Store};
#[cfg(feature = "save-back")]
pub use level_file::{Keep, KeptVersion, LevelFile, NewVersion, Reloaded, Saved, SavedAs};
pub use model::{
    Abilities, Ability, ArtTile, Decal, Doubt, Entity, EntityKind, EntityStorage, Flips, Format,
    Game, HeroSetting, Image, LADDER, Layer, Level, Meaning, Properties, Quad, Role, RoomPlace,
    Scenery, Source, TRIGGER, TileInfo, TileObject, Tileset, Topic, Value, Verdict, WATER,
};
pub use project::{Project, Room};
pub use rules::{Ids, TileRules};
