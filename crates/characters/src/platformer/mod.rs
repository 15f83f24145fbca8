//! A character seen from the side.
//!
//! It walks slopes at full speed and stays on them, lands on one-way ledges and drops through them,
//! jumps higher the longer the key is held, and forgives a jump that is a little late, early or off
//! to the side. [`Settings::agile`] adds steps, ladders, water and wall jumps. It moves
//! [among bodies](Platformer::step_among), or among a plain list of [`Platform`]s. The
//! [crate docs](crate) have an example.

mod fit;
mod ladder;
mod mover;
mod platform;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod stride;
mod tick;
mod velocity;

pub use platform::Platform;
pub(crate) use settings::Setting;
pub use settings::Settings;
use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Aabb, Grid, Vec2};

use crate::embodied;
use crate::{Error, Event, Input, Report};

/// A side-view character. Its fields may be changed between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platformer {
    /// The centre of its box.
    pub position: Vec2,
    /// Its own velocity, without that of a platform it rides.
    pub velocity: Vec2,
    /// How it feels.
    pub settings: Settings,
    /// `None` before the first step.
    grounded: Option<bool>,
    /// The ticks left in which it may jump, and in which it wants to.
    may_jump: u32,
    wants_jump: u32,
    jump_was_held: bool,
    /// It is on the way up from a jump that letting go can still cut short.
    is_jumping: bool,
    is_climbing: bool,
    is_swimming: bool,
    /// The side, -1 or 1, of a wall that it pressed against in the air. Otherwise 0.
    wall: i8,
    /// The sideways speed of a platform that it has left.
    drift: f32,
    /// The velocity that the game has given for the next step.
    steering: Option<Vec2>,
    /// The body that it stands on.
    ground: Option<BodyId>,
    /// A one-way body that it is dropping through. That may sink as fast, and mustn't catch it.
    dropped_from: Option<BodyId>,
    is_crushed: bool,
    /// Its box after the last step, which shows whether the game has moved or resized it since.
    ended_at: Aabb,
    is_new: bool,
}

impl Platformer {
    /// A platformer at rest, with the defaults for a tile size.
    pub fn new(position: impl Into<[f32; 2]>, tile_size: impl Into<[f32; 2]>) -> Self {
        let (position, settings) =
            (Vec2::from(position.into()), Settings::for_tile_size(tile_size));
        Self {
            position,
            velocity: Vec2::ZERO,
            settings,
            grounded: None,
            may_jump: 0,
            wants_jump: 0,
            jump_was_held: false,
            is_jumping: false,
            is_climbing: false,
            is_swimming: false,
            wall: 0,
            drift: 0.0,
            steering: None,
            ground: None,
            dropped_from: None,
            is_crushed: false,
            ended_at: Aabb::new(position, settings.size),
            is_new: true,
        }
    }

    /// The same with other settings.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Its box.
    pub fn hitbox(&self) -> Aabb {
        Aabb::new(self.position, self.settings.size)
    }

    /// Whether its last step ended on a floor, a slope, a ledge or a platform.
    pub fn is_grounded(&self) -> bool {
        self.grounded == Some(true)
    }

    /// Whether it is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.is_climbing
    }

    /// Whether it was in water in its last step.
    pub fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// In the air, -1 if it presses against a wall on its left, and 1 on its right. Otherwise 0.
    pub fn wall_side(&self) -> i32 {
        self.wall.into()
    }

    /// Moves it out of any wall, by at most `max_distance`. Returns whether it is clear.
    pub fn push_out(&mut self, grid: &Grid, max_distance: f32) -> bool {
        grid.push_out(self.hitbox(), max_distance, self.settings.filter)
            .map(|push| self.position += push)
            .is_some()
    }

    /// Puts it somewhere else, at rest.
    pub fn teleport(&mut self, position: impl Into<[f32; 2]>) {
        self.launch(Vec2::ZERO);
        self.position = position.into().into();
        self.grounded = None;
        self.is_crushed = false;
    }

    /// Throws it, as a spring does. The jump key neither replaces that speed nor cuts it short.
    pub fn launch(&mut self, velocity: impl Into<[f32; 2]>) {
        self.velocity = velocity.into().into();
        self.grounded = Some(false);
        self.may_jump = 0;
        self.is_jumping = false;
        self.is_climbing = false;
        self.drift = 0.0;
        self.ground = None;
    }

    /// Makes the next step move by exactly this velocity, in place of what the keys and gravity
    /// would give: for a dash, or for a game that works out its own speeds. It still climbs slopes
    /// and steps, and it keeps to the ground if the velocity points down at all.
    pub fn steer(&mut self, velocity: impl Into<[f32; 2]>) {
        self.steering = Some(velocity.into().into());
    }

    /// Lets the jump key work in the next step even in the air: for a second jump.
    pub fn allow_jump(&mut self) {
        self.may_jump = self.may_jump.max(2);
    }

    /// Advances by one tick. `platforms` are where they are before this tick's motion.
    pub fn step(&mut self, grid: &Grid, input: Input, platforms: &[Platform]) -> Report {
        platform::step(self, grid, input, platforms)
    }

    /// Advances by one tick, as the body `id`: usually an [actor](Body::actor) that was made from
    /// its [`hitbox`](Self::hitbox). It shoves pushable bodies. [Drive](Bodies::drive) the lifts
    /// first.
    ///
    /// It starts from where its body has been carried to, unless the game has put it elsewhere.
    /// Its report also has what ran into it meanwhile. The body then gets its box, its filter and
    /// its squeeze.
    ///
    /// # Errors
    ///
    /// If there is no such body.
    pub fn step_among(
        &mut self,
        grid: &Grid,
        bodies: &mut Bodies,
        id: BodyId,
        input: Input,
    ) -> Result<Report, Error> {
        let body = embodied::body(bodies, id)?;
        let mut report = embodied::report_so_far(bodies, id);
        let (position, carried) =
            embodied::start(self.hitbox(), self.ended_at.center, self.is_new, &body);
        // Being carried is no change by the game.
        self.ended_at.center = if self.ended_at.center == self.position {
            position
        } else {
            self.ended_at.center + carried
        };
        self.position = position;
        self.is_crushed = report.events.contains(Event::Crushed);
        self.fit(bodies.space_of(grid, id)?, &mut report);

        let (start, mut filter) = (*self, self.settings.filter);
        embodied::step(
            grid,
            bodies,
            (id, start.hitbox()),
            &mut report,
            |space, shoved, report| {
                *self = start;
                let tick = self.tick(space, input, carried, shoved, report);
                filter = tick.filter;
                tick.blocked
            },
        )?;
        embodied::store(bodies, id, start.hitbox(), &report, |body: &mut Body| {
            body.aabb = self.hitbox();
            body.filter = filter;
            body.squeeze = self.settings.squeeze;
        });
        Ok(report)
    }
}
