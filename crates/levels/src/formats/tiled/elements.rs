//! Notes what saving needs to know of each object, for a map that is opened for editing.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::model;
use crate::model::{ElementShape, PropertyType};
use crate::{Properties, Value};

/// The text of each of a map's objects, in the order in which they are read.
pub(super) fn texts_of_objects<'a>(text: &'a str, layers: &[model::Layer]) -> Vec<&'a str> {
    let mut texts = Vec::new();
    if text.trim_start().starts_with('<') {
        add_from_xml(text, layers, &mut texts);
    } else if let Ok(map) = serde_json::from_str::<JsonLayer>(text) {
        add_from_json(map.layers.unwrap_or_default(), &mut texts);
    }
    texts
}

fn add_from_xml<'a>(text: &'a str, layers: &[model::Layer], texts: &mut Vec<&'a str>) {
    for layer in layers {
        if layer.kind == "group" {
            add_from_xml(text, &layer.layers, texts);
        } else if layer.kind == "objectgroup" {
            texts.extend(layer.objects.iter().map(|it| text.get(it.span.clone()).unwrap_or("")));
        }
    }
}

/// A layer of a JSON map, or the map itself, with its objects left as text.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    layers: Option<Vec<JsonLayer<'a>>>,
    #[serde(borrow)]
    objects: Option<Vec<&'a RawValue>>,
}

fn add_from_json<'a>(layers: Vec<JsonLayer<'a>>, texts: &mut Vec<&'a str>) {
    for layer in layers {
        if layer.kind == "group" {
            add_from_json(layer.layers.unwrap_or_default(), texts);
        } else if layer.kind == "objectgroup" {
            texts.extend(layer.objects.into_iter().flatten().map(RawValue::get));
        }
    }
}

/// What the text of a text object says.
pub(super) fn words_of(object: &str) -> String {
    if let Ok(json) = serde_json::from_str::<serde_json::Value>(object) {
        return json["text"]["text"].as_str().unwrap_or_default().to_owned();
    }
    let words = || object.split_once("<text")?.1.split_once('>')?.1.split_once("</text>");
    words().map(|(words, _)| words.replace("\r\n", "\n")).unwrap_or_default()
}

pub(super) fn shape_of(object: &model::Object) -> ElementShape {
    if object.gid.is_some() {
        ElementShape::Box
    } else if !object.polygon.is_empty() {
        ElementShape::Polygon
    } else if !object.polyline.is_empty() {
        ElementShape::Polyline
    } else {
        ElementShape::Box
    }
}

/// The types of the properties that are floats, so that they stay floats whatever is typed in.
pub(super) fn float_types(properties: &Properties) -> impl Iterator<Item = (String, PropertyType)> {
    let floats = properties.iter().filter(|(_, value)| matches!(value, Value::Float(_)));
    let float = PropertyType { plain: "float".to_owned(), custom: String::new() };
    floats.map(move |(name, _)| (name.to_owned(), float.clone()))
}
