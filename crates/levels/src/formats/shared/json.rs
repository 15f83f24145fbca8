//! Parses JSON within a limit on memory. `{}` is two bytes in a file, and can be hundreds once read.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;
use serde_json::{Map, Value as Json};
use tilehit::Layout;

use crate::error::fail;
use crate::{Properties, Value};

/// The most memory that the lists of one file may take, apart from tile ids.
const MAX_BYTES: usize = 160 << 20;
const MAX_IDS: usize = Layout::MAX_TILES as usize;

thread_local! {
    /// Serde's derived readers carry no state, so the counts live here during [`parse`].
    static BYTES: Cell<usize> = const { Cell::new(0) };
    static IDS: Cell<usize> = const { Cell::new(0) };
}

/// Parses a whole file. `what` says what the file should be, such as "Tiled map", for errors.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, what: &str) -> crate::error::Result<T> {
    start_counting();
    let parsed = serde_json::from_str(text);
    if BYTES.get() > MAX_BYTES {
        fail!(
            TooLarge,
            "its layers, objects and tiles take more than the limit of {} MiB",
            MAX_BYTES >> 20
        );
    }
    if IDS.get() > MAX_IDS {
        fail!(TooLarge, "it has more than the limit of {MAX_IDS} cells in all its layers");
    }
    let error = match parsed {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    // The parser's own messages end with the line and the column.
    match error.classify() {
        Category::Eof => {
            let last_line = text.trim_end().lines().count().max(1);
            fail!("this is not a complete {what}: the JSON ends at line {last_line}")
        }
        Category::Data => fail!("this is not a valid {what}: {error}"),
        Category::Syntax | Category::Io => {
            fail!("this is not a valid {what}: the JSON has a syntax error: {error}")
        }
    }
}

pub(crate) fn start_counting() {
    BYTES.set(0);
    IDS.set(0);
}

/// Counts one more item of a list, and stops the parser at the limit.
fn count_item<T, E: Error>() -> Result<(), E> {
    BYTES.set(BYTES.get() + size_of::<T>());
    if BYTES.get() > MAX_BYTES { Err(E::custom("too large")) } else { Ok(()) }
}

/// A list of tile ids.
#[derive(Default)]
pub(crate) struct Ids(pub(crate) Vec<u32>);

impl<'de> Deserialize<'de> for Ids {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct List;
        impl<'de> Visitor<'de> for List {
            type Value = Ids;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of tile ids")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Ids, A::Error> {
                let mut ids = Vec::new();
                while let Some(id) = items.next_element()? {
                    IDS.set(IDS.get() + 1);
                    if IDS.get() > MAX_IDS {
                        return Err(A::Error::custom("too large"));
                    }
                    ids.push(id);
                }
                ids.shrink_to_fit();
                Ok(Ids(ids))
            }
        }
        deserializer.deserialize_seq(List)
    }
}

/// A list that counts toward the limit, for `#[serde(deserialize_with)]`. Null is an empty list.
pub(crate) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    optional_list(deserializer).map(Option::unwrap_or_default)
}

/// A list that counts toward the limit, for `#[serde(deserialize_with)]`. Null is `None`.
pub(crate) fn optional_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<Vec<T>>, D::Error> {
    struct List<T>(PhantomData<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Option<Vec<T>>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(None)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut list = Vec::new();
            while let Some(item) = items.next_element()? {
                count_item::<T, _>()?;
                list.push(item);
            }
            list.shrink_to_fit();
            Ok(Some(list))
        }
    }
    deserializer.deserialize_any(List(PhantomData))
}

/// An object as a list of its keys and values. For `#[serde(deserialize_with)]`.
pub(crate) fn entries<'de, D: Deserializer<'de>, K: Deserialize<'de>, V: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<(K, V)>, D::Error> {
    struct Entries<T>(PhantomData<T>);
    impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<(K, V)> {
        type Value = Vec<(K, V)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
            let mut entries = Vec::new();
            while let Some(entry) = object.next_entry()? {
                count_item::<(K, V), _>()?;
                entries.push(entry);
            }
            Ok(entries)
        }
    }
    deserializer.deserialize_map(Entries(PhantomData))
}

/// Any JSON, as the value that it looks like.
#[derive(Default)]
pub(crate) struct Any(pub(crate) Value);

impl<'de> Deserialize<'de> for Any {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyVisitor).map(Self)
    }
}

struct AnyVisitor;

impl<'de> Visitor<'de> for AnyVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.try_into().map_or(Value::Float(number as f64), Value::Int))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Float(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        let items = list(SeqAccessDeserializer::new(items))?;
        Ok(Value::List(items.into_iter().map(|Any(item)| item).collect()))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Value, A::Error> {
        let members = entries(MapAccessDeserializer::new(object))?;
        Ok(Value::Group(Properties(
            members.into_iter().map(|(name, Any(value))| (name, value)).collect(),
        )))
    }
}

/// The members of a JSON object as text. A member of a nested object is named `outer.inner`.
/// `None` if the text is not a JSON object, or is too long to be a designer's note.
pub(crate) fn members(text: &str) -> Option<Vec<(String, String)>> {
    const MAX_BYTES: usize = 1 << 16;
    fn add(prefix: &str, object: Map<String, Json>, members: &mut Vec<(String, String)>) {
        for (name, value) in object {
            match value {
                Json::Object(inner) => add(&format!("{name:.40}."), inner, members),
                Json::String(text) => members.push((format!("{prefix}{name}"), text)),
                other => members.push((format!("{prefix}{name}"), other.to_string())),
            }
        }
    }
    if text.len() > MAX_BYTES {
        return None;
    }
    let object = serde_json::from_str(text).ok()?;
    let mut members = Vec::new();
    add("", object, &mut members);
    Some(members)
}
