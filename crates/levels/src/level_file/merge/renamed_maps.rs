//! Follows the maps of a Tiled world that have been renamed. Such a map has no id but its file's name,
//! so it is known by its tiles.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use tilehit::{Aabb, Cell};

use crate::model::{CellRange, split_id};
use crate::{Entity, Level, RoomPlace, Value};

/// Two rooms are one map if at least this share of their tiles is the same.
const SAME_MAP: f32 = 0.8;
/// Below this share, a map has most likely been replaced by another.
const OTHER_MAP: f32 = 0.2;
/// A map with fewer tiles than this tells nothing by them.
const MIN_TILES: usize = 16;

/// The room of their version that each renamed one has become, by its old name.
pub(super) struct RenamedMaps<'a>(HashMap<String, Cow<'a, RoomPlace>>);

impl<'a> RenamedMaps<'a> {
    pub(super) fn between(base: &Level, theirs: &'a Level) -> Self {
        let mut renamed: HashMap<String, Cow<RoomPlace>> = HashMap::new();
        if theirs.rooms().iter().all(|room| room.id_prefix.is_empty()) {
            return Self(renamed);
        }
        let (mut old_rooms, mut new_rooms) = (Tiles::of_rooms(base), Tiles::of_rooms(theirs));
        old_rooms.retain(|(old, old_tiles)| {
            let is_itself = |(new, new_tiles): &(&RoomPlace, Tiles)| {
                new.name == old.name && old_tiles.share_in(new_tiles) >= SAME_MAP
            };
            let unchanged = new_rooms.iter().position(is_itself);
            unchanged.map(|index| new_rooms.swap_remove(index)).is_none()
        });
        for (old, old_tiles) in old_rooms.iter().filter(|(_, tiles)| tiles.0.len() >= MIN_TILES) {
            let rank = |index: usize| {
                let (new, new_tiles) = &new_rooms[index];
                (old_tiles.share_in(new_tiles), new.bounds == old.bounds)
            };
            let best = (0..new_rooms.len()).reduce(|a, b| if rank(b) > rank(a) { b } else { a });
            if let Some(best) = best.filter(|&best| rank(best).0 >= SAME_MAP) {
                renamed.insert(old.name.clone(), Cow::Borrowed(new_rooms.swap_remove(best).0));
            }
        }
        // A map is gone if another one has got its name.
        for (old, _) in old_rooms {
            if !renamed.contains_key(&old.name) && renamed.values().any(|it| it.name == old.name) {
                let mut gone = old.clone();
                for name in [&mut gone.name, &mut gone.id.own, &mut gone.id_prefix] {
                    name.insert_str(0, "former ");
                }
                renamed.insert(old.name.clone(), Cow::Owned(gone));
            }
        }
        Self(renamed)
    }

    /// A version of ours whose rooms and entities have the names and the ids of their version.
    pub(super) fn apply<'b>(&self, level: &'b Level) -> Cow<'b, Level> {
        if self.0.is_empty() {
            return Cow::Borrowed(level);
        }
        let (mut level, mut prefixes) = (level.clone(), HashMap::new());
        for room in &mut level.source.rooms {
            if let Some(new) = self.0.get(&room.name) {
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
                if let Some(new) = self.0.get(&element.map) {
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

/// Whether a map that was opened through its world has so little left that its name may now be another
/// map's.
pub(super) fn may_be_other_map(base: &Level, theirs: &Level) -> bool {
    let is_map_of_world = theirs.source.abilities.has_world
        && theirs.rooms().is_empty()
        && !theirs.source.next_ids.are_uuids();
    if !is_map_of_world {
        return false;
    }
    let [old, new] = [base, theirs].map(|it| Tiles::within(it, it.grid.layout().bounds()));
    old.0.len() >= MIN_TILES && old.share_in(&new) < OTHER_MAP
}

/// The tiles of a map, sorted: each one's cell from the map's corner, and its id within its tileset.
struct Tiles(Vec<(Cell, u32)>);

impl Tiles {
    fn of_rooms(world: &Level) -> Vec<(&RoomPlace, Self)> {
        world.rooms().iter().map(|room| (room, Self::within(world, room.grid_bounds))).collect()
    }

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

    /// The share of the tiles of the fuller map that both have. Two empty maps are the same.
    fn share_in(&self, other: &Self) -> f32 {
        let shared = self.0.iter().filter(|tile| other.0.binary_search(tile).is_ok()).count();
        match self.0.len().max(other.0.len()) {
            0 => 1.0,
            most => shared as f32 / most as f32,
        }
    }
}
