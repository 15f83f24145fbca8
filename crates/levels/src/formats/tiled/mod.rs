//! Tiled maps, as XML or JSON.

mod cells;
mod model;
mod objects;
mod properties;
mod syntax;
mod tilesets;
mod xml;

use std::collections::HashMap;

use model::{Map, Object, Template};
use tilehit::{Aabb, Layout, MAX_COORDINATE, Vec2};

use super::shared::images;
use crate::Layer;
use crate::error::{Context, Result, fail};
use crate::import::{AreaLayer, Document, Import};
use crate::io::escape::quoted;
use crate::io::paths::join;
use crate::vocabulary::{entity_named, truth};

pub(super) fn read(text: &str, import: &mut Import) -> Result<Document> {
    let mut map = syntax::parse(text, "map", xml::map)?;
    let Some(layers) = map.layers.take().filter(|_| map.tilewidth > 0) else {
        fail!(
            UnknownFormat,
            "this is neither a Tiled map nor an LDtk project: it has no layers, or no tile size"
        );
    };
    if !["", "orthogonal"].contains(&map.orientation.to_lowercase().as_str()) {
        fail!(
            Unsupported,
            "the map is {:.40}, and only orthogonal maps have a grid of rectangles",
            map.orientation
        );
    }
    let size = if map.infinite { [1, 1] } else { [map.width, map.height] };
    let layout = Layout::new(size, [map.tilewidth as f32, map.tileheight as f32], [0.0; 2])?;
    let mut document =
        Document { layout: Some(layout), is_infinite: map.infinite, ..Document::default() };
    let mut anchors = Vec::new();
    map.tilesets.sort_by_key(|tileset| tileset.firstgid);
    for source in std::mem::take(&mut map.tilesets) {
        let (tileset, anchor) = tilesets::read(source, import)?;
        document.tilesets.push(tileset);
        anchors.push(anchor);
    }

    let mut reader =
        LayerReader { map: &map, import, document, anchors, templates: HashMap::new() };
    reader.read_all(
        layers,
        Inherited { offset: Vec2::ZERO, visible: true, opacity: 1.0, is_solid: false },
    )?;
    Ok(reader.document)
}

/// What a layer gets from the groups around it.
#[derive(Clone, Copy)]
struct Inherited {
    offset: Vec2,
    visible: bool,
    opacity: f32,
    is_solid: bool,
}

struct LayerReader<'a, 'import> {
    map: &'a Map,
    import: &'a mut Import<'import>,
    document: Document,
    /// One for each of the map's own tilesets.
    anchors: Vec<[f32; 2]>,
    templates: HashMap<String, Object>,
}

impl LayerReader<'_, '_> {
    /// Both parsers bound the depth of the groups.
    fn read_all(&mut self, layers: Vec<model::Layer>, around: Inherited) -> Result<()> {
        for mut source in layers {
            let says_solid = |(name, value): &(String, String)| {
                ["solid", "collidable"].iter().any(|known| known.eq_ignore_ascii_case(name))
                    && truth(value) == Some(true)
            };
            let own = Inherited {
                offset: around.offset + Vec2::new(source.offsetx, source.offsety),
                visible: around.visible && source.visible != Some(false),
                opacity: around.opacity
                    * source.opacity.filter(|opacity| (0.0..1.0).contains(opacity)).unwrap_or(1.0),
                is_solid: around.is_solid || source.properties.0.iter().any(says_solid),
            };
            if source.kind == "group" {
                self.read_all(source.layers, own)?;
            } else if let Some(layer) = self
                .read_one(&mut source, own)
                .at(format_args!("layer {}", quoted(&source.name)))?
            {
                self.document.layers.push(Layer {
                    visible: own.visible,
                    opacity: own.opacity,
                    ..layer
                });
            }
        }
        Ok(())
    }

    fn read_one(&mut self, source: &mut model::Layer, own: Inherited) -> Result<Option<Layer>> {
        match source.kind.as_str() {
            "tilelayer" => {
                let layer = cells::tile_layer(self.map, source, own.offset, self.import)?;
                Ok(Some(Layer {
                    tilesets: 0..self.anchors.len(),
                    is_marked_solid: own.is_solid,
                    draws_backwards: ["left", "up"].map(|way| self.map.renderorder.contains(way)),
                    ..layer
                }))
            }
            "imagelayer" if !source.image.is_empty() => {
                let image = images::load("", &source.image, self.import);
                image
                    .map(|image| {
                        self.import.picture(
                            &source.name,
                            image,
                            own.offset,
                            &mut self.document.tilesets,
                        )
                    })
                    .transpose()
            }
            "objectgroup" => self.read_objects(source, own).map(|()| None),
            _ => Ok(None),
        }
    }

    fn read_objects(&mut self, source: &mut model::Layer, own: Inherited) -> Result<()> {
        let mut layer = AreaLayer {
            name: source.name.clone(),
            is_marked_solid: own.is_solid,
            areas: vec![],
            entities: vec![],
        };
        for object in &mut source.objects {
            let is_tile = self.apply_template(object)? || object.gid.is_some();
            let id = object.gid.map(|gid| gid & cells::ID_BITS);
            let tilesets = &self.document.tilesets[..self.anchors.len()];
            let place = id.and_then(|id| {
                tilesets.partition_point(|tileset| tileset.first_id <= id).checked_sub(1)
            });
            let anchor = place
                .map_or(if is_tile { objects::anchor("") } else { [0.0; 2] }, |place| {
                    self.anchors[place]
                });
            let bounds = objects::bounds(&object.outline(anchor));
            let bounds = Aabb::new(bounds.center + own.offset, bounds.size);
            if !(bounds.center.length() + bounds.size.length()).is_finite()
                || bounds.center.length() > 2.0 * MAX_COORDINATE
            {
                fail!(
                    OutOfRange,
                    "object {} is not within {MAX_COORDINATE} px of (0, 0)",
                    quoted(&object.name)
                );
            }
            let tile_class =
                place.zip(id).and_then(|(place, id)| tilesets[place].tiles.get(&id)?.names.first());
            let class = tile_class
                .map(String::as_str)
                .filter(|_| object.class().is_empty())
                .unwrap_or(object.class());
            self.import.budgets.details.spend(class.len() as u64)?;
            let entity = entity_named(&object.name, class, bounds.center);
            if bounds.size == Vec2::ZERO || entity.kind.is_spawn() {
                self.document.entities.push(entity);
            } else {
                layer.areas.push((bounds, object.is_rectangle()));
                layer.entities.push(entity);
            }
        }
        self.document.areas.push(layer);
        Ok(())
    }

    /// Returns whether the template is a tile. Its id is of no use, being from another tileset list.
    fn apply_template(&mut self, object: &mut Object) -> Result<bool> {
        if object.template.is_empty() {
            return Ok(false);
        }
        let template =
            self.templates.entry(join("", &object.template)).or_insert_with_key(|path| {
                let read = syntax::parse_file(path, "template", xml::template, self.import);
                read.map_err(|error| {
                    self.import.warn(format_args!("a template is left out: {error}"))
                })
                .map_or_else(|()| Object::default(), |template: Template| template.object)
            });
        self.import.budgets.details.spend(template.bytes())?;
        object.inherit(template);
        Ok(template.gid.is_some())
    }
}
