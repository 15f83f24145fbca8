//! A part of a map's text, such as a layer or an object, with the same methods for XML and JSON.

use std::ops::Range;

use quick_xml::escape::escape;
use roxmltree::Node;
use serde_json::Value as Json;

use crate::error::{Context, Result};
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;

#[derive(Clone)]
pub(super) enum Part<'a> {
    Xml(Node<'a, 'a>),
    Json(Object<'a>),
}

/// The lists that a part can have.
#[derive(Clone, Copy)]
pub(super) enum List {
    Layers,
    Objects,
    Chunks,
    Properties,
}

impl List {
    fn json_key(self) -> &'static str {
        match self {
            Self::Layers => "layers",
            Self::Objects => "objects",
            Self::Chunks => "chunks",
            Self::Properties => "properties",
        }
    }

    /// The tags that the list's items can have in XML.
    fn xml_tags(self) -> &'static [&'static str] {
        match self {
            Self::Layers => &["layer", "objectgroup", "imagelayer", "group"],
            Self::Objects => &["object"],
            Self::Chunks => &["chunk"],
            Self::Properties => &["property"],
        }
    }
}

/// Parses a map, calls `change` with its root, and returns the text with the changes made.
pub(super) fn edit(
    whole: &str,
    change: impl FnOnce(&Part, &mut Splices) -> Result<()>,
) -> Result<String> {
    let text = whole.trim_start();
    let mut splices = Splices::new(text);
    if text.starts_with('<') {
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(text, options)
            .or_malformed("the XML is damaged")?;
        change(&Part::Xml(document.root_element()), &mut splices)?;
    } else {
        change(&Part::Json(Object::parse(text)?), &mut splices)?;
    }
    let leading_space = &whole[..whole.len() - text.len()];
    Ok(leading_space.to_owned() + &splices.finish())
}

impl<'a> Part<'a> {
    pub(super) fn is_xml(&self) -> bool {
        matches!(self, Self::Xml(_))
    }

    pub(super) fn span(&self, splices: &Splices) -> Range<usize> {
        match self {
            Self::Xml(node) => node.range(),
            Self::Json(object) => splices.span_of(object.text),
        }
    }

    /// A layer's type, as JSON names it.
    pub(super) fn kind(&self) -> String {
        match self {
            Self::Xml(node) if node.has_tag_name("layer") => "tilelayer".to_owned(),
            Self::Xml(node) => node.tag_name().name().to_owned(),
            Self::Json(_) => self.text("type"),
        }
    }

    /// An attribute as text, which is empty if the attribute is missing.
    pub(super) fn text(&self, key: &str) -> String {
        match self {
            Self::Xml(node) => node.attribute(key).unwrap_or_default().to_owned(),
            Self::Json(object) => {
                object.get(key).or(object.raw(key).map(str::to_owned)).unwrap_or_default()
            }
        }
    }

    /// An attribute as a number, which is 0 if the attribute is missing.
    pub(super) fn number(&self, key: &str) -> f64 {
        self.text(key).trim().parse().unwrap_or_default()
    }

    /// Whether the part has an attribute or a child of this name.
    pub(super) fn has(&self, key: &str) -> bool {
        match self {
            Self::Xml(node) => node.has_attribute(key) || self.child(key).is_some(),
            Self::Json(object) => object.raw(key).is_some(),
        }
    }

    /// The child element with this tag. In JSON it is the part itself, since JSON keeps there what
    /// XML keeps in a child.
    pub(super) fn child(&self, tag: &str) -> Option<Self> {
        match self {
            Self::Xml(node) => node.children().find(|child| child.has_tag_name(tag)).map(Self::Xml),
            Self::Json(_) => Some(self.clone()),
        }
    }

    pub(super) fn items(&self, list: List) -> Vec<Self> {
        match self {
            Self::Xml(node) => node
                .children()
                .filter(|child| list.xml_tags().contains(&child.tag_name().name()))
                .map(Self::Xml)
                .collect(),
            Self::Json(object) => {
                object.objects(list.json_key()).into_iter().map(Self::Json).collect()
            }
        }
    }

