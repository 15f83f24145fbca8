//! A level's list of layers: which can be painted, adding one, and changing their order.

use std::collections::HashMap;

use tilehit::{Aabb, Layout, Vec2};

use super::ids::new_uuid;
use super::{ArtTile, Format, Layer, LayerId, Level, Role, RoomPlace, StitchedLayer, Uncompared};
use crate::error::{Error, fail};
use crate::escape::quoted;

/// The longest name that a new layer may have, in bytes.
const MAX_NAME_BYTES: usize = 200;

impl Level {
    /// Whether the layer with this index is art on the grid's cells, and its file can take paint
    /// there.
    pub fn can_paint(&self, index: usize) -> bool {
        let Some(layer) = self.layers.get(index) else { return false };
        let is_art = match layer.role {
            Role::Art => true,
            Role::Generated => self.source.abilities.paint_generated_layers,
            Role::Collision | Role::Values | Role::Picture => false,
        };
        is_art && !layer.is_backdrop() && layer.offset_from(self.grid.layout()).is_some()
    }

    /// Whether one of a layer's tilesets has the tile with an id, as far as the file tells.
    pub fn has_tile(&self, layer: usize, id: u32) -> bool {
        match self.tileset_index(layer, id) {
            Some(index) => self.tilesets[index].end_id.is_none_or(|end| id < end),
            None => self.layers.get(layer).is_some_and(|layer| layer.tilesets().is_empty()),
        }
    }

    /// The index in [`tilesets`](Self::tilesets) of the tileset that a layer's tile belongs to.
    pub(crate) fn tileset_index(&self, layer: usize, id: u32) -> Option<usize> {
        let mut indices = self.layers.get(layer)?.tilesets();
        indices.rfind(|&index| self.tilesets.get(index).is_some_and(|set| set.first_id <= id))
    }

    /// Finds the layer of tiles with this index in another version of the level, and returns its
    /// index there. A layer is known by its id, or else by its name. Layers without ids can share a
    /// name, and then the second "Ground" matches the second "Ground".
    pub fn matching_layer(&self, index: usize, other: &Self) -> Option<usize> {
        let layer = self.layers.get(index)?;
        if !layer.has_cells() {
            return None;
        }
        if let Some(found) = other.layer_with_id_of(layer) {
            return Some(found);
        }
        let has_its_name = |other: &Layer| other.has_cells() && other.name == layer.name;
        let earlier = self.layers[..index]
            .iter()
            .filter(|own| has_its_name(own) && other.layer_with_id_of(own).is_none());
        let mut candidates = (0..other.layers.len()).filter(|&place| {
            has_its_name(&other.layers[place])
                && self.layer_with_id_of(&other.layers[place]).is_none()
        });
        candidates.nth(earlier.count())
    }

    /// As [`matching_layer`](Self::matching_layer), for one cell of a stitched world. Stitching joins
    /// only the layers that look alike, so each room's part may have gone into another layer.
    pub(crate) fn matching_layer_at(
        &self,
        index: usize,
        cell: Aabb,
        other: &Self,
    ) -> Option<usize> {
        let has_it = |layer: &StitchedLayer| layer.index == index && layer.bounds.overlaps(cell);
        let found =
            self.rooms().iter().find_map(|room| Some((room, room.layers.iter().position(has_it)?)));
        let Some((room, place)) = found else { return self.matching_layer(index, other) };
        let is_same_room = |theirs: &&RoomPlace| match room.id.best() {
            Some(id) => theirs.id.is(id) && theirs.id_prefix == room.id_prefix,
            None => theirs.name == room.name,
        };
        let their_layers = &other.rooms().iter().find(is_same_room)?.layers;
        let own = &room.layers[place];
        if own.id != LayerId::Unknown && their_layers.iter().any(|it| it.id != LayerId::Unknown) {
            return their_layers.iter().find(|layer| layer.id == own.id).map(|layer| layer.index);
        }
        let name = &self.layers[index].name;
        let earlier =
            room.layers[..place].iter().filter(|it| self.layers[it.index].name == *name).count();
        their_layers
            .iter()
            .map(|it| it.index)
            .filter(|&it| other.layers[it].name == *name)
            .nth(earlier)
    }

    /// The size in a tileset's own pixels of the cells that it is painted in.
    pub(crate) fn cell_of_tileset(&self, index: usize) -> Vec2 {
        let layer = self.layers.iter().find(|layer| layer.tilesets.contains(&index));
        layer.map_or(self.grid.layout().tile_size(), Layer::cell_in_pixels)
    }

    /// Puts a layer at an index. Only a merge does that, for a layer that the other side has deleted.
    pub(crate) fn insert_layer(&mut self, index: usize, layer: Layer, collides: bool) {
        self.layers.insert(index, layer);
        for other in self.source.collision_layers.iter_mut().filter(|other| **other >= index) {
            *other += 1;
        }
        self.source.collision_layers.extend(collides.then_some(index));
    }

