//! TMX, TSX and TX files, read into the same model as their JSON twins.

mod tree;

use std::str::FromStr;

pub(super) use tree::Element;

use super::model::{Chunk, Data, Layer, Map, Object, Point, Template, Tile, Tiles, Tileset};
use super::properties::{Properties, typed};
use crate::Value;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::formats::shared::images::EMBEDDED;
use crate::vocabulary::truth;

/// Parses a document whose root has this name, and converts it.
pub(super) fn parse<T>(text: &str, root: &str, convert: fn(Element) -> Result<T>) -> Result<T> {
    let element = tree::parse(text)?;
    if !element.name.eq_ignore_ascii_case(root) {
        fail!(
            UnknownFormat,
            "this is not a Tiled {root}: its XML holds a {}",
            quoted(&element.name)
        );
    }
    convert(element)
}

impl Element<'_> {
    fn string(&self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().to_owned()
    }

    fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let Some(value) = self.attribute(name) else { return Ok(None) };
        let invalid = |_| self.error(format_args!("{} is not a valid {name}", quoted(value)));
        value.trim().parse().map(Some).map_err(invalid)
    }

    fn number<T: FromStr + Default>(&self, name: &str) -> Result<T> {
        self.optional(name).map(Option::unwrap_or_default)
    }

    fn flag(&self, name: &str) -> Option<bool> {
        self.attribute(name).and_then(truth)
    }
}

pub(super) fn map(mut element: Element) -> Result<Map> {
    Ok(Map {
        orientation: element.string("orientation"),
        renderorder: element.string("renderorder"),
        width: element.number("width")?,
        height: element.number("height")?,
        tilewidth: element.number("tilewidth")?,
        tileheight: element.number("tileheight")?,
        infinite: element.flag("infinite") == Some(true),
        nextlayerid: element.number("nextlayerid").unwrap_or(0),
        nextobjectid: element.number("nextobjectid").unwrap_or(0),
        properties: properties(&mut element),
        tilesets: element.take_all("tileset").map(tileset).collect::<Result<_>>()?,
        layers: Some(layers(element)?),
    })
}

fn layers(element: Element) -> Result<Vec<Layer>> {
    let is_layer =
        |child: &Element| ["layer", "objectgroup", "imagelayer", "group"].contains(&&*child.name);
    element.children.into_iter().filter(is_layer).map(layer).collect()
}

fn layer(mut element: Element) -> Result<Layer> {
    let mut cells = element.take("data").unwrap_or_default();
    let encoding = cells.string("encoding").to_lowercase();
    let chunk = |chunk: Element| {
        Ok(Chunk {
            x: chunk.number("x")?,
            y: chunk.number("y")?,
            width: chunk.number("width")?,
            height: chunk.number("height")?,
            data: data(chunk, &encoding)?,
        })
    };
    Ok(Layer {
        kind: if element.name == "layer" { "tilelayer" } else { &element.name }.to_owned(),
        id: element.number("id").unwrap_or(0),
        name: element.string("name"),
        class: element.string("class"),
        x: element.number("x")?,
        y: element.number("y")?,
        parallaxx: element.optional("parallaxx")?,
        parallaxy: element.optional("parallaxy")?,
        visible: element.flag("visible"),
        opacity: element.optional("opacity")?,
        offsetx: element.number("offsetx")?,
        offsety: element.number("offsety")?,
        properties: properties(&mut element),
        width: element.number("width")?,
        height: element.number("height")?,
        compression: cells.string("compression"),
        chunks: cells.take_all("chunk").map(chunk).collect::<Result<_>>()?,
        data: data(cells, &encoding)?,
        objects: element.take_all("object").map(object).collect::<Result<_>>()?,
        image: image_source(element.take("image").unwrap_or_default()),
        layers: layers(element)?,
    })
}

fn data(element: Element, encoding: &str) -> Result<Data> {
    match encoding {
        "" => Ok(Data::Tags(element.ids)),
        "csv" => Ok(Data::Ids(element.ids)),
        "base64" => Ok(Data::Base64(element.text.into_owned())),
        _ => Err(element.error(format_args!("there is no encoding {}", quoted(encoding)))),
    }
}

/// The image's path, or the image itself as JSON would hold it.
fn image_source(mut image: Element) -> String {
    match image.take("data") {
        Some(data) => format!("{EMBEDDED};base64,{}", data.text),
        None => image.string("source"),
    }
}

