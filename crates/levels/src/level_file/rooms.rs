//! Splits the edits to a stitched world among its rooms, so that each can be saved into its own level.

use tilehit::{Cell, Outline, Vec2};

use super::file_set::FileSet;
use super::merge::merge_cells_into_room;
use super::save::EditedLevel;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::formats::Home;
use crate::import::collision::{CoveredCell, Derivation, set_under_shapes};
use crate::model::{
    CellCollision, Like, center_of, free_outlines, have_other_objects, moved_outline, pair_up,
    shifted, without,
};
use crate::{Entity, Level, Meaning, Options, Project, Room, RoomPlace, Value};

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

    let mut shares = Vec::new();
    for ((home, room), place) in homes.into_iter().zip(project.rooms).zip(base.rooms()) {
        shares.push(Share::of_cells(home, room, place, base, edited));
    }
    share_covered_cells(&mut shares, edited)?;
    let places = shares.iter_mut().zip(base.rooms());
    for ((share, place), mut entities) in places.zip(entities_by_room(edited)) {
        // An entity that comes from another room goes after those that the room has had.
        entities.sort_by_key(|entity| !place.is_home_of(entity));
        share.take_entities(entities, edited);
        share.follow_loose_shapes()?;
    }
    share_drawn_outlines(&mut shares, edited)?;

    let mut rooms = Vec::new();
    for (mut share, place) in shares.into_iter().zip(base.rooms()) {
        if share.has_changes {
            let is_its_map =
                |other: &&RoomPlace| other.name == place.name && !other.id_prefix.is_empty();
            if base.rooms().iter().filter(is_its_map).count() > 1 {
                let name = quoted(&place.name);
                fail!(
                    Unsupported,
                    "the world has {name} in several places; undo the edits there, and open that map alone"
                );
            }
            refuse_if_a_target_has_left(&share, place, edited)?;
            strip_id_prefixes(&mut share.level.entities, place)?;
            rooms.push(EditedLevel { home: share.home, level: share.level });
        }
    }
    Ok(rooms)
}

/// One room, with its share of the edits.
struct Share {
    home: Home,
    unedited: Level,
    level: Level,
    /// Where the room's own (0, 0) lies in the world.
    corner: Vec2,
    /// What to add to a cell of the world to get the room's.
    to_room: [i32; 2],
    has_changes: bool,
}

impl Share {
    /// A room with the changes to the world's cells, in all its layers.
    fn of_cells(home: Home, room: Room, place: &RoomPlace, base: &Level, edited: &Level) -> Self {
        let merged = merge_cells_into_room(base, edited, room.level.clone(), place, room.offset);
        let first: [i32; 2] = place.cells(base.grid.layout()).first.into();
        Self {
            home,
            unedited: room.level,
            level: merged.level,
            corner: room.offset,
            to_room: first.map(i32::saturating_neg),
            has_changes: merged.edits > 0,
        }
    }

    /// Gives the room its entities, which are in the world's coordinates.
    fn take_entities(&mut self, mut entities: Vec<Entity>, world: &Level) {
        for entity in &mut entities {
            entity.map_points(|point| point - self.corner);
        }
        self.has_changes |= !entities.is_like(&self.level.entities)
            || have_other_objects(&entities, &self.level.entities);
        self.level.entities = entities;
        // A layer of objects that was empty in a room is art there. Once it has an entity that
        // collides, it means what it does in the rest of the world.
        for (name, meaning) in &mut self.level.source.object_layers {
            let collides = |entity: &Entity| entity.layer == *name && !entity.outlines().is_empty();
            if *meaning == Meaning::Art && self.level.entities.iter().any(collides) {
                *meaning = world.meaning_of_objects(name);
            }
        }
    }

    /// Gives the room its own part in a cell that it shares with another.
    fn take_part(&mut self, cell: Cell, part: CoveredCell) {
        let (cell, whole) = (shifted(cell, self.to_room), part.whole.clone().moved(-self.corner));
        self.has_changes |= !whole.is_like(&CellCollision::of(&self.unedited.grid, cell));
        if !whole.is_like(&CellCollision::of(&self.level.grid, cell)) {
            whole.put(&mut self.level.grid, cell);
        }
        let under_shapes = part.under_shapes().map(|own| own.moved(-self.corner));
        set_under_shapes(&mut self.level, cell, under_shapes);
    }

