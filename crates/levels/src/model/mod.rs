//! What a level is, apart from any file.

mod art_tile;
mod entity;
mod format;
mod frame;
mod layer;
mod level;
mod properties;
mod tileset;

pub use art_tile::{ArtTile, Flips};
pub use entity::{Entity, EntityKind};
pub use format::Format;
pub(crate) use frame::Frame;
pub(crate) use layer::cells_between;
pub use layer::{Decal, Layer, Role};
pub use level::{Level, Source, Verdict};
pub use properties::{Properties, Value};
use tilehit::Tags;
pub use tileset::{Image, TileInfo, Tileset};

/// The tag that importers give to tiles named like `ladder`.
pub const LADDER: Tags = Tags::from_bits(1);
/// The tag that importers give to tiles named like `water`.
pub const WATER: Tags = Tags::from_bits(2);
