//! The tree of layers, flattened into a document.

use std::collections::HashMap;

use tilehit::{MAX_COORDINATE, Vec2};

use super::model::{self, Map};
use super::objects::{self, Templates};
use super::properties::Properties;
use super::tilesets::{self, Placing};
use super::{cells, elements};
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::formats::shared::images;
use crate::import::{Body, Document, Import, Object, ObjectLayer};
use crate::io::paths::{join, normalized};
use crate::model::{Element, Frame, LayerId, Uncompared};
use crate::shapes::Figure;
use crate::vocabulary::{entity_named, is_collision_name, solid_mark};
use crate::{Entity, Layer};

/// What a layer gets from the groups around it.
#[derive(Clone, Copy)]
struct Inherited {
    offset: Vec2,
    visible: bool,
    opacity: f32,
    solid_mark: Option<bool>,
    parallax: [f32; 2],
    /// The number of the innermost group, or 0.
    group: usize,
}

impl Inherited {
    const NOTHING: Self = Self {
        offset: Vec2::ZERO,
        visible: true,
        opacity: 1.0,
        solid_mark: None,
        parallax: [1.0; 2],
        group: 0,
    };

    /// What a layer or a group ends up with, when its own settings are added to these.
    fn combined_with(self, layer: &model::Layer) -> Self {
        let is_named_for_collision = is_collision_name(&layer.class)
            || (layer.kind == "group" && is_collision_name(&layer.name));
        let solid_mark = match solid_mark(&layer.properties.as_text) {
            Some(is_solid) => Some(is_solid),
            None if is_named_for_collision => Some(true),
            None => self.solid_mark,
        };
        let parallax = [layer.parallaxx, layer.parallaxy];
        Self {
            offset: self.offset + Vec2::new(layer.offsetx, layer.offsety),
            visible: self.visible && layer.visible != Some(false),
            opacity: self.opacity
                * layer.opacity.filter(|opacity| (0.0..1.0).contains(opacity)).unwrap_or(1.0),
            solid_mark,
            parallax: [0, 1].map(|axis| self.parallax[axis] * parallax[axis].unwrap_or(1.0)),
            group: self.group,
        }
    }

    fn has_parallax(&self) -> bool {
        self.parallax != Self::NOTHING.parallax
    }
}

/// The tile that a tile object shows.
#[derive(Clone, Copy)]
struct ObjectTile {
    /// The tileset's index in the document. `None` if no tileset has the id.
    tileset: Option<usize>,
    id: u32,
}

pub(super) struct LayerReader<'a, 'import> {
    map: &'a Map,
    import: &'a mut Import<'import>,
    document: Document,
    /// How many tilesets the map itself lists. Those that only templates use come after them.
    own_tilesets: usize,
    /// How to place each tileset's tiles as objects, by the tileset's index in the document.
    placings: HashMap<usize, Placing>,
    place_by_path: HashMap<String, usize>,
    templates: Templates,
    groups_read: usize,
    objects_read: usize,
    /// The text of each object, if the map is opened for editing.
    object_texts: Vec<&'a str>,
}

impl<'a, 'import> LayerReader<'a, 'import> {
    pub(super) fn new(
        map: &'a Map,
        document: Document,
        placings: Vec<Placing>,
        templates: Templates,
        import: &'a mut Import<'import>,
    ) -> Self {
        let paths = placings.iter().map(|placing| normalized(&placing.path));
        Self {
            map,
            import,
            document,
            own_tilesets: placings.len(),
            place_by_path: paths.zip(0..).collect(),
            placings: (0..).zip(placings).collect(),
            templates,
            groups_read: 0,
            objects_read: 0,
            object_texts: Vec::new(),
        }
    }

    pub(super) fn read(
        mut self,
        layers: Vec<model::Layer>,
        object_texts: Vec<&'a str>,
    ) -> Result<Document> {
        self.object_texts = object_texts;
        self.read_all(layers, Inherited::NOTHING)?;
        Ok(self.document)
    }

