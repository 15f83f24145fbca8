//! Follows the maps of a Tiled world that have been renamed. Such a map has no id but its file's name,
//! so it is known by its content. Two maps of a game are often nearly alike, so only equal content counts.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use tilehit::{Aabb, Cell};

use super::merger::Bases;
use crate::model::{CellRange, has_point, split_id};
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
        let (changed, mut unknown) = without_unchanged(bases, theirs);
        for (old, contents) in &changed {
            let (successor, is_sure) =
                successor_of(old, contents, &unknown, [bases.as_saved, theirs]);
            found.is_in_doubt |= !is_sure;
            if let Some(index) = successor {
                found.rooms.insert(old.name.clone(), Cow::Borrowed(unknown.remove(index).0));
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
            let old_id = entity.id.clone();
            replace_prefixes(entity, &prefixes);
            let Some(element) = entity.origin.0.element.as_mut().map(Arc::make_mut) else {
                continue;
            };
            // The element keeps its old map, since the paths in its text start from there.
            replace_prefixes(&mut element.entity, &prefixes);
            if let (Some((from, _)), Some((to, _))) = (split_id(&old_id), split_id(&entity.id)) {
                let [from, to] = [from, to].map(|prefix| prefix.trim_end_matches('/'));
                element.rebase_files(&mut entity.properties, from, to);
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

/// Which of their `unknown` rooms has taken over from an old one under another name, if any has, and
/// whether that is sure. The old room has had one of these `contents`.
fn successor_of(
    old: &RoomPlace,
    contents: &[Content],
    unknown: &[(&RoomPlace, Content)],
    [base, theirs]: [&Level; 2],
) -> (Option<usize>, bool) {
    let is_in_its_place = |index: &usize| unknown[*index].0.bounds.min() == old.bounds.min();
    let is_listed_in = |level: &Level, name: &str| level.rooms().iter().any(|it| it.name == name);
    let others = || (0..unknown.len()).filter(|&index| unknown[index].0.name != old.name);
    let twins: Vec<_> = others().filter(|&index| contents.contains(&unknown[index].1)).collect();
    let has_namesake = is_listed_in(theirs, &old.name);

    if let Some(twin) = twins.iter().copied().find(is_in_its_place) {
        return (Some(twin), true);
    }
    if let [twin] = twins[..] {
        // If the old name is still there, a map under a new name is most likely a copy. But one under
        // another map's name shows files that were renamed before the world was saved.
        let is_copy = has_namesake && !is_listed_in(base, &unknown[twin].0.name);
        return (Some(twin).filter(|_| !is_copy), !has_namesake);
    }
    // The map may have been changed as well as renamed.
    let in_its_place = others().find(is_in_its_place);
    let is_sure = twins.is_empty() && in_its_place.is_none();
    (in_its_place.filter(|_| !has_namesake), is_sure)
}

/// A room of our last save, with the content that it has in either base.
type OldRoom<'a> = (&'a RoomPlace, Vec<Content>);

/// The rooms of each side but those that have the same name and the same content in both.
fn without_unchanged<'a, 'b>(
    bases: Bases<'a>,
    theirs: &'b Level,
) -> (Vec<OldRoom<'a>>, Vec<(&'b RoomPlace, Content)>) {
    let mut unknown: Vec<_> = theirs
        .rooms()
        .iter()
        .map(|room| (room, Content::within(theirs, room.grid_bounds)))
        .collect();
    let mut changed = Vec::new();
    for old in bases.as_saved.rooms() {
        let mut versions = Vec::new();
        for base in bases.both() {
            let room = base.rooms().iter().find(|room| room.name == old.name);
            versions.extend(room.map(|room| Content::within(base, room.grid_bounds)));
        }
        let is_itself = |(new, content): &(&RoomPlace, Content)| {
            new.name == old.name && versions.contains(content)
        };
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
    let content_of = |level: &Level| Content::within(level, level.grid.layout().bounds());
    theirs.source.format == Some(Format::Tiled)
        && theirs.source.levels != bases.as_saved.source.levels
        && bases.both().iter().all(|base| content_of(base) != content_of(theirs))
}

/// What is in a map, sorted, with every place counted from the map's corner.
#[derive(PartialEq)]
struct Content {
    /// Each tile's cell, and its id within its tileset.
    tiles: Vec<(Cell, u32)>,
    /// Each entity's name, and its place in whole pixels.
    entities: Vec<(String, [i32; 2])>,
}

impl Content {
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
        let mut entities = Vec::new();
        for entity in level.entities.iter().filter(|entity| has_point(bounds, entity.position)) {
            let place = (entity.position - bounds.min()).to_array().map(|part| part.round() as i32);
            entities.push((entity.name.clone(), place));
        }
        entities.sort_unstable();
        Self { tiles, entities }
    }
}
