//! Makes our entities follow what they are made from: a template or a tile in Tiled, or a definition
//! in LDtk. A change to one of those is no change to the entity, and so no conflict.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::{Entity, Format, Level, Value};

/// What their version makes its entities from.
pub(super) struct Sources<'a> {
    /// Their entities, by the map and the text of their elements.
    by_text: HashMap<(&'a str, &'a str), &'a Entity>,
    /// The names of their layers of objects.
    layers: HashSet<String>,
    definitions: Arc<[Entity]>,
    /// For each field of an enum that has lost values, what those have become.
    successors: HashMap<i64, HashMap<String, Value>>,
}

impl<'a> Sources<'a> {
    pub(super) fn of(theirs: &'a [Entity], level: &Level, base: &Level) -> Self {
        let mut by_text = HashMap::new();
        // Only in Tiled does an entity inherit what its own text doesn't say.
        for entity in theirs.iter().filter(|_| level.source.format == Some(Format::Tiled)) {
            if let Some(element) = entity.element() {
                by_text.insert((element.map.as_str(), element.text.as_str()), entity);
            }
        }
        Self {
            by_text,
            layers: object_layer_names(level),
            definitions: level.source.entity_definitions.clone(),
            successors: base.successors_of_choices(level),
        }
    }

    /// Brings a version of an entity up to date. `theirs` is their version of it, if they have one.
    pub(super) fn renew(&self, entity: &mut Entity, theirs: Option<&Entity>) {
        let Some(old) = entity.origin.0.element.clone() else { return };
        // If the same text now gives another entity, then what it inherits has changed.
        if let Some(source) = self.by_text.get(&(old.map.as_str(), old.text.as_str())) {
            // An object in another layer has been moved there, or is a twin. Its copies don't follow it.
            let is_in_other_layer = source
                .element()
                .is_some_and(|new| new.layer_id != old.layer_id)
                || (source.layer != old.entity.layer && self.layers.contains(&old.entity.layer));
            let layer = entity.layer.clone();
            entity.follow_object(source);
            if let Some(new) = entity.origin.0.element.as_mut().filter(|_| is_in_other_layer) {
                let new = Arc::make_mut(new);
                (new.layer_id, new.entity.layer) = (old.layer_id, old.entity.layer.clone());
                entity.layer = layer;
            }
            return;
        }
        for (field, name) in old.definition.iter().flat_map(|it| &it.fields) {
            if let Some(successors) = self.successors.get(field)
                && let Some(value) = entity.properties.exactly(name)
            {
                entity.properties.set_exactly(name, Some(with_successors(value, successors)));
            }
        }
        // An instance that LDtk hasn't renewed doesn't follow its definition either.
        let is_renewed = |theirs: &Entity| {
            theirs.element().is_some_and(|new| {
                new.definition != old.definition || new.entity.name != old.entity.name
            })
        };
        if theirs.is_none_or(is_renewed) {
            entity.follow_definition(&self.definitions);
        }
    }
}

fn with_successors(value: &Value, successors: &HashMap<String, Value>) -> Value {
    match value {
        Value::Text(choice) => successors.get(choice).unwrap_or(value).clone(),
        // The default of a list is an empty list, and such an item is left out.
        Value::List(items) => {
            let items = items.iter().map(|item| with_successors(item, successors));
            Value::List(items.filter(|item| !matches!(item, Value::List(_))).collect())
        }
        _ => value.clone(),
    }
}

pub(super) fn object_layer_names(level: &Level) -> HashSet<String> {
    level.source.object_layers.iter().map(|(name, _)| name.clone()).collect()
}
