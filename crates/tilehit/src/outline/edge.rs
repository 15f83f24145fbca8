//! One straight side of an outline.
//!
//! The solver meets a polygon only by its border, and never cuts it into convex parts. So there is
//! no seam within it, and a line is just a border with nothing behind it.

use crate::Vec2;
use crate::geometry::Bounds;

/// A polygon's edges run clockwise on the screen, so that its inside is on their right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
}

impl Edge {
    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    #[inline(always)]
    pub(crate) fn bounds(self) -> Bounds {
        Bounds::between(self.from, self.to)
    }

    /// Whether it runs along neither axis.
    #[inline(always)]
    pub(crate) fn is_slanted(self) -> bool {
        self.from.x != self.to.x && self.from.y != self.to.y
    }

    /// To its left, and as long as it is.
    #[inline(always)]
    pub(crate) fn outward(self) -> [f64; 2] {
        [
            f64::from(self.to.y) - f64::from(self.from.y),
            f64::from(self.from.x) - f64::from(self.to.x),
        ]
    }

    /// How far a point is outside its line, scaled by its length. That is measured from its upper
    /// end, so that a mirrored scene computes the same numbers.
    #[inline(always)]
    pub(crate) fn gap(self, [x, y]: [f64; 2]) -> f64 {
        let top = if self.from.y < self.to.y { self.from } else { self.to };
        let outward = self.outward();
        (x - f64::from(top.x)) * outward[0] + (y - f64::from(top.y)) * outward[1]
    }

    /// The corner by which a box would rest on it, and the opposite one.
    #[inline(always)]
    pub(crate) fn near_and_far_corner(self, Bounds { min, max }: Bounds) -> [[f64; 2]; 2] {
        let outward = self.outward();
        let [[near_x, far_x], [near_y, far_y]] = [0, 1].map(|axis| {
            let sides = [f64::from(min[axis]), f64::from(max[axis])];
            if outward[axis] > 0.0 { sides } else { [sides[1], sides[0]] }
        });
        [[near_x, near_y], [far_x, far_y]]
    }

    /// Whether it passes through the inside of a box: no axis of either separates them.
    #[inline(always)]
    pub(crate) fn passes_through(self, area: Bounds) -> bool {
        self.bounds().overlaps(area) && {
            let [near, far] = self.near_and_far_corner(area);
            self.gap(near) < 0.0 && self.gap(far) > 0.0
        }
    }

    /// Whether the two share a point.
    pub(crate) fn meets(self, other: Self) -> bool {
        let reaches = |edge: Self, line: Self| {
            let [from, to] =
                [edge.from, edge.to].map(|end| line.gap(end.to_array().map(f64::from)));
            from * to <= 0.0
        };
        self.bounds().touches(other.bounds()) && reaches(self, other) && reaches(other, self)
    }
}