    pub(super) fn set(&self, key: &str, value: impl Into<Json>, splices: &mut Splices) {
        let value = value.into();
        match self {
            Self::Json(object) => object.set(key, value, splices),
            Self::Xml(node) => match node.attribute_node(key) {
                Some(old) => splices.replace(old.range_value(), attribute_text(&value)),
                None => {
                    let after_tag = node.range().start + 1 + node.tag_name().name().len();
                    let place =
                        node.attributes().next_back().map_or(after_tag, |last| last.range().end);
                    splices.insert(place, format!(" {key}=\"{}\"", attribute_text(&value)));
                }
            },
        }
    }

    /// Adds an amount to an attribute that is a number.
    pub(super) fn add_to(&self, key: &str, amount: f32, splices: &mut Splices) {
        if amount != 0.0 {
            // Rounding keeps the digits that the number had, where adding in binary would make more.
            let sum = ((self.number(key) + f64::from(amount)) * 1e9).round() / 1e9;
            self.set(key, number(sum), splices);
        }
    }

    /// Appends items to a list.
    pub(super) fn add_items(&self, list: List, added: &[String], splices: &mut Splices) {
        self.edit_list(list, |_| false, added, splices);
    }

    /// Removes some items from a list, and appends others.
    pub(super) fn edit_list(
        &self,
        list: List,
        is_removed: impl Fn(usize) -> bool,
        added: &[String],
        splices: &mut Splices,
    ) {
        if let Self::Json(object) = self {
            return object.edit_list(list.json_key(), is_removed, added, splices);
        }
        let items: Vec<_> = self.items(list).iter().map(|item| item.span(splices)).collect();
        if items.is_empty() && !added.is_empty() {
            self.append(&added.join("\n"), splices);
        }
        splices.edit_list(&items, is_removed, added, "");
    }

    /// The span between an XML element's opening and closing tags. `None` for `<tag/>` and for JSON.
    pub(super) fn inside(&self, splices: &Splices) -> Option<Range<usize>> {
        let Self::Xml(node) = self else { return None };
        let span = node.range();
        let after_attributes =
            node.attributes().next_back().map_or(span.start, |last| last.range().end);
        let rest = &splices.text[after_attributes..span.end];
        let start = after_attributes + rest.find('>')? + 1;
        let end = after_attributes + rest.rfind("</")?;
        Some(start..end)
    }

    /// Adds lines of XML at the end of an element.
    pub(super) fn append(&self, lines: &str, splices: &mut Splices) {
        let Self::Xml(node) = self else { return };
        let span = node.range();
        let indent = splices.indent_at(span.start);
        let lines = format!("\n{lines}").replace('\n', &format!("\n{indent} "));
        match self.inside(splices) {
            Some(inside) => {
                splices.insert(inside.end - splices.space_before(inside.end).len(), lines)
            }
            None => {
                let tag = node.tag_name().name();
                splices.replace(
                    span.end - "/>".len()..span.end,
                    format!(">{lines}\n{indent}</{tag}>"),
                );
            }
        }
    }

    /// The text of a new part, in the same syntax as this one. `inside` is its children in XML, and
    /// its further members in JSON.
    pub(super) fn new_part(&self, tag: &str, attributes: &[(&str, Json)], inside: &str) -> String {
        if !self.is_xml() {
            let mut members: Vec<_> =
                attributes.iter().map(|(key, value)| format!("\"{key}\":{value}")).collect();
            if !inside.is_empty() {
                members.push(inside.to_owned());
            }
            return format!("{{{}}}", members.join(", "));
        }
        let attribute =
            |(key, value): &(&str, Json)| format!(" {key}=\"{}\"", attribute_text(value));
        let attributes: String = attributes.iter().map(attribute).collect();
        match inside {
            "" => format!("<{tag}{attributes}/>"),
            _ => format!("<{tag}{attributes}>\n {}\n</{tag}>", inside.replace('\n', "\n ")),
        }
    }
}

/// A number to write. A whole number gets no decimal point, as in Tiled's own files.
pub(super) fn number(number: f64) -> Json {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

fn attribute_text(value: &Json) -> String {
    match value {
        Json::String(text) => escape(text).replace('\n', "&#10;").replace('\t', "&#9;"),
        other => other.to_string(),
    }
}
