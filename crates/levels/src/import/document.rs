use tilehit::{Aabb, Layout};

use crate::{Entity, Layer, Tileset};

/// What an editor's file holds, before collision is worked out from it.
#[derive(Default)]
pub(crate) struct Document {
    pub(crate) layers: Vec<Layer>,
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) entities: Vec<Entity>,
    pub(crate) areas: Vec<AreaLayer>,
    /// The map's own grid, if it has one apart from its layers.
    pub(crate) layout: Option<Layout>,
    /// The grid has no fixed extent.
    pub(crate) is_infinite: bool,
}

/// A layer of shapes, which can serve as collision.
pub(crate) struct AreaLayer {
    pub(crate) name: String,
    pub(crate) is_marked_solid: bool,
    /// The bounds of each shape, and whether it is exactly that rectangle.
    pub(crate) areas: Vec<(Aabb, bool)>,
    /// The entities that the shapes are, unless they become collision.
    pub(crate) entities: Vec<Entity>,
}
