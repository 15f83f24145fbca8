//! From an edited world back to its rooms.

use super::Files;
use super::merge::{Carrier, Merged};
use crate::error::{Result, fail};
use crate::model::{RoomPlace, without};
use crate::{Format, Level, Options, Project, Value};

/// The rooms that the edits touch, each with the options that open it alone.
pub(super) fn edited_rooms(
    files: &mut Files,
    options: &Options,
    base: &Level,
    edited: &Level,
) -> Result<Vec<(Options, Level)>> {
    refuse_strays(base, edited)?;
    let is_wanted = |name: &str| edited.source.rooms.iter().any(|room| room.name == name);
    let project = files.read(options, |file, import| Project::of(file, |_| true, import))?;

    let mut rooms = Vec::new();
    for room in project.rooms.into_iter().filter(|room| is_wanted(&room.name)) {
        let merged = Merged::starting_from(room.level);
        let mut carrier = Carrier::into_part(base, edited, -room.offset, merged);
        carrier.carry_all();
        let Merged { mut level, edits, .. } = carrier.merged;
        if edits == 0 {
            continue;
        }
        level.source.levels.clone_from(&edited.source.levels);
        drop_foreign_ids(&mut level, &room.name);
        rooms.push((Options { level: Some(room.name), stitch: false, ..options.clone() }, level));
    }
    Ok(rooms)
}

fn refuse_strays(base: &Level, edited: &Level) -> Result<()> {
    let outlines = |level: &Level| -> Vec<_> {
        crate::model::free_outlines(&level.grid).map(|(_, outline)| outline.clone()).collect()
    };
    let new_outlines = without(&outlines(edited), &outlines(base), |it| it.bounds().center);
    let new_entities = without(&edited.entities, &base.entities, |entity| entity.position);
    let places = new_outlines.iter().map(|outline| outline.bounds().center);
    for place in places.chain(new_entities.iter().map(|entity| entity.position)) {
        if !edited.source.rooms.iter().any(|room: &RoomPlace| room.contains(place)) {
            fail!(Unsupported, "what is at {place} lies in no room, so no file can hold it");
        }
    }
    Ok(())
}

/// In a Tiled world an id starts with its map's name, and means nothing in another map.
fn drop_foreign_ids(level: &mut Level, room: &str) {
    if level.source.format != Some(Format::Tiled) {
        return;
    }
    let prefix = format!("{room:.200}/");
    for entity in &mut level.entities {
        entity.id = entity.id.strip_prefix(&prefix).unwrap_or_default().to_owned();
        entity.properties.for_each_leaf(&mut |value| {
            if let Value::Reference(id) = value {
                *value =
                    id.strip_prefix(&prefix).map_or(Value::Null, |id| Value::Reference(id.into()));
            }
        });
    }
}
