//! Splits the edits to a stitched world among its rooms, so that each can be saved into its own level.

use tilehit::{Outline, Vec2};

use super::file_set::FileSet;
use super::merge::merge_cells_into_room;
use super::room_collision::RoomCollision;
use super::save::EditedLevel;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::import::collision::Derivation;
use crate::model::{
    Like, center_of, free_outlines, moved_outline, pair_up, same_entities, without,
};
use crate::{Entity, Level, Meaning, Options, Project, RoomPlace, Value};

/// The rooms that the edits touch, each with its share of them and in its own coordinates. `base` is
/// the world that the files give.
pub(super) fn edited_rooms(
    files: &mut FileSet,
    options: &Options,
    base: &Level,
    edited: &Level,
) -> Result<Vec<EditedLevel>> {
    let (homes, project) = files.read(options, |file, import| {
        let placements = file.placements();
        let chosen = placements[file.chosen_index(import.options)?];
        let mut homes = file.homes();
        homes.retain(|home| placements[home.index].is_stitched_to(&chosen));
        Ok((homes, Project::of(file, |other| other.is_stitched_to(&chosen), import)?))
    })?;
    let bounds = |level: &Level| level.rooms().iter().map(|room| room.bounds).collect::<Vec<_>>();
    if bounds(base) != bounds(edited) {
        fail!(
            Unsupported,
            "the file's rooms lie elsewhere than the level's; redo the reload that moved them, or save the level as .thit"
        );
    }

    let outlines_of = |level: &Level| -> Vec<Outline> {
        free_outlines(&level.grid).map(|(_, outline)| outline.clone()).collect()
    };
    let removed_outlines = without(&outlines_of(base), &outlines_of(edited), center_of);
    let mut added_outlines = without(&outlines_of(edited), &outlines_of(base), center_of);

    let room_collision = RoomCollision::between(base, edited)?;
    let mut shares = Vec::new();
    let rooms = project.rooms.into_iter().zip(base.rooms());
    for ((room, place), entities) in rooms.zip(entities_by_room(base, edited)) {
        let merged = merge_cells_into_room(base, edited, room.level.clone(), place, room.offset);
        let (mut level, corner) = (merged.level, room.offset);
        let entities = moved_by(entities, -corner);
        let is_edited = merged.edits > 0 || !entities.is_like(&level.entities);
        level.entities = entities;
        take_meanings_of_arrivals(&mut level, edited);
        let mut outlines = Vec::new();
        if is_edited {
            room_collision.correct(&mut level, &room.level, place, corner)?;
            outlines = take_outlines_of_shapes(&mut added_outlines, &level, corner)?;
        }
        shares.push(Share { level, corner, outlines, is_edited });
    }
    // The outlines that are left were drawn by hand.
    for outline in added_outlines {
        shares[base.room_for(center_of(&outline)).unwrap_or(0)].outlines.push(outline);
    }

    let mut rooms = Vec::new();
    for ((home, share), place) in homes.into_iter().zip(shares).zip(base.rooms()) {
        let Share { mut level, corner, outlines, is_edited } = share;
        let has_other_outlines = change_outlines(&mut level, &removed_outlines, &outlines, corner)?;
        if is_edited || has_other_outlines {
            strip_id_prefixes(&mut level.entities, place)?;
            rooms.push(EditedLevel { home, level });
        }
    }
    Ok(rooms)
}

/// A layer of objects that was empty in a room is art there. Once it has an entity that collides, it
/// means what it does in the rest of the world.
fn take_meanings_of_arrivals(room: &mut Level, world: &Level) {
    for (name, meaning) in &mut room.source.object_layers {
        let collides = |entity: &Entity| entity.layer == *name && !entity.outlines().is_empty();
        if *meaning == Meaning::Art && room.entities.iter().any(collides) {
            *meaning = world.meaning_of_objects(name);
        }
    }
}

