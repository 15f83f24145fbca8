//! Follows the maps of a Tiled world that have been renamed. Such a map has no id but its file's name,
//! so it is known by its tiles. Two maps of a game are often nearly alike, so only equal tiles count.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use tilehit::{Aabb, Cell};

use super::merger::Bases;
use crate::model::{CellRange, split_id};
use crate::{Entity, Format, Level, RoomPlace, Value};

/// The maps that have other names in their version.
#[derive(Default)]
pub(crate) struct RenamedMaps<'a> {
    /// The room that each has become, by its old name.
    rooms: HashMap<String, Cow<'a, RoomPlace>>,
    /// Some map may have been renamed, or else copied and changed.
    pub(super) is_in_doubt: bool,
}

impl<'a> RenamedMaps<'a> {
    pub(crate) fn between(bases: Bases, theirs: &'a Level) -> Self {
        let mut found = Self::default();
        if theirs.rooms().iter().all(|room| room.id_prefix.is_empty()) {
            found.is_in_doubt = may_be_other_map(bases, theirs);
            return found;
        }
        let places = |level: &Level| -> Vec<_> {
            level.rooms().iter().map(|room| (room.name.clone(), room.bounds.min())).collect()
        };
        // Renaming changes the world's list. Without that, a map with other tiles has been repainted.
        if bases.both().iter().any(|base| places(base) == places(theirs)) {
            return found;
        }
        let (changed, mut unknown) = without_unchanged(bases, theirs);
        for (old, old_tiles) in &changed {
            let is_in_its_place = |new: &RoomPlace| new.bounds.min() == old.bounds.min();
            let namesake = theirs.rooms().iter().find(|new| new.name == old.name);
            let twins: Vec<usize> =
                (0..unknown.len()).filter(|&it| old_tiles.contains(&unknown[it].1)).collect();
            let only_twin =
                if twins.len() == 1 && namesake.is_none() { twins.first() } else { None };
            match twins.iter().find(|&&it| is_in_its_place(unknown[it].0)).or(only_twin) {
                Some(&twin) => {
                    found.rooms.insert(old.name.clone(), Cow::Borrowed(unknown.remove(twin).0));
                }
                None => {
                    let has_lost_its_place = namesake.is_some_and(|new| !is_in_its_place(new))
                        && unknown.iter().any(|(new, _)| is_in_its_place(new));
                    found.is_in_doubt |= !twins.is_empty() || has_lost_its_place;
                }
            }
        }
        for (old, _) in changed {
            found.note_if_displaced(old);
        }
        found
    }

    /// A map is gone if another one has got its name.
    fn note_if_displaced(&mut self, old: &RoomPlace) {
        if !self.rooms.contains_key(&old.name) && self.rooms.values().any(|it| it.name == old.name)
        {
            let mut gone = old.clone();
            for name in [&mut gone.name, &mut gone.id.own, &mut gone.id_prefix] {
                name.insert_str(0, "former ");
            }
            self.rooms.insert(old.name.clone(), Cow::Owned(gone));
        }
    }

    /// The old and the new name of each map, in the order of the old ones.
    pub(crate) fn names(&self) -> Vec<[&str; 2]> {
        let still_there = self.rooms.iter().filter(|(_, new)| matches!(new, Cow::Borrowed(_)));
        let mut names: Vec<_> = still_there.map(|(old, new)| [&**old, &*new.name]).collect();
        names.sort_unstable();
        names
    }

    /// A version of ours whose rooms and entities have the names and the ids of their version.
    pub(super) fn apply<'b>(&self, level: &'b Level) -> Cow<'b, Level> {
        if self.rooms.is_empty() {
            return Cow::Borrowed(level);
        }
        let (mut level, mut prefixes) = (level.clone(), HashMap::new());
        for room in &mut level.source.rooms {
            if let Some(new) = self.rooms.get(&room.name) {
                prefixes.insert(room.id_prefix.clone(), new.id_prefix.clone());
                room.name.clone_from(&new.name);
                room.id.clone_from(&new.id);
                room.id_prefix.clone_from(&new.id_prefix);
            }
        }
        level.source.next_ids.replace_prefixes(&prefixes);
        for entity in &mut level.entities {
            replace_prefixes(entity, &prefixes);
            if let Some(element) = entity.origin.0.element.as_mut().map(Arc::make_mut) {
                replace_prefixes(&mut element.entity, &prefixes);
                if let Some(new) = self.rooms.get(&element.map) {
                    element.map.clone_from(&new.name);
                }
            }
        }
        Cow::Owned(level)
    }
}

fn replace_prefixes(entity: &mut Entity, prefixes: &HashMap<String, String>) {
    let replace = |id: &mut String| {
        if let Some((prefix, number)) = split_id(id)
            && let Some(new) = prefixes.get(prefix)
        {
            *id = format!("{new}{number}");
        }
    };
    replace(&mut entity.id);
    entity.properties.for_each_leaf(&mut |value| {
        if let Value::Reference(id) = value {
            replace(id);
        }
    });
    if let Some(home) = &mut entity.origin.0.home
        && let Some(new) = prefixes.get(&*home.room)
    {
        home.room = new.as_str().into();
    }
}

/// A room of our last save, with the tiles that it has in either base.
type OldRoom<'a> = (&'a RoomPlace, Vec<Tiles>);

/// The rooms of each side but those that have the same name and the same tiles in both.
fn without_unchanged<'a, 'b>(
    bases: Bases<'a>,
    theirs: &'b Level,
) -> (Vec<OldRoom<'a>>, Vec<(&'b RoomPlace, Tiles)>) {
    let mut unknown: Vec<_> =
        theirs.rooms().iter().map(|room| (room, Tiles::within(theirs, room.grid_bounds))).collect();
    let mut changed = Vec::new();
    for old in bases.as_saved.rooms() {
        let mut versions = Vec::new();
        for base in bases.both() {
            let room = base.rooms().iter().find(|room| room.name == old.name);
            versions.extend(room.map(|room| Tiles::within(base, room.grid_bounds)));
        }
        let is_itself =
            |(new, tiles): &(&RoomPlace, Tiles)| new.name == old.name && versions.contains(tiles);
        match unknown.iter().position(is_itself) {
            Some(index) => _ = unknown.remove(index),
            None => changed.push((old, versions)),
        }
    }
    (changed, unknown)
}

/// Whether a map that was opened through its world has changed along with the world's list of maps, so
/// that its name may now be another map's.
fn may_be_other_map(bases: Bases, theirs: &Level) -> bool {
    let tiles_of = |level: &Level| Tiles::within(level, level.grid.layout().bounds());
    theirs.source.format == Some(Format::Tiled)
        && theirs.source.levels != bases.as_saved.source.levels
        && bases.both().iter().all(|base| tiles_of(base) != tiles_of(theirs))
}

/// The tiles of a map, sorted: each one's cell from the map's corner, and its id within its tileset.
#[derive(PartialEq)]
struct Tiles(Vec<(Cell, u32)>);

impl Tiles {
    fn within(level: &Level, bounds: Aabb) -> Self {
        let mut tiles = Vec::new();
        for layer in level.layers.iter().filter(|layer| layer.has_cells()) {
            let range = CellRange::under(bounds, &layer.layout);
            for cell in range.cells() {
                if let Some(id) = layer.tile(cell).id()
                    && let Some(tileset) = layer.tileset_of(&level.tilesets, id)
                {
                    let Cell { column, row } = range.first;
                    let own = Cell::new(cell.column - column, cell.row - row);
                    tiles.push((own, id - tileset.first_id));
                }
            }
        }
        tiles.sort_unstable();
        Self(tiles)
    }
}
