//! What an edited level knows that a `.thit` file doesn't keep. A backup stores it beside that file.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilehit::{Aabb, Cell, MAX_COORDINATE, Vec2};

use super::kept_element::KeptElement;
use super::{
    CellCollision, Chosen, Element, Entity, Format, LayerId, Level, LevelId, Origin, RoomPlace,
    Topic, moved_outlines,
};

/// The notes of one level. The names of the fields are part of a backup's format, and a backup of
/// release 2 has only the first two.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct EditNotes {
    /// How far resizing has moved the level's content since its file was read.
    shift: [f32; 2],
    /// The layer that was chosen for the level's collision.
    chosen_layer: Option<String>,
    /// The meanings that were chosen, each as the name of its table, its own name and its meaning.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chosen_meanings: Vec<[String; 3]>,
    /// The ids of the entities that reloading has brought from other levels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    arrivals: Vec<String>,
    #[serde(default)]
    level_id: String,
    #[serde(default)]
    layer_ids: Vec<Option<String>>,
    #[serde(default)]
    entities: Vec<EntityNotes>,
    #[serde(default)]
    rooms: Vec<RoomNotes>,
    /// The own tile of each cell that a large tile or a tile object covers.
    #[serde(default)]
    under_shapes: Vec<([i32; 2], String)>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct EntityNotes {
    key: Option<u64>,
    is_new: bool,
    /// The id of the entity's element, and a hash of its text. They find it again in the file.
    element: Option<(String, u64)>,
    /// The element itself, if the file no longer has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kept_element: Option<KeptElement>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct RoomNotes {
    name: String,
    id: String,
    center: [f32; 2],
    size: [f32; 2],
}

impl EditNotes {
    /// The notes of a level.
    pub fn of(level: &Level) -> Self {
        let mut notes = Self {
            shift: level.source.shift.into(),
            chosen_layer: level.source.chosen.layer.clone(),
            arrivals: level.source.arrivals.clone(),
            level_id: level.source.level_id.best().unwrap_or_default().to_owned(),
            ..Self::default()
        };
        for (topic, meaning) in &level.source.chosen.meanings {
            notes.chosen_meanings.push([
                topic.table().into(),
                topic.name().into(),
                meaning.to_string(),
            ]);
        }
        for layer in &level.layers {
            notes.layer_ids.push(match &layer.id.0 {
                LayerId::InFile(id) => Some(id.to_string()),
                LayerId::Unknown | LayerId::Reserved(_) => None,
            });
        }
        for entity in &level.entities {
            let Origin { key, is_new, .. } = entity.origin.0;
            let element = entity.element().map(|it| (it.entity.id.clone(), hash_of_text(it)));
            notes.entities.push(EntityNotes { key, is_new, element, kept_element: None });
        }
        for RoomPlace { name, bounds, id, .. } in level.rooms() {
            let id = id.best().unwrap_or_default().to_owned();
            let (center, size) = (bounds.center.into(), bounds.size.into());
            notes.rooms.push(RoomNotes { name: name.clone(), id, center, size });
        }
        for (&cell, own) in level.under_shapes.0.iter().filter(|(_, own)| own.outlines.is_empty()) {
            notes.under_shapes.push((cell.into(), own.tile.to_string()));
        }
        notes
    }

    /// Adds to the notes of `level` those objects of Tiled that `in_file` lacks.
    pub fn keep_elements(&mut self, level: &Level, in_file: &Level) {
        if level.source.format != Some(Format::Tiled) {
            return;
        }
        let known: HashSet<_> =
            in_file.entities.iter().filter_map(Entity::element).map(|it| &it.text).collect();
        for (entity, notes) in level.entities.iter().zip(&mut self.entities) {
            if entity.element().is_some_and(|element| !known.contains(&element.text)) {
                notes.kept_element = KeptElement::of(entity);
            }
        }
    }

    /// Whether all the numbers are usable. Those of a damaged backup may not be.
    pub fn is_within_limits(&self) -> bool {
        let of_rooms = self.rooms.iter().flat_map(|room| room.center.iter().chain(&room.size));
        self.rooms.iter().flat_map(|room| room.size).all(|side| side >= 0.0)
            && self.shift.iter().chain(of_rooms).all(|it| it.abs() <= 2.0 * MAX_COORDINATE)
    }

    /// The id by which the level is found among the others of its file.
    pub fn level_id(&self) -> Option<&str> {
        Some(self.level_id.as_str()).filter(|id| !id.is_empty())
    }

