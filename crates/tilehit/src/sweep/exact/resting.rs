//! The pushes that leave a box resting on a surface.

use super::footprint::Footprint;
use super::math::dot;
use super::solid::Slope;

/// The pushes `p` with `dot(normal, p) == offset`.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) normal: [f64; 2],
    pub(super) offset: f64,
}

impl Line {
    /// The pushes that move a box by `offset` along an axis.
    pub(super) fn across(axis: usize, offset: f64) -> Self {
        Self { normal: if axis == 0 { [1.0, 0.0] } else { [0.0, 1.0] }, offset }
    }

    /// The pushes that rest a box on a slope.
    pub(super) fn resting_on(slope: Slope, start: &Footprint) -> Self {
        Self { normal: slope.outward, offset: -slope.gap(slope.nearest_corner(start)) }
    }

    pub(super) fn nearest(self) -> [f64; 2] {
        self.normal.map(|part| part * self.offset / dot(self.normal, self.normal))
    }

    /// Not finite if the lines are parallel.
    pub(super) fn crossing(self, other: Self) -> [f64; 2] {
        let [a, b] = self.normal;
        let [c, d] = other.normal;
        let determinant = a * d - b * c;
        [self.offset * d - b * other.offset, a * other.offset - self.offset * c]
            .map(|part| part / determinant)
    }
}