    /// Adds and removes the free outlines of the room's large tiles and objects that have come or gone.
    fn follow_loose_shapes(&mut self) -> Result<()> {
        if !self.has_changes {
            return Ok(());
        }
        let before = Derivation::new(&self.unedited).whole(&self.unedited)?.free_outlines;
        let after = Derivation::new(&self.level).whole(&self.level)?.free_outlines;
        self.remove_outlines(&without(&before, &after, center_of));
        for outline in without(&after, &before, center_of) {
            self.level.grid.add_outline(outline)?;
        }
        Ok(())
    }

    /// Removes those of some free outlines that the room has.
    fn remove_outlines(&mut self, outlines: &[Outline]) {
        let (ids, present): (Vec<_>, Vec<_>) =
            free_outlines(&self.level.grid).map(|(id, it)| (id, it.clone())).unzip();
        for index in pair_up(outlines, &present, center_of).into_iter().flatten() {
            self.level.grid.remove_outline(ids[index]);
        }
    }
}

/// Tells each room what lies under its loose shapes, and what its part is in the cells that it shares.
fn share_covered_cells(shares: &mut [Share], world: &Level) -> Result<()> {
    for (share, place) in shares.iter_mut().zip(world.rooms()) {
        let cells = place.cells(world.grid.layout());
        for (&cell, own) in world.under_shapes.0.iter().filter(|(cell, _)| cells.contains(**cell)) {
            let own = own.clone().moved(-share.corner);
            set_under_shapes(&mut share.level, shifted(cell, share.to_room), Some(own));
        }
    }
    let mut derivation = Derivation::new(world);
    // A program may have set a shared cell outright. Each of its rooms has got that already.
    let mut sums = derivation.sums_in(world, world.shared_cells())?;
    sums.retain(|&cell, sum| sum.whole.is_like(&CellCollision::of(&world.grid, cell)));
    for (room, cell, part) in derivation.parts_in(world, sums.into_keys().collect())? {
        shares[room].take_part(cell, part);
    }
    Ok(())
}

/// Gives the rooms the free outlines that were drawn by hand, and takes away those that were erased.
fn share_drawn_outlines(shares: &mut [Share], world: &Level) -> Result<()> {
    let (mut rooms, mut in_rooms) = (Vec::new(), Vec::new());
    for (index, share) in shares.iter().enumerate() {
        for (_, outline) in free_outlines(&share.level.grid) {
            rooms.push(index);
            in_rooms.push(moved_outline(outline, share.corner));
        }
    }
    let wanted: Vec<Outline> = free_outlines(&world.grid).map(|(_, it)| it.clone()).collect();
    let mut erased = vec![Vec::new(); shares.len()];
    for (index, partner) in pair_up(&in_rooms, &wanted, center_of).into_iter().enumerate() {
        if partner.is_none() {
            let room = rooms[index];
            erased[room].push(moved_outline(&in_rooms[index], -shares[room].corner));
        }
    }
    for (share, erased) in shares.iter_mut().zip(erased).filter(|(_, it)| !it.is_empty()) {
        share.remove_outlines(&erased);
        share.has_changes = true;
    }
    for outline in without(&wanted, &in_rooms, center_of) {
        let share = &mut shares[world.room_for(center_of(&outline)).unwrap_or(0)];
        share.level.grid.add_outline(moved_outline(&outline, -share.corner))?;
        share.has_changes = true;
    }
    Ok(())
}

fn entities_by_room(world: &Level) -> Vec<Vec<Entity>> {
    let mut by_room = vec![Vec::new(); world.rooms().len()];
    for entity in &world.entities {
        by_room[world.room_of(entity).unwrap_or(0)].push(entity.clone());
    }
    by_room
}

/// A Tiled map's own properties can only refer to its own objects.
fn refuse_if_a_target_has_left(share: &Share, room: &RoomPlace, world: &Level) -> Result<()> {
    let mut gone = None;
    share.level.properties.for_each_reference(&mut |id| {
        if share.level.entity(id).is_none()
            && let Some(old) = share.unedited.entity(id)
        {
            // An object that goes to another map gets a new id, but keeps its element.
            let has_it = |it: &&Entity| {
                it.element()
                    .zip(old.element())
                    .is_some_and(|(own, old)| (&own.map, own.index) == (&old.map, old.index))
            };
            gone = gone.or(world.entities.iter().filter(|it| !room.has_id(&it.id)).find(has_it));
        }
    });
    if let Some(entity) = gone {
        fail!(
            Unsupported,
            "a property of {} refers to an entity in another map, which Tiled can't store; move {} back, or clear the reference in Tiled",
            quoted(&room.name),
            quoted(&entity.name)
        );
    }
    Ok(())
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
