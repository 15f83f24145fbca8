//! What a level is, apart from any file.

mod abilities;
mod art_tile;
mod cell_collision;
mod cell_range;
mod choices;
#[cfg(feature = "save-back")]
mod difference;
#[cfg(feature = "save-back")]
mod edit_notes;
mod entity;
mod entity_fit;
mod entity_list;
mod entity_renewal;
mod format;
mod frame;
mod game;
mod ids;
#[cfg(feature = "save-back")]
mod kept_element;
mod layer;
mod layer_list;
mod layer_part;
mod level;
mod likeness;
mod meaning;
mod origin;
mod pairing;
mod properties;
mod references;
mod renumbering;
mod resize;
mod room_place;
mod scenery;
mod stand_in;
mod tile_object;
mod tileset;
mod uncompared;

pub use abilities::{Abilities, Ability, EntityStorage};
pub use art_tile::{ArtTile, Flips};
pub use cell_collision::CellCollision;
pub(crate) use cell_collision::{center_of, free_outlines, moved_outline, moved_outlines};
pub(crate) use cell_range::CellRange;
#[cfg(feature = "save-back")]
pub use difference::{LevelDifference, ListDifference, outlines_bytes};
#[cfg(feature = "save-back")]
pub use edit_notes::EditNotes;
pub(crate) use entity::EntityShape;
pub use entity::{Entity, EntityKind};
pub use entity_renewal::follow_defaults;
pub use format::Format;
pub(crate) use frame::Frame;
pub use game::{Game, HeroSetting};
pub use ids::NextIds;
pub(crate) use ids::{EntityIds, LayerId, LevelId, new_uuid, split_id};
pub use layer::{Decal, Layer, Role};
pub(crate) use layer::{cells_between, shifted};
pub(crate) use layer_part::{Generator, LayerPart};
pub use level::{Level, Source};
pub(crate) use level::{NEW_OBJECT_LAYER, UnreadableFile};
pub(crate) use likeness::{Like, pair_up, without};
pub(crate) use meaning::{Chosen, LayerRecord, toml_text};
pub use meaning::{Doubt, Meaning, Topic, Verdict};
pub(crate) use origin::{Choice, DefinitionIds, Element, ElementShape, Origin, PropertyType};
pub use pairing::have_other_objects;
pub(crate) use pairing::{Pairs, same_entities};
pub(crate) use properties::{Class, ClassDefaults};
pub use properties::{Properties, Value};
pub use references::follow_new_ids;
pub use renumbering::Renumbering;
pub(crate) use resize::{moved, recut_grid, united};
pub use room_place::RoomPlace;
pub(crate) use room_place::{HomeRoom, SharedCell, StitchedLayer, has_point};
pub use scenery::{Quad, Scenery};
pub(crate) use stand_in::stand_in;
pub(crate) use tile_object::EntityPicture;
pub use tile_object::TileObject;
use tilehit::Tags;
pub use tileset::{Image, TileInfo, Tileset};
pub(crate) use uncompared::Uncompared;

/// The tag that importers give to tiles named like `ladder`.
pub const LADDER: Tags = Tags::from_bits(1);
/// The tag that importers give to tiles named like `water`.
pub const WATER: Tags = Tags::from_bits(2);
/// The tag of what a rules file calls a `trigger`.
pub const TRIGGER: Tags = Tags::from_bits(128);
