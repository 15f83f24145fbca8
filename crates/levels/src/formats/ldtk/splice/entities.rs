//! Writing entities. An instance that stays in its level is changed in its place. Any other is
//! written from the element that its entity was copied or moved from, or from its definition.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};
use tilehit::{Layout, Vec2};

use super::project_text::LevelText;
use crate::error::Result;
use crate::formats::ldtk::field_definitions::{EntityDefinition, EntityDefinitions};
use crate::formats::ldtk::{entities::fields, model};
use crate::formats::revision::Revision;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::{Splices, unindented};
use crate::model::{ElementShape, Like, new_uuid};
use crate::{Entity, Value};

/// A layer of entities in the level that is being written.
pub(super) struct EntityLayer<'a> {
    pub(super) object: Object<'a>,
    pub(super) name: String,
    pub(super) cells: Layout,
    instances: Vec<Object<'a>>,
}

/// Writes the entities of one level.
pub(super) struct Writer<'a> {
    pub(super) definitions: &'a EntityDefinitions,
    /// From the back to the front, which is the order in which their entities are read.
    pub(super) layers: Vec<EntityLayer<'a>>,
    /// Where the level lies, if its entities note their place in the world.
    corner_in_world: Option<Vec2>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        level: &LevelText,
        object: &Object<'a>,
        definitions: &'a EntityDefinitions,
    ) -> Result<Self> {
        let mut layers = Vec::new();
        for object in object.objects("layerInstances").into_iter().rev() {
            let instances = object.objects("entityInstances");
            if instances.is_empty() && object.get::<String>("__type").as_deref() != Some("Entities")
            {
                continue;
            }
            let offset = |total, own| object.get(total).or(object.get(own)).unwrap_or(0.0);
            let origin =
                [offset("__pxTotalOffsetX", "pxOffsetX"), offset("__pxTotalOffsetY", "pxOffsetY")];
            let size = ["__cWid", "__cHei"].map(|key| object.get(key).unwrap_or(0));
            let cells = Layout::new(size, [object.get("__gridSize").unwrap_or(0.0); 2], origin)?;
            let name = object.get("__identifier").unwrap_or_default();
            layers.push(EntityLayer { object, name, cells, instances });
        }
        let mut corner_in_world = Some(level.corner);
        if level.is_in_a_row {
            // Only some versions of LDtk give the entities of such a level a place in the world.
            let mut instances = layers.iter().flat_map(|layer| &layer.instances);
            corner_in_world = instances.find_map(corner_noted_in);
        }
        Ok(Self { definitions, layers, corner_in_world })
    }

    pub(super) fn definition_of(&self, instance: &Object) -> Option<&'a EntityDefinition> {
        self.definitions.entity(instance.get("defUid")?)
    }

    /// Makes the level's instances the entities `held`.
    pub(super) fn splice(
        &self,
        revision: &Revision,
        held: &[Entity],
        splices: &mut Splices,
    ) -> Result<()> {
        let changes = revision.changes_to(held);
        let removed: HashSet<usize> = changes.removed.iter().map(|old| old.index).collect();
        let changed: HashMap<_, _> =
            changes.changed.iter().map(|it| (it.old.index, &it.new)).collect();
        let mut first = 0;
        for layer in &self.layers {
            for (index, instance) in (first..).zip(&layer.instances) {
                if let Some(entity) = changed.get(&index) {
                    self.change(instance, entity, &layer.cells, splices);
                }
            }
            let mut added = Vec::new();
            for (index, entity) in changes.added.iter().enumerate() {
                if entity.layer != layer.name {
                    continue;
                }
                let Some(text) = self.new_instance(entity, &layer.cells)? else { continue };
                let successor = changes.successors.get(&index);
                match successor.and_then(|&old| layer.instances.get(old.checked_sub(first)?)) {
                    Some(next) => splices.insert_item(splices.span_of(next.text).start, &text, ","),
                    None => added.push(text),
                }
            }
            let is_removed = |place: usize| removed.contains(&(first + place));
            layer.object.edit_list("entityInstances", is_removed, &added, splices);
            first += layer.instances.len();
        }
        Ok(())
    }

    fn new_instance(&self, entity: &Entity, cells: &Layout) -> Result<Option<String>> {
        let Some(element) = entity.element() else { return Ok(None) };
        let text = unindented(&element.text);
        let (instance, mut splices) = (Object::parse(&text)?, Splices::new(&text));
        let id = if entity.id.is_empty() { new_uuid(&text) } else { entity.id.clone() };
        instance.update("iid", json!(id), &mut splices);
        self.change(&instance, entity, cells, &mut splices);
        Ok(Some(splices.finish()))
    }

    /// Changes what differs between an instance and an entity, and what LDtk derives from that.
    fn change(&self, instance: &Object, entity: &Entity, cells: &Layout, splices: &mut Splices) {
        let pivot = match entity.element().map(|element| element.shape) {
            Some(ElementShape::OnPixels { pivot }) => pivot,
            _ => Vec2::ZERO,
        };
        // LDtk stores the position of the pivot, and an `Entity` that of its center.
        let from_center =
            Vec2::new((pivot.x - 0.5) * entity.size.x, (pivot.y - 0.5) * entity.size.y);
        let place = entity.position + from_center - cells.origin();
        let place = Vec2::new(place.x.round(), place.y.round());
        // An entity that stands on a cell's lower edge is in that cell.
        let within = place - Vec2::new(pivot.x.floor(), pivot.y.floor());
        let cell = within.to_array().map(|pixel| (pixel / cells.tile_size().x) as i64);
        instance.set_if_other("px", &json!(place.to_array().map(|pixel| pixel as i64)), splices);
        let mut derived = vec![("__grid", json!(cell))];
        derived.extend([
            ("width", json!(entity.size.x as i64)),
            ("height", json!(entity.size.y as i64)),
        ]);
        if let Some(Vec2 { x, y }) = self.corner_in_world.map(|corner| corner + place) {
            derived.extend([("__worldX", json!(x as i64)), ("__worldY", json!(y as i64))]);
        }
        derived.extend(self.change_fields(instance, entity, cells, splices));
        // An entity that is made from its definition has no place in the world yet.
        let is_blank = instance.raw("iid") == Some("\"\"");
        for (key, value) in derived {
            if is_blank || instance.has(key) {
                instance.set_if_other(key, &value, splices);
            }
        }
    }

    /// Returns the members of the instance that are derived from its fields, if any field changes.
    fn change_fields(
        &self,
        instance: &Object,
        entity: &Entity,
        cells: &Layout,
        splices: &mut Splices,
    ) -> Vec<(&'static str, Json)> {
        let Some(definition) = self.definition_of(instance) else { return Vec::new() };
        let (mut values, mut is_any_changed) = (Vec::new(), false);
        for object in instance.objects("fieldInstances") {
            let Ok(old) = serde_json::from_str::<model::Field>(object.text) else { continue };
            let Some(field) = definition.field_defs.iter().find(|it| it.identifier == old.name)
            else {
                continue;
            };
            let old = fields(&[old], Some(cells));
            let value = entity.properties.exactly(&field.identifier).unwrap_or(&Value::Null);
            if value.is_like(old.get(&field.identifier)) {
                values.push((field, object.get("__value").unwrap_or_default()));
                continue;
            }
            let (mut for_games, mut for_editor) = (Vec::new(), Vec::new());
            let items = if field.is_array { value.items() } else { std::slice::from_ref(value) };
            for stored in items.iter().filter_map(|it| self.definitions.stored(field, it, cells)) {
                for_games.push(stored.for_games);
                for_editor.push(stored.for_editor);
            }
            let for_games =
                if field.is_array { for_games.into() } else { for_games.pop().unwrap_or_default() };
            object.set("__value", &for_games, splices);
            object.set("realEditorValues", Json::Array(for_editor), splices);
            object.update("__tile", self.definitions.tile_of(field, &for_games), splices);
            values.push((field, for_games));
            is_any_changed = true;
        }
        // Before LDtk 1.0, an instance had no colour, and its tile had another form.
        if !is_any_changed || !instance.has("__smartColor") {
            return Vec::new();
        }
        let (tile, color) = self.definitions.looks_of(definition, &values);
        vec![("__tile", tile), ("__smartColor", color)]
    }
}

/// Where an instance says that its level lies in the world.
fn corner_noted_in(instance: &Object) -> Option<Vec2> {
    let in_world = Vec2::new(instance.get("__worldX")?, instance.get("__worldY")?);
    Some(in_world - Vec2::from(instance.get::<[f32; 2]>("px")?))
}
