//! Splits the edits to a stitched world among its rooms, so that each can be saved by itself.

use tilehit::Outline;

use super::file_set::FileSet;
use super::merge::merge_into_room;
use crate::error::{Result, fail};
use crate::model::{center_of, free_outlines, without};
use crate::{Level, Options, Project, Value};

/// A room that the edits touch.
pub(super) struct EditedRoom {
    /// The options that open the room alone.
    pub(super) options: Options,
    /// The room with its share of the edits, in its own coordinates.
    pub(super) level: Level,
}

pub(super) fn edited_rooms(
    files: &mut FileSet,
    options: &Options,
    base: &Level,
    edited: &Level,
) -> Result<Vec<EditedRoom>> {
    refuse_edits_outside_rooms(base, edited)?;
    let (project, ids_have_prefixes) = files.read(options, |file, import| {
        Ok((Project::of(file, |_| true, import)?, file.has_a_map_for_each_level()))
    })?;

    let mut rooms = Vec::new();
    for room in project.rooms {
        if !edited.rooms().iter().any(|stitched| stitched.name == room.name) {
            continue;
        }
        let merged = merge_into_room(base, edited, room.level, room.offset);
        if merged.edits == 0 {
            continue;
        }
        let mut level = merged.level;
        level.source.levels.clone_from(&edited.source.levels);
        if ids_have_prefixes {
            strip_id_prefixes(&mut level, &room.name);
        }
        let options = Options { level: Some(room.name), stitch: false, ..options.clone() };
        rooms.push(EditedRoom { options, level });
    }
    Ok(rooms)
}

fn refuse_edits_outside_rooms(base: &Level, edited: &Level) -> Result<()> {
    let outlines_of = |level: &Level| -> Vec<Outline> {
        free_outlines(&level.grid).map(|(_, outline)| outline.clone()).collect()
    };
    let new_outlines = without(&outlines_of(edited), &outlines_of(base), center_of);
    let new_entities = without(&edited.entities, &base.entities, |entity| entity.position);
    let places = new_outlines.iter().map(center_of);
    for place in places.chain(new_entities.iter().map(|entity| entity.position)) {
        if !edited.rooms().iter().any(|room| room.contains(place)) {
            fail!(Unsupported, "what is at {place} lies in no room, so no file can hold it");
        }
    }
    Ok(())
}

/// In a Tiled world an id starts with the name of its map. An id from another map means nothing in
/// this one, so it is dropped.
fn strip_id_prefixes(level: &mut Level, room: &str) {
    let prefix = format!("{room:.200}/");
    for entity in &mut level.entities {
        entity.id = entity.id.strip_prefix(&prefix).unwrap_or_default().to_owned();
        entity.properties.for_each_leaf(&mut |value| {
            if let Value::Reference(id) = value {
                *value = match id.strip_prefix(&prefix) {
                    Some(own_id) => Value::Reference(own_id.to_owned()),
                    None => Value::Null,
                };
            }
        });
    }
}
