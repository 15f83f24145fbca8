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

    /// Finds the tile with an id in one of a level's tilesets. Returns the index of its tileset in another
    /// version of the level, and its id there.
    pub(crate) fn of_one_tile(
        old: &Level,
        tileset: usize,
        id: u32,
        new: &Level,
    ) -> Option<(usize, u32)> {
        let users = (0..old.layers.len()).filter(|&it| old.layers[it].tilesets.contains(&tileset));
        let pair = users.clone().find_map(|index| Some((index, old.matching_layer(index, new)?)));
        let (old_range, new_range) = match pair {
            Some((own, other)) => (old.layers[own].tilesets(), new.layers[other].tilesets()),
            // With no layer in common, only the tileset's name tells.
            None => {
                let same =
                    new.tilesets.iter().position(|it| it.name == old.tilesets[tileset].name)?;
                (tileset..tileset + 1, same..same + 1)
            }
        };
        let (old, new) = (old.tilesets.get(old_range)?, new.tilesets.get(new_range.clone())?);
        let id = Renumbering { old, new, known: HashMap::new() }.find(id)?;
        Some((new_range.start + new.iter().rposition(|it| it.first_id <= id)?, id))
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
        let old = &self.old[place];
        match self.counterpart(place) {
            Some(new) => Versions { old, new }.find(id),
            None => {
                let picture = picture_of(old, id)?;
                self.new.iter().find_map(|tileset| tiles_with(picture, tileset).next())
            }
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

/// Two versions of one tileset.
#[derive(Clone, Copy)]
struct Versions<'a> {
    old: &'a Tileset,
    new: &'a Tileset,
}

impl Versions<'_> {
    fn find(self, id: u32) -> Option<u32> {
        let Self { old, new } = self;
        // A collection of pictures can lose a tile from its middle.
        let is_removed = |new_id: &u32| {
            new.columns().is_none()
                && picture_of(old, id).is_some()
                && !new.tiles.contains_key(new_id)
        };
        let in_its_place = in_same_place(id, old, new).filter(|new_id| !is_removed(new_id));
        if picture_of(old, id).is_none() || self.stays(id) {
            return in_its_place;
        }
        // A tile that the artist has only painted over stays the same tile, even if a spare copy is kept.
        let painted_over = in_its_place.filter(|&new_id| !self.has_moved_to(new_id));
        if painted_over.is_some() && self.stays(id.saturating_add(1)) {
            return painted_over;
        }
        self.moved(id).or_else(|| self.between_its_neighbours(id)).or(painted_over)
    }

    /// Whether a tile has a picture, and that is still in its place.
    fn stays(self, id: u32) -> bool {
        let there = in_same_place(id, self.old, self.new).and_then(|it| picture_of(self.new, it));
        there.is_some() && there == picture_of(self.old, id)
    }

    /// Where a tile's picture has gone. A tile that had this picture already is only a twin.
    fn moved(self, id: u32) -> Option<u32> {
        let had_it = |new_id: &u32| {
            in_same_place(*new_id, self.new, self.old).is_some_and(|it| self.stays(it))
        };
        tiles_with(picture_of(self.old, id)?, self.new).find(|new_id| !had_it(new_id))
    }

    /// Whether a tile of the new version has the picture of one that has left its own place.
    fn has_moved_to(self, new_id: u32) -> bool {
        let picture = picture_of(self.new, new_id);
        picture.is_some_and(|picture| tiles_with(picture, self.old).any(|id| !self.stays(id)))
    }

    /// The place of a tile that was painted over while it moved along with the tile before it.
    fn between_its_neighbours(self, id: u32) -> Option<u32> {
        let before = id.checked_sub(1).filter(|&before| !self.stays(before))?;
        let new_id = self.moved(before)?.checked_add(1)?;
        (picture_of(self.new, new_id).is_some() && !self.has_moved_to(new_id)).then_some(new_id)
    }
}

fn tiles_with<'a>(picture: &'a Image, tileset: &'a Tileset) -> impl Iterator<Item = u32> + 'a {
    tileset.tiles.keys().copied().filter(move |&id| picture_of(tileset, id) == Some(picture))
}

/// The tile in the same row and column of another version of its sheet.
fn in_same_place(id: u32, old: &Tileset, new: &Tileset) -> Option<u32> {
    let mut local_id = id.checked_sub(old.first_id)?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TileInfo;

    /// A tileset like Aseprite's, with a tile of one pixel for each letter.
    fn tileset(letters: &str) -> Tileset {
        let mut tileset = Tileset { end_id: Some(letters.len() as u32), ..Tileset::default() };
        for (id, letter) in (0..).zip(letters.bytes()) {
            let image = Some(Image { size: [1, 1], pixels: vec![[letter; 4]].into() });
            tileset.tiles.insert(id, TileInfo { image, ..TileInfo::default() });
        }
        tileset
    }

    #[test]
    fn a_tile_is_followed_by_its_picture_and_by_its_neighbours() {
        for (what, new, expected) in [
            ("moved", "acbde", Some(1)),
            ("pushed on by a new tile", "abXcde", Some(3)),
            ("painted over", "abCde", Some(2)),
            ("painted over, with a spare copy", "abCdec", Some(2)),
            ("painted over, and an earlier tile deleted", "bCde", Some(1)),
            ("deleted", "abde", None),
        ] {
            let versions = Versions { old: &tileset("abcde"), new: &tileset(new) };
            assert_eq!(versions.find(2), expected, "{what}");
        }
    }
}
