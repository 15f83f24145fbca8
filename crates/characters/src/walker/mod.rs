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

mod box_collider;
mod point_collider;
#[cfg(feature = "serde")]
mod saved;
mod settings;

pub(crate) use settings::{Setting, Settings};
use tilehit::bodies::{Bodies, BodyId, Space};
use tilehit::{Aabb, Filter, Grid, Vec2};

use crate::among_bodies::{self, Blocked, Start};
use crate::drawing::LastMove;
use crate::names::named_enum;
use crate::shoving::Shover;
use crate::{Error, Report};

named_enum! {
    /// The part of a walker that walls stop.
    #[derive(Default)]
    pub enum Collider as "walker collider" {
        /// The hitbox.
        #[default]
        Box = "box",
        /// The sprite's top-left corner, rounded to a pixel. The rest of the sprite sinks into walls.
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
        /// Makes each axis's part of the move if that part is free. The walker can stop short of
        /// the wall.
        EachAxis = "each-axis",
        /// Doesn't move at all, so the walker sticks to walls that it meets at an angle.
        Refuse = "refuse",
    }
}

/// A top-down character with a sub-pixel position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// The part of the walker that walls stop.
    pub collider: Collider,
    /// What the walker does at a wall.
    pub response: Response,
    /// A sliding box that walks straight at a corner and catches it by at most this many pixels is
    /// eased round it, and so is a block that it shoves. Zero, the default, turns that off.
    pub corner_rounding: f32,
    /// Which tiles, outlines and bodies block the walker. By default, one-way ones don't.
    pub filter: Filter,
    /// The hitbox is stored, and not the sprite's position, because working one out from the other
    /// rounds, and that could put a clear box into a wall.
    hitbox: Aabb,
    /// From the sprite's top-left corner to the centre of the hitbox.
    to_center: Vec2,
    /// Where the last step among bodies ended, which shows whether the game has moved the walker
    /// since.
    ended_at: Option<Vec2>,
    last_move: LastMove,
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
            last_move: LastMove::default(),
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
        self.last_move = LastMove::default();
    }

    /// The sprite's top-left corner at `alpha` of the last step, from 0 to 1: where to draw it in a
    /// frame between two ticks. A [`Clock`](crate::Clock) gives `alpha`.
    pub fn drawn_at(&self, alpha: f32) -> Vec2 {
        self.last_move.drawn_at(self.top_left(), alpha)
    }

    /// The sprite's top-left corner in whole pixels: where to draw it, and the point that
    /// [`Collider::Point`] tests.
    pub fn pixel(&self) -> Vec2 {
        self.top_left().to_array().map(|value| libm::floorf(value + 0.5)).into()
    }

    /// The hitbox, in the level's coordinates.
    pub fn hitbox(&self) -> Aabb {
        self.hitbox
    }

    /// Moves the hitbox out of any wall, by at most `max_distance`. Returns whether it is clear.
    pub fn push_out(&mut self, grid: &Grid, max_distance: f32) -> bool {
        let Some(push) = grid.push_out(self.hitbox, max_distance, self.filter) else {
            return false;
        };
        self.hitbox.center += push;
        true
    }

    /// Tries to move by `delta`. If that is NaN or beyond the limits, the walker stays put.
    pub fn step(&mut self, grid: &Grid, delta: impl Into<[f32; 2]>) -> Report {
        let mut report = Report::default();
        let from = self.hitbox.center;
        self.move_by(grid.into(), delta.into().into(), &mut report);
        self.last_move = LastMove(self.hitbox.center - from);
        report
    }

    /// Tries to move by `delta`, as the body `id`: usually an [actor](tilehit::bodies::Body::actor)
    /// that was made from the [`hitbox`](Self::hitbox), among [top-down](Bodies::top_down) bodies.
    /// The walker shoves pushable bodies. Only a [`Collider::Box`] meets bodies.
    ///
    /// The step starts from where the body has been pushed to, unless the game has put the walker
    /// elsewhere. Afterwards the body has the walker's hitbox and filter.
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
        let delta = Vec2::from(delta.into());
        let last_end = self.ended_at.unwrap_or(self.hitbox.center);
        let start = Start::find(bodies, id, self.hitbox, last_end, self.ended_at.is_none())?;
        let mut report = among_bodies::start_report(tilehit::internal::take_touches(bodies, id));
        self.hitbox.center = start.center;

        let before = *self;
        among_bodies::step_and_shove(
            grid,
            bodies,
            id,
            before.hitbox,
            Shover { corner_rounding: self.corner_rounding },
            &mut report,
            |space, _, report| {
                *self = before;
                self.move_by(space, delta, report)
            },
        )?;
        self.ended_at = Some(self.hitbox.center);
        self.last_move = LastMove(self.hitbox.center - start.center + start.carried);
        among_bodies::update_body(bodies, id, before.hitbox, &report, |body| {
            body.aabb = self.hitbox;
            body.filter = self.filter;
        });
        Ok(report)
    }

    /// Moves by the walker's collider and response. Returns the body that was in the way, if one was.
    fn move_by(&mut self, space: Space, delta: Vec2, report: &mut Report) -> Option<Blocked> {
        match self.collider {
            Collider::Box => self.move_box(&space.with_filter(self.filter), delta, report),
            Collider::Point => {
                self.move_point(space.grid(), delta, report);
                None
            }
        }
    }
}
