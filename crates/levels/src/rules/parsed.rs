//! Lets serde read any type that has a text form.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::{Deserializer, Error as _};

/// A value read through its text form. A list stands for its items with commas between them.
pub(super) struct Parsed<T>(pub(super) T);

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        fn text(value: &toml::Value) -> String {
            match value {
                toml::Value::String(string) => string.clone(),
                toml::Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(","),
                other => other.to_string(),
            }
        }
        text(&toml::Value::deserialize(deserializer)?).parse().map(Self).map_err(D::Error::custom)
    }
}
