//! Makes the references among an entity's properties follow the entities that they name.

use std::collections::HashMap;

use super::{Properties, Value};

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
