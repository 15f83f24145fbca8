//! The properties of a layer, a tile or an object, as names with text.

use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::shared::json;

/// In JSON a list, or before Tiled 1.2 an object keyed by name.
#[derive(Clone, Default)]
pub(super) struct Properties(pub(super) Vec<(String, String)>);

#[derive(Deserialize)]
struct Property {
    #[serde(default)]
    name: Text,
    #[serde(default)]
    value: Text,
    #[serde(default, rename = "type")]
    kind: String,
}

impl Property {
    /// Itself and, if its type is a class, each member as `name.member`.
    fn with_members(self) -> impl Iterator<Item = (String, String)> {
        let Self { name: Text(name), value: Text(value), kind } = self;
        let members = if kind == "class" { json::members(&value) } else { None };
        let members: Vec<_> = members
            .into_iter()
            .flatten()
            .map(|(member, value)| (format!("{name:.40}.{member}"), value))
            .collect();
        [(name, value)].into_iter().chain(members)
    }
}

/// A string's content, or any other value as it is written. A tree of a large value would take
/// many times its room.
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
            type Value = Vec<(String, String)>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of properties")
            }

            fn visit_unit<E>(self) -> Result<Self::Value, E> {
                Ok(Vec::new())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                let list: Vec<Property> = json::list(SeqAccessDeserializer::new(list))?;
                Ok(list.into_iter().flat_map(Property::with_members).collect())
            }

            fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
                let entries: Vec<(String, Text)> =
                    json::entries(MapAccessDeserializer::new(object))?;
                Ok(entries.into_iter().map(|(name, value)| (name, value.0)).collect())
            }
        }
        deserializer.deserialize_any(Either).map(Self)
    }
}
