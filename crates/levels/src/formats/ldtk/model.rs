//! The parts of an LDtk project that we use, lenient enough for every version of the editor.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::formats::shared::json;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) world_layout: Option<String>,
    pub(super) defs: Option<Definitions>,
    #[serde(deserialize_with = "json::list")]
    pub(super) levels: Vec<Level>,
    #[serde(deserialize_with = "json::list")]
    pub(super) worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub(super) world_layout: Option<String>,
    pub(super) identifier: String,
    #[serde(deserialize_with = "json::list")]
    pub(super) levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    #[serde(deserialize_with = "json::list")]
    pub(super) layers: Vec<LayerDefinition>,
    #[serde(deserialize_with = "json::list")]
    pub(super) entities: Vec<EntityDefinition>,
    #[serde(deserialize_with = "json::list")]
    pub(super) tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    #[serde(deserialize_with = "json::list")]
    pub(super) int_grid_values: Vec<IntGridValue>,
    #[serde(deserialize_with = "json::list")]
    pub(super) int_grid_values_groups: Vec<ValueGroup>,
    pub(super) parallax_factor_x: f32,
    pub(super) parallax_factor_y: f32,
    pub(super) tileset_def_uid: Option<i64>,
    pub(super) auto_tileset_def_uid: Option<i64>,
    /// It is parsed only when a level has the layer, and a fault in it costs only the rules.
    pub(super) auto_rule_groups: Option<Box<RawValue>>,
    pub(super) auto_source_layer_def_uid: Option<i64>,
    pub(super) auto_tiles_killed_by_other_layer_uid: Option<i64>,
    pub(super) biome_field_uid: Option<i64>,
    pub(super) tile_pivot_x: f64,
    pub(super) tile_pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ValueGroup {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct IntGridValue {
    pub(super) group_uid: Option<i64>,
    /// Old files go by position.
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub(super) uid: i64,
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) pivot_x: f32,
    pub(super) pivot_y: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    pub(super) tile_grid_size: u32,
    pub(super) spacing: u32,
    pub(super) padding: u32,
    #[serde(deserialize_with = "json::list")]
    pub(super) enum_tags: Vec<EnumTag>,
    #[serde(deserialize_with = "json::list")]
    pub(super) custom_data: Vec<CustomData>,
    pub(super) cached_pixel_data: Option<PixelData>,
}

impl Tileset {
    /// Whether a tile had no transparent pixel when LDtk last looked at the image.
    pub(super) fn is_opaque(&self, id: u32) -> bool {
        let digits = self.cached_pixel_data.as_ref().and_then(|data| data.opaque_tiles.as_ref());
        digits.is_some_and(|digits| digits.as_bytes().get(id as usize) == Some(&b'1'))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct PixelData {
    /// A 0 or a 1 for each tile.
    pub(super) opaque_tiles: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: json::Ids,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CustomData {
    pub(super) tile_id: u32,
    pub(super) data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) iid: String,
    pub(super) uid: Option<i64>,
    pub(super) identifier: String,
    pub(super) world_x: f32,
    pub(super) world_y: f32,
    pub(super) world_depth: i32,
    pub(super) px_wid: f32,
    pub(super) px_hei: f32,
    #[serde(deserialize_with = "json::list")]
    pub(super) field_instances: Vec<Field>,
    pub(super) external_rel_path: Option<String>,
    /// From the front to the back. Null if the level is in a file of its own.
    #[serde(deserialize_with = "json::optional_list")]
    pub(super) layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: f32,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) total_offset_x: Option<f32>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) total_offset_y: Option<f32>,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_uid: Option<i64>,
    pub(super) px_offset_x: f32,
    pub(super) px_offset_y: f32,
    pub(super) layer_def_uid: i64,
    pub(super) visible: Option<bool>,
    pub(super) int_grid_csv: Option<json::Ids>,
    /// Before 0.8: only the painted cells, with values from 0.
    #[serde(deserialize_with = "json::optional_list")]
    pub(super) int_grid: Option<Vec<SparseCell>>,
    #[serde(deserialize_with = "json::list")]
    pub(super) grid_tiles: Vec<Tile>,
    /// Null if they are to be worked out.
    #[serde(deserialize_with = "json::optional_list")]
    pub(super) auto_layer_tiles: Option<Vec<Tile>>,
    pub(super) seed: f64,
    /// The uids of the optional groups of rules that hold here.
    #[serde(deserialize_with = "json::list")]
    pub(super) optional_rules: Vec<i64>,
    #[serde(deserialize_with = "json::list")]
    pub(super) entity_instances: Vec<Entity>,
}

impl Layer {
    pub(super) fn tileset_uid(&self, definition: &LayerDefinition) -> Option<i64> {
        self.tileset_uid.or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SparseCell {
    pub(super) coord_id: usize,
    pub(super) v: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) px: [i32; 2],
    pub(super) src: [u32; 2],
    /// Flips: 1 horizontal, 2 vertical.
    pub(super) f: u8,
    /// The id, in all but the oldest files.
    pub(super) t: Option<u32>,
    /// Opacity.
    pub(super) a: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[f32; 2]>,
    pub(super) px: [f32; 2],
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    pub(super) def_uid: i64,
    pub(super) iid: String,
    #[serde(deserialize_with = "json::list")]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    /// Such as `Int`, `LocalEnum.Item` or `Array<Point>`.
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__value")]
    pub(super) value: json::Any,
    #[serde(rename = "defUid")]
    pub(super) def_uid: i64,
}

impl Field {
    /// The type of the field or, if it is a list, of its items.
    pub(super) fn item_kind(&self) -> &str {
        self.kind.trim_start_matches("Array<").trim_end_matches('>')
    }
}
