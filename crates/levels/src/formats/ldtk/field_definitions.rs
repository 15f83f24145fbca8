//! What a project says of its entities' fields, and how LDtk stores a value of each type. This is
//! kept apart from `model`, since only editing needs it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use tilehit::Layout;

use crate::Value;
use crate::model::Choice;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct EntityDefinitions {
    pub(super) entities: Vec<EntityDefinition>,
    enums: Vec<Enum>,
    #[serde(rename = "externalEnums")]
    external_enums: Vec<Enum>,
    pub(super) layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) tags: Vec<String>,
    width: f32,
    height: f32,
    pivot_x: f32,
    pivot_y: f32,
    color: Json,
    tile_rect: Json,
    pub(super) field_defs: Vec<FieldDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    required_tags: Vec<String>,
    excluded_tags: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct FieldDefinition {
    pub(super) uid: i64,
    pub(super) identifier: String,
    /// Such as `Int`, `LocalEnum.Item` or `Array<Point>`.
    #[serde(rename = "__type")]
    kind: String,
    pub(super) is_array: bool,
    can_be_null: bool,
    min: Option<f64>,
    max: Option<f64>,
    default_override: Json,
    tileset_uid: Option<i64>,
    editor_display_mode: String,
    use_for_smart_color: bool,
    pub(super) export_to_toc: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Enum {
    identifier: String,
    values: Vec<EnumValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct EnumValue {
    id: String,
    tile_rect: Json,
    color: Json,
}

/// LDtk stores a field's value twice, in different forms.
pub(super) struct StoredValue {
    /// What goes into `__value`, which games read.
    pub(super) for_games: Json,
    /// What goes into `realEditorValues`, which LDtk itself reads.
    pub(super) for_editor: Json,
}

/// What LDtk writes for the ids of a reference whose entity it hasn't found.
pub(super) const UNKNOWN_ID: &str = "?";

impl LayerDefinition {
    pub(super) fn allows(&self, entity: &EntityDefinition) -> bool {
        let has_any = |tags: &[String]| entity.tags.iter().any(|tag| tags.contains(tag));
        !has_any(&self.excluded_tags)
            && (self.required_tags.is_empty() || has_any(&self.required_tags))
    }
}

impl EntityDefinitions {
    /// The definitions of a project. Those of a project that is too old or too odd are left empty.
    pub(super) fn of(project: &str) -> Self {
        #[derive(Deserialize)]
        struct Project {
            defs: EntityDefinitions,
        }
        serde_json::from_str::<Project>(project).map(|project| project.defs).unwrap_or_default()
    }

    pub(super) fn entity(&self, uid: i64) -> Option<&EntityDefinition> {
        self.entities.iter().find(|entity| entity.uid == uid)
    }

    /// The text of an instance with the default values, at (0, 0) and without an id.
    pub(super) fn blank_instance(&self, entity: &EntityDefinition) -> String {
        let mut fields = Vec::new();
        let mut values = Vec::new();
        for field in &entity.field_defs {
            let value = field.default_value();
            let tile = self.tile_of(field, &value);
            fields.push(
                json!({
                    "__identifier": field.identifier, "__type": field.kind, "__value": value,
                    "__tile": tile, "defUid": field.uid, "realEditorValues": [],
                })
                .to_string(),
            );
            values.push((field, value));
        }
        let (tile, color) = self.looks_of(entity, &values);
        let members = [
            ("__identifier", json!(entity.identifier).to_string()),
            ("__grid", "[0,0]".to_owned()),
            ("__pivot", format!("[{},{}]", entity.pivot_x, entity.pivot_y)),
            ("__tags", json!(entity.tags).to_string()),
            ("__tile", tile.to_string()),
            ("__smartColor", color.to_string()),
            ("iid", "\"\"".to_owned()),
            ("width", entity.width.to_string()),
            ("height", entity.height.to_string()),
            ("defUid", entity.uid.to_string()),
            ("px", "[0,0]".to_owned()),
            ("fieldInstances", format!("[{}]", fields.join(", "))),
        ];
        let lines = members.map(|(key, value)| format!("\t\"{key}\": {value}"));
        format!("{{\n{}\n}}", lines.join(",\n"))
    }

    /// The `__tile` and the `__smartColor` of an instance, which its fields' values can choose.
    pub(super) fn looks_of(
        &self,
        entity: &EntityDefinition,
        values: &[(&FieldDefinition, Json)],
    ) -> (Json, Json) {
        let mut tiles = values.iter().map(|(field, value)| self.tile_of(field, value));
        let mut colors = values.iter().filter_map(|(field, value)| self.color_of(field, value));
        let tile = tiles.find(|tile| !tile.is_null()).unwrap_or_else(|| entity.tile_rect.clone());
        (tile, colors.next().unwrap_or_else(|| entity.color.clone()))
    }

    /// A field's `__tile`, for its `__value`.
    pub(super) fn tile_of(&self, field: &FieldDefinition, value: &Json) -> Json {
        let first = value.as_array().map_or(Some(value), |items| items.first());
        match first {
            Some(first) if field.editor_display_mode == "EntityTile" => match field.item_kind() {
                "Tile" => first.clone(),
                _ => self.enum_value(field, first.as_str()).map(|it| it.tile_rect.clone()).into(),
            },
            _ => Json::Null,
        }
    }

    fn color_of(&self, field: &FieldDefinition, value: &Json) -> Option<Json> {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let first =
            items.iter().find(|item| !item.is_null()).filter(|_| field.use_for_smart_color)?;
        if field.item_kind() == "Color" {
            return Some(first.clone());
        }
        Some(hex_color(self.enum_value(field, first.as_str())?.color.as_u64()?))
    }

    /// The values that each of an entity's fields of an enum can have, by the field's uid.
    pub(super) fn choices_of(&self, entity: &EntityDefinition) -> BTreeMap<i64, Vec<Choice>> {
        let choice = |value: &EnumValue| Choice {
            name: value.id.clone(),
            looks: format!("{} {}", value.color, value.tile_rect),
        };
        let choices = |field: &FieldDefinition| {
            Some((field.uid, self.enum_of(field)?.values.iter().map(choice).collect()))
        };
        entity.field_defs.iter().filter_map(choices).collect()
    }

    fn enum_of(&self, field: &FieldDefinition) -> Option<&Enum> {
        let (_, name) = field.item_kind().split_once('.')?;
        self.enums.iter().chain(&self.external_enums).find(|it| it.identifier == name)
    }

    fn enum_value(&self, field: &FieldDefinition, id: Option<&str>) -> Option<&EnumValue> {
        self.enum_of(field)?.values.iter().find(|it| Some(&*it.id) == id)
    }

    /// One value of a field as LDtk stores it. `None` if LDtk would turn it into something else, or
    /// drop it, on opening the project. `cells` is the layout of the entity's layer.
    pub(super) fn stored(
        &self,
        field: &FieldDefinition,
        value: &Value,
        cells: &Layout,
    ) -> Option<StoredValue> {
        let stored = |for_games: Json, tag: &str, parameter: Json| StoredValue {
            for_games,
            for_editor: json!({ "id": tag, "params": [parameter] }),
        };
        let is_in_range = |number: f64| {
            field.min.is_none_or(|min| number >= min) && field.max.is_none_or(|max| number <= max)
        };
        Some(match (field.item_kind(), value) {
            // For LDtk, no value means the default one.
            (_, Value::Null) if field.default_item().is_null() => {
                StoredValue { for_games: Json::Null, for_editor: Json::Null }
            }
            ("Int", &Value::Int(number)) if is_in_range(number as f64) => {
                stored(json!(number), "V_Int", json!(number))
            }
            ("Float", &Value::Float(number)) if number.is_finite() && is_in_range(number) => {
                let number = if number.fract() == 0.0 && number.abs() < 1e15 {
                    json!(number as i64)
                } else {
                    json!(number)
                };
                stored(number.clone(), "V_Float", number)
            }
            ("Bool", Value::Bool(truth)) => stored(json!(truth), "V_Bool", json!(truth)),
            ("String" | "Multilines" | "FilePath", Value::Text(text)) => {
                stored(json!(text), "V_String", json!(text))
            }
            ("Color", &Value::Color([red, green, blue, u8::MAX])) => {
                let number = u32::from_be_bytes([0, red, green, blue]);
                stored(hex_color(number.into()), "V_Int", json!(number))
            }
            ("Point", &Value::Point(point)) => {
                let cell = cells.cell_at(point).filter(|&cell| cells.index_of(cell).is_some())?;
                let (column, row) = (cell.column, cell.row);
                stored(
                    json!({ "cx": column, "cy": row }),
                    "V_String",
                    json!(format!("{column},{row}")),
                )
            }
            ("EntityRef", Value::Reference(id)) => {
                let place = json!({
                    "entityIid": id, "layerIid": UNKNOWN_ID, "levelIid": UNKNOWN_ID, "worldIid": UNKNOWN_ID,
                });
                stored(place, "V_String", json!(id))
            }
            ("Tile", Value::Group(members)) => {
                let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| members.get(key).as_i64());
                let text = format!("{},{},{},{}", x?, y?, w?, h?);
                stored(field.tile_rect(&text)?, "V_String", json!(text))
            }
            (_, Value::Text(id)) if self.enum_value(field, Some(id)).is_some() => {
                stored(json!(id), "V_String", json!(id))
            }
            _ => return None,
        })
    }
}

impl FieldDefinition {
    /// The type of the field or, if it is a list, of its items.
    pub(super) fn item_kind(&self) -> &str {
        self.kind.trim_start_matches("Array<").trim_end_matches('>')
    }

    /// The `__value` of a field that hasn't been set.
    pub(super) fn default_value(&self) -> Json {
        if self.is_array { json!([]) } else { self.default_item() }
    }

    fn default_item(&self) -> Json {
        let chosen = &self.default_override["params"][0];
        match self.item_kind() {
            "Color" if !chosen.is_null() => hex_color(chosen.as_u64().unwrap_or(0)),
            "Tile" => chosen.as_str().and_then(|text| self.tile_rect(text)).into(),
            "FilePath" | "EntityRef" | "Point" => Json::Null,
            _ if !chosen.is_null() => chosen.clone(),
            _ if self.can_be_null => Json::Null,
            "Int" => {
                json!(0.0_f64.max(self.min.unwrap_or(0.0)).min(self.max.unwrap_or(f64::MAX)) as i64)
            }
            "Float" => {
                json!(0.0_f64.max(self.min.unwrap_or(0.0)).min(self.max.unwrap_or(f64::MAX)))
            }
            "Bool" => json!(false),
            "String" | "Multilines" => json!(""),
            "Color" => hex_color(0),
            _ => Json::Null,
        }
    }

    /// The `__value` of a tile, from its form `x,y,w,h`.
    fn tile_rect(&self, text: &str) -> Option<Json> {
        let numbers: Vec<i64> = text.split(',').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let [x, y, w, h] = numbers[..] else { return None };
        Some(json!({ "tilesetUid": self.tileset_uid?, "x": x, "y": y, "w": w, "h": h }))
    }
}

fn hex_color(number: u64) -> Json {
    json!(format!("#{number:06X}"))
}
