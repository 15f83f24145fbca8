//! Writing an object's properties. A property keeps its type, and only its value changes.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::part::{List, Part};
use crate::formats::shared::splices::Splices;
use crate::model::{Like, PropertyType};
use crate::{Properties, Value};

/// How a map writes properties.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Xml,
    Json,
    /// Before Tiled 1.2: an object keyed by name, and one more with the types.
    OldJson,
}

impl Style {
    pub(super) fn of(map: &Part) -> Self {
        let Part::Json(object) = map else { return Self::Xml };
        let after_keys = object.text.split("\"properties\"").skip(1);
        let mut values = after_keys.filter_map(|rest| rest.trim_start().strip_prefix(':'));
        let is_old = match values.next() {
            Some(value) => value.trim_start().starts_with('{'),
            None => map.has("version") && map.number("version") == 1.0,
        };
        if is_old { Self::OldJson } else { Self::Json }
    }
}

/// Writes the properties of one object.
pub(super) struct Writer<'a> {
    pub(super) style: Style,
    /// The types that the object's properties have had.
    pub(super) types: &'a BTreeMap<String, PropertyType>,
}

impl Writer<'_> {
    /// Whether the map would give back a value for the property with this name.
    pub(super) fn can_hold(&self, name: &str, value: &Value) -> bool {
        if !is_printable(name) {
            return false;
        }
        match value {
            Value::Bool(_) => true,
            // Tiled's integers have 32 bits.
            Value::Int(number) => i32::try_from(*number).is_ok(),
            Value::Float(number) => number.is_finite(),
            Value::Text(text) if self.style == Style::OldJson => Value::guessed(text) == *value,
            Value::Text(text) => is_printable(text),
            _ if self.style == Style::OldJson => false,
            Value::Color(_) | Value::Null => true,
            Value::Reference(id) => {
                id.parse::<u32>().is_ok_and(|it| it > 0 && it.to_string() == *id)
            }
            Value::Point(_) => false,
            // Only the project says what a class is, and only Tiled 1.12 and later has lists.
            Value::List(items) => {
                let mut items = items.iter().enumerate();
                self.plain_type(name) == "list"
                    && items.all(|(index, item)| self.can_hold(&self.item_name(name, index), item))
            }
            Value::Group(members) => {
                let can_hold = |(member, value): (&str, &Value)| match self.style {
                    Style::Xml => self.can_hold(&format!("{name}.{member}"), value),
                    _ => self.as_json(&format!("{name}.{member}"), value).is_some(),
                };
                self.plain_type(name) == "class" && members.iter().all(can_hold)
            }
        }
    }

    /// Changes an object's properties from `old` to `new`. Returns the XML element that the object
    /// has yet to get, if it had no properties of its own.
    pub(super) fn change(
        &self,
        object: &Part,
        old: &Properties,
        new: &Properties,
        splices: &mut Splices,
    ) -> Option<String> {
        let (old, new_by_name) = (old.by_name(), new.by_name());
        let is_changed = |name: &str| !old.get(name).is_like(&new_by_name.get(name));
        if !old.keys().chain(new_by_name.keys()).any(|name| is_changed(name)) {
            return None;
        }
        if let (Style::OldJson, Part::Json(object)) = (self.style, object) {
            let mut values: serde_json::Map<_, _> = object.get("properties").unwrap_or_default();
            let mut types: serde_json::Map<_, _> = object.get("propertytypes").unwrap_or_default();
            values.retain(|name, _| new_by_name.contains_key(name.as_str()));
            types.retain(|name, _| new_by_name.contains_key(name.as_str()));
            for (name, value) in new.iter().filter(|(name, _)| is_changed(name)) {
                values.insert(name.to_owned(), self.simple_value(name, value));
                types.insert(name.to_owned(), self.type_for(name, value).plain.into());
            }
            object.set("properties", Json::Object(values), splices);
            object.set("propertytypes", Json::Object(types), splices);
            return None;
        }

        let list = object.child("properties");
        let items = list.as_ref().map(|list| list.items(List::Properties)).unwrap_or_default();
        let names: Vec<String> = items.iter().map(|item| item.text("name")).collect();
        let mut added = Vec::new();
        for (name, value) in new.iter().filter(|(name, _)| is_changed(name)) {
            match names.iter().position(|own| own == name) {
                Some(index) => self.set_value(&items[index], name, value, splices),
                None => added.push(self.text_of(object, "property", Some(name), name, value)),
            }
        }
        let Some(list) = list else {
            return Some(object.new_part("properties", &[], &added.join("\n")));
        };
        let is_removed =
            |index: usize| is_changed(&names[index]) && !new_by_name.contains_key(&*names[index]);
        list.edit_list(List::Properties, is_removed, &added, splices);
        None
    }

    /// What a new object needs inside it for its properties. Empty if it has none.
    pub(super) fn for_new_object(&self, syntax: &Part, properties: &Properties) -> String {
        if properties.is_empty() {
            return String::new();
        }
        let texts = || {
            properties
                .iter()
                .map(|(name, it)| self.text_of(syntax, "property", Some(name), name, it))
        };
        let by_name = |part: &dyn Fn(&str, &Value) -> Json| -> Json {
            properties.iter().map(|(name, value)| (name, part(name, value))).collect()
        };
        match self.style {
            Style::Xml => {
                syntax.new_part("properties", &[], &texts().collect::<Vec<_>>().join("\n"))
            }
            Style::Json => format!("\"properties\":[{}]", texts().collect::<Vec<_>>().join(", ")),
            Style::OldJson => {
                let values = by_name(&|name, value| self.simple_value(name, value));
                let types = by_name(&|name, value| self.type_for(name, value).plain.into());
                format!("\"properties\":{values}, \"propertytypes\":{types}")
            }
        }
    }

    fn set_value(&self, property: &Part, name: &str, value: &Value, splices: &mut Splices) {
        let (old_type, new_type) = (property.text("type"), self.type_for(name, value).plain);
        let keeps_type = old_type == new_type || (old_type.is_empty() && new_type == "string");
        let is_simple = !matches!(value, Value::List(_) | Value::Group(_));
        if keeps_type && is_simple && property.has("value") {
            property.set("value", self.simple_value(name, value), splices);
        } else {
            let span = property.span(splices);
            let line_start = format!("\n{}", splices.indent_at(span.start));
            let text = self.text_of(property, "property", Some(name), name, value);
            splices.replace(span, text.replace('\n', &line_start));
        }
    }

    /// The text of a property, of a member of a class in XML, or of an item of a list, which has no
    /// `name`. `full_name` has the names of what is around it too.
    fn text_of(
        &self,
        syntax: &Part,
        tag: &str,
        name: Option<&str>,
        full_name: &str,
        value: &Value,
    ) -> String {
        let PropertyType { plain, custom } = self.type_for(full_name, value);
        let mut attributes: Vec<_> = name.map(|name| ("name", json!(name))).into_iter().collect();
        // Tiled's XML leaves out the type of a string.
        if plain != "string" || self.style != Style::Xml {
            attributes.push(("type", json!(plain)));
        }
        if !custom.is_empty() {
            attributes.push(("propertytype", json!(custom)));
        }
        let mut inside = Vec::new();
        match value {
            Value::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    let item_name = self.item_name(full_name, index);
                    inside.push(self.text_of(syntax, "item", None, &item_name, item));
                }
                if self.style != Style::Xml {
                    inside = vec![format!("\"value\":[{}]", inside.join(", "))];
                }
            }
            Value::Group(members) if self.style == Style::Xml => {
                for (member, value) in members.iter() {
                    let member_name = format!("{full_name}.{member}");
                    inside.push(self.text_of(
                        syntax,
                        "property",
                        Some(member),
                        &member_name,
                        value,
                    ));
                }
                if !inside.is_empty() {
                    inside = vec![syntax.new_part("properties", &[], &inside.join("\n"))];
                }
            }
            _ => attributes.push(("value", self.simple_value(full_name, value))),
        }
        syntax.new_part(tag, &attributes, &inside.join("\n"))
    }

    /// The type that a property has had, if the value suits that, and otherwise the value's own.
    fn type_for(&self, name: &str, value: &Value) -> PropertyType {
        let suitable: &[&str] = match value {
            Value::Bool(_) => &["bool"],
            Value::Int(_) => &["int"],
            Value::Float(_) => &["float"],
            Value::Text(_) => &["string", "file"],
            Value::Color(_) => &["color"],
            Value::Reference(_) => &["object"],
            Value::Null | Value::Point(_) => &["object", "color"],
            Value::List(_) => &["list"],
            Value::Group(_) => &["class"],
        };
        match self.types.get(name) {
            Some(known) if suitable.contains(&known.plain.as_str()) => known.clone(),
            _ => PropertyType { plain: suitable[0].to_owned(), custom: String::new() },
        }
    }

    /// A value that takes one attribute, or one member in JSON.
    fn simple_value(&self, name: &str, value: &Value) -> Json {
        match value {
            Value::Color([r, g, b, a]) => json!(format!("#{a:02x}{r:02x}{g:02x}{b:02x}")),
            Value::Reference(id) => json!(id.parse::<u32>().unwrap_or(0)),
            Value::Null if self.plain_type(name) == "color" => json!(""),
            Value::Null => json!(0),
            Value::Int(number) => json!(number),
            _ => self.as_json(name, value).unwrap_or_default(),
        }
    }

    /// A value as JSON, if that or the project says what type it has.
    fn as_json(&self, name: &str, value: &Value) -> Option<Json> {
        let is_reference = self.plain_type(name) == "object";
        Some(match value {
            Value::Reference(id) if is_reference => json!(id.parse::<u32>().ok()?),
            Value::Null if is_reference => json!(0),
            Value::Null => Json::Null,
            Value::Bool(truth) => json!(truth),
            Value::Int(number) if !is_reference => json!(number),
            Value::Float(number) if number.is_finite() => json!(number),
            Value::Text(text) => json!(text),
            Value::List(items) => {
                items.iter().map(|it| self.as_json("", it)).collect::<Option<_>>()?
            }
            Value::Group(members) => {
                let member = |(member, value)| {
                    Some((member, self.as_json(&format!("{name}.{member}"), value)?))
                };
                members.iter().map(member).collect::<Option<_>>()?
            }
            _ => return None,
        })
    }

    fn plain_type(&self, name: &str) -> &str {
        self.types.get(name).map_or("", |known| &known.plain)
    }

    /// The name under which the type of a list's item is known. A new item is like the first.
    fn item_name(&self, list: &str, index: usize) -> String {
        let own = format!("{list}.{index}");
        if self.types.contains_key(&own) { own } else { format!("{list}.0") }
    }
}

/// Whether XML can hold a text. It has no way to write most control characters.
pub(super) fn is_printable(text: &str) -> bool {
    !text.contains(|letter: char| letter.is_control() && letter != '\n' && letter != '\t')
}
