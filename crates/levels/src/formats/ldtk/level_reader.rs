//! Reads the layers, tilesets and entities of one level.

use std::collections::{HashMap, HashSet};

use tilehit::{Layout, Tile, Vec2};

use super::auto_layers::{self, KnownRules};
use super::elements::{self, Texts};
use super::model::{self, Definitions};
use super::{entities, sheet_of};
use crate::error::{Context, Result};
use crate::escape::quoted;
use crate::formats::shared::images::{self, Sheet};
use crate::formats::shared::json;
use crate::formats::shared::shape_property::apply_shape_property;
use crate::generated::decal_at;
use crate::import::{Document, Import, ObjectLayer};
use crate::io::encoding::decode_text;
use crate::io::paths::join;
use crate::model::{CellRange, LayerId, LayerPart};
use crate::vocabulary::{
    Claim, Sort, Subject, is_material_name, is_open_ground_name, is_platform_name, split_user_text,
};
use crate::{ArtTile, Decal, Flips, Image, Layer, Role, TileInfo, Tileset};

/// Reads one level into a document. `room` is the level's index in its project. `texts` are those
/// of its entities in the project, if the level is to be edited.
pub(super) fn read(
    level: &model::Level,
    room: usize,
    definitions: &Definitions,
    rules: &KnownRules,
    texts: Option<&Texts>,
    import: &mut Import,
) -> Result<Document> {
    let (to_work_out, document, tilesets) = Default::default();
    let mut reader =
        LevelReader { definitions, rules, room, to_work_out, import, document, tilesets };
    reader.read_level(level, texts).at(format_args!("level {}", quoted(&level.identifier)))?;
    Ok(reader.document)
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

/// Beside a value for walls, a platform is a ledge and a floor is open. Alone, either is the ground.
fn name_values_by_the_others(values: &mut Tileset) {
    let is_wall = |info: &TileInfo| {
        info.collision == Some(Tile::SOLID) || info.names.iter().any(|name| is_material_name(name))
    };
    if !values.tiles.values().any(is_wall) {
        return;
    }
    for info in values.tiles.values_mut().filter(|info| info.collision.is_none()) {
        let name = info.names.first().map_or("", String::as_str);
        if is_platform_name(name) && Sort::of(name) == Sort::Walls {
            info.collision = Some(Tile::ONE_WAY);
        } else if is_open_ground_name(name) && !is_material_name(name) {
            info.collision = Some(Tile::EMPTY);
        }
    }
}

/// LDtk takes an `.aseprite` file wherever it takes a PNG.
fn decode_picture(bytes: &[u8], import: &mut Import) -> Result<Image> {
    #[cfg(feature = "aseprite")]
    if let [_, _, _, _, 0xe0, 0xa5, ..] = bytes {
        return crate::formats::aseprite::flattened(bytes, import);
    }
    images::decode(bytes, import)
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
    /// The tilesets read so far, by uid, grid size and offset. Each has its index in the document, and the
    /// layout of its image.
    tilesets: HashMap<(i64, [u32; 3]), (usize, Sheet)>,
}

impl LevelReader<'_, '_> {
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
        let first_entity: usize =
            self.document.object_layers.iter().map(|it| it.objects.len()).sum();
        let mut objects = Vec::new();
        for (index, entity) in (first_entity..).zip(&source.entity_instances) {
            let element = texts.and_then(|texts| Some((texts.get(index)?.get(), index)));
            let entity =
                entities::entity(entity, &source.name, &layout, self.definitions, element)?;
            self.import.budgets.details.spend(entity.detail_bytes())?;
            objects.push(entities::as_object(entity, index));
        }
        if source.kind == "Entities" || !objects.is_empty() {
            self.document.object_layers.push(ObjectLayer {
                name: source.name.clone(),
                // LDtk's switch only hides a layer while the level is edited.
                visible: true,
                solid_mark: None,
                has_parallax: false,
                has_only_entities: true,
                objects,
            });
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
        name_values_by_the_others(&mut tileset);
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
        let pivot = Vec2::new(definition.tile_pivot_x as f32, definition.tile_pivot_y as f32);
        let (tileset, sheet) = self.tileset(uid.unwrap_or(-1), source.grid_size, pivot)?;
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

    /// `pivot` is the point of a tile, as a share of its size, that lies on the same point of its cell.
    fn tileset(&mut self, uid: i64, grid_size: f32, pivot: Vec2) -> Result<(usize, Sheet)> {
        let none = model::Tileset::default();
        let source =
            self.definitions.tilesets.iter().find(|known| known.uid == uid).unwrap_or(&none);
        // Our pictures stand on the bottom left of their cell.
        let excess = source.tile_grid_size as f32 - grid_size;
        let offset = Vec2::new(0.0 - excess * pivot.x, excess * (1.0 - pivot.y));
        let key = (uid, [grid_size, offset.x, offset.y].map(f32::to_bits));
        if let Some(&known) = self.tilesets.get(&key) {
            return Ok(known);
        }
        let (sheet, rows) = sheet_of(source);
        let columns = sheet.columns;
        let end_id = Some(columns.saturating_mul(rows)).filter(|count| *count > 0);
        let mut tileset = Tileset {
            name: source.identifier.clone(),
            end_id,
            offset,
            columns,
            ..Tileset::default()
        };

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
        if let Some(image) = source
            .rel_path
            .as_ref()
            .and_then(|path| images::load_with(decode_picture, "", path, self.import))
        {
            let cut = sheet.cut(&image, &mut tileset, self.import);
            images::or_warn(cut, self.import);
        }
        self.tilesets.insert(key, (self.document.tilesets.len(), sheet));
        self.document.tilesets.push(tileset);
        Ok(self.tilesets[&key])
    }
}
