//! A box's move in the world, as a [`Swath`] through a window of whole walls.

use core::hint::select_unpredictable;

use super::footprint::{self, Cells};
use super::{Filter, SAME_TIME, axis_mask, times_to};
use crate::Grid;
use crate::grid::swath::{Estimate, Frame, Swath, Wall, cell_of};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};

/// The walls that a moving box can reach, in one window.
pub(super) struct Outlook<'grid> {
    pub(super) grid: &'grid Grid,
    pub(super) frame: Frame,
    pub(super) swath: Swath,
    pub(super) solid: u64,
    /// The box's leading edges in the world, in the first two lanes.
    pub(super) lead: Quad,
    /// See [`footprint::rounding`].
    pub(super) rounding: Quad,
}

impl<'grid> Outlook<'grid> {
    /// `None` unless the cells in `reach` fit a window, are all in the grid, and hold nothing that
    /// could block but solid tiles.
    #[inline(always)]
    pub(super) fn new(
        grid: &'grid Grid,
        filter: Filter,
        edges: Quad,
        delta: Quad,
        reach: Quad,
    ) -> Option<Self> {
        let cells @ Cells { first: [left, top], last: [right, bottom] } = reach.into();
        if !cells.is_in_grid(grid) || (right - left) | (bottom - top) > 7 || filter.ignores_marks()
        {
            return None;
        }
        let area = windows::up_to(right - left, bottom - top);
        if (grid.occupied.at(left, top) ^ grid.solid.at(left, top)) & area != 0 {
            return None;
        }
        let (frame, to_tiles) = (Frame::new(reach, delta), grid.rulers.cells_per_pixel());
        let lead = frame.backward.select(edges, edges.swap_halves());
        let sides =
            (lead - grid.rulers.faces(frame.corner.int_sub(frame.backward))).abs() * to_tiles;
        let rounding = footprint::rounding(edges, delta);
        let swath = Swath {
            trail: sides.swap_halves().join(sides.swap_halves()),
            lead: sides.join(sides),
            motion: delta.abs() * to_tiles,
            margin: rounding * to_tiles + grid.rulers.margin(),
        };
        Some(Self { grid, frame, swath, solid: frame.read(&grid.solid) & area, lead, rounding })
    }

    #[inline(always)]
    pub(super) fn first_wall(&self, delta: [f64; 2]) -> Estimate<Wall> {
        // Exact times settle a tie, as when a box stands on a floor and leans on a wall.
        self.swath.first_wall(self.solid, Quad::splat(0.0), |cell| {
            if cell.int_eq(Quad::int_splat(8)).signs() != 0 {
                return None;
            }
            let [x, y] = times_to(self.faces(cell), self.lead, delta);
            let (row_first, column_first) = (y <= x, x + 2.0 * SAME_TIME < y);
            (x >= 0.0 && y >= 0.0 && (row_first || column_first)).then(|| axis_mask(column_first))
        })
    }

    /// The faces of a cell that are turned toward the box, in the world.
    #[inline(always)]
    pub(super) fn faces(&self, cell: Quad) -> Quad {
        self.grid.rulers.faces(self.frame.to_grid(cell).int_sub(self.frame.backward))
    }

    /// Of the tiles of the first wall, the one nearest to the box's centre.
    #[inline(always)]
    pub(super) fn nearest_to_center(&self, wall: &Wall) -> Option<Quad> {
        let swath = &self.swath;
        let center = (swath.trail + swath.lead) * Quad::splat(0.5) + swath.leeway();
        self.nearest(
            wall.tiles,
            wall.across,
            wall.across.select(wall.last, cell_of(center + swath.motion * wall.times)),
        )
    }

    /// The same for any touched tiles. `under` is the cell under the centre, a margin either way.
    #[inline(always)]
    pub(super) fn nearest(&self, tiles: u64, across: Quad, under: Quad) -> Option<Quad> {
        let nearest = tiles & windows::between(under, under);
        // A box that is larger than a tile may touch others on the far side of a gap.
        let is_small =
            (self.swath.lead - self.swath.trail).le(Quad::splat(1.0) + self.swath.margin);
        let is_sure =
            under.int_eq(under.swap_halves()) & (across | is_small | Quad::mask(nearest != 0));
        is_sure
            .all()
            .then(|| windows::first_cell(select_unpredictable(nearest != 0, nearest, tiles)))
    }
}
