//! What tells an entity without an id from others of its name, apart from its place.

use std::collections::HashMap;

use crate::io::bundle::fingerprint;
use crate::{Entity, Properties, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signs {
    /// A digest of the entity's class and properties. It is the same in every release.
    pub(crate) content: u32,
    /// Its number among the entities of its name, from 1, and how many of those there are.
    pub(crate) order: [usize; 2],
}

impl Signs {
    /// The signs of each entity of a level, as its own file has them.
    pub(crate) fn of_all(entities: &[Entity]) -> Vec<Self> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut all = Vec::new();
        for entity in entities {
            let count = counts.entry(&entity.name).or_default();
            *count += 1;
            let mut bytes = Vec::new();
            push_text(&mut bytes, &entity.class);
            push_properties(&mut bytes, &entity.properties);
            all.push(Self { content: fingerprint(Some(&bytes)) as u32, order: [*count, 0] });
        }
        for (signs, entity) in all.iter_mut().zip(entities) {
            signs.order[1] = counts[entity.name.as_str()];
        }
        all
    }

    pub(crate) fn has_namesakes(self) -> bool {
        self.order[1] > 1
    }
}

fn push_text(bytes: &mut Vec<u8>, text: &str) {
    bytes.extend(text.bytes().chain([0]));
}

fn push_properties(bytes: &mut Vec<u8>, properties: &Properties) {
    for (name, value) in properties.by_name() {
        push_text(bytes, name);
        push_value(bytes, value);
    }
}

fn push_value(bytes: &mut Vec<u8>, value: &Value) {
    match value {
        // A point moves with the level's content, so it says nothing about which entity this is.
        Value::Null | Value::Point(_) => {}
        Value::Bool(truth) => bytes.push(u8::from(*truth)),
        Value::Int(number) => bytes.extend(number.to_le_bytes()),
        Value::Float(number) => bytes.extend(number.to_le_bytes()),
        Value::Text(text) | Value::Reference(text) => push_text(bytes, text),
        Value::Color(color) => bytes.extend(color),
        Value::List(items) => items.iter().for_each(|item| push_value(bytes, item)),
        Value::Group(members) => push_properties(bytes, members),
    }
}
