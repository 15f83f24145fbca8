//! Lists in JSON that can't outgrow memory. `{}` is two bytes in a file, and hundreds once read.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The most memory that the lists of one file may take.
const MAX_BYTES: usize = 160 << 20;

thread_local! {
    /// Serde's derived readers carry no state, so the count lives here during [`parse`].
    static BYTES: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    BYTES.set(0);
    serde_json::from_str(text)
}

/// For `#[serde(deserialize_with)]`. Null is an empty list.
pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    optional_list(deserializer).map(Option::unwrap_or_default)
}

/// For `#[serde(deserialize_with)]`.
pub(super) fn optional_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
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
                if BYTES.replace(BYTES.get() + size_of::<T>()) > MAX_BYTES {
                    return Err(A::Error::custom(
                        "there are more layers, objects or tiles than the limit",
                    ));
                }
                list.push(item);
            }
            list.shrink_to_fit();
            Ok(Some(list))
        }
    }
    deserializer.deserialize_any(List(PhantomData))
}
