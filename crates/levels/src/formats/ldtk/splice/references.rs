//! Makes all that names an entity follow it: the references in every level of the project, and the
//! project's table of contents.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};

use super::contents;
use super::project_text::{LevelText, levels_of};
use crate::error::Result;
use crate::formats::ldtk::field_definitions::{EntityDefinitions, UNKNOWN_ID};
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;
use crate::formats::spliced::{ClearedField, Files};

/// Mends what names the entities that a save touches. What is stale of others is not ours to mend.
pub(super) struct Mender<'a> {
    /// The iid of each entity that has come, gone or changed.
    touched: &'a HashSet<String>,
    /// The fields that earlier saves have cleared, by the iid of their owner and their name.
    cleared_before: HashMap<(&'a str, &'a str), &'a ClearedField>,
    /// The `EntityReferenceInfos` of each entity after the edits, by its iid.
    places: HashMap<String, Json>,
    /// The fields that have lost a reference.
    pub(super) cleared: Vec<ClearedField>,
}

impl<'a> Mender<'a> {
    pub(super) fn new(touched: &'a HashSet<String>, cleared_before: &'a [ClearedField]) -> Self {
        let with_key = |field: &'a ClearedField| ((&*field.owner_id, &*field.name), field);
        let cleared_before = cleared_before.iter().map(with_key).collect();
        Self { touched, cleared_before, places: HashMap::new(), cleared: Vec::new() }
    }

    /// Returns the project's new text.
    pub(super) fn follow_entities(
        &mut self,
        text: &str,
        files: &mut dyn Files,
        definitions: &EntityDefinitions,
    ) -> Result<String> {
        let project = Object::parse(text)?;
        let has_references = text.contains("F_EntityRef");
        let table = project.objects("toc");
        if !has_references && table.is_empty() {
            return Ok(text.to_owned());
        }
        let (levels, mut splices) = (levels_of(&project), Splices::new(text));
        let name_of = |part: &Object| part.get::<String>("identifier").unwrap_or_default();
        let mut entries = table.iter().map(|part| (name_of(part), Vec::new())).collect();
        for level in &levels {
            level.change(files, &mut splices, |object, _| {
                self.note_entities(level, object, definitions, &mut entries);
                Ok(())
            })?;
        }

        for level in levels.iter().filter(|_| has_references) {
            // The project repeats the fields of a level that has a file of its own.
            if level.path.is_some() {
                self.mend_fields_of(&level.listed, &mut splices);
            }
            level.change(files, &mut splices, |object, splices| {
                self.mend_fields_of(object, splices);
                for layer in object.objects("layerInstances") {
                    for instance in layer.objects("entityInstances") {
                        self.mend_fields_of(&instance, splices);
                    }
                }
                Ok(())
            })?;
        }
        let flags: Vec<String> = project.get("flags").unwrap_or_default();
        let has_old_form = flags.iter().any(|flag| flag == "ExportOldTableOfContentData");
        for part in &table {
            let mut entries = entries[&name_of(part)].clone();
            for entry in &mut entries {
                let owner_id = entry["iids"]["entityIid"].as_str().unwrap_or_default().to_owned();
                for (name, value) in entry["fields"].as_object_mut().into_iter().flatten() {
                    *value = self.mended_field(&owner_id, name, value);
                }
            }
            contents::write(part, &entries, has_old_form, &mut splices);
        }
        Ok(splices.finish())
    }

    /// Notes where a level's entities are. `entries` gets those that the table of contents lists, by
    /// the identifier of their definition.
    fn note_entities(
        &mut self,
        level: &LevelText,
        object: &Object,
        definitions: &EntityDefinitions,
        entries: &mut HashMap<String, Vec<Json>>,
    ) {
        for layer in object.objects("layerInstances") {
            for instance in layer.objects("entityInstances") {
                let place = json!({
                    "worldIid": level.world_iid, "levelIid": iid_of(object),
                    "layerIid": iid_of(&layer), "entityIid": iid_of(&instance),
                });
                let name: String = instance.get("__identifier").unwrap_or_default();
                if let Some(entries) = entries.get_mut(&name) {
                    entries.push(contents::entry_of(&instance, &place, level, definitions));
                }
                self.places.insert(iid_of(&instance), place);
            }
        }
    }

    /// Mends the references among the fields of an entity or a level.
    fn mend_fields_of(&mut self, owner: &Object, splices: &mut Splices) {
        for field in owner.objects("fieldInstances") {
            if !field.get::<String>("__type").is_some_and(|kind| kind.contains("EntityRef")) {
                continue;
            }
            let (owner_id, name) = (iid_of(owner), field.get::<String>("__identifier"));
            let (name, old) = (name.unwrap_or_default(), field.get("__value").unwrap_or_default());
            let new = self.mended_field(&owner_id, &name, &old);
            if new == old {
                continue;
            }
            field.set("__value", &new, splices);
            let for_editor = |item: &Json| match item.get("entityIid") {
                Some(iid) => json!({ "id": "V_String", "params": [iid] }),
                None => Json::Null,
            };
            let for_editor = items_of(&new).iter().map(for_editor).collect();
            field.set_if_other("realEditorValues", &for_editor, splices);

            let is_repeated = self
                .cleared
                .iter()
                .rev()
                .take_while(|it| it.owner_id == owner_id)
                .any(|it| it.name == name);
            if targets_of(&new).count() < targets_of(&old).count() && !is_repeated {
                let owner = owner.get("__identifier").or(owner.get("identifier"));
                let (before, after) = (old.to_string(), new.to_string());
                let owner = owner.unwrap_or_default();
                self.cleared.push(ClearedField { owner_id, owner, name, before, after });
            }
        }
    }

    /// A field's new value. If an earlier save took a reference out of it, and undoing has brought
    /// that entity back, the field gets the reference back too, unless it has been changed since.
    fn mended_field(&self, owner_id: &str, name: &str, value: &Json) -> Json {
        let parsed = |text: &str| serde_json::from_str::<Json>(text).unwrap_or_default();
        if let Some(cleared) = self.cleared_before.get(&(owner_id, name))
            && parsed(&cleared.after) == *value
        {
            let before = parsed(&cleared.before);
            let is_back = |iid: &str| {
                self.touched.contains(iid)
                    && self.places.contains_key(iid)
                    && !targets_of(value).any(|kept| kept == iid)
            };
            if targets_of(&before).any(is_back) {
                return self.mended(&before, &|_| true);
            }
        }
        self.mended(value, &|iid| self.touched.contains(iid))
    }

    /// A value, with each reference in it mended whose entity is `touched`. As in LDtk, one to an
    /// entity that is gone leaves its list, or else becomes null.
    fn mended(&self, value: &Json, is_touched: &dyn Fn(&str) -> bool) -> Json {
        if let Json::Array(items) = value {
            let kept = |item: &Json| {
                Some(self.mended(item, is_touched)).filter(|it| item.is_null() || !it.is_null())
            };
            return items.iter().filter_map(kept).collect();
        }
        let Some(iid) = value["entityIid"].as_str() else { return value.clone() };
        match self.places.get(iid) {
            Some(place) if is_touched(iid) || value["levelIid"] == UNKNOWN_ID => place.clone(),
            None if is_touched(iid) => Json::Null,
            _ => value.clone(),
        }
    }
}

fn iid_of(object: &Object) -> String {
    object.get("iid").unwrap_or_default()
}

fn items_of(value: &Json) -> &[Json] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The iids that a field's value refers to.
fn targets_of(value: &Json) -> impl Iterator<Item = &str> {
    items_of(value).iter().filter_map(|item| item["entityIid"].as_str())
}
