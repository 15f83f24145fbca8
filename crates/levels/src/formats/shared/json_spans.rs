//! JSON as slices of its text, so that one value can be changed without reformatting the rest.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::json;
use super::splices::Splices;
use crate::error::{Context, Result};

/// A JSON object whose members are still unparsed text.
#[derive(Clone)]
pub(crate) struct Object<'a> {
    pub(crate) text: &'a str,
    members: Vec<(String, &'a RawValue)>,
}

impl<'a> Object<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self> {
        json::start_counting();
        let members = json::entries(&mut serde_json::Deserializer::from_str(text));
        Ok(Self { text: text.trim(), members: members.or_malformed("the JSON is damaged")? })
    }

    /// The text of a member's value.
    pub(crate) fn raw(&self, key: &str) -> Option<&'a str> {
        self.members.iter().find(|(known, _)| known == key).map(|(_, value)| value.get())
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.raw(key).is_some()
    }

    /// Sets a member, unless it has that value already. It then keeps its text.
    pub(crate) fn set_if_other(&self, key: &str, value: &serde_json::Value, splices: &mut Splices) {
        if self.get::<serde_json::Value>(key).as_ref() != Some(value) {
            self.set(key, value, splices);
        }
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.raw(key)?).ok()
    }

    /// The objects in a member that is a list. Empty if the member is missing or is not a list.
    pub(crate) fn objects(&self, key: &str) -> Vec<Self> {
        self.items(key).into_iter().filter_map(|item| Self::parse(item).ok()).collect()
    }

    /// Sets a member, and adds it if it is missing. `value` must display as JSON.
    pub(crate) fn set(&self, key: &str, value: impl std::fmt::Display, splices: &mut Splices) {
        if let Some(old) = self.raw(key) {
            splices.replace(splices.span_of(old), value.to_string());
        } else {
            let after_brace = splices.span_of(self.text).start + 1;
            let comma = if self.members.is_empty() { "" } else { "," };
            splices.insert(after_brace, format!(" \"{key}\":{value}{comma}"));
        }
    }

    /// Sets a member only if the object already has it.
    pub(crate) fn update(&self, key: &str, value: impl std::fmt::Display, splices: &mut Splices) {
        if self.raw(key).is_some() {
            self.set(key, value, splices);
        }
    }

    /// Removes some items from a member that is a list, and appends others.
    pub(crate) fn edit_list(
        &self,
        key: &str,
        is_removed: impl Fn(usize) -> bool,
        added: &[String],
        splices: &mut Splices,
    ) {
        let items: Vec<_> = self.items(key).into_iter().map(|item| splices.span_of(item)).collect();
        if items.is_empty() && !added.is_empty() {
            self.set(key, format!("[{}]", added.join(",")), splices);
        }
        splices.edit_list(&items, is_removed, added, ",");
    }

    /// The texts of the items of a member that is a list.
    pub(crate) fn items(&self, key: &str) -> Vec<&'a str> {
        let Some(list) = self.raw(key) else { return Vec::new() };
        let items: Vec<&RawValue> = serde_json::from_str(list).unwrap_or_default();
        items.into_iter().map(RawValue::get).collect()
    }
}
