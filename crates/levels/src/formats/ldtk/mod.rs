//! The levels of an LDtk project.

mod auto_layers;
mod elements;
mod entities;
mod field_definitions;
mod model;
mod rules;
#[cfg(feature = "save-back")]
mod splice;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use auto_layers::KnownRules;
use elements::Texts;
use field_definitions::EntityDefinitions;
use model::Definitions;
#[cfg(feature = "save-back")]
pub(super) use splice::splice;
use tilehit::{Layout, Vec2};

use super::placement::Placement;
use super::shared::images::{self, Sheet};
use super::shared::json;
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::formats::shared::shape_property::apply_shape_property;
use crate::generated::decal_at;
use crate::import::{Document, Import};
use crate::io::encoding::decode_text;
use crate::io::paths::join;
use crate::model::{
    Abilities, Ability, CellRange, EntityIds, EntityStorage, LayerId, LayerPart, LevelId,
};
use crate::names::{find_named, list};
use crate::vocabulary::{Claim, Subject, split_user_text};
use crate::{ArtTile, Decal, Entity, Flips, Layer, Role, TileInfo, Tileset};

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
                entities::entity(&source, "", &layout, &self.definitions, Some((&text, 0))).ok()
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
        let mut document = Document::default();
        // Before LDtk 1.0, nothing had an iid.
        if !level.iid.is_empty() {
            document.next_ids.entities = EntityIds::Uuids;
        }
        let mut texts = None;
        if import.options.is_for_editing {
            document.entity_definitions = self.for_editing().entity_definitions.clone();
            texts = self.for_editing().texts_of_entities.get(index);
        }
        let mut reader = LevelReader {
            definitions: &self.definitions,
            rules: &self.rules,
            room: index,
            to_work_out: Vec::new(),
            import,
            document,
            tilesets: HashMap::new(),
        };
        reader.read_level(level, texts).at(format_args!("level {}", quoted(&level.identifier)))?;
        Ok(reader.document)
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

/// Puts tiles into a layer, from the back to the front. A cell holds its first tile if that is opaque
/// and on the grid. Any other is a decal.
fn put_tiles(layer: &mut Layer, tiles: impl Iterator<Item = Decal>) {
    let mut has_decals = HashSet::new();
    for decal in tiles {
        let is_first = layer.tile(decal.cell) == ArtTile::NONE && !has_decals.contains(&decal.cell);
        let was_set = is_first && decal.is_plain() && layer.set(decal.cell, decal.tile).is_some();
        if !was_set {
            has_decals.insert(decal.cell);
            layer.decals.push(decal);
        }
    }
    layer.decals.sort_by_key(|decal| (decal.cell.row, decal.cell.column));
}

struct LevelReader<'a, 'import> {
    definitions: &'a Definitions,
    rules: &'a KnownRules,
    /// The index of the level in its project.
    room: usize,
    /// The indices of the generated layers whose tiles the file leaves out.
    to_work_out: Vec<usize>,
    import: &'a mut Import<'import>,
    document: Document,
    /// The tilesets read so far, by uid and grid size. Each has its index in the document, and the
    /// layout of its image.
    tilesets: HashMap<(i64, u32), (usize, Sheet)>,
}

