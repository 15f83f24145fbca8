//! Makes the references among an entity's properties follow the entities that they name.

use std::collections::HashMap;

use super::{Entity, Level, Properties, Value};

impl Properties {
    /// Changes each reference whose id is a key of `new_ids`.
    pub(crate) fn replace_references(&mut self, new_ids: &HashMap<String, String>) {
        self.for_each_leaf(&mut |value| {
            if let Value::Reference(id) = value
                && let Some(new_id) = new_ids.get(id)
            {
                id.clone_from(new_id);
            }
        });
    }

    /// Calls `visit` with each id that is referred to, also in lists and in the members of classes.
    pub(crate) fn for_each_reference(&self, visit: &mut dyn FnMut(&str)) {
        for (_, value) in self.iter() {
            for_each_reference(value, visit);
        }
    }

    /// Takes the references to some entities out of lists, and makes the others to them null.
    pub(crate) fn drop_references(&mut self, is_gone: &dyn Fn(&str) -> bool) {
        let is_dropped = |value: &Value| matches!(value, Value::Reference(id) if is_gone(id));
        for (_, value) in &mut self.0 {
            match value {
                Value::List(items) => items.retain(|item| !is_dropped(item)),
                _ if is_dropped(value) => *value = Value::Null,
                _ => {}
            }
        }
    }
}

fn for_each_reference(value: &Value, visit: &mut dyn FnMut(&str)) {
    match value {
        Value::Reference(id) => visit(id),
        Value::Group(members) => members.for_each_reference(visit),
        Value::List(items) => {
            for item in items {
                for_each_reference(item, visit);
            }
        }
        _ => {}
    }
}

/// Makes copies of a level's entities fit another version of it, in which a merge may have given new ids
/// to the entities that we added.
pub fn follow_new_ids<'a>(
    copies: impl IntoIterator<Item = &'a mut Entity>,
    old: &Level,
    new: &Level,
) {
    let added = |entity: &Entity| entity.origin.0.key.filter(|_| entity.origin.0.is_new);
    let by_key: HashMap<_, _> =
        new.entities.iter().filter_map(|it| Some((added(it)?, &it.id))).collect();
    let mut new_ids = HashMap::new();
    for entity in &old.entities {
        if let Some(&id) = added(entity).and_then(|key| by_key.get(&key)) {
            new_ids.insert(entity.id.clone(), id.clone());
        }
    }
    for copy in copies {
        copy.properties.replace_references(&new_ids);
        if let Some(id) = new_ids.get(&copy.id) {
            copy.id.clone_from(id);
        }
    }
}
