//! A guard that patrols between walls and edges, and chases the hero once it has seen the hero.

use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Aabb, Grid, Sector, Vec2};
use tilehit_characters::Input;
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_paths::{Follower, Routes};

use crate::Result;

const SIGHT_RANGE: f32 = 112.0;
/// In radians.
const SIGHT_ANGLE: f32 = 1.0;
const PATROL_SPEED: f32 = 0.6;
const CHASE_SPEED: f32 = 1.6;
/// The guard gives up so long after it last saw the hero.
const CHASE_TICKS: u32 = 300;

/// The level's enemy.
#[derive(Debug)]
pub struct Guard {
    /// The character that moves the guard, just as the hero is moved.
    pub legs: Platformer,
    /// The guard's box among the bodies.
    pub body: BodyId,
    /// The ticks for which the guard still chases the hero.
    pub chase_ticks: u32,
    direction: i32,
    patrolling: Settings,
    chasing: Settings,
    /// The ways that the guard can take while it chases.
    pub(crate) routes: Routes,
    follower: Follower,
}

impl Guard {
    pub(crate) fn new(position: Vec2, grid: &Grid, bodies: &mut Bodies) -> Result<Self> {
        let legs = Platformer::new(position, grid.layout().tile_size());
        let (mut patrolling, mut chasing) = (legs.settings, legs.settings);
        (patrolling.run_speed, patrolling.stops_at_edges) = (PATROL_SPEED, true);
        chasing.run_speed = CHASE_SPEED;
        let (routes, follower) = (Routes::new(grid, chasing)?, Follower::new());
        let body = bodies.insert(Body::actor(legs.hitbox()))?;
        Ok(Self { legs, body, chase_ticks: 0, direction: 1, patrolling, chasing, routes, follower })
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
        if view.overlaps(Aabb::new(hero, Vec2::ZERO)) && space.without(hero_body).sees(eye, hero) {
            self.chase_ticks = CHASE_TICKS;
        } else if self.legs.is_grounded() {
            self.chase_ticks = self.chase_ticks.saturating_sub(1);
        }

        if self.chase_ticks > 0 {
            self.legs.settings = self.chasing;
            self.direction = if hero.x < eye.x { -1 } else { 1 };
            let keys = self.follower.input(&self.routes, grid, &self.legs, hero);
            self.legs.step_among(grid, bodies, self.body, keys)?;
            return Ok(());
        }
        self.legs.settings = self.patrolling;
        if self.legs.is_at_edge(space, self.direction) {
            self.direction = -self.direction;
        }
        let keys = Input::NONE.with_direction(self.direction);
        let report = self.legs.step_among(grid, bodies, self.body, keys)?;
        if report.contacts().any(|contact| contact.normal.y == 0.0) {
            self.direction = -self.direction;
        }
        Ok(())
    }
}
