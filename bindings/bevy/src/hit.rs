//! What a ray or a moving collider has met.

use bevy::prelude::*;
use tilehit::Tile;

/// Where something met the level or an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// `None` for the level.
    pub other: Option<Entity>,
    /// Where they touch.
    pub point: Vec2,
    /// The unit vector out of the surface. Zero for a ray that starts inside.
    pub normal: Vec2,
    /// The kind of the tile, the outline or the collider.
    pub tile: Tile,
}
