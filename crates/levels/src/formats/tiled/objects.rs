//! The geometry of objects, and their templates.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use tilehit::Vec2;

use super::model::{Object, Point, Template};
use super::{syntax, xml};
use crate::error::Result;
use crate::import::Import;
use crate::io::paths::join;
use crate::model::Frame;
use crate::shapes::Figure;
use crate::{Entity, Flips};

/// A Tiled object is either a box or a path. An entity that is both keeps its path in this property,
/// as offsets from its center: `0,-64 32,-64`.
pub(super) const PATH_PROPERTY: &str = "tilehit.path";

impl Object {
    pub(super) fn class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }

    /// The object's shape, placed in the frame of its layer or tile. `None` for a point or a text.
    pub(super) fn figure(&self, around: Frame) -> Option<Figure> {
        let size = [self.width, self.height];
        let through = |points: &[Point], is_closed| Figure {
            corners: points.iter().map(|point| [point.x, point.y].map(f64::from)).collect(),
            is_closed,
        };
        let figure = if !self.polygon.is_empty() {
            through(&self.polygon, true)
        } else if !self.polyline.is_empty() {
            through(&self.polyline, false)
        } else if self.point || self.text.is_some() || size == [0.0; 2] {
            return None;
        } else if self.ellipse {
            Figure::rounded(size, size.map(|side| side / 2.0))
        } else if self.capsule {
            Figure::rounded(size, [self.width.min(self.height) / 2.0; 2])
        } else {
            Figure::rectangle(size)
        };
        Some(figure.placed(&self.frame(around)))
    }

    /// The object's own frame, which has its position at the origin and includes its rotation.
    pub(super) fn frame(&self, around: Frame) -> Frame {
        around.moved([self.x, self.y]).turned(self.rotation.unwrap_or(0.0))
    }

    /// The frame of a tile object's picture. `tile` is the picture's size, `offset` is its tileset's,
    /// and `anchor` is the fraction of the tile that lies left of and above the object's position.
    pub(super) fn tile_frame(
        &self,
        around: Frame,
        tile: Vec2,
        offset: Vec2,
        anchor: [f64; 2],
    ) -> Frame {
        let tile = tile.to_array().map(f64::from);
        // Older maps give a tile object no size.
        let size =
            if self.width == 0.0 || self.height == 0.0 { tile } else { [self.width, self.height] };
        let flips = Flips { diagonal: false, ..Flips::from_bits(self.gid.unwrap_or(0) >> 29) };
        self.frame(around)
            .moved([0, 1].map(|axis| -anchor[axis] * size[axis]))
            .scaled([0, 1].map(|axis| size[axis] / tile[axis]))
            .moved(offset.to_array().map(f64::from))
            .flipped(flips, tile)
    }

    /// The memory that a copy of the object's names, properties and corners takes.
    fn bytes(&self) -> u64 {
        let properties = self
            .properties
            .as_text
            .iter()
            .map(|pair @ (name, value)| size_of_val(pair) + name.len() + value.len());
        let corners = (self.polygon.len() + self.polyline.len()) * size_of::<[f64; 2]>();
        (self.name.len() + self.class().len() + corners + properties.sum::<usize>()) as u64
            + self.properties.typed.bytes()
    }

    /// Takes from a template whatever the object leaves unset, except for its tile.
    fn inherit(&mut self, template: &Self) {
        if self.class().is_empty() {
            template.class().clone_into(&mut self.kind);
        }
        if self.name.is_empty() {
            self.name.clone_from(&template.name);
        }
        if self.width == 0.0 {
            self.width = template.width;
        }
        if self.height == 0.0 {
            self.height = template.height;
        }
        if self.polygon.is_empty() && self.polyline.is_empty() {
            self.polygon.clone_from(&template.polygon);
            self.polyline.clone_from(&template.polyline);
        }
        self.rotation = self.rotation.or(template.rotation);
        self.text = self.text.or(template.text);
        self.ellipse |= template.ellipse;
        self.capsule |= template.capsule;
        self.point |= template.point;
        self.properties.inherit(&template.properties);
        let own: HashSet<_> =
            self.properties.as_text.iter().map(|(name, _)| name.clone()).collect();
        self.properties.as_text.extend(
            template.properties.as_text.iter().filter(|(name, _)| !own.contains(name)).cloned(),
        );
    }
}

/// The templates that have been read, by their path from the map's folder.
#[derive(Default)]
pub(super) struct Templates(HashMap<String, Rc<Template>>);

impl Templates {
    /// The template that an object of the map has had [applied](Self::apply).
    pub(super) fn of(&self, object: &Object) -> Option<&Template> {
        if object.template.is_empty() {
            None
        } else {
            Some(self.0.get(&join("", &object.template))?)
        }
    }

    /// Fills an object in from its template, if it has one, and returns that with its path.
    pub(super) fn apply(
        &mut self,
        object: &mut Object,
        referrer: &str,
        import: &mut Import,
    ) -> Result<Option<(String, Rc<Template>)>> {
        if object.template.is_empty() {
            return Ok(None);
        }
        let path = join(referrer, &object.template);
        let template = self.0.entry(path.clone()).or_insert_with(|| {
            let read = syntax::parse_file(&path, "template", xml::template, import).map(Rc::new);
            read.unwrap_or_else(|error| {
                import.warn(format_args!("a template is left out: {error}"));
                import.do_without(&path, &error);
                Rc::default()
            })
        });
        import.budgets.details.spend(template.object.bytes())?;
        object.inherit(&template.object);
        Ok(Some((path, template.clone())))
    }
}

/// The anchor of a tile object, from its tileset's `objectalignment`.
pub(super) fn anchor(alignment: &str) -> [f64; 2] {
    let part = |near, far| {
        if alignment.contains(near) {
            0.0
        } else if alignment.contains(far) {
            1.0
        } else {
            0.5
        }
    };
    if matches!(alignment, "" | "unspecified") {
        [0.0, 1.0]
    } else {
        [part("left", "right"), part("top", "bottom")]
    }
}

/// Turns an entity's [`PATH_PROPERTY`] into its path. If the property is not a list of points, it
/// stays a property.
pub(super) fn take_path(entity: &mut Entity) {
    let stop = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        let offset = Vec2::new(x.parse().ok()?, y.parse().ok()?);
        (offset.length() <= tilehit::MAX_COORDINATE).then_some(entity.position + offset)
    };
    let text = entity.properties.get(PATH_PROPERTY).as_str();
    if let Some(path) = text.and_then(|text| text.split_whitespace().map(stop).collect()) {
        entity.path = path;
        entity.properties.0.retain(|(name, _)| !name.eq_ignore_ascii_case(PATH_PROPERTY));
    }
}
