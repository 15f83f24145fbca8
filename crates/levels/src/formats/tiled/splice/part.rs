//! A map, a layer or an object where it stands in the text, be that XML or JSON.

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
    /// Its key in JSON, and its items' tags in XML.
    fn names(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Layers => ("layers", &["layer", "objectgroup", "imagelayer", "group"]),
            Self::Objects => ("objects", &["object"]),
            Self::Chunks => ("chunks", &["chunk"]),
            Self::Properties => ("properties", &["property"]),
        }
    }
}

/// Lets `change` splice a map's text.
pub(super) fn edit(
    whole: &str,
    change: impl FnOnce(&Part, &mut Splices) -> Result<()>,
) -> Result<String> {
    let text = whole.trim_start();
    let mut splices = Splices::new(text);
    if text.starts_with('<') {
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(text, options);
        change(
            &Part::Xml(document.or_malformed("the XML is damaged")?.root_element()),
            &mut splices,
        )?;
    } else {
        change(&Part::Json(Object::parse(text)?), &mut splices)?;
    }
    Ok(whole[..whole.len() - text.len()].to_owned() + &splices.finish())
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

    /// An attribute, or nothing.
    pub(super) fn text(&self, key: &str) -> String {
        match self {
            Self::Xml(node) => node.attribute(key).unwrap_or_default().to_owned(),
            Self::Json(object) => {
                object.get(key).or(object.raw(key).map(str::to_owned)).unwrap_or_default()
            }
        }
    }

    /// An attribute, or 0.
    pub(super) fn number(&self, key: &str) -> f64 {
        self.text(key).trim().parse().unwrap_or_default()
    }

    /// Whether it has an attribute or a child of this name.
    pub(super) fn has(&self, key: &str) -> bool {
        match self {
            Self::Xml(node) => node.has_attribute(key) || self.child(key).is_some(),
            Self::Json(object) => object.raw(key).is_some(),
        }
    }

    /// What XML keeps in a child, JSON keeps in the part itself.
    pub(super) fn child(&self, tag: &str) -> Option<Self> {
        match self {
            Self::Xml(node) => node.children().find(|child| child.has_tag_name(tag)).map(Self::Xml),
            Self::Json(_) => Some(self.clone()),
        }
    }

    pub(super) fn items(&self, list: List) -> Vec<Self> {
        let (key, tags) = list.names();
        match self {
            Self::Xml(node) => node
                .children()
                .filter(|it| tags.contains(&it.tag_name().name()))
                .map(Self::Xml)
                .collect(),
            Self::Json(object) => object.objects(key).into_iter().map(Self::Json).collect(),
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
                        node.attributes().next_back().map_or(after_tag, |it| it.range().end);
                    splices.insert(place, format!(" {key}=\"{}\"", attribute_text(&value)));
                }
            },
        }
    }

    pub(super) fn add_to(&self, key: &str, amount: f32, splices: &mut Splices) {
        if amount != 0.0 {
            self.set(key, number(self.number(key) + f64::from(amount)), splices);
        }
    }

    /// Takes items out of a list, and adds others at its end.
    pub(super) fn relist(
        &self,
        list: List,
        is_removed: impl Fn(usize) -> bool,
        added: &[String],
        splices: &mut Splices,
    ) {
        if let Self::Json(object) = self {
            return object.relist(list.names().0, is_removed, added, splices);
        }
        let items: Vec<_> = self.items(list).iter().map(|item| item.span(splices)).collect();
        if items.is_empty() && !added.is_empty() {
            self.append(&added.join("\n"), splices);
        }
        splices.relist(&items, is_removed, added, "");
    }

    /// What stands between an element's tags. `None` if it has only one tag.
    pub(super) fn inside(&self, splices: &Splices) -> Option<Range<usize>> {
        let Self::Xml(node) = self else { return None };
        let span = node.range();
        let after_attributes =
            node.attributes().next_back().map_or(span.start, |it| it.range().end);
        let rest = &splices.text[after_attributes..span.end];
        Some(after_attributes + rest.find('>')? + 1..after_attributes + rest.rfind("</")?)
    }

    /// Adds lines of XML at the end of an element.
    pub(super) fn append(&self, lines: &str, splices: &mut Splices) {
        let Self::Xml(node) = self else { return };
        let span = node.range();
        let indent = splices.space_before(span.start).rsplit('\n').next().unwrap_or_default();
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

    /// A new part in the same syntax. `inside` is XML, or further members of JSON.
    pub(super) fn new_part(&self, tag: &str, attributes: &[(&str, Json)], inside: &str) -> String {
        if !self.is_xml() {
            let members = attributes.iter().map(|(key, value)| format!("\"{key}\":{value}"));
            let members: Vec<_> =
                members.chain((!inside.is_empty()).then(|| inside.to_owned())).collect();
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

/// A whole number is written without a point, as Tiled does.
pub(super) fn number(number: f64) -> Json {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

fn attribute_text(value: &Json) -> String {
    match value {
        Json::String(text) => escape(text).replace('\n', "&#10;").replace('\t', "&#9;"),
        other => other.to_string(),
    }
}
