//! The object of an entity that a Tiled map no longer has, as a backup keeps it. Undoing a reload
//! brings such an entity back, and so does pasting one that was copied before.

use serde::{Deserialize, Serialize};
use tilehit::Vec2;

use super::{Element, ElementShape, Entity};

/// The names of the fields are part of a backup's format.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct KeptElement {
    text: String,
    map: String,
    layer_id: u32,
    /// From the entity's centre to the point whose coordinates the file stores.
    to_stored_point: [f32; 2],
    rotation: f64,
    /// Whether the object is closed, if it is a line.
    is_polygon: Option<bool>,
    tileset: Option<(String, u32)>,
    #[serde(default)]
    columns: Option<u32>,
}

impl KeptElement {
    pub(super) fn of(entity: &Entity) -> Option<Self> {
        let element = entity.element()?;
        let is_polygon = match element.shape {
            ElementShape::Box => None,
            ElementShape::Polyline => Some(false),
            ElementShape::Polygon => Some(true),
            // An LDtk instance is made anew from its definition.
            ElementShape::OnPixels { .. } => return None,
        };
        Some(Self {
            text: element.text.clone(),
            map: element.map.clone(),
            layer_id: element.layer_id,
            to_stored_point: (element.stored_point - element.entity.position).into(),
            rotation: element.rotation,
            is_polygon,
            tileset: element.tileset.clone(),
            columns: element.columns,
        })
    }

    /// The entity stands in for what the text says, until recovering has read the text again.
    pub(super) fn give_to(&self, entity: &mut Entity) {
        let shape = match self.is_polygon {
            Some(true) if entity.path.len() > 1 => ElementShape::Polygon,
            Some(false) if entity.path.len() > 1 => ElementShape::Polyline,
            _ => ElementShape::Box,
        };
        let element = Element {
            map: self.map.clone(),
            layer_id: self.layer_id,
            stored_point: entity.position + Vec2::from(self.to_stored_point),
            rotation: self.rotation,
            shape,
            tileset: self.tileset.clone(),
            columns: self.columns,
            ..Element::new(&self.text, 0, entity)
        };
        entity.origin.0.element = Some(element.into());
    }
}
