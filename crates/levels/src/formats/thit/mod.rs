//! The packed format. `docs/thit.md` describes it.

mod ddnet;
mod details;
mod read;
mod write;

pub(super) use read::read;
use tilehit::{Flags, Outside, Shape, Tags, Tile};
pub(super) use write::write;

use crate::{Abilities, ArtTile, EntityKind, Role};

/// What can be saved into a `.thit` file. It has no splice, since it is always written as a whole.
pub(super) const ABILITIES: Abilities = Abilities::EVERYTHING;

const VERSION: u32 = 1;
/// The checksum covers everything from here on.
const CHECKED_FROM: usize = 12;

const ENTITIES: &[u8; 4] = b"ENTS";
const ENTITY_DETAILS: &[u8; 4] = b"EDET";
const PROPERTIES: &[u8; 4] = b"PROP";
const TILESET: &[u8; 4] = b"TSET";
const LAYER: &[u8; 4] = b"LAYR";
const OUTLINES: &[u8; 4] = b"OUTL";
const TILE_SHAPES: &[u8; 4] = b"TSHP";
const TILESET_COLUMNS: &[u8; 4] = b"TCOL";
const DDNET: &[u8; 4] = b"DDNT";
const ORIGINAL_MAP: &[u8; 4] = b"TMAP";

/// A value's number in the file is its place in one of these lists. They only ever grow.
const OUTSIDES: [Outside; 3] = [Outside::Empty, Outside::Solid, Outside::Clamp];
const ROLES: [Role; 5] = [Role::Art, Role::Collision, Role::Values, Role::Generated, Role::Picture];
const SHAPES: [Shape; 7] = [
    Shape::Empty,
    Shape::Full,
    Shape::OneWay,
    Shape::SlopeBottomRight,
    Shape::SlopeBottomLeft,
    Shape::SlopeTopRight,
    Shape::SlopeTopLeft,
];

const LAYER_VISIBLE: u32 = 1;
const LAYER_IN_WORDS: u32 = 2;
const LAYER_CROPPED: u32 = 4;
const LAYER_MARKED_SOLID: u32 = 8;
const LAYER_DRAWS_BACKWARDS: [u32; 2] = [16, 32];
const LAYER_MARKED_NOT_SOLID: u32 = 64;
const LAYER_HAS_PARALLAX: u32 = 128;
const TILE_HAS_COLLISION: u32 = 1;
const TILE_IS_ASSIGNED: u32 = 2;
const OUTLINE_HAS_INSIDE: u32 = 1;
const OUTLINE_ON_TILE: u32 = 2;

/// The art id plus one, in a tile's word.
const ART_BITS: u32 = 0xffff;

/// What an entity, or a tile's name or property, costs beyond its text.
const DETAIL_BYTES: u64 = 32;

fn number_of<T: PartialEq>(list: &[T], value: &T) -> u32 {
    list.iter().position(|known| known == value).unwrap_or(0) as u32
}

fn entity_kinds() -> Vec<EntityKind> {
    EntityKind::all().collect()
}

/// From the top: shape (3 bits), no-hook, death, tags (8), flips (3), and the art id plus one (16).
fn pack(tile: Tile, art: ArtTile) -> u32 {
    let marks = u32::from(tile.flags().bits() >> 1);
    number_of(&SHAPES, &tile.shape()) << 29
        | marks << 27
        | u32::from(tile.tags().bits()) << 19
        | art.flips().bits() << 16
        | art.0 & ART_BITS
}

/// `None` for a shape that doesn't exist.
fn unpack_tile(word: u32) -> Option<Tile> {
    let mark = |bit: u32, flags| if word >> bit & 1 == 1 { flags } else { Flags::NONE };
    let tile = Tile::new(*SHAPES.get(word as usize >> 29)?);
    Some(
        tile.with_flags(mark(27, Flags::DEATH) | mark(28, Flags::NO_HOOK))
            .with_tags(Tags::from_bits((word >> 19) as u8)),
    )
}

fn unpack_art(word: u32) -> ArtTile {
    ArtTile(word & ART_BITS | (word >> 16) << 29)
}
