//! A box's rounded edges, and the cells that it covers.

use crate::float::{self, LEAST_HALF, MOVE_ROUNDING};
use crate::geometry::Bounds;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Grid, Vec2};

/// A rectangle of cells, both ends included.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct Cells {
    pub(in crate::sweep) first: [i32; 2],
    pub(in crate::sweep) last: [i32; 2],
}

impl From<Quad> for Cells {
    #[inline(always)]
    fn from(cells: Quad) -> Self {
        let [left, top, right, bottom] = cells.ints();
        Self { first: [left, top], last: [right, bottom] }
    }
}

impl Cells {
    #[inline]
    pub(in crate::sweep) fn iter(self) -> impl Iterator<Item = [i32; 2]> {
        let Self { first, last } = self;
        let mut next = first;
        core::iter::from_fn(move || {
            let cell = next;
            next = if cell[0] < last[0] { [cell[0] + 1, cell[1]] } else { [first[0], cell[1] + 1] };
            (cell[1] <= last[1]).then_some(cell)
        })
    }

    /// In the order of [`iter`](Self::iter). Two or all four may be the same cell.
    #[inline]
    pub(super) fn corners(self) -> [[i32; 2]; 4] {
        let Self { first, last } = self;
        [first, [last[0], first[1]], [first[0], last[1]], last]
    }

    #[inline]
    pub(in crate::sweep) fn contains(self, cell: [i32; 2]) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    #[inline(always)]
    pub(in crate::sweep) fn of(grid: &Grid, edges: Quad) -> Self {
        grid.faces.cells_of(edges).into()
    }

    #[inline(always)]
    pub(in crate::sweep) fn is_in_grid(self, grid: &Grid) -> bool {
        let [columns, rows] = grid.size().map(|side| side as i32);
        let margins = self.first[0]
            | self.first[1]
            | (columns - 1 - self.last[0])
            | (rows - 1 - self.last[1]);
        // The sign bit is set if any one of them is negative.
        margins >= 0
    }
}

/// Half the size of a box. A side too short to register in `f32` is given a float each way, so
/// that even a point has an inside and can't slip along a seam.
#[inline(always)]
pub(in crate::sweep) fn half_size(aabb: Aabb) -> Quad {
    let least =
        Quad::twice(aabb.center).abs() * Quad::splat(f32::EPSILON) + Quad::splat(LEAST_HALF);
    (Quad::twice(aabb.size) * Quad::splat(0.5)).max(least)
}

/// `[left, top, right, bottom]`.
#[inline(always)]
pub(crate) fn edges(aabb: Aabb) -> Quad {
    Quad::twice(aabb.center) + half_size(aabb).either_way()
}

/// More than rounding can add to any coordinate of a box that moves by `delta`.
#[inline(always)]
pub(in crate::sweep) fn rounding(edges: Quad, delta: Quad) -> Quad {
    let edges = edges.abs();
    (edges.max(edges.swap_halves()) + delta.abs()) * Quad::splat(MOVE_ROUNDING)
}

/// A box's rounded edges and the cells that its inside meets.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct Footprint {
    /// `[left, top, right, bottom]`.
    pub(in crate::sweep) edges: Quad,
    pub(in crate::sweep) cells: Cells,
}

impl Footprint {
    #[inline(always)]
    pub(in crate::sweep) fn new(grid: &Grid, aabb: Aabb) -> Self {
        let edges = edges(aabb);
        Self { edges, cells: Cells::of(grid, edges) }
    }

    #[inline(always)]
    pub(in crate::sweep) fn bounds(&self) -> Bounds {
        self.edges.into()
    }

    #[inline(always)]
    pub(in crate::sweep) fn min(&self) -> [f32; 2] {
        self.edges.xy().into()
    }

    #[inline(always)]
    pub(in crate::sweep) fn max(&self) -> [f32; 2] {
        self.edges.swap_halves().xy().into()
    }
}

/// At least the distance between neighbouring floats at any edge of the box, on each axis.
pub(crate) fn float_spacing(aabb: Aabb) -> Vec2 {
    let magnitude = Quad::twice(aabb.center).abs() + half_size(aabb);
    float::spacing(magnitude).xy()
}

/// On each axis, the step that outweighs a float's `spacing` on both, as seen from a slope. On a
/// shallow slope, one float of height is worth many of width.
pub(super) fn spacing_on_slope(Vec2 { x: run, y: rise }: Vec2, spacing: Vec2) -> Vec2 {
    spacing + Vec2::new(spacing.y * run / rise, spacing.x * rise / run)
}
