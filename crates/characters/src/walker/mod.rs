//! A character seen from above.
//!
//! ```
//! use tilehit::{Grid, Tile};
//! use tilehit_characters::walker::Walker;
//!
//! let mut grid = Grid::new([10, 10], [16.0, 16.0])?;
//! grid.fill([3, 0], [1, 10], Tile::SOLID)?;
//!
//! // A 16 x 16 sprite whose feet are its hitbox.
//! let mut hero = Walker::new([16.0, 16.0], [2.0, 8.0], [12.0, 8.0]);
//! for _ in 0..40 {
//!     hero.step(&grid, [1.0, 1.0]);
//! }
//! assert_eq!(hero.top_left(), [34.0, 56.0].into());
//! # Ok::<(), tilehit::Error>(())
//! ```
//!
//! The defaults are the ones that feel right. [`Collider::Point`] and [`Response::Refuse`] are the
//! usual first attempt, kept to show why it sinks into walls and sticks to them.

mod moves;
#[cfg(feature = "serde")]
mod saved;
mod settings;

pub(crate) use settings::{Setting, Settings};
use tilehit::bodies::{Bodies, BodyId};
use tilehit::{Aabb, Filter, Grid, Vec2};

use crate::names::named_enum;
use crate::{Error, Report, embodied};

named_enum! {
    /// The part of a walker that walls stop.
    #[derive(Default)]
    pub enum Collider as "walker collider" {
        /// Its hitbox.
        #[default]
        Box = "box",
        /// The sprite's top-left corner, rounded to a pixel. The rest of it sinks into walls.
        Point = "point",
    }
}

named_enum! {
    /// What a walker does with a move that meets a wall.
    #[derive(Default)]
    pub enum Response as "walker response" {
        /// Goes up to the wall, and on along it.
        #[default]
        Slide = "slide",
        /// Makes each axis's part of the move if that is free. It can stop short of the wall.
        EachAxis = "each-axis",
        /// Doesn't move at all, so it sticks to walls that it meets at an angle.
        Refuse = "refuse",
    }
}

/// A top-down character with a sub-pixel position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// The part of it that walls stop.
    pub collider: Collider,
    /// What it does at a wall.
    pub response: Response,
    /// A sliding box that walks straight at a corner and catches it by at most this many pixels is
    /// eased round it. Zero, the default, turns that off.
    pub corner_rounding: f32,
    /// Which tiles block it. By default, one-way tiles don't.
    pub filter: Filter,
    /// Kept in place of the sprite's position, whose rounding could put a clear box into a wall.
    hitbox: Aabb,
    /// From the sprite's top-left corner to the centre of the hitbox.
    to_center: Vec2,
    /// Where its last step among bodies ended, which shows whether the game has moved it since.
    ended_at: Option<Vec2>,
}

impl Walker {
    /// A walker whose sprite's top-left corner is at `top_left`. Its hitbox's top-left corner is
    /// `offset` from there.
    pub fn new(
        top_left: impl Into<[f32; 2]>,
        offset: impl Into<[f32; 2]>,
        size: impl Into<[f32; 2]>,
    ) -> Self {
        let size = Vec2::from(size.into());
        let to_center = Vec2::from(offset.into()) + size * 0.5;
        Self {
            collider: Collider::default(),
            response: Response::default(),
            corner_rounding: 0.0,
            filter: Filter::default().ignoring_one_way(),
            hitbox: Aabb::new(Vec2::from(top_left.into()) + to_center, size),
            to_center,
            ended_at: None,
        }
    }

    /// A walker whose sprite is exactly this hitbox. Spawns are centres, so this suits them.
    pub fn from_hitbox(hitbox: Aabb) -> Self {
        Self { hitbox, ..Self::new([0.0; 2], [0.0; 2], hitbox.size) }
    }

    /// The sprite's top-left corner.
    pub fn top_left(&self) -> Vec2 {
        self.hitbox.center - self.to_center
    }

    /// Puts the sprite's top-left corner somewhere, whatever is in the way.
    pub fn set_top_left(&mut self, top_left: impl Into<[f32; 2]>) {
        self.hitbox.center = Vec2::from(top_left.into()) + self.to_center;
    }

    /// The sprite's top-left corner in whole pixels: where to draw it, and the point that
    /// [`Collider::Point`] tests.
    pub fn pixel(&self) -> Vec2 {
        self.top_left().to_array().map(|value| libm::floorf(value + 0.5)).into()
    }

    /// Its hitbox.
    pub fn hitbox(&self) -> Aabb {
        self.hitbox
    }

    /// Moves the hitbox out of any wall, by at most `max_distance`. Returns whether it is clear.
    pub fn push_out(&mut self, grid: &Grid, max_distance: f32) -> bool {
        grid.push_out(self.hitbox, max_distance, self.filter)
            .map(|push| self.hitbox.center += push)
            .is_some()
    }

    /// Tries to move by `delta`. With NaN, or beyond the limits, it stays put.
    pub fn step(&mut self, grid: &Grid, delta: impl Into<[f32; 2]>) -> Report {
        let mut report = Report::default();
        self.attempt(grid.into(), delta.into().into(), &mut report);
        report
    }

    /// The same as the body `id`: usually an [actor](tilehit::bodies::Body::actor) that was made
    /// from its [`hitbox`](Self::hitbox), among [top-down](Bodies::top_down) bodies. It shoves
    /// pushable ones. Only a [`Collider::Box`] meets bodies.
    ///
    /// It starts from where its body has been pushed to, unless the game has put it elsewhere.
    /// The body then gets its box and its filter.
    ///
    /// # Errors
    ///
    /// If there is no such body.
    pub fn step_among(
        &mut self,
        grid: &Grid,
        bodies: &mut Bodies,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Report, Error> {
        let (delta, body) = (Vec2::from(delta.into()), embodied::body(bodies, id)?);
        let mut report = embodied::report_so_far(bodies, id);
        let ended_at = self.ended_at.unwrap_or(self.hitbox.center);
        (self.hitbox.center, _) =
            embodied::start(self.hitbox, ended_at, self.ended_at.is_none(), &body);
        let start = *self;
        embodied::step(grid, bodies, (id, start.hitbox), &mut report, |space, _, report| {
            *self = start;
            self.attempt(space, delta, report)
        })?;
        self.ended_at = Some(self.hitbox.center);
        embodied::store(bodies, id, start.hitbox, &report, |body| {
            body.aabb = self.hitbox;
            body.filter = self.filter;
        });
        Ok(report)
    }
}
