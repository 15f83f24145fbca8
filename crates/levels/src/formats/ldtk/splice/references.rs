//! Makes all that names an entity follow it: the references in every level of the project, and the
//! project's table of contents.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};

use super::project_text::{LevelText, levels_of};
use crate::error::Result;
use crate::formats::ldtk::field_definitions::{EntityDefinitions, UNKNOWN_ID};
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;
use crate::formats::spliced::Files;

/// What the project has of its entities, after the edits.
#[derive(Default)]
struct Index {
    /// The `EntityReferenceInfos` of each entity, by its iid.
    places: HashMap<String, Json>,
    /// The entries that the table of contents must have, by the identifier of their definition.
    contents: HashMap<String, Vec<Json>>,
}

/// Returns the project's new text. `touched` has the iid of each entity that has come, gone or
/// changed. What is stale of other entities is not ours to mend.
pub(super) fn follow_entities(
    text: &str,
    files: &mut dyn Files,
    definitions: &EntityDefinitions,
    touched: &HashSet<String>,
) -> Result<String> {
    let project = Object::parse(text)?;
    let has_references = text.contains("F_EntityRef");
    let contents = project.objects("toc");
    if !has_references && contents.is_empty() {
        return Ok(text.to_owned());
    }
    let (levels, mut splices) = (levels_of(&project), Splices::new(text));
    let mut index = Index::default();
    for entry in &contents {
        index.contents.insert(entry.get("identifier").unwrap_or_default(), Vec::new());
    }
    for level in &levels {
        level.change(files, &mut splices, |object, _| {
            index.add(level, object, definitions);
            Ok(())
        })?;
    }

    for level in levels.iter().filter(|_| has_references) {
        // The project repeats the fields of a level that has a file of its own.
        if level.path.is_some() {
            index.mend_references_of(&level.listed, touched, &mut splices);
        }
        level.change(files, &mut splices, |object, splices| {
            index.mend_references_of(object, touched, splices);
            for layer in object.objects("layerInstances") {
                for instance in layer.objects("entityInstances") {
                    index.mend_references_of(&instance, touched, splices);
                }
            }
            Ok(())
        })?;
    }
    let flags: Vec<String> = project.get("flags").unwrap_or_default();
    let has_old_form = flags.iter().any(|flag| flag == "ExportOldTableOfContentData");
    for entry in &contents {
        index.mend_contents(entry, has_old_form, touched, &mut splices);
    }
    Ok(splices.finish())
}

impl Index {
    fn add(&mut self, level: &LevelText, object: &Object, definitions: &EntityDefinitions) {
        let iid = |object: &Object| object.get::<String>("iid").unwrap_or_default();
        for layer in object.objects("layerInstances") {
            for instance in layer.objects("entityInstances") {
                let place = json!({
                    "worldIid": level.world_iid, "levelIid": iid(object),
                    "layerIid": iid(&layer), "entityIid": iid(&instance),
                });
                let name: String = instance.get("__identifier").unwrap_or_default();
                if let Some(entries) = self.contents.get_mut(&name) {
                    entries.push(entry_of(&instance, &place, level, definitions));
                }
                self.places.insert(iid(&instance), place);
            }
        }
    }

    /// Mends the references among the fields of an entity or a level.
    fn mend_references_of(&self, owner: &Object, touched: &HashSet<String>, splices: &mut Splices) {
        for field in owner.objects("fieldInstances") {
            if !field.get::<String>("__type").is_some_and(|kind| kind.contains("EntityRef")) {
                continue;
            }
            let old: Json = field.get("__value").unwrap_or_default();
            let new = self.mended(&old, touched);
            if new == old {
                continue;
            }
            field.set("__value", &new, splices);
            let items = new.as_array().map_or(std::slice::from_ref(&new), Vec::as_slice);
            let for_editor = |item: &Json| match item.get("entityIid") {
                Some(iid) => json!({ "id": "V_String", "params": [iid] }),
                None => Json::Null,
            };
            field.set_if_other(
                "realEditorValues",
                &items.iter().map(for_editor).collect(),
                splices,
            );
        }
    }

    /// A field's value, with each reference in it mended. As in LDtk, one to an entity that is gone
    /// leaves its list, or else becomes null.
    fn mended(&self, value: &Json, touched: &HashSet<String>) -> Json {
        if let Json::Array(items) = value {
            let kept = |item: &Json| {
                Some(self.mended(item, touched)).filter(|it| item.is_null() || !it.is_null())
            };
            return items.iter().filter_map(kept).collect();
        }
        let Some(iid) = value["entityIid"].as_str() else { return value.clone() };
        match self.places.get(iid) {
            Some(place) if touched.contains(iid) || value["levelIid"] == UNKNOWN_ID => {
                place.clone()
            }
            None if touched.contains(iid) => Json::Null,
            _ => value.clone(),
        }
    }

    /// Mends one definition's part of the table of contents.
    fn mend_contents(
        &self,
        entry: &Object,
        has_old_form: bool,
        touched: &HashSet<String>,
        splices: &mut Splices,
    ) {
        let name: String = entry.get("identifier").unwrap_or_default();
        let mut data = self.contents[&name].clone();
        for item in &mut data {
            for value in item["fields"].as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
                *value = self.mended(value, touched);
            }
        }
        if has_old_form || !entry.has("instancesData") {
            let places: Vec<Json> = data.iter().map(|item| item["iids"].clone()).collect();
            replace_items(entry, "instances", &places, splices);
        }
        if entry.has("instancesData") {
            replace_items(entry, "instancesData", &data, splices);
        }
    }
}

/// An instance's entry in the table of contents.
fn entry_of(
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
