//! Writing the values and the tiles of a level's layers.

use std::collections::HashSet;

use serde_json::json;
use tilehit::{Cell, Vec2};

use super::auto_tiles;
use crate::formats::ldtk::{model, sheet_of};
use crate::formats::revision::Revision;
use crate::formats::shared::images::Sheet;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;
use crate::generated::changed_sources;
use crate::{ArtTile, Layer, Role};

pub(super) fn splice(
    level: &Object,
    definitions: &model::Definitions,
    revision: &Revision,
    splices: &mut Splices,
) {
    let instances = level.objects("layerInstances");
    for (old, new) in revision.layers() {
        let cells = new.cells_changed_since(old);
        if cells.is_empty() || new.role == Role::Generated {
            continue;
        }
        // The layer may have been renamed in the file, so the name there is what counts.
        let name = &old.unwrap_or(new).name;
        let is_named =
            |instance: &&Object| instance.get::<String>("__identifier").as_ref() == Some(name);
        let Some(instance) = instances.iter().find(is_named) else { continue };
        match instance.get::<String>("__type").as_deref() {
            Some("IntGrid") => splice_values(instance, new, splices),
            Some("Tiles") => splice_tiles(instance, definitions, new, &cells, splices),
            _ => {}
        }
    }
    splice_generated_layers(&instances, definitions, revision, splices);
}

fn splice_generated_layers(
    instances: &[Object],
    definitions: &model::Definitions,
    Revision { old, new, .. }: &Revision,
    splices: &mut Splices,
) {
    let changed = changed_sources(old, new);
    for (index, layer) in new.layers.iter().enumerate() {
        let Some(part) = layer.parts.0.first().filter(|_| layer.has_rules()) else { continue };
        if let Some(instance) = instances.iter().find(|it| it.get("layerDefUid") == Some(part.uid))
            && let Some(sheet) = sheet_of_layer(instance, definitions)
            && let Some(old_index) = new.matching_layer(index, old)
        {
            let old = &old.layers[old_index];
            auto_tiles::splice(instance, sheet, (new, index), old, &changed, splices);
        }
    }
}

/// How the image of a layer's tileset is laid out.
fn sheet_of_layer(instance: &Object, definitions: &model::Definitions) -> Option<Sheet> {
    let layer_uid = instance.get("layerDefUid");
    let definition = definitions.layers.iter().find(|known| Some(known.uid) == layer_uid);
    let default_uid = definition.and_then(|it| it.tileset_def_uid.or(it.auto_tileset_def_uid));
    let uid = instance.get("__tilesetDefUid").or(default_uid);
    let tileset = definitions.tilesets.iter().find(|tileset| Some(tileset.uid) == uid)?;
    Some(sheet_of(tileset).0)
}

/// Writes the values of an IntGrid layer.
fn splice_values(instance: &Object, layer: &Layer, splices: &mut Splices) {
    let values: Vec<_> = layer.cells.iter().map(|tile| tile.id().unwrap_or(0)).collect();
    if let Some(old) = instance.raw("intGridCsv")
        && !splices.replace_numbers(splices.span_of(old), &values)
    {
        instance.set("intGridCsv", json!(values), splices);
    }
    // Older versions of LDtk list only the painted cells, and count their values from 0.
    if instance.raw("intGrid").is_some_and(|old| old != "null") {
        let painted = values.iter().enumerate().filter(|&(_, &value)| value > 0);
        let sparse = painted.map(|(index, value)| json!({ "coordId": index, "v": value - 1 }));
        instance.set("intGrid", sparse.collect::<serde_json::Value>(), splices);
    }
}

/// Replaces the tiles in the changed `cells` of a Tiles layer.
fn splice_tiles(
    instance: &Object,
    definitions: &model::Definitions,
    layer: &Layer,
    cells: &[Cell],
    splices: &mut Splices,
) {
    let Some(sheet) = sheet_of_layer(instance, definitions) else { return };
    let side = layer.layout.tile_size().x;

    let old = instance.objects("gridTiles");
    // The oldest versions of LDtk have no `t`, and keep a tile's id in `d`, after its cell's index.
    let has_ids_in_data = old.first().is_some_and(|tile| tile.raw("t").is_none());
    let new_tile = |cell: Cell, tile: ArtTile, offset: Vec2, opacity: f32| {
        let (id, index) = (tile.id()?, layer.layout.index_of(cell)?);
        let corner = Vec2::new(cell.column as f32, cell.row as f32) * side + offset;
        let [x, y] = corner.to_array().map(|pixel| pixel as i32);
        let [left, top] = sheet.corner_of([id.checked_rem(sheet.columns)?, id / sheet.columns]);
        let flips = u8::from(tile.flips().horizontal) | u8::from(tile.flips().vertical) << 1;
        let data = if has_ids_in_data { format!("{index},{id}") } else { index.to_string() };
        Some(format!(
            r#"{{ "px": [{x},{y}], "src": [{left},{top}], "f": {flips}, "t": {id}, "d": [{data}], "a": {opacity} }}"#
        ))
    };
    let mut added = Vec::new();
    for &cell in cells {
        added.extend(new_tile(cell, layer.tile(cell), Vec2::ZERO, 1.0));
        for decal in layer.decals_in(cell) {
            added.extend(new_tile(cell, decal.tile, decal.offset, decal.opacity));
        }
    }

    let changed: HashSet<_> = cells.iter().copied().collect();
    let is_changed = |index: usize| {
        let corner: [f32; 2] = old[index].get("px").unwrap_or_default();
        changed.contains(&Cell::from(corner.map(|pixel| (pixel / side + 0.5).floor() as i32)))
    };
    instance.edit_list("gridTiles", is_changed, &added, splices);
}
