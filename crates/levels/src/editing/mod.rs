//! What `tilehit-editor` needs of a level's insides, and the way back into its file. Not API.

mod amending;
mod art;
mod blank;
mod files;
mod markers;
mod merge;
mod rooms;
mod saving;

pub use art::{
    add_layer, can_paint, give_tile, has_tile, learn_tiles, replace_decals, swap_layers,
    tileset_columns, typed_outline,
};
pub use blank::blank_tiled_map;
pub use files::Files;
pub use merge::{Merged, Side, Uptake, may_have_moved, merge, with_collision_of};
use tilehit::{Cell, ErrorKind, Vec2};

use crate::error::{Result, fail};
pub use crate::formats::revision::layer_like;
pub use crate::model::{ArtCollision, CellCollision, Quad, RoomPlace, Scenery};
pub use crate::rules::beside::path_beside;
use crate::{Entity, Error, Finding, Format, Layer, Level, Value};

/// An error of the editor's own.
pub fn error(kind: ErrorKind, message: impl std::fmt::Display) -> Error {
    Error::new(kind, message)
}

/// The level with `size` cells, of which the top-left one is today's `first`.
pub fn reframed(level: &Level, first: [i32; 2], size: [u32; 2]) -> Result<Level> {
    match level.source.format {
        _ if !level.source.rooms.is_empty() => {
            fail!(Unsupported, "a world has the size of its rooms; open one of them alone")
        }
        Some(Format::Ldtk) => fail!(Unsupported, "LDtk lays its levels out; resize this one there"),
        Some(Format::Aseprite) if level.source.levels.len() > 1 => {
            fail!(Unsupported, "all frames share one canvas; resize it in Aseprite")
        }
        _ => level.reframed(first, size),
    }
}

/// The levels that it was stitched from.
pub fn rooms(level: &Level) -> &[RoomPlace] {
    &level.source.rooms
}

/// How a layer of a `.map` is drawn.
pub fn scenery(layer: &Layer) -> Option<&Scenery> {
    layer.scenery.as_deref()
}

/// What an edited level knows and a `.thit` file doesn't keep: how far resizing has moved its
/// content, and the layer that was chosen for its collision.
pub fn history_of(level: &Level) -> (Vec2, Option<String>) {
    (level.source.shift, level.source.chosen_layer.clone())
}

/// Gives a level that back.
pub fn set_history(level: &mut Level, history: (Vec2, Option<String>)) {
    (level.source.shift, level.source.chosen_layer) = history;
}

/// For each finding of drift, the collision that its cell's art has elsewhere.
pub fn cures(level: &Level, findings: &[Finding]) -> Vec<(Cell, CellCollision)> {
    crate::check::cures(level, findings)
}

/// Moves every place that an entity names.
pub fn map_points(entity: &mut Entity, map: impl Fn(Vec2) -> Vec2) {
    entity.map_points(map);
}

/// Sets an entity's path, and the list of points among its properties that is the same thing.
pub fn set_path(entity: &mut Entity, path: Vec<Vec2>) {
    let as_list = |path: &[Vec2]| Value::List(path.iter().copied().map(Value::Point).collect());
    let old = as_list(&entity.path);
    if let Some((_, twin)) = entity.properties.0.iter_mut().find(|(_, value)| *value == old) {
        *twin = as_list(&path);
    }
    entity.path = path;
}

/// What a typed text stands for.
pub fn guessed_value(text: &str) -> Value {
    Value::guessed(text)
}

/// The words of an entity's name and class, in lower case.
pub fn words_of(entity: &Entity) -> Vec<String> {
    crate::vocabulary::words(&format!("{} {}", entity.name, entity.class))
}

/// The kind that a file's object with this entity's name and class would have.
pub fn kind_by_name(entity: &Entity) -> crate::EntityKind {
    crate::vocabulary::entity_named(&entity.name, &entity.class, entity.aabb()).kind
}