impl LevelReader<'_, '_> {
    /// `texts` are those of the level's entities in the project, if the level is to be edited.
    fn read_level(&mut self, level: &model::Level, texts: Option<&Texts>) -> Result<()> {
        let (mut external, mut external_texts) = (None, None);
        if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
            let path = join("", path);
            let bytes = self.import.read(&path)?;
            let text = decode_text(&bytes);
            external = Some(json::parse(&text, "LDtk level").at(quoted(&path))?);
            external_texts = texts.map(|_| elements::texts_in_level(&text));
        }
        let texts = external_texts.as_ref().or(texts);
        let level = external.as_ref().unwrap_or(level);
        for source in level.layer_instances.iter().flatten().rev() {
            self.read_layer(level, source, texts)
                .at(format_args!("layer {}", quoted(&source.name)))?;
        }
        for &index in &self.to_work_out {
            let tiles = auto_layers::work_out(&self.document.layers, index, self.import)?;
            put_tiles(&mut self.document.layers[index], tiles.into_iter());
        }
        self.document.properties =
            entities::fields(&level.field_instances, self.document.layout.as_ref());
        Ok(())
    }

    fn read_layer(
        &mut self,
        level: &model::Level,
        source: &model::Layer,
        texts: Option<&Texts>,
    ) -> Result<()> {
        let offset = Vec2::new(
            source.total_offset_x.unwrap_or(source.px_offset_x),
            source.total_offset_y.unwrap_or(source.px_offset_y),
        );
        let layout = Layout::new([source.columns, source.rows], [source.grid_size; 2], offset)?;
        self.document.layout.get_or_insert(layout);
        for entity in &source.entity_instances {
            let index = self.document.entities.len();
            let element = texts.and_then(|texts| Some((texts.get(index)?.get(), index)));
            let entity =
                entities::entity(entity, &source.name, &layout, self.definitions, element)?;
            self.import.budgets.details.spend(entity.detail_bytes())?;
            self.document.entities.push(entity);
        }
        let none = model::LayerDefinition::default();
        let definition = self
            .definitions
            .layers
            .iter()
            .find(|known| known.uid == source.layer_def_uid)
            .unwrap_or(&none);
        let generator =
            self.rules.generator(self.definitions, definition, level, source, self.import)?;
        let mut layers = Vec::new();
        if source.kind == "IntGrid" {
            layers.push(self.values(source, definition, layout)?);
        }
        if source.kind == "Tiles"
            || source.kind == "AutoLayer"
            || generator.is_some()
            || source.auto_layer_tiles.as_ref().is_some_and(|tiles| !tiles.is_empty())
        {
            layers.push(self.art(source, definition, layout)?);
        }
        for mut layer in layers {
            // An IntGrid with rules becomes two layers.
            let id = format!("{} {}", source.layer_def_uid, layer.role);
            layer.id.0 = LayerId::InFile(id.into());
            layer.visible = source.visible != Some(false);
            layer.opacity = source.opacity.map_or(1.0, |opacity| opacity.clamp(0.0, 1.0));
            layer.has_parallax =
                definition.parallax_factor_x != 0.0 || definition.parallax_factor_y != 0.0;
            let is_generated = layer.role == Role::Generated;
            if !is_generated || generator.is_some() {
                layer.parts.0.push(LayerPart {
                    room: self.room,
                    uid: source.layer_def_uid,
                    cells: CellRange::all(&layout),
                    has_values: layer.role == Role::Values,
                    generator: generator.clone().filter(|_| is_generated),
                });
            }
            if is_generated && source.auto_layer_tiles.is_none() {
                self.to_work_out.push(self.document.layers.len());
            }
            self.document.layers.push(layer);
        }
        Ok(())
    }

    /// An IntGrid, with its values as the ids of a tileset that has only names.
    fn values(
        &mut self,
        source: &model::Layer,
        definition: &model::LayerDefinition,
        layout: Layout,
    ) -> Result<Layer> {
        let mut tileset = Tileset { name: source.name.clone(), ..Tileset::default() };
        self.import.budgets.known_tiles.spend(definition.int_grid_values.len() as u64)?;
        let groups: HashMap<_, _> = definition
            .int_grid_values_groups
            .iter()
            .map(|group| (group.uid, &group.identifier))
            .collect();
        for (position, value) in (1..).zip(&definition.int_grid_values) {
            let group = value.group_uid.and_then(|uid| groups.get(&uid)?.as_ref());
            let names: Vec<_> = value.identifier.iter().chain(group).collect();
            self.import.budgets.details.spend(names.iter().map(|name| name.len() as u64).sum())?;
            let names: Vec<_> = names.into_iter().cloned().collect();
            // A value's own name comes before its group's.
            let collision =
                names.chunks(1).find_map(|names| Claim::of(Subject::Tile { names }, &[]).kind());
            let info = TileInfo { names, collision, ..TileInfo::default() };
            tileset.tiles.insert(value.value.unwrap_or(position), info);
        }
        tileset.end_id = tileset.tiles.keys().last().map(|last| last.saturating_add(1));
        let mut layer = self.import.layer(&source.name, layout, self.document.tilesets.len())?;
        self.document.tilesets.push(tileset);
        layer.role = Role::Values;

        let tile =
            |value| if value == 0 { ArtTile::NONE } else { ArtTile::new(value, Flips::default()) };
        if let Some(json::Ids(values)) = &source.int_grid_csv {
            for (cell, &value) in layer.cells_mut().iter_mut().zip(values) {
                *cell = tile(value);
            }
            if values.len() != layer.cells.len() {
                let (name, count, [columns, rows]) = (&source.name, values.len(), layout.size());
                self.import.warn(format_args!(
                    "layer {} has {count} values for its {columns} x {rows} cells",
                    quoted(name)
                ));
            }
        } else {
            for sparse in source.int_grid.iter().flatten() {
                if let Some(cell) = layer.cells_mut().get_mut(sparse.coord_id) {
                    *cell = tile(sparse.v.saturating_add(1).try_into().unwrap_or(0));
                }
            }
        }
        Ok(layer)
    }

    fn art(
        &mut self,
        source: &model::Layer,
        definition: &model::LayerDefinition,
        layout: Layout,
    ) -> Result<Layer> {
        let uid = source.tileset_uid(definition);
        let (tileset, sheet) = self.tileset(uid.unwrap_or(-1), source.grid_size)?;
        let name = if source.kind == "IntGrid" {
            format!("{} (auto)", source.name)
        } else {
            source.name.clone()
        };
        let mut layer = self.import.layer(&name, layout, tileset)?;
        layer.role = if source.kind == "Tiles" { Role::Art } else { Role::Generated };

        let placed = source.grid_tiles.iter().chain(source.auto_layer_tiles.iter().flatten());
        let tiles = placed.map(|tile| {
            let id = tile.t.unwrap_or_else(|| sheet.index_at(tile.src));
            decal_at(tile.px, source.grid_size, id, tile.f, tile.a.unwrap_or(1.0))
        });
        put_tiles(&mut layer, tiles);
        Ok(layer)
    }

    fn tileset(&mut self, uid: i64, grid_size: f32) -> Result<(usize, Sheet)> {
        let key = (uid, grid_size.to_bits());
        if let Some(&known) = self.tilesets.get(&key) {
            return Ok(known);
        }
        let none = model::Tileset::default();
        let source =
            self.definitions.tilesets.iter().find(|known| known.uid == uid).unwrap_or(&none);
        let (sheet, rows) = sheet_of(source);
        let columns = sheet.columns;
        let end_id = Some(columns.saturating_mul(rows)).filter(|count| *count > 0);
        // Our pictures stand on the bottom of their cell, and LDtk's hang from its top.
        let offset = Vec2::new(0.0, source.tile_grid_size as f32 - grid_size);
        let mut tileset =
            Tileset { name: source.identifier.clone(), end_id, offset, ..Tileset::default() };

        let tags = source
            .enum_tags
            .iter()
            .flat_map(|tag| tag.tile_ids.0.iter().map(|&id| (id, &tag.enum_value_id)));
        for (id, name) in tags {
            self.import.budgets.known_tiles.spend(1 + name.len() as u64 / 256)?;
            tileset.tiles.entry(id).or_default().names.push(name.clone());
        }
        for model::CustomData { tile_id, data } in &source.custom_data {
            self.import.budgets.known_tiles.spend(1 + data.len() as u64 / 16)?;
            let (names, properties) = match json::members(data) {
                Some(members) => (Vec::new(), members),
                None => split_user_text(data),
            };
            let info = tileset.tiles.entry(*tile_id).or_default();
            info.names.extend(names);
            info.properties.extend(properties);
        }
        for (id, info) in &mut tileset.tiles {
            info.collision =
                Claim::of(Subject::Tile { names: &info.names }, &info.properties).kind();
            let side = source.tile_grid_size as f32;
            info.size = if side > 0.0 { Some(Vec2::new(side, side)) } else { None };
            apply_shape_property(
                info,
                format_args!("tile {id} of {}", quoted(&source.identifier)),
                self.import,
            )?;
        }
        if let Some(image) =
            source.rel_path.as_ref().and_then(|path| images::load("", path, self.import))
        {
            let cut = sheet.cut(&image, &mut tileset, self.import);
            images::or_warn(cut, self.import);
        }
        self.tilesets.insert(key, (self.document.tilesets.len(), sheet));
        self.document.tilesets.push(tileset);
        Ok(self.tilesets[&key])
    }
}
