//! A whole slide among whole walls, without going leg by leg.
//!
//! The box meets one wall, follows it, and meets one more at most. Both are found in the same
//! block. Every number is the one that the definition, `exact::legs`, would reach.

use super::times::{beside, is_well_within, later, times_to};
use super::walls_ahead::{Walls, WallsAhead};
use crate::bitboard::{Estimate, masks};
use crate::float::LEAST_HALF;
use crate::simd::{Lanes, Quad};
use crate::sweep::exact::contact::touching_point;
use crate::sweep::exact::footprint;
use crate::sweep::exact::math::{flat_normal, narrow, widen};
use crate::sweep::exact::settle::against_faces;
use crate::sweep::{Contact, Moved};
use crate::{Aabb, Grid, Vec2};

/// The definition drops an axis whose motion is only noise beside the other's. This share is well
/// clear of that.
const LEAST_SHARE: f32 = 10.0 * crate::float::NOISE as f32;

/// A box and its move. Each vector is `[x, y, x, y]`.
pub(super) struct Slide<'grid> {
    pub(super) grid: &'grid Grid,
    pub(super) center: Quad,
    pub(super) half: Quad,
    pub(super) motion: Quad,
    /// See [`footprint::rounding`].
    pub(super) rounding: Quad,
}

/// The box at the first wall.
struct Stop {
    /// A mask of the axis that is blocked.
    across: Quad,
    time: f64,
    center: Quad,
    /// From there to the end of a free move.
    rest: [f64; 2],
}

impl<'grid> Slide<'grid> {
    #[inline(always)]
    pub(super) fn new(grid: &'grid Grid, aabb: Aabb, delta: Vec2) -> Self {
        let center = Quad::twice(aabb.center);
        let half = Quad::twice(aabb.size) * Quad::splat(0.5);
        let motion = Quad::twice(delta);
        let rounding = footprint::rounding(center.abs() + half, motion);
        Self { grid, center, half, motion, rounding }
    }

    #[inline(always)]
    pub(super) fn among(&self, walls: &Walls, moved: &mut Moved) -> Option<()> {
        if !self.is_ordinary() {
            return None;
        }
        // The cell furthest ahead, and then the one furthest behind.
        let ends = self.motion.is_negative().select(walls.cells, walls.cells.swap_halves());
        let [column, row, ..] = ends.int_sub(walls.cells).ints();
        let is_column = walls.solid == masks::column(column) & walls.area;
        let is_row = walls.solid == masks::row(row) & walls.area;
        if is_column | is_row {
            self.along_lone_wall(ends, Quad::axis_mask(is_column), moved)
        } else {
            self.among_walls(walls, moved)
        }
    }

    /// False for the rare inputs that the definition has a special rule for.
    #[inline(always)]
    pub(super) fn is_ordinary(&self) -> bool {
        let zero = Quad::splat(0.0);
        let extent = self.motion.abs();
        // Motion that is next to nothing is dropped, a point is given a size, and -0 becomes 0.
        let has_weight = (extent.swap_axes() * Quad::splat(LEAST_SHARE)).lt(extent);
        let has_size = (self.rounding + Quad::splat(LEAST_HALF)).lt(self.half);
        ((extent.le(zero) | has_weight) & has_size & zero.lt(self.center.abs())).all()
    }

    /// The only tiles that it can touch are the whole column or row furthest ahead, as when a box walks.
    #[inline(always)]
    fn along_lone_wall(&self, ends: Quad, across: Quad, moved: &mut Moved) -> Option<()> {
        let first = across.select(ends, ends.swap_halves());
        let stop = self.stop_at(self.faces(first.join(first)), across)?;
        let under = self.grid.faces.cells_of(stop.center + self.rounding.either_way());
        let cell = across.select(ends.join(ends), under);
        let is_over_one_cell = cell.int_eq(cell.swap_halves()).all();
        is_over_one_cell.then(|| self.slide_on(&stop, cell, moved))
    }

