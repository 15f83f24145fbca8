//! The tree of layers, flattened into a document.

mod object_reader;

use std::collections::HashMap;
use std::sync::Arc;

use tilehit::Vec2;

use super::model::{self, Map};
use super::objects::Templates;
use super::tilesets::Placing;
use super::{cells, classes};
use crate::Layer;
use crate::error::{Context, Result};
use crate::escape::quoted;
use crate::formats::shared::images;
use crate::import::{Document, Import, ObjectLayer};
use crate::io::paths::normalized;
use crate::model::{Frame, LayerId, Uncompared};
use crate::vocabulary::{is_collision_name, solid_mark};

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
    /// How many of the layers of objects lie behind a layer that has been read.
    object_layers_placed: usize,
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
            object_layers_placed: 0,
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
            classes::add_defaults(&source.class, &mut source.properties, self.import)?;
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
                self.put_behind(&layer.name);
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

    /// Notes that the tile objects that have been read since the last layer lie behind this one.
    fn put_behind(&mut self, layer: &str) {
        for object_layer in &mut self.document.object_layers[self.object_layers_placed..] {
            let pictures =
                object_layer.objects.iter_mut().filter_map(|it| it.entity.picture.0.as_mut());
            for picture in pictures.filter_map(Arc::get_mut) {
                picture.next_layer = Some(format!("{layer:.200}"));
            }
        }
        self.object_layers_placed = self.document.object_layers.len();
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
                let opacity = if own.visible { own.opacity } else { 0.0 };
                let objects = objects
                    .map(|object| self.read_object(object, source, frame, opacity))
                    .collect::<Result<_>>()?;
                self.document.object_layers.push(ObjectLayer {
                    name: source.name.clone(),
                    visible: own.visible,
                    solid_mark: own.solid_mark,
                    has_parallax: own.has_parallax(),
                    has_only_entities: false,
                    objects,
                });
                Ok(None)
            }
            _ => Ok(None),
        }
    }
}
