//! The parts of a Tiled map that we use. Serde fills them from JSON, and `xml` from TMX.

use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::properties::Properties;
use crate::formats::shared::json;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub(super) orientation: String,
    pub(super) renderorder: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) infinite: bool,
    #[serde(deserialize_with = "id")]
    pub(super) nextlayerid: u32,
    #[serde(deserialize_with = "id")]
    pub(super) nextobjectid: u32,
    pub(super) properties: Properties,
    #[serde(deserialize_with = "json::optional_list")]
    pub(super) layers: Option<Vec<Layer>>,
    #[serde(deserialize_with = "json::list")]
    pub(super) tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    /// `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    #[serde(rename = "type")]
    pub(super) kind: String,
    #[serde(deserialize_with = "id")]
    pub(super) id: u32,
    pub(super) name: String,
    pub(super) class: String,
    /// In old maps, an offset in tiles.
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) parallaxx: Option<f32>,
    pub(super) parallaxy: Option<f32>,
    pub(super) visible: Option<bool>,
    pub(super) opacity: Option<f32>,
    pub(super) offsetx: f32,
    pub(super) offsety: f32,
    pub(super) properties: Properties,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
    pub(super) compression: String,
    #[serde(deserialize_with = "json::list")]
    pub(super) chunks: Vec<Chunk>,
    #[serde(deserialize_with = "json::list")]
    pub(super) objects: Vec<Object>,
    pub(super) image: String,
    #[serde(deserialize_with = "json::list")]
    pub(super) layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
}

pub(super) enum Data {
    Ids(Vec<u32>),
    /// From `tile` tags, which may stop early.
    Tags(Vec<u32>),
    Base64(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) name: String,
    /// Called `class` in Tiled 1.9 only.
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) class: String,
    pub(super) id: u32,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<u32>,
    pub(super) visible: Option<bool>,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) point: bool,
    pub(super) text: Option<IgnoredAny>,
    #[serde(deserialize_with = "json::list")]
    pub(super) polygon: Vec<Point>,
    #[serde(deserialize_with = "json::list")]
    pub(super) polyline: Vec<Point>,
    pub(super) properties: Properties,
    pub(super) template: String,
    /// Where an XML file has the object.
    #[serde(skip)]
    pub(super) span: Range<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Template {
    pub(super) object: Object,
    /// Where the object's tile is from.
    pub(super) tileset: Option<Tileset>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: String,
    pub(super) name: String,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) tilecount: Option<u32>,
    pub(super) columns: u32,
    pub(super) margin: u32,
    pub(super) spacing: u32,
    pub(super) image: String,
    pub(super) imagewidth: u32,
    pub(super) imageheight: u32,
    pub(super) transparentcolor: String,
    pub(super) tileoffset: Point,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: String,
    pub(super) fillmode: String,
    pub(super) tiles: Tiles,
    /// Where JSON kept the tiles' properties before Tiled 1.2.
    #[serde(deserialize_with = "json::entries")]
    pub(super) tileproperties: Vec<(u32, Properties)>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) image: String,
    pub(super) imagewidth: u32,
    pub(super) imageheight: u32,
    /// The part of the image, if not all.
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) objectgroup: Option<Layer>,
}

/// A list, or before Tiled 1.2 an object keyed by id.
#[derive(Default)]
pub(super) struct Tiles(pub(super) Vec<Tile>);

/// An id that only saving needs. Programs other than Tiled write all sorts of things there, and
/// anything but a number counts as no id.
fn id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let json::Any(value) = json::Any::deserialize(deserializer)?;
    Ok(value.as_i64().and_then(|id| id.try_into().ok()).unwrap_or(0))
}

impl Default for Data {
    fn default() -> Self {
        Self::Ids(Vec::new())
    }
}

// Written out because an untagged enum would buffer every id at eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of tile ids, or base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
                json::Ids::deserialize(SeqAccessDeserializer::new(list)).map(|ids| Data::Ids(ids.0))
            }
        }
        deserializer.deserialize_any(Either)
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Vec<Tile>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of tiles")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<Tile>, A::Error> {
                json::list(SeqAccessDeserializer::new(list))
            }

            fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Vec<Tile>, A::Error> {
                let entries: Vec<(u32, Tile)> = json::entries(MapAccessDeserializer::new(object))?;
                Ok(entries.into_iter().map(|(id, tile)| Tile { id, ..tile }).collect())
            }
        }
        deserializer.deserialize_any(Either).map(Self)
    }
}
