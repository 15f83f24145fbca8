//! All that only the other tilehit crates use. It is not API, and may change in any release.

pub use crate::check::cures;
pub use crate::escape::{printable, printable_json, quoted};
pub use crate::import::collision::{CollisionUpdate, Derivation, Reach, StaleCollision};
#[cfg(feature = "__decoding")]
pub use crate::io::encoding::{decode_stream, decode_text, read_text, read_text_in};
pub use crate::io::lines::lines;
pub use crate::io::paths::{MAX_FILE_BYTES, folder_of};
#[cfg(feature = "save-back")]
pub use crate::level_file::{Bases, Merged, merge};
pub use crate::model::{CellCollision, EditNotes};
pub use crate::names::parse_tile_size;
pub use crate::open::open_each;

/// The collision of a tile that is drawn with these flips.
pub fn flipped_collision(tile: tilehit::Tile, flips: crate::Flips) -> tilehit::Tile {
    flips.turn(tile)
}

/// The letter of a kind of entity in text levels and pictures.
pub fn entity_letter(kind: crate::EntityKind) -> char {
    kind.letter()
}
