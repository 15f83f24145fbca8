//! A guard that patrols between walls and edges, and runs at the hero when it sees the hero.

use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Aabb, Grid, Sector, Vec2};
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;

use crate::Result;

const SIGHT_RANGE: f32 = 112.0;
/// In radians.
const SIGHT_ANGLE: f32 = 1.0;
const PATROL_SPEED: f32 = 0.6;
const CHASE_SPEED: f32 = 1.6;

/// The level's enemy.
#[derive(Debug)]
pub struct Guard {
    /// The character that moves the guard, just as the hero is moved.
    pub legs: Platformer,
    /// The guard's box among the bodies.
    pub body: BodyId,
    /// Whether the guard saw the hero in the last tick.
    pub sees_hero: bool,
    direction: i32,
}

impl Guard {
    pub(crate) fn new(position: Vec2, tile_size: Vec2, bodies: &mut Bodies) -> Result<Self> {
        let mut legs = Platformer::new(position, tile_size);
        legs.settings.stops_at_edges = true;
        let body = bodies.insert(Body::actor(legs.hitbox()))?;
        Ok(Self { legs, body, sees_hero: false, direction: 1 })
    }

    pub(crate) fn step(
        &mut self,
        grid: &Grid,
        bodies: &mut Bodies,
        hero_body: BodyId,
        hero: Vec2,
    ) -> Result<()> {
        let (eye, space) = (self.legs.position, bodies.space_of(grid, self.body)?);
        let view = Sector::new(eye, SIGHT_RANGE, [self.direction as f32, 0.0], SIGHT_ANGLE)?;
        self.sees_hero =
            view.overlaps(Aabb::new(hero, Vec2::ZERO)) && space.without(hero_body).sees(eye, hero);
        if !self.sees_hero && self.legs.is_at_edge(space, self.direction) {
            self.direction = -self.direction;
        }

        self.legs.settings.run_speed = if self.sees_hero { CHASE_SPEED } else { PATROL_SPEED };
        let keys = Input::NONE.with_direction(self.direction);
        let report = self.legs.step_among(grid, bodies, self.body, keys)?;
        let is_at_wall = report.contacts().any(|contact| contact.normal.y == 0.0);
        if is_at_wall && !self.sees_hero {
            self.direction = -self.direction;
        }
        Ok(())
    }
}
