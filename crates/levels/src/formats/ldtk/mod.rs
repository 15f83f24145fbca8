//! The levels of an LDtk project.

mod auto_layers;
mod elements;
mod entities;
mod field_definitions;
mod level_reader;
mod model;
mod rules;
#[cfg(feature = "save-back")]
mod splice;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use auto_layers::KnownRules;
use elements::Texts;
use field_definitions::EntityDefinitions;
use model::Definitions;
#[cfg(feature = "save-back")]
pub(super) use splice::splice;
use tilehit::{Layout, Vec2};

use super::placement::Placement;
use super::shared::images::Sheet;
use super::shared::json;
use crate::Entity;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::import::{Document, Import};
use crate::model::{Abilities, Ability, EntityIds, EntityStorage, LevelId};
use crate::names::{find_named, list};

/// What can be saved into a level of a project.
pub(super) const ABILITIES: Abilities = Abilities {
    resize: Ability::No("LDtk lays its levels out; resize this one there"),
    change_layers: Ability::No("all levels share their layers; change them in LDtk"),
    turn_tiles: false,
    paint_generated_layers: false,
    entities: EntityStorage::ObjectsOnCells,
    has_world: true,
    ..Abilities::LAYERS
};

/// The levels of all a project's worlds.
pub(super) struct Project<'a> {
    text: Cow<'a, str>,
    /// What only editing needs, once it has been needed.
    for_editing: OnceCell<ForEditing>,
    definitions: Definitions,
    rules: Box<KnownRules>,
    levels: Vec<model::Level>,
    pub(super) names: Vec<String>,
    pub(super) placements: Vec<Placement>,
}

struct ForEditing {
    /// For each level.
    texts_of_entities: Vec<Texts>,
    entity_definitions: Arc<[Entity]>,
}

impl<'a> Project<'a> {
    pub(super) fn parse(text: Cow<'a, str>) -> Result<Self> {
        let project: model::Project = json::parse(&text, "LDtk project")?;
        let Some(definitions) = project.defs else {
            fail!(
                Unsupported,
                "this is one level of an LDtk project; open the .ldtk file, and choose it there"
            );
        };
        let mut levels = project.levels;
        let mut worlds = vec![""; levels.len()];
        let mut placements: Vec<_> = place(0, project.world_layout.as_deref(), &levels).collect();
        let mut in_worlds = project.worlds;
        // Levels outside any world count as world 0.
        let first_number = if levels.is_empty() { 0 } else { 1 };
        for (number, world) in (first_number..).zip(&mut in_worlds) {
            placements.extend(place(number, world.world_layout.as_deref(), &world.levels));
            levels.append(&mut world.levels);
            worlds.resize(levels.len(), &world.identifier);
        }
        if levels.is_empty() {
            fail!(NotFound, "there is no level in the project");
        }
        let names = level_names(&worlds, &levels);
        let (for_editing, rules) = Default::default();
        Ok(Self { text, for_editing, definitions, rules, names, levels, placements })
    }

    pub(super) fn id_of(&self, index: usize) -> LevelId {
        let model::Level { iid, uid, .. } = &self.levels[index];
        LevelId { own: iid.clone(), older: uid.map(|uid| uid.to_string()).unwrap_or_default() }
    }

    fn for_editing(&self) -> &ForEditing {
        self.for_editing.get_or_init(|| {
            let all = EntityDefinitions::of(&self.text);
            let blank_entity = |definition| {
                let text = all.blank_instance(definition);
                let layout = Layout::new([1, 1], [1.0; 2], [0.0; 2]).ok()?;
                let source = serde_json::from_str(&text).ok()?;
                let element = Some((text.as_str(), 0));
                let mut entity =
                    entities::entity(&source, "", &layout, &self.definitions, element).ok()?;
                let element = Arc::make_mut(entity.origin.0.element.as_mut()?);
                element.definition.as_mut()?.choices = all.choices_of(definition);
                Some(entity)
            };
            ForEditing {
                texts_of_entities: elements::texts_in_project(&self.text),
                entity_definitions: all.entities.iter().filter_map(blank_entity).collect(),
            }
        })
    }

    pub(super) fn find_level(&self, name: &str) -> Result<usize> {
        let names = self.names.iter().map(String::as_str);
        let by_identifier =
            find_named(self.levels.iter().map(|level| level.identifier.as_str()), name);
        match by_identifier.into_iter().chain(find_named(names.clone(), name)).next() {
            Some(index) => Ok(index),
            None => {
                fail!(NotFound, "there is no level {}; there are {}", quoted(name), list(names))
            }
        }
    }

    pub(super) fn document(&self, index: usize, import: &mut Import) -> Result<Document> {
        let level = &self.levels[index];
        let for_editing =
            if import.options.is_for_editing { Some(self.for_editing()) } else { None };
        let texts = for_editing.and_then(|it| it.texts_of_entities.get(index));
        let mut document =
            level_reader::read(level, index, &self.definitions, &self.rules, texts, import)?;
        if let Some(for_editing) = for_editing {
            document.entity_definitions = for_editing.entity_definitions.clone();
        }
        // Before LDtk 1.0, nothing had an iid.
        if !level.iid.is_empty() {
            document.next_ids.entities = EntityIds::Uuids;
        }
        Ok(document)
    }
}

/// How a tileset's image is laid out, and the number of its rows.
fn sheet_of(source: &model::Tileset) -> (Sheet, u32) {
    // Unlike Tiled, LDtk counts a part of a tile at the edge of the image.
    let pitch = source.tile_grid_size.saturating_add(source.spacing).max(1);
    let [columns, rows] = [source.px_wid, source.px_hei]
        .map(|side| side.saturating_sub(source.padding.saturating_mul(2)).div_ceil(pitch));
    let tile_size = [source.tile_grid_size; 2];
    (Sheet { tile_size, margin: source.padding, spacing: source.spacing, columns }, rows)
}

/// Where a world's levels lie. In a linear layout they have no position, and each follows the one
/// before it with no gap.
fn place(
    world: usize,
    layout: Option<&str>,
    levels: &[model::Level],
) -> impl Iterator<Item = Placement> {
    levels.iter().scan(Vec2::ZERO, move |passed, level| {
        let size = Vec2::new(level.px_wid, level.px_hei);
        let corner = match layout {
            Some("LinearHorizontal") | None => Vec2::new(passed.x, 0.0),
            Some("LinearVertical") => Vec2::new(0.0, passed.y),
            Some(_) => Vec2::new(level.world_x, level.world_y),
        };
        *passed += size;
        Some(Placement { world, depth: level.world_depth, corner, size: Some(size) })
    })
}

/// The levels' names. A name that several levels have gets its world's name in front.
fn level_names(worlds: &[&str], levels: &[model::Level]) -> Vec<String> {
    let mut uses = HashMap::new();
    for level in levels {
        *uses.entry(&level.identifier).or_insert(0) += 1;
    }
    let name = |(world, level): (&&str, &model::Level)| match uses[&level.identifier] {
        1 => level.identifier.clone(),
        _ => format!("{world:.200}/{}", level.identifier),
    };
    worlds.iter().zip(levels).map(name).collect()
}
