//! One level of an LDtk project.

mod model;

use std::collections::HashMap;

use model::{Definitions, Project};
use tilehit::{Layout, Vec2};

use super::images::{self, Sheet};
use crate::collision::own_collision;
use crate::error::{Context, Result, fail};
use crate::import::{Document, Import, find_named, join, list};
use crate::{ArtTile, Decal, Entity, Flips, Layer, Role, TileInfo, Tileset, files};

pub(super) fn read(text: &str, import: &mut Import) -> Result<Document> {
    let project: Project = super::json::parse(text).at("the JSON is no whole LDtk project")?;
    let Some(definitions) = project.defs else {
        fail!(
            "this is one level of an LDtk project; open the .ldtk file, and choose it with `--level`"
        );
    };
    let in_worlds = project.worlds.into_iter().flat_map(|world| {
        world.levels.into_iter().map(move |level| (world.identifier.clone(), level))
    });
    let (worlds, mut levels): (Vec<_>, Vec<_>) =
        project.levels.into_iter().map(|level| (String::new(), level)).chain(in_worlds).unzip();
    let names = level_names(&worlds, &levels);
    let index = match &import.options.level {
        None => (!levels.is_empty()).then_some(0),
        Some(asked) => {
            let by_identifier =
                find_named(levels.iter().map(|level| level.identifier.as_str()), asked);
            by_identifier
                .into_iter()
                .chain(find_named(names.iter().map(String::as_str), asked))
                .next()
        }
    };
    let Some(level) = index.map(|index| levels.swap_remove(index)) else {
        let asked = import.options.level.as_deref().unwrap_or_default();
        fail!("there is no level {asked:?}; there are {}", list(names.iter().map(String::as_str)));
    };

    let name = level.identifier.clone();
    let mut reader = LevelReader {
        definitions: &definitions,
        import,
        document: Document::default(),
        tilesets: HashMap::new(),
    };
    reader.read_level(level).at(format_args!("level {name:?}"))?;
    Ok(Document { levels: names, ..reader.document })
}

/// A level's name, after its world's if another level has the same.
fn level_names(worlds: &[String], levels: &[model::Level]) -> Vec<String> {
    let mut uses = HashMap::new();
    levels.iter().for_each(|level| *uses.entry(&level.identifier).or_insert(0) += 1);
    let name = |(world, level): (&String, &model::Level)| match uses[&level.identifier] {
        1 => level.identifier.clone(),
        _ => format!("{world}/{}", level.identifier),
    };
    worlds.iter().zip(levels).map(name).collect()
}

struct LevelReader<'a, 'import> {
    definitions: &'a Definitions,
    import: &'a mut Import<'import>,
    document: Document,
    /// Those read so far, by uid and grid size: the place in the document, and the image's layout.
    tilesets: HashMap<(i64, u32), (usize, Sheet)>,
}