/// One room, with its share of the edits.
struct Share {
    level: Level,
    /// Where the room's own (0, 0) lies in the world.
    corner: Vec2,
    /// The free outlines that the room has yet to get, in the world's coordinates.
    outlines: Vec<Outline>,
    is_edited: bool,
}

/// Takes out of `added` the outlines that a room's large tiles and objects bring. Those are the
/// room's own even where they lie in another.
fn take_outlines_of_shapes(
    added: &mut Vec<Outline>,
    room: &Level,
    corner: Vec2,
) -> Result<Vec<Outline>> {
    if added.is_empty() {
        return Ok(Vec::new());
    }
    let derived = Derivation::new(room).whole(room)?.free_outlines;
    let in_world: Vec<_> = derived.iter().map(|outline| moved_outline(outline, corner)).collect();
    let others = without(added, &in_world, center_of);
    let taken = without(added, &others, center_of);
    *added = others;
    Ok(taken)
}

/// Sorts the edited entities into rooms. An entity stays in the room that it was read from, even if
/// it lies outside that, unless it was moved into another. A new one goes to the nearest room.
fn entities_by_room(base: &Level, edited: &Level) -> Vec<Vec<Entity>> {
    let rooms = base.rooms();
    let mut room_of_old = Vec::new();
    for (index, room) in rooms.iter().enumerate() {
        room_of_old.resize(room_of_old.len() + room.entity_count, index);
    }
    let mut by_room = vec![Vec::new(); rooms.len()];
    for (entity, old) in edited.entities.iter().zip(same_entities(&edited.entities, &base.entities))
    {
        let nearest = || base.room_for(entity.position).unwrap_or(0);
        let room = match old {
            _ if let Some(map) = rooms.iter().position(|room| room.has_id(&entity.id)) => map,
            None => nearest(),
            Some(old) => {
                let has_left = entity.position != base.entities[old].position
                    && !rooms[room_of_old[old]].contains(entity.position)
                    && rooms[nearest()].contains(entity.position);
                if has_left { nearest() } else { room_of_old[old] }
            }
        };
        by_room[room].push(entity.clone());
    }
    by_room
}

fn moved_by(mut entities: Vec<Entity>, offset: Vec2) -> Vec<Entity> {
    for entity in &mut entities {
        entity.map_points(|point| point + offset);
    }
    entities
}

/// Removes those of some free outlines that a room has, and adds others. The outlines are in the
/// world's coordinates. Returns whether the room has changed.
fn change_outlines(
    room: &mut Level,
    removed: &[Outline],
    added: &[Outline],
    corner: Vec2,
) -> Result<bool> {
    let (ids, in_world): (Vec<_>, Vec<_>) =
        free_outlines(&room.grid).map(|(id, it)| (id, moved_outline(it, corner))).unzip();
    let mut has_changed = !added.is_empty();
    for (id, partner) in ids.into_iter().zip(pair_up(&in_world, removed, center_of)) {
        if partner.is_some() {
            room.grid.remove_outline(id);
            has_changed = true;
        }
    }
    for outline in added {
        room.grid.add_outline(moved_outline(outline, -corner))?;
    }
    Ok(has_changed)
}

/// In a Tiled world an id starts with the name of its map, which that map's own file leaves out.
fn strip_id_prefixes(entities: &mut [Entity], room: &RoomPlace) -> Result<()> {
    for entity in entities {
        entity.id = entity.id.strip_prefix(&room.id_prefix).unwrap_or_default().to_owned();
        let mut refers_to_other_map = false;
        entity.properties.for_each_leaf(&mut |value| {
            if let Value::Reference(id) = value {
                match id.strip_prefix(&room.id_prefix) {
                    Some(own_id) => *id = own_id.to_owned(),
                    None => refers_to_other_map = true,
                }
            }
        });
        if refers_to_other_map {
            fail!(
                Unsupported,
                "entity {} at {} of {} refers to an entity in another map, which Tiled can't store; move both into one map, or clear the reference",
                quoted(&entity.name),
                entity.position,
                quoted(&room.name)
            );
        }
    }
    Ok(())
}
