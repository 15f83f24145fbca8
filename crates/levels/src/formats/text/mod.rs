//! Text levels: one character a tile, and settings on lines that start with `;`.

mod read;
mod settings;
#[cfg(feature = "save-back")]
mod splice;
mod stand_ins;
mod write;

pub(super) use read::read;
#[cfg(feature = "save-back")]
pub(super) use splice::{held_entities, splice};
use tilehit::{Shape, Tile};
pub(super) use write::{losses, write};

use crate::model::{Abilities, Ability, EntityStorage};
use crate::{EntityKind, LADDER, WATER};

/// What can be saved into a text level.
pub(super) const ABILITIES: Abilities = Abilities {
    change_layers: Ability::No("a text level has no layers; save it as .thit"),
    entities: EntityStorage::Points,
    assigned_tiles: false,
    ..Abilities::EVERYTHING
};

const DEFAULT_TILE_SIZE: [f32; 2] = [32.0; 2];

const TILES: [(u8, Tile); 11] = [
    (b'.', Tile::EMPTY),
    (b'#', Tile::SOLID),
    (b'x', Tile::DEATH),
    (b'N', Tile::NO_HOOK),
    (b'=', Tile::ONE_WAY),
    (b'/', Tile::new(Shape::SlopeBottomRight)),
    (b'\\', Tile::new(Shape::SlopeBottomLeft)),
    (b'7', Tile::new(Shape::SlopeTopRight)),
    (b'F', Tile::new(Shape::SlopeTopLeft)),
    (b'|', Tile::EMPTY.with_tags(LADDER)),
    (b'~', Tile::EMPTY.with_tags(WATER)),
];

fn tile_of(letter: u8) -> Option<Tile> {
    TILES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|&(_, tile)| tile)
}

fn entity_of(letter: char) -> Option<EntityKind> {
    EntityKind::all()
        .find(|kind| *kind != EntityKind::Other && kind.letter().eq_ignore_ascii_case(&letter))
}

/// The letter that shows a tile in a row: its own, or else that of its shape.
fn letter_of(tile: Tile) -> u8 {
    let exact = |tile| TILES.iter().find(|(_, known)| *known == tile).map(|&(letter, _)| letter);
    exact(tile).or_else(|| exact(Tile::new(tile.shape()))).unwrap_or(b'.')
}
