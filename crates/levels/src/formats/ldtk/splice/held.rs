//! How much of an entity an LDtk level can hold, and in which layer. The rules file takes the rest.

use std::collections::HashSet;

use tilehit::Layout;

use super::entities::{EntityLayer, Writer};
use crate::formats::ldtk::field_definitions::{EntityDefinition, FieldDefinition};
use crate::formats::revision::Revision;
use crate::formats::shared::json_spans::Object;
use crate::model::{Like, same_entities};
use crate::{Entity, Value};

impl<'a> Writer<'a> {
    /// The edited entities as instances can be. Each has the element that it is to be written from,
    /// and the name of its layer. One that the project doesn't define is left out.
    pub(super) fn held_entities(&self, revision: &Revision) -> Vec<Entity> {
        let (old, new) = (&revision.old.entities, &revision.new.entities);
        let partners = same_entities(new, old);
        let mut used_ids: HashSet<_> = partners.iter().flatten().map(|&it| &old[it].id).collect();
        let mut held = Vec::new();
        for (entity, partner) in new.iter().zip(partners) {
            let mut in_file = entity.clone();
            if let Some(old) = partner.map(|index| &old[index]) {
                in_file.origin.0.element.clone_from(&old.origin.0.element);
                in_file.layer.clone_from(&old.layer);
            } else if !entity.id.is_empty() && !used_ids.insert(&entity.id) {
                continue;
            } else {
                in_file.complete_from(revision.old.entity_definitions());
                in_file.follow_definition(revision.old.entity_definitions());
            }
            held.extend(self.cut_to_fit(in_file, partner.is_some()));
        }
        held
    }

    fn cut_to_fit(&self, mut entity: Entity, is_in_level: bool) -> Option<Entity> {
        let element = entity.origin.0.element.clone()?;
        let (old, instance) = (&element.entity, Object::parse(&element.text).ok()?);
        if is_in_level && entity.is_like(old) {
            return Some(entity);
        }
        let definition = self.definition_of(&instance);
        let layer = self.layer_for(&entity, definition, is_in_level)?;
        entity.layer.clone_from(&layer.name);
        (entity.kind, entity.name, entity.class) = (old.kind, old.name.clone(), old.class.clone());
        entity.fit_to_element();
        if !instance.has("width") {
            entity.size = old.size;
            entity.fit_to_element();
        }

        let edited = std::mem::take(&mut entity.properties);
        entity.path.clear();
        let mut has_path = false;
        for (name, old_value) in old.properties.iter() {
            let field =
                definition.and_then(|it| it.field_defs.iter().find(|it| it.identifier == name));
            let value = edited.exactly(name).unwrap_or(old_value);
            let is_unchanged = value.is_like(old_value) && (is_in_level || !value.has_points());
            let value = match field {
                // The enum may have lost a value since the entity was copied.
                Some(field) if !is_in_level && field.item_kind().contains("Enum") => {
                    let is_known =
                        self.definitions.stored(field, old_value, &layer.cells).is_some();
                    let default = field.default_value().as_str().map(|it| Value::Text(it.into()));
                    let instead = if is_known || field.is_array || *old_value == Value::Null {
                        old_value.clone()
                    } else {
                        default.unwrap_or_default()
                    };
                    self.held_value(field, value, &instead, &layer.cells)
                }
                Some(field) if !is_unchanged => {
                    self.held_value(field, value, old_value, &layer.cells)
                }
                _ => old_value.clone(),
            };
            // The first field that is a list of points is the entity's path.
            if !has_path
                && element.types.get(name).is_some_and(|it| it.plain == "point")
                && let Value::List(items) = &value
            {
                entity.path = items.iter().filter_map(Value::as_point).collect();
                has_path = true;
            }
            entity.properties.0.push((name.to_owned(), value));
        }
        Some(entity)
    }

    /// The nearest value that a field can hold. A point goes to the middle of its cell, and one that
    /// is outside the level goes away, since LDtk drops it on opening the project.
    fn held_value(
        &self,
        field: &FieldDefinition,
        value: &Value,
        old: &Value,
        cells: &Layout,
    ) -> Value {
        let held = |item: &Value| {
            self.definitions.stored(field, item, cells)?;
            Some(match item.as_point().and_then(|point| cells.cell_at(point)) {
                Some(cell) => Value::Point(cells.cell_bounds(cell).center),
                None => item.clone(),
            })
        };
        match value {
            Value::List(items) if field.is_array => {
                Value::List(items.iter().filter_map(held).collect())
            }
            Value::Point(_) if field.item_kind() == "Point" && !field.is_array => {
                held(value).unwrap_or_default()
            }
            _ if field.is_array => old.clone(),
            _ => held(value).unwrap_or_else(|| old.clone()),
        }
    }

    /// The entity's own layer, or else the frontmost whose tags allow it.
    fn layer_for(
        &self,
        entity: &Entity,
        definition: Option<&EntityDefinition>,
        is_in_level: bool,
    ) -> Option<&EntityLayer<'a>> {
        let own = self.layers.iter().find(|layer| layer.name == entity.layer);
        if is_in_level {
            return own;
        }
        // The project may have lost the definition since the entity was copied.
        let definition = definition?;
        let allows = |layer: &&EntityLayer| {
            let uid = layer.object.get("layerDefUid");
            let mut layers = self.definitions.layers.iter();
            layers.find(|it| Some(it.uid) == uid).is_none_or(|it| it.allows(definition))
        };
        own.or_else(|| self.layers.iter().rev().find(allows))
    }
}