    #[inline(always)]
    fn among_walls(&self, walls: &Walls, moved: &mut Moved) -> Option<()> {
        let ahead =
            WallsAhead::new(self.grid, walls, self.center + self.half.either_way(), self.motion);
        let wall = match ahead.first_wall(widen(self.motion.xy())) {
            Estimate::Meets(wall) => wall,
            Estimate::Clear => {
                moved.position += moved.velocity;
                return Some(());
            }
            Estimate::Unsure => return None,
        };
        let stop = self.stop_at(ahead.faces(wall.last), wall.across)?;
        let cell = ahead.nearest_to_center(&wall)?;
        match ahead.end_of(&wall) {
            Estimate::Clear => self.slide_on(&stop, cell, moved),
            Estimate::Meets(next_cell) => self.slide_into(&stop, [cell, next_cell], moved)?,
            Estimate::Unsure => return None,
        }
        Some(())
    }

    /// Moves up to the face on the `across` axis. The caller gives the other axis one that the box
    /// has passed by then, so that the later time is the one wanted.
    #[inline(always)]
    fn stop_at(&self, faces: Quad, across: Quad) -> Option<Stop> {
        let from = widen(self.center.xy());
        let delta = widen(self.motion.xy());
        let mirror = self.motion.sign_bits();
        let times = times_to(faces, self.center + (self.half | mirror), delta);
        let time = later(times);
        let center = across
            .select(against_faces(faces, self.half, mirror), beside(self.center, delta, times));
        let center = Quad::mask(time == 0.0).select(self.center, center);
        let to = widen(center.xy());
        let rest = [from[0] + delta[0] - to[0], from[1] + delta[1] - to[1]];
        // Rounding may carry a crawling axis past its goal.
        let goes_on = (rest[0] * delta[0] >= 0.0) & (rest[1] * delta[1] >= 0.0);
        (is_well_within(time) & goes_on).then_some(Stop { across, time, center, rest })
    }

    /// Ends the move along the wall that `cell` is part of.
    #[inline(always)]
    fn slide_on(&self, stop: &Stop, cell: Quad, moved: &mut Moved) {
        let from = widen(stop.center.xy());
        let end = Quad::twice(narrow([from[0] + stop.rest[0], from[1] + stop.rest[1]]));
        moved.position = stop.across.select(stop.center, end).xy();
        moved.velocity = stop.across.not_and(self.motion + Quad::splat(0.0)).xy();
        moved.contacts[0] = Some(self.contact(cell, stop.across, stop.center, 1.0 - stop.time));
    }

    /// Ends the move along the wall of one cell, against another.
    #[inline(always)]
    fn slide_into(
        &self,
        stop: &Stop,
        [cell, next_cell]: [Quad; 2],
        moved: &mut Moved,
    ) -> Option<()> {
        let faces = self.faces(next_cell);
        let along = stop.across.swap_axes();
        let mirror = self.motion.sign_bits();
        let times = times_to(faces, stop.center + (self.half | mirror), stop.rest);
        let time = times[(stop.across.signs() & 1) as usize];
        if !is_well_within(time) {
            return None;
        }
        let end = (along & Quad::mask(time != 0.0))
            .select(against_faces(faces, self.half, mirror), stop.center);
        moved.position = end.xy();
        moved.velocity = Vec2::ZERO;
        let time_left = 1.0 - stop.time;
        moved.contacts[0] = Some(self.contact(cell, stop.across, stop.center, time_left));
        moved.contacts[1] = Some(self.contact(next_cell, along, end, time_left * (1.0 - time)));
        Some(())
    }

    /// The contact with a cell, when the box is at `center`.
    #[inline(always)]
    fn contact(&self, cell: Quad, across: Quad, center: Quad, time_left: f64) -> Contact {
        let grid = self.grid;
        let [column, row, ..] = cell.ints();
        let normal = flat_normal(across, self.motion);
        let bounds = grid.faces.at(cell.int_add(Quad::from_ints([0, 0, 1, 1])));
        Contact {
            time: (1.0 - time_left) as f32,
            position: center.xy(),
            point: touching_point(center + self.half.either_way(), bounds, normal),
            normal: normal.xy(),
            cell: [column, row].into(),
            tile: grid.tile_inside(column, row),
            outline: None,
            body: None,
            started_inside: false,
        }
    }

    #[inline(always)]
    fn faces(&self, cell: Quad) -> Quad {
        self.grid.faces.toward(cell, self.motion.is_negative())
    }
}