fn properties(owner: &mut Element) -> Properties {
    let mut all = Properties::default();
    for mut property in owner.take("properties").unwrap_or_default().take_all("property") {
        let name = property.string("name");
        let members = properties(&mut property);
        all.as_text.push((name.clone(), text_of(&property)));
        let prefixed =
            |(member, text): &(String, String)| (format!("{name:.40}.{member}"), text.clone());
        all.as_text.extend(members.as_text.iter().map(prefixed));
        let value = value_of(property, members, &name, &mut all);
        all.typed.0.push((name, value));
    }
    all
}

fn text_of(property: &Element) -> String {
    property.attribute("value").unwrap_or(&property.text).replace("\r\n", "\n")
}

/// The value of a property, or of an item of a list. Its type goes into `all`, under `name`.
fn value_of(mut property: Element, members: Properties, name: &str, all: &mut Properties) -> Value {
    let kind = property.string("type").to_lowercase();
    all.note_type(name, &kind, property.attribute("propertytype").unwrap_or_default());
    for (member, kind) in members.types {
        all.types.insert(format!("{name:.200}.{member}"), kind);
    }
    match kind.as_str() {
        "class" => Value::Group(members.typed),
        "list" => {
            let mut items = Vec::new();
            for (index, mut item) in property.take_all("item").enumerate() {
                let members = properties(&mut item);
                items.push(value_of(item, members, &format!("{name:.200}.{index}"), all));
            }
            Value::List(items)
        }
        kind => typed(kind, &text_of(&property)),
    }
}

fn points(line: Option<Element>) -> Result<Vec<Point>> {
    let line = line.unwrap_or_default();
    let point = |pair: &str| {
        let point = pair
            .split_once(',')
            .and_then(|(x, y)| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? }));
        point.ok_or_else(|| line.error(format_args!("{} is not a point", quoted(pair))))
    };
    line.attribute("points").unwrap_or_default().split_whitespace().map(point).collect()
}

fn object(mut element: Element) -> Result<Object> {
    Ok(Object {
        name: element.string("name"),
        kind: element.string("type"),
        class: element.string("class"),
        id: element.number("id")?,
        x: element.number("x")?,
        y: element.number("y")?,
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.optional("rotation")?,
        gid: element.optional("gid")?,
        visible: element.flag("visible"),
        ellipse: element.take("ellipse").is_some(),
        capsule: element.take("capsule").is_some(),
        point: element.take("point").is_some(),
        text: element.take("text").map(|_| Default::default()),
        polygon: points(element.take("polygon"))?,
        polyline: points(element.take("polyline"))?,
        properties: properties(&mut element),
        template: element.string("template"),
        span: element.span(),
    })
}

pub(super) fn template(mut element: Element) -> Result<Template> {
    Ok(Template {
        object: object(element.take("object").unwrap_or_default())?,
        tileset: element.take("tileset").map(tileset).transpose()?,
    })
}

pub(super) fn tileset(mut element: Element) -> Result<Tileset> {
    let image = element.take("image").unwrap_or_default();
    let offset = element.take("tileoffset").unwrap_or_default();
    let tiles = element.take_all("tile").filter(|tile| tile.attribute("id").is_some());
    Ok(Tileset {
        tiles: Tiles(tiles.map(tile).collect::<Result<_>>()?),
        firstgid: element.number("firstgid")?,
        source: element.string("source"),
        name: element.string("name"),
        tilewidth: element.number("tilewidth")?,
        tileheight: element.number("tileheight")?,
        tilecount: element.optional("tilecount")?,
        columns: element.number("columns")?,
        margin: element.number("margin")?,
        spacing: element.number("spacing")?,
        imagewidth: image.number("width")?,
        imageheight: image.number("height")?,
        transparentcolor: image.string("trans"),
        image: image_source(image),
        tileoffset: Point { x: offset.number("x")?, y: offset.number("y")? },
        objectalignment: element.string("objectalignment"),
        tilerendersize: element.string("tilerendersize"),
        fillmode: element.string("fillmode"),
        tileproperties: Vec::new(),
    })
}

fn tile(mut element: Element) -> Result<Tile> {
    let image = element.take("image").unwrap_or_default();
    Ok(Tile {
        id: element.number("id")?,
        kind: element.string("type"),
        class: element.string("class"),
        properties: properties(&mut element),
        imagewidth: image.number("width")?,
        imageheight: image.number("height")?,
        image: image_source(image),
        x: element.number("x")?,
        y: element.number("y")?,
        width: element.number("width")?,
        height: element.number("height")?,
        objectgroup: element.take("objectgroup").map(layer).transpose()?,
    })
}
