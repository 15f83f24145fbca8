//! The tiles of a block that a moving box sweeps over, found without a loop or a branch.
//!
//! All of this is an estimate with a known margin. It says which wall is met, or that it can't
//! tell. Each solver then works out the numbers by its own rules.

use super::line::{Crossings, slope_of};
use super::{Estimate, masks};
use crate::simd::{Lanes, Quad};

/// A box's straight path through a [mirrored block](super::MirroredBlock), measured in tiles. Each field is `[x, y, x, y]`.
#[derive(Clone, Copy)]
pub(crate) struct BoxPath {
    /// The trailing edges at the start.
    pub(crate) trail: Quad,
    /// The leading edges at the start.
    pub(crate) lead: Quad,
    pub(crate) motion: Quad,
    /// The most that the box can stray from this path. At least [`ROUNDING`](super::ROUNDING).
    pub(crate) margin: Quad,
}

/// The first wall in a box's way, in the cells of a [mirrored block](super::MirroredBlock).
#[derive(Clone, Copy)]
pub(crate) struct Wall {
    /// A mask of the axis that it blocks.
    pub(crate) across: Quad,
    /// The last cell of the stretch of it that the box surely meets.
    pub(crate) last: Quad,
    /// The solid tiles in that stretch. There is at least one.
    pub(crate) tiles: u64,
    /// Two times from 0 to 1, each twice: before any step can touch it, and after one must have.
    pub(crate) times: Quad,
}

impl Wall {
    /// The cell in front of [`last`](Self::last).
    #[inline(always)]
    pub(crate) fn near_side(&self) -> Quad {
        // A set mask is -1.
        self.last.int_add(self.across)
    }

    /// The cells that a box slides through along the wall, if its far side is in that cell.
    #[inline(always)]
    pub(crate) fn corridor(&self, far_side: Quad) -> u64 {
        let (across, near_side) = (self.across, self.near_side());
        masks::between(
            across.select(far_side, near_side),
            across.select(near_side, Quad::int_splat(masks::LAST)),
        )
    }
}

impl BoxPath {
    /// The furthest that the leading edges can get.
    #[inline(always)]
    pub(crate) fn furthest(&self) -> Quad {
        self.lead + self.margin + self.motion
    }

    /// The cells that the box may touch, if it goes on for ever.
    #[inline(always)]
    fn cells(&self) -> u64 {
        let x_lanes = Quad::axis_mask(true);
        let (front, back) = (self.lead + self.margin, self.trail - self.margin);
        // A column is left a tile after it is entered, and a row is reached a tile before it is
        // passed.
        let lowest = x_lanes.select(back, front) + Quad::new([-1.0, 1.0, -1.0, 1.0]);
        let highest = x_lanes.select(front, back);
        self.above(lowest) & !self.above(highest)
    }

    /// The cells above the path of a point of the box, by their left faces.
    #[inline(always)]
    fn above(&self, point: Quad) -> u64 {
        Crossings::new(point, slope_of(self.motion)).rows_passed()
    }

    /// Which of some tiles stops the box. They must include all that it can reach.
    ///
    /// A box that moves in steps is seen up to `step` of the time late. If a column and a row are
    /// reached at much the same time, `first_of` may give a mask of the axis that is first.
    ///
    /// The box may be in the wall already, or end its move just short of it. The caller must see to
    /// both.
    #[inline(always)]
    pub(crate) fn first_wall(
        &self,
        solid: u64,
        step: Option<Quad>,
        first_of: impl FnOnce(Quad) -> Option<Quad>,
    ) -> Estimate<Wall> {
        let in_the_way = solid & self.cells();
        if in_the_way == 0 {
            return Estimate::Clear;
        }
        // The line of the leading corner parts the tiles met from the side from those met from
        // above. None can be touched before the first column of the one or row of the other.
        // Where there is none, the face is 8, which the box doesn't reach in time.
        let side_on = self.above(self.lead + Quad::new([0.0, 1.0, 0.0, 1.0]));
        let faces = masks::first_column_and_row(in_the_way & side_on, in_the_way & !side_on);

        // The earliest times at which the column and the row can be reached, and then the latest.
        let distances = faces.to_float() - (self.lead - self.margin.either_way());
        let times = distances * (Quad::splat(1.0) / self.motion);
        let is_surely_sooner = times.swap_halves().lt(times.swap_axes());
        let across = if is_surely_sooner.signs() & 0b11 != 0 {
            Some(is_surely_sooner.join(is_surely_sooner))
        } else {
            first_of(faces)
        };
        let Some(across) = across else { return Estimate::Unsure };

        let times = across.select(times, times.swap_axes());
        let times = step.map_or(times, |step| times + step.either_way());
        let times = times.max(Quad::splat(0.0)).min(Quad::splat(1.0));
        // The box surely covers the cells between its leading edges at the earlier time and its
        // trailing edges at the later one.
        let edges = self.lead.join(self.trail) + self.margin.either_way() + self.motion * times;
        let covered = across.select(faces, cell_of(edges));
        match solid & masks::between(covered.swap_halves(), covered) {
            0 => Estimate::Unsure,
            tiles => Estimate::Meets(Wall { across, last: covered.join(covered), tiles, times }),
        }
    }
}

/// The cells of a block that places are in, or the nearest.
#[inline(always)]
pub(crate) fn cell_of(places: Quad) -> Quad {
    places.max(Quad::splat(0.0)).min(Quad::splat(masks::LAST as f32)).to_int()
}
