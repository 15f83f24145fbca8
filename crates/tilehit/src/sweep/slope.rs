//! The geometry of a slope tile.

use super::footprint::Footprint;
use super::{SAME_TIME, dot};
use crate::{Grid, Shape};

/// A slope's triangle. Everything is measured from its right angle, so that a mirrored scene
/// computes the same numbers.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    right_angle: [f64; 2],
    /// Out of the long side: the cell's height and width, with signs.
    pub(super) outward: [f64; 2],
    area: f64,
}

impl Slope {
    /// `None` if the shape is no slope. Slopes occur only inside the grid.
    #[inline]
    pub(super) fn new(grid: &Grid, cell: [i32; 2], shape: Shape) -> Option<Self> {
        let corner = shape.slope_corner()?;
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let face = |far: bool| f64::from(grid.rulers[axis].face(cell[axis] + i32::from(far)));
            (face(corner[axis]), face(!corner[axis]) - face(corner[axis]))
        });
        let outward = [height.copysign(width), width.copysign(height)];
        Some(Self { right_angle: [x, y], outward, area: (width * height).abs() })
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
        let (gap, rate) = (self.gap(point), dot(delta, self.outward));
        // What is left after sliding is parallel to the slope but for rounding.
        if rate.abs() <= (delta[0] * self.outward[0]).abs() * SAME_TIME {
            let from = if gap < -self.area * SAME_TIME { f64::NEG_INFINITY } else { f64::INFINITY };
            (from, f64::INFINITY)
        } else if rate < 0.0 {
            (gap / -rate, f64::INFINITY)
        } else {
            (f64::NEG_INFINITY, gap / -rate)
        }
    }
}
