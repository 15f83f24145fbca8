//! The project's table of contents, which lists the instances of some definitions.

use std::collections::HashMap;

use serde_json::{Value as Json, json};

use super::project_text::LevelText;
use crate::formats::ldtk::field_definitions::EntityDefinitions;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;

/// Makes one definition's part of the table have these entries.
pub(super) fn write(part: &Object, entries: &[Json], has_old_form: bool, splices: &mut Splices) {
    if has_old_form || !part.has("instancesData") {
        let places: Vec<Json> = entries.iter().map(|entry| entry["iids"].clone()).collect();
        replace_items(part, "instances", &places, splices);
    }
    if part.has("instancesData") {
        replace_items(part, "instancesData", entries, splices);
    }
}

/// An instance's entry in the table of contents.
pub(super) fn entry_of(
    instance: &Object,
    place: &Json,
    level: &LevelText,
    definitions: &EntityDefinitions,
) -> Json {
    let definition = instance.get("defUid").and_then(|uid| definitions.entity(uid));
    let mut fields = serde_json::Map::new();
    for field in instance.objects("fieldInstances") {
        let name: String = field.get("__identifier").unwrap_or_default();
        let mut known = definition.into_iter().flat_map(|definition| &definition.field_defs);
        if known.any(|known| known.identifier == name && known.export_to_toc) {
            fields.insert(name, field.get("__value").unwrap_or_default());
        }
    }
    let [x, y]: [f32; 2] = instance.get("px").unwrap_or_default();
    let [width, height]: [Option<Json>; 2] = ["width", "height"].map(|key| instance.get(key));
    json!({
        "iids": place, "worldX": (level.corner.x + x) as i64, "worldY": (level.corner.y + y) as i64,
        "widPx": width, "heiPx": height, "fields": fields,
    })
}

/// Makes a list have some items. Those that it has already keep their text.
fn replace_items(owner: &Object, key: &str, items: &[Json], splices: &mut Splices) {
    let old: Vec<(Json, &str)> = (owner.objects(key).into_iter())
        .map(|item| (serde_json::from_str(item.text).unwrap_or_default(), item.text))
        .collect();
    if old.iter().map(|(value, _)| value).eq(items) {
        return;
    }
    let texts: HashMap<&Json, &str> = old.iter().map(|(value, text)| (value, *text)).collect();
    let text_of =
        |item: &Json| texts.get(item).map_or_else(|| item.to_string(), |it| (*it).to_owned());
    let items: Vec<String> = items.iter().map(text_of).collect();
    owner.set(key, format!("[{}]", items.join(", ")), splices);
}