    /// The recursion is bounded, since both parsers limit how deep groups can nest.
    fn read_all(&mut self, layers: Vec<model::Layer>, around: Inherited) -> Result<()> {
        for mut source in layers {
            let own = around.combined_with(&source);
            self.document.next_ids.skip_layer(source.id);
            if source.kind == "group" {
                self.groups_read += 1;
                self.read_all(source.layers, Inherited { group: self.groups_read, ..own })?;
            } else if let Some(layer) = self
                .read_one(&mut source, own)
                .at(format_args!("layer {}", quoted(&source.name)))?
            {
                let id = match source.id {
                    0 => LayerId::Unknown,
                    id => LayerId::InFile(id.to_string().into()),
                };
                self.document.layers.push(Layer {
                    id: Uncompared(id),
                    group: Uncompared(own.group),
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
            "tilelayer" => Ok(Some(Layer {
                tilesets: 0..self.own_tilesets,
                solid_mark: own.solid_mark,
                has_parallax: own.has_parallax(),
                draws_backwards: ["left", "up"].map(|way| self.map.renderorder.contains(way)),
                ..cells::tile_layer(self.map, source, own.offset, self.import)?
            })),
            "imagelayer" => {
                let Some(image) = images::load("", &source.image, self.import) else {
                    return Ok(None);
                };
                self.import
                    .picture(&source.name, image, own.offset, &mut self.document.tilesets)
                    .map(Some)
            }
            "objectgroup" => {
                let frame = Frame::at(own.offset.to_array().map(f64::from));
                let objects = std::mem::take(&mut source.objects).into_iter();
                let objects = objects
                    .map(|object| self.read_object(object, source, frame))
                    .collect::<Result<_>>()?;
                self.document.object_layers.push(ObjectLayer {
                    name: source.name.clone(),
                    visible: own.visible,
                    solid_mark: own.solid_mark,
                    has_parallax: own.has_parallax(),
                    objects,
                });
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn read_object(
        &mut self,
        mut source: model::Object,
        in_layer: &model::Layer,
        layer: Frame,
    ) -> Result<Object> {
        let tile = self.tile_of(&mut source)?;
        let body = match tile {
            Some(tile) => self.tile_body(&source, tile, layer),
            None => source.figure(layer).map_or(Body::Nothing, Body::Figure),
        };
        let bounds = match &body {
            Body::Figure(figure) => figure.bounds(),
            Body::Tile { frame, size, .. } => {
                Figure::rectangle(size.to_array().map(f64::from)).placed(frame).bounds()
            }
            Body::Nothing => Figure::rectangle([source.width, source.height])
                .placed(&source.frame(layer))
                .bounds(),
        };
        if !(bounds.center.length() <= 2.0 * MAX_COORDINATE && bounds.size.length().is_finite()) {
            fail!(
                OutOfRange,
                "object {} is not within {MAX_COORDINATE} px of (0, 0)",
                quoted(&source.name)
            );
        }
        // An object without a class takes that of its tile.
        let class = if source.class().is_empty() { self.class_of(tile) } else { source.class() };
        let mut entity = Entity {
            id: if source.id == 0 { String::new() } else { source.id.to_string() },
            layer: in_layer.name.clone(),
            ..entity_named(&source.name, class, bounds)
        };
        if let Body::Figure(figure) = &body
            && source.polygon.len() + source.polyline.len() > 0
        {
            entity.path =
                figure.corners.iter().map(|corner| corner.map(|part| part as f32).into()).collect();
        }
        if let Some(of_tile) = self.properties_of(tile) {
            source.properties.inherit(of_tile);
        }
        entity.properties = std::mem::take(&mut source.properties.typed);
        objects::take_path(&mut entity);
        self.import.budgets.details.spend(entity.detail_bytes())?;
        self.document.next_ids.skip(&entity.id);
        if let Some(text) = self.object_texts.get(self.objects_read) {
            let element = Element {
                layer_id: in_layer.id,
                stored_point: layer.point([source.x, source.y]).map(|part| part as f32).into(),
                ..self.element_of(&source, text, &entity, tile)
            };
            entity.origin.0.element = Some(element.into());
        }
        self.objects_read += 1;
        Ok(Object {
            entity,
            number: source.id,
            class: source.class().to_owned(),
            name: source.name,
            properties: source.properties.as_text,
            body,
        })
    }

    fn class_of(&self, tile: Option<ObjectTile>) -> &str {
        let class = || {
            let ObjectTile { tileset, id } = tile?;
            self.document.tilesets[tileset?].tiles.get(&id)?.names.first()
        };
        class().map_or("", String::as_str)
    }

    fn properties_of(&self, tile: Option<ObjectTile>) -> Option<&Properties> {
        let ObjectTile { tileset, id } = tile?;
        self.placings[&tileset?].properties.get(&id)
    }

    fn element_of(
        &self,
        source: &model::Object,
        text: &str,
        entity: &Entity,
        tile: Option<ObjectTile>,
    ) -> Element {
        let mut element = Element::new(text, self.objects_read, entity);
        element.map.clone_from(&self.import.referrer);
        element.rotation = source.rotation.unwrap_or(0.0);
        element.shape = elements::shape_of(source);
        element.types.extend(elements::float_types(&entity.properties));
        element.types.extend(source.properties.types.clone());
        if let Some(tileset) = tile.and_then(|tile| self.document.tilesets.get(tile.tileset?)) {
            element.tileset = Some((tileset.name.clone(), tileset.first_id));
        }
        if let Some(template) = self.templates.of(source) {
            template.object.class().clone_into(&mut element.inherited_class);
            element.inherited_properties.inherit(&template.object.properties.typed);
        }
        if element.inherited_class.is_empty() {
            self.class_of(tile).clone_into(&mut element.inherited_class);
        }
        if let Some(of_tile) = self.properties_of(tile) {
            element.inherited_properties.inherit(&of_tile.typed);
        }
        element
    }

    /// Applies an object's template, and returns the tile that the object shows, if any.
    fn tile_of(&mut self, object: &mut model::Object) -> Result<Option<ObjectTile>> {
        let template = self.templates.apply(object, "", self.import)?;
        if let Some(id) = object.gid.map(|gid| gid & cells::ID_BITS) {
            let own = &self.document.tilesets[..self.own_tilesets];
            let tileset = own.partition_point(|tileset| tileset.first_id <= id).checked_sub(1);
            return Ok(Some(ObjectTile { tileset, id }));
        }
        // The id in a template refers to the template's own tileset, and not to the map's list.
        let Some((path, template)) = template else { return Ok(None) };
        let Some(gid) = template.object.gid else { return Ok(None) };
        object.gid = Some(gid);
        let Some(tileset) = &template.tileset else {
            return Ok(Some(ObjectTile { tileset: None, id: 0 }));
        };
        let place = self.tileset_at(join(&path, &tileset.source))?;
        let local_id = (gid & cells::ID_BITS).saturating_sub(tileset.firstgid);
        let id = self.document.tilesets[place].first_id.saturating_add(local_id);
        Ok(Some(ObjectTile { tileset: Some(place), id }))
    }

    /// The index of a tileset file in the document. The file is read if the map doesn't list it.
    fn tileset_at(&mut self, path: String) -> Result<usize> {
        let key = normalized(&path);
        if let Some(&place) = self.place_by_path.get(&key) {
            return Ok(place);
        }
        let source = model::Tileset { source: path, ..model::Tileset::default() };
        let (tileset, placing) = tilesets::read(source, &mut self.templates, self.import)?;
        let place = self.document.tilesets.len();
        self.document.tilesets.push(tileset);
        self.placings.insert(place, placing);
        self.place_by_path.insert(key, place);
        Ok(place)
    }

    fn tile_body(&self, object: &model::Object, tile: ObjectTile, layer: Frame) -> Body {
        let ObjectTile { tileset: place, id } = tile;
        let tileset = place.map(|place| &self.document.tilesets[place]);
        let placing = place.map(|place| &self.placings[&place]);
        let sizes = [
            tileset.and_then(|tileset| tileset.tiles.get(&id)?.size),
            placing.map(|placing| placing.tile_size),
        ];
        let cell = Vec2::new(self.map.tilewidth as f32, self.map.tileheight as f32);
        let size =
            sizes.into_iter().flatten().find(|size| size.x > 0.0 && size.y > 0.0).unwrap_or(cell);
        let offset = tileset.map_or(Vec2::ZERO, |tileset| tileset.offset);
        let anchor = placing.map_or(objects::anchor(""), |placing| placing.anchor);
        Body::Tile {
            tileset: place,
            id,
            frame: object.tile_frame(layer, size, offset, anchor),
            size,
        }
    }
}
