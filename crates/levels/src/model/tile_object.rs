//! The pictures of Tiled's tile objects, which lie anywhere and not on a layer's cells.

use tilehit::{Aabb, Vec2};

use super::{Entity, Image, Level};

/// The picture of a tile object, in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileObject<'a> {
    /// The picture.
    pub image: &'a Image,
    /// Where the picture's top-left, top-right, bottom-right and bottom-left corners go.
    pub corners: [Vec2; 4],
    /// From 0 to 1.
    pub opacity: f32,
    /// How many of the level's layers are behind it.
    pub layers_behind: usize,
}

/// The picture that an entity shows.
#[derive(Debug, PartialEq)]
pub(crate) struct EntityPicture {
    pub(crate) image: Image,
    /// The corners, each as a share of the entity's size from its centre.
    pub(crate) corners: [Vec2; 4],
    pub(crate) opacity: f32,
    /// The name of the next layer in front of the object's own, if there is one.
    pub(crate) next_layer: Option<String>,
}

impl EntityPicture {
    /// `corners` are in the world, where the entity has the box `aabb`.
    pub(crate) fn new(image: Image, corners: [Vec2; 4], aabb: Aabb, opacity: f32) -> Self {
        let share = |part: f32, whole: f32| if whole > 0.0 { part / whole } else { 0.0 };
        let corners = corners.map(|corner| {
            let offset = corner - aabb.center;
            Vec2::new(share(offset.x, aabb.size.x), share(offset.y, aabb.size.y))
        });
        Self { image, corners, opacity, next_layer: None }
    }
}

impl Level {
    /// The pictures of the visible tile objects, from the back to the front.
    pub fn tile_objects(&self) -> Vec<TileObject<'_>> {
        let mut objects: Vec<_> =
            self.entities.iter().filter_map(|entity| self.tile_object(entity)).collect();
        // By default, Tiled draws the objects of a layer from the top of the map down.
        let foot =
            |object: &TileObject| object.corners.iter().fold(f32::MIN, |low, it| low.max(it.y));
        objects.sort_by(|a, b| {
            a.layers_behind.cmp(&b.layers_behind).then(foot(a).total_cmp(&foot(b)))
        });
        objects
    }

    fn tile_object<'a>(&self, entity: &'a Entity) -> Option<TileObject<'a>> {
        let EntityPicture { image, corners, opacity, next_layer } = entity.picture.0.as_deref()?;
        let Entity { position, size, .. } = entity;
        let corners = corners.map(|it| *position + Vec2::new(it.x * size.x, it.y * size.y));
        let next = self.layers.iter().position(|layer| Some(&layer.name) == next_layer.as_ref());
        let layers_behind = next.unwrap_or(self.layers.len());
        Some(TileObject { image, corners, opacity: *opacity, layers_behind })
    }
}
