//! The properties of a layer, a tile or an object, with their types and as text.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::Value;
use crate::formats::shared::json;
use crate::model::PropertyType;
use crate::vocabulary::truth;

/// JSON has these as a list or, before Tiled 1.2, as an object keyed by name.
#[derive(Clone, Default)]
pub(super) struct Properties {
    /// The properties as `vocabulary` reads them. A member of a class is named `name.member`.
    pub(super) as_text: Vec<(String, String)>,
    pub(super) typed: crate::Properties,
    /// The types that the values don't show, as in [`Element::types`](crate::model::Element::types).
    pub(super) types: BTreeMap<String, PropertyType>,
}

impl Properties {
    /// `plain` is one of Tiled's own types, and `custom` the name of an enum or a class.
    pub(super) fn note_type(&mut self, name: &str, plain: &str, custom: &str) {
        if !custom.is_empty() || ["file", "color", "class", "list"].contains(&plain) {
            let plain = if plain.is_empty() { "string" } else { plain };
            let kind = PropertyType { plain: plain.to_owned(), custom: custom.to_owned() };
            self.types.insert(name.to_owned(), kind);
        }
    }

    /// Adds each of `defaults` whose name isn't here yet.
    pub(super) fn inherit(&mut self, defaults: &Self) {
        self.typed.inherit(&defaults.typed);
        for (name, kind) in &defaults.types {
            self.types.entry(name.clone()).or_insert_with(|| kind.clone());
        }
    }

    /// Notes the types of the items of a list in JSON, which has an object for each.
    fn note_item_types(&mut self, name: &str, list: &Value) {
        for (index, item) in list.items().iter().enumerate() {
            let Value::Group(item) = item else { continue };
            let text = |key| item.get(key).as_str().unwrap_or_default();
            let name = format!("{name:.200}.{index}");
            self.note_type(&name, text("type"), text("propertytype"));
            if text("type") == "list" {
                self.note_item_types(&name, item.get("value"));
            }
        }
    }
}

/// The value of a property of one of Tiled's plain types. Text that doesn't fit its type stays text.
pub(super) fn typed(kind: &str, text: &str) -> Value {
    let word = text.trim();
    let value = match kind.to_lowercase().as_str() {
        "bool" => truth(word).map(Value::Bool),
        "int" => word.parse().ok().map(Value::Int),
        "float" => word.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float),
        "color" | "object" if ["", "0"].contains(&word) => Some(Value::Null),
        "color" => Value::color(word),
        "object" => Some(Value::Reference(word.to_owned())),
        _ => None,
    };
    value.unwrap_or_else(|| Value::Text(text.to_owned()))
}

/// The value of an item of a list in JSON, which has a type of its own.
fn typed_item(item: &Value) -> Value {
    let Value::Group(item) = item else { return item.clone() };
    match (item.get("type").as_str().unwrap_or_default(), item.get("value")) {
        ("list", items) => Value::List(items.items().iter().map(typed_item).collect()),
        (kind, Value::Text(text)) => typed(kind, text),
        (kind, Value::Int(number)) => typed(kind, &number.to_string()),
        (_, value) => value.clone(),
    }
}

#[derive(Deserialize)]
struct Property {
    #[serde(default)]
    name: Text,
    #[serde(default)]
    value: Text,
    #[serde(default, rename = "type")]
    kind: String,
    #[serde(default, alias = "propertyType")]
    propertytype: Text,
}

impl Property {
    /// Adds the property's value and its type to `all`.
    fn add_typed_to(&self, all: &mut Properties) {
        let Self { name: Text(name), value: Text(text), kind, propertytype: Text(custom) } = self;
        all.note_type(name, kind, custom);
        let parsed =
            || serde_json::from_str(text).map(|json::Any(value)| value).unwrap_or_default();
        let value = match kind.as_str() {
            "class" => parsed(),
            "list" => {
                let list = parsed();
                all.note_item_types(name, &list);
                Value::List(list.items().iter().map(typed_item).collect())
            }
            kind => typed(kind, text),
        };
        all.typed.0.push((name.clone(), value));
    }

    /// The property as text and, if its type is a class, each of its members as `name.member`.
    fn with_members(self) -> impl Iterator<Item = (String, String)> {
        let Self { name: Text(name), value: Text(value), kind, .. } = self;
        let members = if kind == "class" { json::members(&value) } else { None };
        let members: Vec<_> = members
            .into_iter()
            .flatten()
            .map(|(member, value)| (format!("{name:.40}.{member}"), value))
            .collect();
        [(name, value)].into_iter().chain(members)
    }
}

/// A string's content, or the JSON text of any other value. Parsing a large value into a tree would
/// take many times the memory.
#[derive(Default, Deserialize)]
#[serde(from = "Box<RawValue>")]
struct Text(String);

impl From<Box<RawValue>> for Text {
    fn from(value: Box<RawValue>) -> Self {
        Self(serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned()))
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Properties;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of properties")
            }

            fn visit_unit<E>(self) -> Result<Self::Value, E> {
                Ok(Properties::default())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                let list: Vec<Property> = json::list(SeqAccessDeserializer::new(list))?;
                let mut all = Properties::default();
                for property in list {
                    property.add_typed_to(&mut all);
                    all.as_text.extend(property.with_members());
                }
                Ok(all)
            }

            fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
                let entries: Vec<(String, Text)> =
                    json::entries(MapAccessDeserializer::new(object))?;
                let typed = entries
                    .iter()
                    .map(|(name, Text(text))| (name.clone(), Value::guessed(text)))
                    .collect();
                Ok(Properties {
                    typed,
                    types: BTreeMap::new(),
                    as_text: entries.into_iter().map(|(name, Text(text))| (name, text)).collect(),
                })
            }
        }
        deserializer.deserialize_any(Either)
    }
}