    /// The index of the layer of tiles that has the same id in the file as a given one.
    pub(crate) fn layer_with_id_of(&self, layer: &Layer) -> Option<usize> {
        let LayerId::InFile(_) = layer.id.0 else { return None };
        self.layers.iter().position(|own| own.id.0 == layer.id.0 && own.has_cells())
    }

    /// An id that two layers have, as after a merge of two branches, tells neither of them.
    pub(crate) fn forget_repeated_layer_ids(&mut self) {
        let mut uses: HashMap<LayerId, usize> = HashMap::new();
        for layer in &self.layers {
            *uses.entry(layer.id.0.clone()).or_default() += 1;
        }
        for layer in &mut self.layers {
            if uses[&layer.id.0] > 1 {
                layer.id.0 = LayerId::Unknown;
            }
        }
    }

    /// Adds an unpainted layer in front, with the tilesets of the layer `like`. Returns its index.
    ///
    /// # Errors
    ///
    /// If the name is taken or empty, `like` is not a layer of tiles, or the level's file
    /// [can't get new layers](crate::Abilities::change_layers).
    pub fn add_layer(&mut self, name: &str, like: usize) -> Result<usize, Error> {
        self.abilities().change_layers.require()?;
        let Some(like) = self.layers.get(like).filter(|layer| layer.has_cells()) else {
            fail!(NotFound, "there is no layer of tiles to take the tileset from");
        };
        if name.trim().is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control)
        {
            fail!(OutOfRange, "a layer's name is one line of 1 to {MAX_NAME_BYTES} letters");
        }
        if self.layers.iter().any(|layer| layer.name == name) {
            fail!(OutOfRange, "there is a layer {} already", quoted(name));
        }
        let origin = self.grid.layout().origin();
        let layout = Layout::new(self.grid.size(), like.layout.tile_size(), origin)?;
        let id = match &like.id.0 {
            // No other program will hand out the same UUID, so it needn't be reserved.
            LayerId::InFile(other) if self.source.format == Some(Format::Aseprite) => {
                LayerId::InFile(new_uuid((other, name)).into())
            }
            _ => self.source.next_ids.take_layer().map_or(LayerId::Unknown, LayerId::Reserved),
        };
        self.layers.push(Layer {
            name: name.to_owned(),
            id: Uncompared(id),
            group: Uncompared(0),
            role: Role::Art,
            visible: true,
            opacity: 1.0,
            layout,
            cells: vec![ArtTile::NONE; layout.cell_count()].into(),
            decals: Vec::new(),
            solid_mark: None,
            meaning: Uncompared(self.meaning_of_new_layers()),
            has_parallax: false,
            parts: Uncompared::default(),
            ..like.clone()
        });
        Ok(self.layers.len() - 1)
    }

    /// Takes a layer away. Only a merge does that, for a layer that undoing has taken from us.
    pub(crate) fn remove_layer(&mut self, removed: usize) {
        self.layers.remove(removed);
        self.source.collision_layers.retain(|&index| index != removed);
        for index in self.source.collision_layers.iter_mut().filter(|index| **index > removed) {
            *index -= 1;
        }
    }

    /// The indices of the layers of tiles that another version of the level lacks.
    pub(crate) fn layers_beyond(&self, other: &Self) -> Vec<usize> {
        let is_missing = |&index: &usize| {
            self.layers[index].has_cells() && self.matching_layer(index, other).is_none()
        };
        (0..self.layers.len()).filter(is_missing).collect()
    }

    /// Lets two layers of tiles change places.
    ///
    /// # Errors
    ///
    /// If either is not a layer of tiles, if they are in different groups, if one without an id
    /// would pass a layer of the same name, or if the level's file
    /// [can't have its layers changed](crate::Abilities::change_layers).
    pub fn swap_layers(&mut self, first: usize, second: usize) -> Result<(), Error> {
        self.abilities().change_layers.require()?;
        for index in [first, second] {
            if !self.layers.get(index).is_some_and(Layer::has_cells) {
                fail!(NotFound, "only two layers of tiles can change places");
            }
        }
        // A layer would take on the other group's offset, opacity, parallax and collision.
        if self.layers[first].group.0 != self.layers[second].group.0 {
            let [first, second] = [first, second].map(|index| quoted(&self.layers[index].name));
            fail!(
                Unsupported,
                "{first} and {second} are in different groups; regroup them in the file's own editor"
            );
        }
        // Without ids, layers of one name are told apart by their order, so that order has to stay.
        let passed = &self.layers[first.min(second)..=first.max(second)];
        for index in [first, second] {
            let Layer { name, id, .. } = &self.layers[index];
            let namesakes = passed.iter().filter(|layer| layer.name == *name).count();
            if id.0 == LayerId::Unknown && namesakes > 1 {
                fail!(Unsupported, "two layers are named {}; rename one first", quoted(name));
            }
        }

        self.layers.swap(first, second);
        for index in &mut self.source.collision_layers {
            if *index == first {
                *index = second;
            } else if *index == second {
                *index = first;
            }
        }
        Ok(())
    }
}
