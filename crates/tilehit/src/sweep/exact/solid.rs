//! The geometry of a tile. This is the solver's only `match` on [`Shape`].

use super::footprint::Footprint;
use super::math::dot;
use crate::float::NOISE;
use crate::geometry::Bounds;
use crate::outline::Edge;
use crate::sweep::Filter;
use crate::{Grid, MAX_COORDINATE, Shape, Vec2};

/// Further than any query gets.
const FAR_AWAY: f32 = 4.0 * MAX_COORDINATE;

/// What blocks in a cell.
#[derive(Clone, Copy)]
pub(in crate::sweep) enum Solid {
    Empty,
    Full,
    OneWay,
    Slope(Slope),
}

impl Solid {
    #[inline(always)]
    pub(in crate::sweep) fn at(grid: &Grid, cell: [i32; 2], filter: Filter) -> Self {
        let corner = match filter.shape_of(grid.stored_tile(cell)) {
            Shape::Empty => return Self::Empty,
            Shape::Full => return Self::Full,
            Shape::OneWay => return Self::OneWay,
            Shape::SlopeBottomRight => [true, true],
            Shape::SlopeBottomLeft => [false, true],
            Shape::SlopeTopRight => [true, false],
            Shape::SlopeTopLeft => [false, false],
        };
        Self::Slope(Slope::new(grid, cell, corner))
    }

    #[inline(always)]
    pub(super) fn slope(self) -> Option<Slope> {
        match self {
            Self::Slope(slope) => Some(slope),
            Self::Empty | Self::Full | Self::OneWay => None,
        }
    }

    /// Whether a point of the cell is in it.
    pub(super) fn holds(self, point: [f64; 2]) -> bool {
        match self {
            Self::Empty | Self::OneWay => false,
            Self::Full => true,
            Self::Slope(slope) => slope.gap(point) < 0.0,
        }
    }

    /// Whether a box that covers part of the cell overlaps it.
    #[inline(always)]
    pub(in crate::sweep) fn overlaps(self, footprint: &Footprint) -> bool {
        match self {
            Self::Empty | Self::OneWay => false,
            Self::Full => true,
            Self::Slope(slope) => slope.gap(slope.nearest_corner(footprint)) < 0.0,
        }
    }

    /// Its border, as if it were an outline. Of a one-way tile, only the top.
    pub(super) fn edges(self, bounds: Bounds) -> impl Iterator<Item = Edge> {
        // Beyond the border, cells reach to infinity.
        let [left, top, right, bottom] =
            bounds.lanes().floats().map(|face| face.clamp(-FAR_AWAY, FAR_AWAY));
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]].map(Vec2::from);
        // A slope lacks the corner that its long side faces.
        let (first, count, wraps_after) = match self {
            Self::Empty => (0, 0, 4),
            Self::OneWay => (0, 1, 4),
            Self::Full => (0, 4, 4),
            Self::Slope(Slope { outward: [x, y], .. }) => {
                (if y < 0.0 { 1 + usize::from(x > 0.0) } else { 3 + usize::from(x < 0.0) }, 3, 3)
            }
        };
        let corner = move |index: usize| corners[(first + index % wraps_after) % 4];
        (0..count).map(move |index| Edge { from: corner(index), to: corner(index + 1) })
    }

    /// Whether it fills the whole of its cell's far (right, bottom) or near side.
    pub(super) fn fills_side(self, axis: usize, far: bool) -> bool {
        match self {
            Self::Empty | Self::OneWay => false,
            Self::Full => true,
            Self::Slope(slope) => (slope.outward[axis] < 0.0) == far,
        }
    }
}

/// A slope's triangle. Everything is measured from its right angle, so that a mirrored scene
/// computes the same numbers.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct Slope {
    right_angle: [f64; 2],
    /// Out of the long side: the cell's height and width, with signs.
    pub(super) outward: [f64; 2],
    area: f64,
}

impl Slope {
    /// `corner` is the one that it fills, as `[right, bottom]`. Slopes occur only inside the grid.
    #[inline]
    fn new(grid: &Grid, cell: [i32; 2], corner: [bool; 2]) -> Self {
        let face =
            |axis: usize, far: bool| f64::from(grid.faces[axis].face(cell[axis] + i32::from(far)));
        let (x, y) = (face(0, corner[0]), face(1, corner[1]));
        let (width, height) = (face(0, !corner[0]) - x, face(1, !corner[1]) - y);
        let outward = [height.copysign(width), width.copysign(height)];
        Self { right_angle: [x, y], outward, area: (width * height).abs() }
    }

    /// How far a point is outside the long side, scaled by that side's length.
    #[inline]
    pub(super) fn gap(&self, [x, y]: [f64; 2]) -> f64 {
        dot([x - self.right_angle[0], y - self.right_angle[1]], self.outward) - self.area
    }

    /// The corner by which a box would rest on the long side.
    #[inline]
    pub(super) fn nearest_corner(&self, footprint: &Footprint) -> [f64; 2] {
        let (min, max) = (footprint.min(), footprint.max());
        [0, 1].map(|axis| if self.outward[axis] > 0.0 { min[axis] } else { max[axis] }.into())
    }

    /// The span of time in which a moving point is behind the long side. It may be empty.
    pub(super) fn time_behind(&self, point: [f64; 2], delta: [f64; 2]) -> (f64, f64) {
        let gap = self.gap(point);
        let rate = dot(delta, self.outward);
        // What is left after sliding is parallel to the slope but for rounding.
        if rate.abs() <= (delta[0] * self.outward[0]).abs() * NOISE {
            let from = if gap < -self.area * NOISE { f64::NEG_INFINITY } else { f64::INFINITY };
            (from, f64::INFINITY)
        } else if rate < 0.0 {
            (gap / -rate, f64::INFINITY)
        } else {
            (f64::NEG_INFINITY, gap / -rate)
        }
    }
}