impl LevelReader<'_, '_> {
    fn read_level(&mut self, mut level: model::Level) -> Result<()> {
        if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
            let path = join("", path);
            level = super::json::parse(&files::decode_text(&self.import.read(&path)?))
                .at(format_args!("{path:?}"))?;
        }
        for source in level.layer_instances.unwrap_or_default().iter().rev() {
            self.read_layer(source).at(format_args!("layer {:?}", source.name))?;
        }
        Ok(())
    }

    fn read_layer(&mut self, source: &model::Layer) -> Result<()> {
        let offset = Vec2::new(
            source.total_offset_x.unwrap_or(source.px_offset_x),
            source.total_offset_y.unwrap_or(source.px_offset_y),
        );
        let layout = Layout::new([source.columns, source.rows], [source.grid_size; 2], offset)?;
        self.document.layout.get_or_insert(layout);
        for entity in &source.entity_instances {
            self.document.entities.push(Entity::from_object(
                &entity.name,
                "",
                offset + self.center_of(entity)?,
            ));
        }
        let none = model::LayerDefinition::default();
        let definition = self
            .definitions
            .layers
            .iter()
            .find(|known| known.uid == source.layer_def_uid)
            .unwrap_or(&none);
        let mut layers = Vec::new();
        if source.kind == "IntGrid" {
            layers.push(self.values(source, definition, layout)?);
        }
        if source.kind == "Tiles"
            || source.kind == "AutoLayer"
            || !source.auto_layer_tiles.is_empty()
        {
            layers.push(self.art(source, definition, layout)?);
        }
        let (visible, opacity) = (
            source.visible != Some(false),
            source.opacity.map_or(1.0, |opacity| opacity.clamp(0.0, 1.0)),
        );
        self.document.layers.extend(layers.into_iter().map(|layer| Layer {
            visible,
            opacity,
            ..layer
        }));
        Ok(())
    }

    fn center_of(&self, entity: &model::Entity) -> Result<Vec2> {
        let none = model::EntityDefinition::default();
        let definition = self
            .definitions
            .entities
            .iter()
            .find(|known| known.uid == entity.def_uid)
            .unwrap_or(&none);
        let [pivot_x, pivot_y] = entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]);
        let (width, height) =
            (entity.width.unwrap_or(definition.width), entity.height.unwrap_or(definition.height));
        let center =
            Vec2::from(entity.px) + Vec2::new((0.5 - pivot_x) * width, (0.5 - pivot_y) * height);
        if center.length().is_finite() {
            Ok(center)
        } else {
            fail!("entity {:?} is absurdly far away", entity.name)
        }
    }

    /// An IntGrid, with its values as the ids of a tileset that has only names.
    fn values(
        &mut self,
        source: &model::Layer,
        definition: &model::LayerDefinition,
        layout: Layout,
    ) -> Result<Layer> {
        let mut tileset = Tileset { name: source.name.clone(), ..Tileset::default() };
        self.import.known_tiles.spend(definition.int_grid_values.len() as u64)?;
        for (position, value) in (1..).zip(&definition.int_grid_values) {
            let mut info = TileInfo {
                names: value.identifier.iter().cloned().collect(),
                ..TileInfo::default()
            };
            info.collision = own_collision(&info, None);
            tileset.tiles.insert(value.value.unwrap_or(position), info);
        }
        tileset.end_id = tileset.tiles.keys().last().map(|last| last.saturating_add(1));
        let mut layer = self.import.layer(&source.name, layout, self.document.tilesets.len())?;
        self.document.tilesets.push(tileset);
        layer.role = Role::Values;

        let tile =
            |value| if value == 0 { ArtTile::NONE } else { ArtTile::new(value, Flips::default()) };
        if let Some(values) = &source.int_grid_csv {
            layer.cells.iter_mut().zip(values).for_each(|(cell, &value)| *cell = tile(value));
            if values.len() != layer.cells.len() {
                let (name, count, [columns, rows]) = (&source.name, values.len(), layout.size());
                self.import.warn(format_args!(
                    "layer {name:?} has {count} values for its {columns} x {rows} cells"
                ));
            }
        } else {
            for sparse in source.int_grid.iter().flatten() {
                if let Some(cell) = layer.cells.get_mut(sparse.coord_id) {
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
        let uid =
            source.tileset_uid.or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid);
        let (tileset, sheet) = self.tileset(uid.unwrap_or(-1), source.grid_size)?;
        let name = if source.kind == "IntGrid" {
            format!("{} (auto)", source.name)
        } else {
            source.name.clone()
        };
        let mut layer = self.import.layer(&name, layout, tileset)?;
        layer.role = if source.kind == "Tiles" { Role::Art } else { Role::Generated };

        let mut has_decals = std::collections::HashSet::new();
        for placed in source.grid_tiles.iter().chain(&source.auto_layer_tiles) {
            let flips = Flips {
                horizontal: placed.f & 1 != 0,
                vertical: placed.f & 2 != 0,
                diagonal: false,
            };
            let tile = ArtTile::new(placed.t.unwrap_or_else(|| sheet.index_at(placed.src)), flips);
            let corner = Vec2::from(placed.px.map(|pixel| pixel as f32));
            let cell =
                corner.to_array().map(|pixel| (pixel / source.grid_size + 0.5).floor() as i32);
            let offset = corner - Vec2::from(cell.map(|index| index as f32)) * source.grid_size;
            let opacity = placed.a.map_or(1.0, |opacity| opacity.clamp(0.0, 1.0));
            let is_first = layer.tile(cell) == ArtTile::NONE && !has_decals.contains(&cell);
            let is_plain = offset == Vec2::ZERO && opacity == 1.0;
            if !(is_first && is_plain && layer.set(cell, tile).is_some()) {
                has_decals.insert(cell);
                layer.decals.push(Decal { cell: cell.into(), offset, tile, opacity });
            }
        }
        layer.decals.sort_by_key(|decal| (decal.cell.row, decal.cell.column));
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
        // Unlike Tiled, LDtk counts a part of a tile at the edge of the image.
        let pitch = source.tile_grid_size.saturating_add(source.spacing).max(1);
        let [columns, rows] = [source.px_wid, source.px_hei]
            .map(|side| side.saturating_sub(source.padding.saturating_mul(2)).div_ceil(pitch));
        let sheet = Sheet {
            tile_size: [source.tile_grid_size; 2],
            margin: source.padding,
            spacing: source.spacing,
            columns,
        };
        let end_id = Some(columns.saturating_mul(rows)).filter(|count| *count > 0);
        // Our pictures stand on the bottom of their cell, and LDtk's hang from its top.
        let offset = Vec2::new(0.0, source.tile_grid_size as f32 - grid_size);
        let mut tileset =
            Tileset { name: source.identifier.clone(), end_id, offset, ..Tileset::default() };

        let tags = source
            .enum_tags
            .iter()
            .flat_map(|tag| tag.tile_ids.iter().map(|&id| (id, &tag.enum_value_id)));
        for (id, name) in
            tags.chain(source.custom_data.iter().map(|custom| (custom.tile_id, &custom.data)))
        {
            self.import.known_tiles.spend(1 + name.len() as u64 / 256)?;
            tileset.tiles.entry(id).or_default().names.push(name.clone());
        }
        tileset.tiles.values_mut().for_each(|info| info.collision = own_collision(info, None));
        if let Some(image) =
            source.rel_path.as_ref().and_then(|path| images::load(&join("", path), self.import))
        {
            sheet.cut(&image, &mut tileset, self.import)?;
        }
        self.tilesets.insert(key, (self.document.tilesets.len(), sheet));
        self.document.tilesets.push(tileset);
        Ok(self.tilesets[&key])
    }
}
