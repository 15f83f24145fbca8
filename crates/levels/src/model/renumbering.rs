//! Finds a layer's tiles in another version of its level. Tiled numbers them anew when a tileset comes
//! or grows, Tiled and LDtk when a sheet gets wider, and Aseprite when tiles are moved.

use std::collections::HashMap;

use super::{ArtTile, Image, Layer, Level, Tileset};

/// Turns the ids of one layer into those that another version has for the same tiles.
#[derive(Debug)]
pub struct Renumbering<'a> {
    old: &'a [Tileset],
    new: &'a [Tileset],
    known: HashMap<u32, Option<u32>>,
}

impl<'a> Renumbering<'a> {
    /// Each layer is given with its level.
    pub fn between(old: (&'a Level, &Layer), new: (&'a Level, &Layer)) -> Self {
        let [old, new] = [old, new]
            .map(|(level, layer)| level.tilesets.get(layer.tilesets()).unwrap_or_default());
        Self { old, new, known: HashMap::new() }
    }

    /// `None` if the other version has no such tile.
    pub fn of(&mut self, tile: ArtTile) -> Option<ArtTile> {
        let Some(id) = tile.id() else { return Some(tile) };
        if !self.known.contains_key(&id) {
            self.known.insert(id, self.find(id));
        }
        Some(ArtTile::new(self.known[&id]?, tile.flips()))
    }

    fn find(&self, id: u32) -> Option<u32> {
        let Some(place) = self.old.iter().rposition(|tileset| tileset.first_id <= id) else {
            return Some(id);
        };
        let (old, new) = (&self.old[place], self.counterpart(place));
        let in_its_place = new.and_then(|new| in_same_place(id, old, new));
        // A tile that the artist has only painted over stays the same tile.
        let Some(picture) = picture_of(old, id) else { return in_its_place };
        if new.zip(in_its_place).is_some_and(|(new, id)| picture_of(new, id) == Some(picture)) {
            return in_its_place;
        }
        let with_picture = |tileset: &Tileset| {
            // A tile that had this picture already is a twin, and not the place that it has moved to.
            let had_it = |other: u32| {
                let old_id = in_same_place(other, tileset, old);
                new.is_some_and(|new| std::ptr::eq(new, tileset))
                    && old_id.is_some_and(|old_id| picture_of(old, old_id) == Some(picture))
            };
            let mut ids = tileset.tiles.keys().copied();
            ids.find(|&other| picture_of(tileset, other) == Some(picture) && !had_it(other))
        };
        match new {
            Some(new) => with_picture(new).or(in_its_place),
            None => self.new.iter().find_map(with_picture),
        }
    }

    /// The tileset with the same name, or else the only one of its size with a new name.
    fn counterpart(&self, place: usize) -> Option<&'a Tileset> {
        let old = &self.old[place];
        let namesakes_before = self.old[..place].iter().filter(|it| it.name == old.name).count();
        if let Some(new) = self.new.iter().filter(|it| it.name == old.name).nth(namesakes_before) {
            return Some(new);
        }
        let count = |tileset: &Tileset| tileset.end_id.map(|end| end - tileset.first_id);
        let is_renamed = |new: &&Tileset| {
            count(new) == count(old) && self.old.iter().all(|other| other.name != new.name)
        };
        let mut candidates = self.new.iter().filter(is_renamed);
        candidates.next().filter(|_| candidates.next().is_none())
    }
}

/// The tile in the same row and column of another version of its sheet.
fn in_same_place(id: u32, old: &Tileset, new: &Tileset) -> Option<u32> {
    let mut local_id = id - old.first_id;
    if let (Some(old_columns), Some(columns)) = (old.columns(), new.columns()) {
        let column = Some(local_id % old_columns).filter(|&column| column < columns)?;
        local_id = (local_id / old_columns).saturating_mul(columns).saturating_add(column);
    }
    let was_known = old.end_id.is_none_or(|end| id < end);
    let new_id = new.first_id.saturating_add(local_id);
    (!was_known || new.end_id.is_none_or(|end| new_id < end)).then_some(new_id)
}

fn picture_of(tileset: &Tileset, id: u32) -> Option<&Image> {
    tileset.tiles.get(&id)?.image.as_ref()
}
