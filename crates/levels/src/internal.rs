//! All that only the other tilehit crates use. It is not API, and may change in any release.

pub use crate::check::{Frames, Neighbours, certain_drift, cures};
pub use crate::escape::{printable, printable_json, quoted};
pub use crate::generated::{LayerCell, Stack, art_updates};
pub use crate::import::collision::{
    CollisionUpdate, Derivation, Reach, StaleCollision, note_cells_under_shapes, own_collision,
    set_under_shapes, under_shapes, without_loose_shapes,
};
#[cfg(feature = "__decoding")]
pub use crate::io::encoding::{decode_stream, decode_text, read_text, read_text_in};
pub use crate::io::lines::lines;
pub use crate::io::paths::{MAX_FILE_BYTES, folder_of};
#[cfg(feature = "save-back")]
pub use crate::level_file::{
    Bases, Kept, KeptFile, KeptName, KeptStage, LiveMarkers, Merged, follow_edits, keep, merge,
    note_restore, open_as_kept, resume_after_crash, shift_held_by,
};
pub use crate::meaning_rows::{MeaningRow, meaning_rows};
pub use crate::model::{
    CellCollision, NextIds, Renumbering, follow_defaults, follow_new_ids, have_other_objects,
};
#[cfg(feature = "save-back")]
pub use crate::model::{EditNotes, LevelDifference, ListDifference, outlines_bytes};
pub use crate::names::{list, parse_tile_size};
pub use crate::open::open_each;
pub use crate::rules::game_file::NAME as GAME_FILE;

/// The collision of a tile that is drawn with these flips.
pub fn flipped_collision(tile: tilehit::Tile, flips: crate::Flips) -> tilehit::Tile {
    flips.turn(tile)
}

/// The letter of a kind of entity in text levels and pictures.
pub fn entity_letter(kind: crate::EntityKind) -> char {
    kind.letter()
}

/// Does what the level's own editor would do after its entities were changed from `before`.
pub fn settle_entities(level: &mut crate::Level, before: &[crate::Entity]) {
    level.settle_entities(before);
    crate::import::collision::follow_names(level, before);
}

/// If an entity is a line that was given another box than `old` has, makes its path fill that box.
pub fn stretch_line(entity: &mut crate::Entity, old: &crate::Entity) {
    entity.stretch_line_from(old);
}

/// The ids that a level's new entities and layers will get.
pub fn next_ids(level: &mut crate::Level) -> &mut NextIds {
    &mut level.source.next_ids
}

/// Makes options open the level that has an id, whatever its name and its place are now.
pub fn choose_level_by_id(options: &mut crate::Options, id: Option<&str>) {
    options.choose_by_id(id);
}

/// The rooms of a world whose own grids have a cell.
pub fn rooms_with(
    level: &crate::Level,
    cell: tilehit::Cell,
) -> impl Iterator<Item = &crate::RoomPlace> {
    level.rooms_with(cell)
}

/// The rooms of a world whose part of a layer has the place of a cell.
pub fn rooms_with_layer_at(
    level: &crate::Level,
    layer: usize,
    cell: tilehit::Aabb,
) -> impl Iterator<Item = &crate::RoomPlace> {
    level.rooms_with_layer_at(layer, cell)
}

/// False for a single level, and for a world that has lost the details of its rooms.
pub fn knows_its_rooms(level: &crate::Level) -> bool {
    level.knows_its_rooms()
}

/// Whether a layer of a `.map` scrolls with parallax, and so lies on no fixed cells.
pub fn is_backdrop(layer: &crate::Layer) -> bool {
    layer.is_backdrop()
}

/// Whether the level's file had any tile objects, so that a change to its entities may change its art.
pub fn has_tile_objects(level: &crate::Level) -> bool {
    !level.source.tile_objects.is_empty()
}

/// A finding of a check that another crate makes.
pub fn new_finding(
    kind: crate::FindingKind,
    cell: Option<tilehit::Cell>,
    message: String,
) -> crate::Finding {
    crate::Finding { kind, cell, message }
}

/// The id that a level of an LDtk project keeps when it is renamed.
pub fn lasting_id(level: &crate::Level) -> Option<&str> {
    level.source.level_id.best().filter(|_| level.source.format == Some(crate::Format::Ldtk))
}