    /// Gives a level from a `.thit` file the notes that it had.
    pub fn put_into(&self, level: &mut Level) {
        level.source.shift = self.shift.into();
        level.source.arrivals.clone_from(&self.arrivals);
        let meanings = self.chosen_meanings.iter().filter_map(|[table, name, meaning]| {
            let (_, topic_of) = Topic::TABLES.into_iter().find(|(known, _)| known == table)?;
            Some((topic_of(name.clone()), meaning.parse().ok()?))
        });
        level.source.chosen =
            Chosen { layer: self.chosen_layer.clone(), meanings: meanings.collect() };
        level.source.level_id = LevelId { own: self.level_id.clone(), older: String::new() };
        for (layer, id) in level.layers.iter_mut().zip(&self.layer_ids) {
            layer.id.0 = id.as_deref().map_or(LayerId::Unknown, |id| LayerId::InFile(id.into()));
        }
        for (entity, notes) in level.entities.iter_mut().zip(&self.entities) {
            (entity.origin.0.key, entity.origin.0.is_new) = (notes.key, notes.is_new);
        }
        let under_shapes = self.under_shapes.iter().filter_map(|(cell, tile)| {
            Some((Cell::from(*cell), CellCollision::plain(tile.parse().ok()?)))
        });
        level.under_shapes.0 = Arc::new(under_shapes.collect());
        for RoomNotes { name, id, center, size } in &self.rooms {
            level.source.rooms.push(RoomPlace {
                name: name.clone(),
                bounds: Aabb::new(*center, *size),
                grid_bounds: Aabb::new(*center, *size),
                id: LevelId { own: id.clone(), older: String::new() },
                id_prefix: String::new(),
                layers: Vec::new(),
                fixed_outlines: 0..0,
                shared_cells: Arc::default(),
                told: Arc::default(),
                object_layers: Arc::default(),
            });
        }
    }

    /// Gives the level that these notes are of all else that only its own file tells: how its
    /// collision is derived, whether it is infinite, and the elements of its entities. `in_file` is
    /// what that file gives now, and saved resizing has moved its content by `saved_shift`.
    pub fn complete_from_file(&self, level: &mut Level, in_file: &Level, saved_shift: Vec2) {
        let (source, theirs) = (&mut level.source, &in_file.source);
        source.abilities = theirs.abilities;
        source.is_choice_fixed = theirs.is_choice_fixed;
        source.object_layers.clone_from(&theirs.object_layers);
        source.next_ids = theirs.next_ids.clone();
        source.fixed_outlines = moved_outlines(&theirs.fixed_outlines, source.shift - saved_shift);
        source.levels.clone_from(&theirs.levels);
        let rooms = |level: &Level| level.rooms().iter().map(|it| it.bounds).collect::<Vec<_>>();
        let layers =
            |level: &Level| level.layers.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
        if rooms(level) == rooms(in_file) && layers(level) == layers(in_file) {
            level.source.rooms.clone_from(&theirs.rooms);
        }
        for index in 0..level.layers.len() {
            level.layers[index].is_cropped =
                in_file.is_infinite() && level.layers[index].has_cells();
            level.layers[index].meaning.0 = level.meaning_of_new_layers();
            let Some(their_index) = level.matching_layer(index, in_file) else { continue };
            let (layer, their_layer) = (&mut level.layers[index], &in_file.layers[their_index]);
            (layer.solid_mark, layer.has_parallax) =
                (their_layer.solid_mark, their_layer.has_parallax);
            layer.meaning = their_layer.meaning;
            layer.scenery.clone_from(&their_layer.scenery);
            if theirs.collision_layers.contains(&their_index) {
                level.source.collision_layers.push(index);
            }
        }

        let (mut by_text, mut by_id) = (HashMap::new(), HashMap::new());
        for entity in in_file.entities.iter().chain(in_file.entity_definitions()) {
            if let Some(element) = &entity.origin.0.element {
                by_text.insert(hash_of_text(element), entity);
                by_id.insert((element.entity.id.as_str(), entity.class.as_str()), entity);
            }
        }
        for (entity, notes) in level.entities.iter_mut().zip(&self.entities) {
            let Some((id, hash)) = &notes.element else { continue };
            let with_id = by_id.get(&(id.as_str(), entity.class.as_str()));
            if let Some(original) = by_text.get(hash).or(if id.is_empty() { None } else { with_id })
            {
                entity.origin.0.element.clone_from(&original.origin.0.element);
                if !notes.is_new {
                    entity.origin.0.home.clone_from(&original.origin.0.home);
                }
                entity.shape.clone_from(&original.shape);
                entity.picture.clone_from(&original.picture);
            } else if let Some(kept) = &notes.kept_element {
                kept.give_to(entity);
            }
        }
    }

    /// How far resizing has moved a level's content since its file was read.
    pub fn shift_of(level: &Level) -> Vec2 {
        level.source.shift
    }

    /// Takes off a level's shift the part that a newer version of its file already holds.
    pub fn forget_shift(level: &mut Level, saved: Vec2) {
        // A `.map` is written from the copy of its file that the level carries, which stays as old.
        if level.original_map.is_none() {
            level.source.shift -= saved;
        }
    }
}

/// Another release may hash otherwise. The element is then found by its id.
fn hash_of_text(element: &Element) -> u64 {
    let mut hasher = DefaultHasher::new();
    element.text.hash(&mut hasher);
    hasher.finish()
}
