//! Asking what is where.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tilehit::{Aabb, Tile};

use crate::physics::Physics;
use crate::{CurrentLevel, to_level, to_world};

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

impl Hit {
    pub(crate) fn of(contact: tilehit::sweep::Contact, physics: &Physics) -> Self {
        Self {
            other: contact.body.and_then(|id| physics.entity(id)),
            point: to_world(contact.point),
            normal: to_world(contact.normal),
            tile: contact.tile,
        }
    }
}

/// The level and the colliders, as the last tick left them. Until a level has loaded, there is nothing.
#[derive(SystemParam)]
pub struct Collision<'w> {
    current: Option<Res<'w, CurrentLevel>>,
    physics: Res<'w, Physics>,
}

impl Collision<'_> {
    /// What a ray meets first. With `from`, it is blocked as that entity is, and not by it.
    pub fn cast_ray(&self, origin: Vec2, delta: Vec2, from: Option<Entity>) -> Option<Hit> {
        let (grid, bodies) = (&self.current.as_ref()?.level.grid, &self.physics.bodies);
        let own = from.and_then(|entity| bodies.space_of(grid, self.physics.id(entity)?).ok());
        let contact =
            own.unwrap_or(bodies.space(grid)).cast_ray(to_level(origin), to_level(delta))?;
        Some(Hit::of(contact, &self.physics))
    }

    /// The entities whose colliders overlap a rectangle.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = Entity> + '_ {
        let aabb = Aabb::new(to_level(area.center()), area.size());
        self.physics.bodies.overlapping(aabb).filter_map(|id| self.physics.entity(id))
    }

    /// The level's tile at a point.
    pub fn tile_at(&self, point: Vec2) -> Option<Tile> {
        let grid = &self.current.as_ref()?.level.grid;
        let point = to_level(point);
        grid.layout().cell_at(point)?;
        Some(grid.tile_at(point))
    }
}
