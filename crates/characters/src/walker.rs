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

use tilehit::{Aabb, Filter, Grid, MAX_COORDINATE, Shape, Tile, Vec2};

use crate::Report;
use crate::names::named_enum;
use crate::sidestep::{along, sidestep};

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
        let (delta, mut report) = (Vec2::from(delta.into()), Report::default());
        match (self.response, self.collider) {
            (Response::Refuse, _) => self.move_if_free(grid, delta, &mut report),
            (Response::EachAxis, _) => {
                for (axis, length) in delta.to_array().into_iter().enumerate() {
                    self.move_if_free(grid, along(axis, length), &mut report);
                }
            }
            (Response::Slide, Collider::Box) => self.slide_box(grid, delta, &mut report),
            (Response::Slide, Collider::Point) => self.slide_point(grid, delta, &mut report),
        }
        report
    }

    fn move_if_free(&mut self, grid: &Grid, delta: Vec2, report: &mut Report) {
        if self.collider == Collider::Point {
            let moved = Self { hitbox: self.hitbox.at(self.hitbox.center + delta), ..*self };
            let is_blocked = |walker: &Self| walker.is_point_blocked(grid);
            let is_valid = moved.top_left().length() <= MAX_COORDINATE;
            report.refused |= !is_valid;
            if is_valid && (!is_blocked(&moved) || is_blocked(self)) {
                *self = moved;
            }
            report.note_tile(self.tile_under_point(grid));
            if let Some(point) = self.point_among_outlines(grid) {
                let stay = grid.slide(point, Vec2::ZERO, self.filter);
                let outlines =
                    grid.sensors_crossed(&stay).filter(|sensor| sensor.outline.is_some());
                outlines.for_each(|sensor| report.note_tile(sensor.tile));
            }
            return;
        }
        let moved = grid.slide(self.hitbox, delta, self.filter);
        let contact = moved.contacts().next();
        if let Some(contact) = contact {
            report.note_contact(contact);
        } else {
            report.note_move(grid, &moved);
            self.hitbox.center = moved.position;
        }
    }

    fn tile_under_point(&self, grid: &Grid) -> Tile {
        grid.layout().cell_at(self.pixel()).map_or(Tile::EMPTY, |cell| grid.swept_tile(cell))
    }

    /// An outline has no cell to look up, so the middle of the pixel is tested. `None` if the
    /// grid has no outlines.
    fn point_among_outlines(&self, grid: &Grid) -> Option<Aabb> {
        grid.outlines().next().map(|_| Aabb::new(self.pixel() + Vec2::new(0.5, 0.5), Vec2::ZERO))
    }

    fn is_point_blocked(&self, grid: &Grid) -> bool {
        let shape = self.filter.shape_of(self.tile_under_point(grid));
        let is_in_outline = || {
            let point = self.point_among_outlines(grid);
            let contact = point.and_then(|point| grid.cast_box(point, Vec2::ZERO, self.filter));
            contact.is_some_and(|contact| contact.outline.is_some())
        };
        !matches!(shape, Shape::Empty | Shape::OneWay) || is_in_outline()
    }

    fn slide_box(&mut self, grid: &Grid, delta: Vec2, report: &mut Report) {
        let moved = grid.slide(self.hitbox, delta, self.filter);
        report.note_move(grid, &moved);
        self.hitbox.center = moved.position;
        let head_on = moved
            .contacts()
            .next()
            .filter(|_| self.corner_rounding > 0.0 && moved.velocity == Vec2::ZERO);
        if let Some(contact) = head_on
            && let Some(shift) =
                sidestep(grid, self.hitbox, &contact, self.corner_rounding, self.filter)
        {
            let share = (delta.length() * (1.0 - contact.time) / shift.length()).min(1.0);
            let eased = grid.slide(self.hitbox, shift * share, self.filter);
            report.note_move(grid, &eased);
            self.hitbox.center = eased.position;
        }
    }

    /// The positions that round to a pixel are a square half a pixel up and left of it. So the
    /// point to sweep is half a pixel down and right, with a little body to outlast rounding.
    fn slide_point(&mut self, grid: &Grid, delta: Vec2, report: &mut Report) {
        let half_pixel = Vec2::new(0.5, 0.5);
        let point = Aabb::new(self.top_left() + half_pixel, [0.25; 2]);
        let push = grid.push_out(point, 0.25, self.filter).unwrap_or_default();
        let moved = grid.slide(point.at(point.center + push), delta, self.filter);
        report.note_move(grid, &moved);
        if !moved.refused {
            self.set_top_left(moved.position - half_pixel);
        }
    }
}
