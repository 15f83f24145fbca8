//! Asking what is where.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tilehit::{Aabb, Tile};

use crate::physics::Physics;
use crate::{CurrentLevel, Hit, to_level};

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
        Some(self.physics.hit(contact))
    }

    /// The entities whose colliders overlap a rectangle.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = Entity> + '_ {
        let aabb = Aabb::new(to_level(area.center()), area.size());
        self.physics.bodies.overlapping(aabb).filter_map(|id| self.physics.entity(id))
    }

    /// What the level has at a point: its tile there, with the kind of any outline around the point.
    pub fn tile_at(&self, point: Vec2) -> Option<Tile> {
        let grid = &self.current.as_ref()?.level.grid;
        let point = to_level(point);
        grid.layout().cell_at(point)?;
        Some(grid.tile_at(point))
    }
}
