//! JSON as slices of its text, to change one value and no other.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::json;
use super::splices::Splices;
use crate::error::{Context, Result};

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

    /// A member as it is written.
    pub(crate) fn raw(&self, key: &str) -> Option<&'a str> {
        self.members.iter().find(|(known, _)| known == key).map(|(_, value)| value.get())
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.raw(key)?).ok()
    }

    /// The objects in a member that is a list. None, if it is anything else.
    pub(crate) fn objects(&self, key: &str) -> Vec<Self> {
        self.items(key).into_iter().filter_map(|item| Self::parse(item).ok()).collect()
    }

    /// Sets a member to some JSON, or adds it.
    pub(crate) fn set(&self, key: &str, value: impl std::fmt::Display, splices: &mut Splices) {
        let comma = if self.members.is_empty() { "" } else { "," };
        match self.raw(key) {
            Some(old) => splices.replace(splices.span_of(old), value.to_string()),
            None => splices
                .insert(splices.span_of(self.text).start + 1, format!(" \"{key}\":{value}{comma}")),
        }
    }

    /// The same, if it has that member.
    pub(crate) fn update(&self, key: &str, value: impl std::fmt::Display, splices: &mut Splices) {
        if self.raw(key).is_some() {
            self.set(key, value, splices);
        }
    }

    /// Takes items out of a member that is a list, and adds others.
    pub(crate) fn relist(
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
        splices.relist(&items, is_removed, added, ",");
    }

    fn items(&self, key: &str) -> Vec<&'a str> {
        let items: Option<Vec<&RawValue>> =
            self.raw(key).and_then(|it| serde_json::from_str(it).ok());
        items.into_iter().flatten().map(RawValue::get).collect()
    }
}
