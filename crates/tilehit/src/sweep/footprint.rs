//! The cells that a box covers, and whether it overlaps their tiles.

use super::Filter;
use super::slope::Slope;
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Grid, MAX_COORDINATE, Outside, Shape, Vec2};

/// A rectangle of cells, both ends included.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub(super) first: [i32; 2],
    pub(super) last: [i32; 2],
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
    pub(super) fn iter(self) -> impl Iterator<Item = [i32; 2]> {
        let Self { first, last } = self;
        let mut next = first;
        core::iter::from_fn(move || {
            let cell = next;
            next = if cell[0] < last[0] { [cell[0] + 1, cell[1]] } else { [first[0], cell[1] + 1] };
            (cell[1] <= last[1]).then_some(cell)
        })
    }

    #[inline]
    fn contains(self, cell: [i32; 2]) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    #[inline(always)]
    pub(super) fn of(grid: &Grid, edges: Quad) -> Self {
        grid.rulers.cells(edges).into()
    }

    #[inline(always)]
    pub(super) fn is_in_grid(self, grid: &Grid) -> bool {
        let [columns, rows] = grid.size().map(|side| side as i32);
        self.first[0] | self.first[1] | (columns - 1 - self.last[0]) | (rows - 1 - self.last[1])
            >= 0
    }

    /// True only if every tile is empty. One load; false where that can't tell.
    #[inline(always)]
    pub(super) fn surely_empty(self, grid: &Grid) -> bool {
        let Self { first: [left, top], last: [right, bottom] } = self;
        let [columns, rows] = grid.size().map(|side| side as i32);
        // The table is padded with the border's tiles, so it errs on the safe side for any outside
        // but a solid one.
        if (right - left) | (bottom - top) > 7
            || (grid.outside() == Outside::Solid && !self.is_in_grid(grid))
        {
            return false;
        }
        let window = grid.occupied.at(left.min(columns - 1), top.min(rows - 1));
        window & windows::up_to(right - left, bottom - top) == 0
    }
}

/// Half the size of a point at the origin.
pub(super) const LEAST_HALF: f32 = 1e-6;

/// Half the size of a box. A side too short to register in `f32` is given a float each way, so
/// that even a point has an inside and can't slip along a seam.
#[inline(always)]
pub(super) fn half_size(aabb: Aabb) -> Quad {
    let least =
        Quad::twice(aabb.center).abs() * Quad::splat(f32::EPSILON) + Quad::splat(LEAST_HALF);
    (Quad::twice(aabb.size) * Quad::splat(0.5)).max(least)
}

/// `[left, top, right, bottom]`.
#[inline(always)]
pub(super) fn edges(aabb: Aabb) -> Quad {
    Quad::twice(aabb.center) + half_size(aabb).either_way()
}

/// More than rounding can add to any coordinate of a box that moves by `delta`.
#[inline(always)]
pub(super) fn rounding(edges: Quad, delta: Quad) -> Quad {
    let edges = edges.abs();
    (edges.max(edges.swap_halves()) + delta.abs()) * Quad::splat(8.0 * f32::EPSILON)
}

#[inline]
pub(super) fn is_valid(Aabb { center, size }: Aabb) -> bool {
    let values = Quad::new([center.x, center.y, size.x, size.y]);
    let least = Quad::new([-MAX_COORDINATE, -MAX_COORDINATE, 0.0, 0.0]);
    (least.le(values) & values.le(Quad::splat(MAX_COORDINATE))).all()
}

/// A box's rounded edges and the cells that its inside meets.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    /// `[left, top, right, bottom]`.
    pub(super) edges: Quad,
    pub(super) cells: Cells,
}

impl Footprint {
    #[inline(always)]
    pub(super) fn new(grid: &Grid, aabb: Aabb) -> Self {
        let edges = edges(aabb);
        Self { edges, cells: Cells::of(grid, edges) }
    }

    #[inline(always)]
    pub(super) fn min(&self) -> [f32; 2] {
        self.edges.xy().into()
    }

    #[inline(always)]
    pub(super) fn max(&self) -> [f32; 2] {
        self.edges.swap_halves().xy().into()
    }

    /// Whether the box overlaps the tile in a cell.
    #[inline]
    pub(super) fn overlaps_cell(&self, grid: &Grid, cell: [i32; 2], filter: Filter) -> bool {
        let shape = filter.shape_of(grid.tile(cell));
        self.cells.contains(cell)
            && Slope::new(grid, cell, shape)
                .map_or(shape == Shape::Full, |slope| slope.gap(slope.nearest_corner(self)) < 0.0)
    }

    /// The first cell whose tile the box overlaps.
    #[inline(always)]
    pub(super) fn first_overlap(&self, grid: &Grid, filter: Filter) -> Option<[i32; 2]> {
        if self.cells.surely_empty(grid) {
            return None;
        }
        self.cells.iter().find(|&cell| self.overlaps_cell(grid, cell, filter))
    }
}

/// At least the distance between neighbouring floats at any edge of the box, on each axis.
pub(super) fn float_spacing(aabb: Aabb) -> Vec2 {
    let magnitude = Quad::twice(aabb.center).abs() + half_size(aabb);
    ((magnitude & Quad::splat(f32::INFINITY)) * Quad::splat(f32::EPSILON)).xy()
}

impl Grid {
    /// Whether the box overlaps a blocking tile. Touching one is not overlapping it.
    ///
    /// False for NaN, a negative size, and beyond the limits.
    pub fn overlaps(&self, aabb: Aabb, filter: Filter) -> bool {
        is_valid(aabb) && Footprint::new(self, aabb).first_overlap(self, filter).is_some()
    }
}
