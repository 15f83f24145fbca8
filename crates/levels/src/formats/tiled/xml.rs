//! TMX, TSX and TX files, read into the same model as their JSON twins.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::model::{
    Chunk, Data, Layer, Map, Object, Point, Properties, Template, Tile, Tiles, Tileset,
};
use crate::error::{Context, Error, Result, fail};
use crate::import::MAX_DEPTH;

/// Bounds the parser's memory. Only layers saved as XML cells come near it.
const MAX_NODES: u32 = 8_000_000;
/// The most tags other than such cells. Each becomes a structure of hundreds of bytes.
const MAX_STRUCTURES: u32 = 600_000;

/// Parses a document whose root has this name, and converts it.
pub(super) fn parse<T>(text: &str, root: &str, convert: fn(Node) -> Result<T>) -> Result<T> {
    check_bounds(text)?;
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(text, options).at("the XML is cut short or damaged")?;
    let name = document.root_element().tag_name().name();
    if !name.eq_ignore_ascii_case(root) {
        fail!("this is not a Tiled {root}: its XML holds a {name:.40?}");
    }
    convert(document.root_element())
}

/// The parser recurses, expands entities, and reserves a node for each tag up front.
fn check_bounds(text: &str) -> Result<()> {
    let (mut depth, mut tags, mut structures, mut rest) = (0_usize, 0, 0, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let end = if tag.starts_with("!--") {
            tag.find("-->")
        } else if tag.starts_with("![CDATA[") {
            tag.find("]]>")
        } else if tag.starts_with("!ENTITY") {
            fail!("the XML defines entities, which Tiled never does");
        } else if tag.starts_with('?') {
            tag.find("?>")
        } else if tag.starts_with('!') {
            Some(0)
        } else {
            let end = end_of_tag(tag);
            let opens = end.is_some_and(|end| !tag[..end].ends_with('/'));
            depth = if tag.starts_with('/') {
                depth.saturating_sub(1)
            } else {
                depth + usize::from(opens)
            };
            end
        };
        tags += 1;
        let is_cell =
            ["/", "tile/", "tile /", "tile gid="].iter().any(|start| tag.starts_with(start));
        structures += u32::from(!is_cell);
        if structures > MAX_STRUCTURES {
            fail!("there are more layers, objects or tiles than the limit of {MAX_STRUCTURES}");
        }
        if depth > MAX_DEPTH || tags > MAX_NODES {
            fail!(
                "the XML is nested more than {MAX_DEPTH} deep, or has more than {MAX_NODES} tags"
            );
        }
        rest = &tag[end.unwrap_or(tag.len())..];
    }
    Ok(())
}

/// The first `>` outside quotes.
fn end_of_tag(tag: &str) -> Option<usize> {
    let mut quote = None;
    tag.bytes().position(|byte| {
        if matches!(byte, b'"' | b'\'') && quote.is_none_or(|open| open == byte) {
            quote = quote.xor(Some(byte));
        }
        byte == b'>' && quote.is_none()
    })
}

fn error(node: Node, message: std::fmt::Arguments) -> Error {
    Error::new(format_args!(
        "line {}: {message}",
        node.document().text_pos_at(node.range().start).row
    ))
}

