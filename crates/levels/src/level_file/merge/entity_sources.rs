//! Makes our entities follow what they are made from: a template or a tile in Tiled, or a definition
//! in LDtk. A change to one of those is no change to the entity, and so no conflict.

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::Like;
use crate::{Entity, Format, Level};

/// What their version makes its entities from.
pub(super) struct Sources<'a> {
    /// Their entities, by the map and the text of their elements.
    by_text: HashMap<(&'a str, &'a str), &'a Entity>,
    definitions: Arc<[Entity]>,
}

impl<'a> Sources<'a> {
    pub(super) fn of(theirs: &'a [Entity], level: &Level) -> Self {
        let mut by_text = HashMap::new();
        // Only in Tiled does an entity inherit what its own text doesn't say.
        for entity in theirs.iter().filter(|_| level.source.format == Some(Format::Tiled)) {
            if let Some(element) = entity.element() {
                by_text.insert((element.map.as_str(), element.text.as_str()), entity);
            }
        }
        Self { by_text, definitions: level.source.entity_definitions.clone() }
    }

    /// Brings a version of an entity up to date. `theirs` is their version of it, if they have one.
    pub(super) fn renew(&self, entity: &mut Entity, theirs: Option<&Entity>) {
        let Some(old) = entity.origin.0.element.clone() else { return };
        // If the same text now gives another entity, then what it inherits has changed.
        if let Some(source) = self.by_text.get(&(old.map.as_str(), old.text.as_str()))
            && let Some(new) = source.element()
        {
            entity.take_changes(&[&old.entity], &new.entity);
            let is_resized = !new.entity.size.is_like(&old.entity.size);
            if is_resized && entity.size.is_like(&old.entity.size) && !new.is_line() {
                entity.size = new.entity.size;
                entity.position += new.entity.position - old.entity.position;
            }
            if entity.layer == old.entity.layer {
                entity.layer.clone_from(&new.entity.layer);
            }
            entity.origin.0.element.clone_from(&source.origin.0.element);
            entity.shape.clone_from(&source.shape);
            return;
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
