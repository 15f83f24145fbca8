//! Reads one object: its tile, its box, and the entity that it becomes.

use tilehit::{Aabb, MAX_COORDINATE, Vec2};

use super::LayerReader;
use crate::Entity;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::formats::tiled::properties::Properties;
use crate::formats::tiled::{cells, classes, elements, model, objects, tilesets};
use crate::import::{Body, Object};
use crate::io::paths::{join, normalized};
use crate::model::{Element, EntityPicture, Frame};
use crate::shapes::Figure;
use crate::vocabulary::entity_named;

/// The tile that a tile object shows.
#[derive(Clone, Copy)]
struct ObjectTile {
    /// The tileset's index in the document. `None` if no tileset has the id.
    tileset: Option<usize>,
    id: u32,
}

impl LayerReader<'_, '_> {
    pub(super) fn read_object(
        &mut self,
        mut source: model::Object,
        in_layer: &model::Layer,
        layer: Frame,
        opacity: f32,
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
        let own_count = source.properties.typed.iter().len();
        classes::add_defaults(
            source.class().to_owned().as_str(),
            &mut source.properties,
            self.import,
        )?;
        if let Some(class) = self.import.tiled_classes.as_ref().and_then(|it| it.get(&entity.class))
        {
            source.properties.typed.inherit(&class.members);
        }
        entity.properties = std::mem::take(&mut source.properties.typed);
        let from_class = entity.properties.iter().skip(own_count).map(|(name, _)| name.to_owned());
        let from_class = from_class.collect();
        objects::take_path(&mut entity);
        self.import.budgets.details.spend(entity.detail_bytes())?;
        self.document.next_ids.skip(&entity.id);
        if let Some(text) = self.object_texts.get(self.objects_read) {
            let element = Element {
                layer_id: in_layer.id,
                from_class,
                stored_point: layer.point([source.x, source.y]).map(|part| part as f32).into(),
                ..self.element_of(&source, text, &entity, tile)
            };
            entity.origin.0.element = Some(element.into());
        }
        self.objects_read += 1;
        if opacity > 0.0 && source.visible != Some(false) {
            entity.picture.0 = self.picture_of(&body, bounds, opacity).map(Into::into);
        }
        Ok(Object {
            entity,
            number: source.id,
            class: source.class().to_owned(),
            name: source.name,
            properties: source.properties.as_text,
            body,
            told: None,
            words: Default::default(),
        })
    }

    fn picture_of(&self, body: &Body, bounds: Aabb, opacity: f32) -> Option<EntityPicture> {
        let &Body::Tile { tileset, id, frame, size } = body else { return None };
        let image = self.document.tilesets[tileset?].tiles.get(&id)?.image.clone()?;
        let [width, height] = size.to_array().map(f64::from);
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        let corners = corners.map(|corner| frame.point(corner).map(|part| part as f32).into());
        Some(EntityPicture::new(image, corners, bounds, opacity))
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
        if source.text.is_some() {
            element.words = elements::words_of(text);
        }
        element.types.extend(elements::float_types(&entity.properties));
        element.types.extend(source.properties.types.clone());
        if let Some(ObjectTile { tileset: Some(place), id }) = tile {
            let tileset = &self.document.tilesets[place];
            element.tileset = Some((tileset.name.clone(), tileset.first_id));
            element.columns = tileset.columns();
            // The row and the column stay the same when the tiles are numbered anew.
            let (local_id, columns) = (id - tileset.first_id, tileset.columns().unwrap_or(1));
            let flips = source.gid.unwrap_or(0) & !cells::ID_BITS;
            element.words = format!("{} {} {flips}", local_id / columns, local_id % columns);
        }
        for (word, holds) in [
            (" ellipse", source.ellipse),
            (" capsule", source.capsule),
            (" hidden", source.visible == Some(false)),
        ] {
            if holds {
                element.words.push_str(word);
            }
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
        let (tileset, placing) = tilesets::read(
            source,
            [self.map.tilewidth, self.map.tileheight],
            &mut self.templates,
            self.import,
        )?;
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