fn text(node: Node, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

fn optional<T: FromStr>(node: Node, name: &str) -> Result<Option<T>> {
    let parse = |value: &str| {
        value
            .trim()
            .parse()
            .map_err(|_| error(node, format_args!("{value:.40?} is no valid {name}")))
    };
    node.attribute(name).map(parse).transpose()
}

fn number<T: FromStr + Default>(node: Node, name: &str) -> Result<T> {
    optional(node, name).map(Option::unwrap_or_default)
}

fn flag(node: Node, name: &str) -> Option<bool> {
    node.attribute(name).and_then(crate::collision::truth)
}

fn children<'a, 'text>(
    node: Node<'a, 'text>,
    name: &'a str,
) -> impl Iterator<Item = Node<'a, 'text>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// The first child with a name. Failing that, the document's root, which has no attributes.
fn child<'a, 'text>(node: Node<'a, 'text>, name: &'a str) -> Node<'a, 'text> {
    children(node, name).next().unwrap_or(node.document().root())
}

pub(super) fn map(node: Node) -> Result<Map> {
    Ok(Map {
        orientation: text(node, "orientation"),
        width: number(node, "width")?,
        height: number(node, "height")?,
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        infinite: flag(node, "infinite") == Some(true),
        layers: Some(layers(node)?),
        tilesets: children(node, "tileset").map(tileset).collect::<Result<_>>()?,
    })
}

fn layers(node: Node) -> Result<Vec<Layer>> {
    let is_layer = |child: &Node| {
        ["layer", "objectgroup", "imagelayer", "group"].contains(&child.tag_name().name())
    };
    node.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Node) -> Result<Layer> {
    let tiles = child(node, "data");
    let encoding = text(tiles, "encoding").to_lowercase();
    let chunk = |node| {
        let [width, height] = [number(node, "width")?, number(node, "height")?];
        Ok(Chunk {
            x: number(node, "x")?,
            y: number(node, "y")?,
            width,
            height,
            data: data(node, &encoding)?,
        })
    };
    Ok(Layer {
        kind: if node.has_tag_name("layer") { "tilelayer" } else { node.tag_name().name() }
            .to_owned(),
        name: text(node, "name"),
        visible: flag(node, "visible"),
        opacity: optional(node, "opacity")?,
        offsetx: number(node, "offsetx")?,
        offsety: number(node, "offsety")?,
        properties: properties(node),
        width: number(node, "width")?,
        height: number(node, "height")?,
        data: data(tiles, &encoding)?,
        compression: text(tiles, "compression"),
        chunks: children(tiles, "chunk").map(chunk).collect::<Result<_>>()?,
        objects: children(node, "object").map(object).collect::<Result<_>>()?,
        image: text(child(node, "image"), "source"),
        layers: layers(node)?,
    })
}

fn data(node: Node, encoding: &str) -> Result<Data> {
    let pieces = node.children().filter(Node::is_text).filter_map(|piece| piece.text());
    let id = |word: &str| {
        word.parse()
            .map_err(|_| error(node, format_args!("{word:.40?} in the layer's data is no tile id")))
    };
    match encoding {
        "" => children(node, "tile")
            .map(|tile| number(tile, "gid"))
            .collect::<Result<_>>()
            .map(Data::Ids),
        "csv" => {
            let words = pieces.flat_map(|piece| piece.split([',', ';', ' ', '\t', '\r', '\n']));
            words.filter(|word| !word.is_empty()).map(id).collect::<Result<_>>().map(Data::Ids)
        }
        "base64" => Ok(Data::Base64(pieces.collect())),
        _ => Err(error(node, format_args!("there is no encoding {encoding:.40?}"))),
    }
}

fn properties(node: Node) -> Properties {
    let value = |node: Node| node.attribute("value").or(node.text()).unwrap_or_default().to_owned();
    Properties(
        children(child(node, "properties"), "property")
            .map(|node| (text(node, "name"), value(node)))
            .collect(),
    )
}

fn object(node: Node) -> Result<Object> {
    let points =
        ["polygon", "polyline"].into_iter().find_map(|name| child(node, name).attribute("points"));
    let point = |pair: &str| {
        let point = pair
            .split_once(',')
            .and_then(|(x, y)| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? }));
        point.ok_or_else(|| error(node, format_args!("{pair:.40?} is no point")))
    };
    Ok(Object {
        name: text(node, "name"),
        kind: text(node, "type"),
        class: text(node, "class"),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        rotation: number(node, "rotation")?,
        gid: optional(node, "gid")?,
        ellipse: children(node, "ellipse").next().is_some(),
        polygon: points.unwrap_or_default().split_whitespace().map(point).collect::<Result<_>>()?,
        template: text(node, "template"),
    })
}

pub(super) fn template(node: Node) -> Result<Template> {
    Ok(Template { object: object(child(node, "object"))? })
}

pub(super) fn tileset(node: Node) -> Result<Tileset> {
    let (image, offset) = (child(node, "image"), child(node, "tileoffset"));
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: text(node, "source"),
        name: text(node, "name"),
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        tilecount: optional(node, "tilecount")?,
        columns: number(node, "columns")?,
        margin: number(node, "margin")?,
        spacing: number(node, "spacing")?,
        image: text(image, "source"),
        imagewidth: number(image, "width")?,
        imageheight: number(image, "height")?,
        transparentcolor: text(image, "trans"),
        tileoffset: Point { x: number(offset, "x")?, y: number(offset, "y")? },
        objectalignment: text(node, "objectalignment"),
        tiles: Tiles(
            children(node, "tile")
                .filter(|tile| tile.has_attribute("id"))
                .take(MAX_STRUCTURES as usize)
                .map(tile)
                .collect::<Result<_>>()?,
        ),
        tileproperties: Default::default(),
    })
}

fn tile(node: Node) -> Result<Tile> {
    let image = child(node, "image");
    Ok(Tile {
        id: number(node, "id")?,
        kind: text(node, "type"),
        class: text(node, "class"),
        properties: properties(node),
        image: text(image, "source"),
        imagewidth: number(image, "width")?,
        imageheight: number(image, "height")?,
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        objectgroup: children(node, "objectgroup").next().map(layer).transpose()?,
    })
}
