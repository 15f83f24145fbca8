//! The usual move of a box: among whole walls, inside the grid, and within one window.
//!
//! A [`Swath`] only tells *which* face is met. The numbers come from the same formulas as in the
//! general code, so a result never shows which way it was found.

use core::hint::select_unpredictable;

use super::footprint::{self, Cells};
use super::touch::{Leg, Surface, Touch};
use super::{Filter, SAME_TIME, axis_mask, is_well_within, later, times_to};
use crate::Grid;
use crate::grid::swath::{Estimate, Frame, Swath, Wall, cell_of};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};

/// Cells that fit a window, are all in the grid, and hold nothing that could block but solid tiles.
pub(super) struct Walls {
    /// `[left, top, right, bottom]`.
    pub(super) cells: Quad,
    /// All of the cells, and the solid ones, as bits of the window at the first.
    pub(super) area: u64,
    pub(super) solid: u64,
}

impl Walls {
    #[inline(always)]
    pub(super) fn within(grid: &Grid, filter: Filter, cells: Quad) -> Option<Self> {
        let reach @ Cells { first: [left, top], last: [right, bottom] } = cells.into();
        if !reach.is_in_grid(grid) || (right - left) | (bottom - top) > 7 || filter.ignores_marks()
        {
            return None;
        }
        let area = windows::up_to(right - left, bottom - top);
        let solid = grid.solid.at(left, top) & area;
        (grid.occupied.at(left, top) & area == solid).then_some(Self { cells, area, solid })
    }
}

/// The walls that a box can reach, as it sees them.
pub(super) struct Outlook<'grid> {
    grid: &'grid Grid,
    frame: Frame,
    swath: Swath,
    solid: u64,
    /// The box's leading edges in the world, in the first two lanes.
    lead: Quad,
}

impl<'grid> Outlook<'grid> {
    #[inline(always)]
    pub(super) fn new(grid: &'grid Grid, walls: &Walls, edges: Quad, delta: Quad) -> Self {
        let (frame, to_tiles) = (Frame::new(walls.cells, delta), grid.rulers.cells_per_pixel());
        let lead = frame.backward.select(edges, edges.swap_halves());
        let sides =
            (lead - grid.rulers.faces_toward(frame.corner, frame.backward)).abs() * to_tiles;
        let swath = Swath {
            trail: sides.swap_halves().join(sides.swap_halves()),
            lead: sides.join(sides),
            motion: delta.abs() * to_tiles,
            margin: footprint::rounding(edges, delta) * to_tiles + grid.rulers.margin(),
        };
        Self { grid, frame, swath, solid: frame.read(&grid.solid) & walls.area, lead }
    }

    #[inline(always)]
    pub(super) fn first_wall(&self, delta: [f64; 2]) -> Estimate<Wall> {
        // Exact times settle a tie, as when a box stands on a floor and leans on a wall.
        self.swath.first_wall(self.solid, None, |cell| {
            let [x, y] = times_to(self.faces(cell), self.lead, delta);
            let (row_first, column_first) = (y <= x, x + 2.0 * SAME_TIME < y);
            (x >= 0.0 && y >= 0.0 && (row_first || column_first)).then(|| axis_mask(column_first))
        })
    }

    /// The faces of a cell that are turned toward the box, in the world.
    #[inline(always)]
    pub(super) fn faces(&self, cell: Quad) -> Quad {
        self.grid.rulers.faces_toward(self.frame.to_grid(cell), self.frame.backward)
    }

    /// The grid's cell of the tile of a wall that is nearest to the box's centre.
    #[inline(always)]
    pub(super) fn nearest_to_center(&self, wall: &Wall) -> Option<Quad> {
        let swath = &self.swath;
        let center = (swath.trail + swath.lead) * Quad::splat(0.5) + swath.margin.either_way();
        let under = wall.across.select(wall.last, cell_of(center + swath.motion * wall.times));
        self.nearest(wall.tiles, wall.across, under)
    }

    /// The grid's cell that stops the box as it slides along a wall.
    #[inline(always)]
    pub(super) fn end_of(&self, wall: &Wall) -> Estimate<Quad> {
        let (swath, across) = (&self.swath, wall.across);
        let (face, size) = (wall.last.to_float(), swath.lead - swath.trail);
        let far_side = cell_of(face - size + swath.margin.either_way());
        let ahead = self.solid & wall.lane(far_side);
        if ahead == 0 {
            return Estimate::Clear;
        }
        let first = windows::first_column_and_row(ahead, ahead);
        let met = windows::between(
            across.select(far_side.swap_halves(), first),
            across.select(wall.near_side(), first),
        );
        let under = across
            .select(cell_of(face - size * Quad::splat(0.5) + swath.margin.either_way()), first);
        match self.nearest(ahead & met, across.swap_axes(), under) {
            Some(cell) if ahead & met != 0 => Estimate::Meets(cell),
            _ => Estimate::Unsure,
        }
    }

    /// Chooses among touched tiles. `under` is the cell under the centre, a margin either way.
    #[inline(always)]
    fn nearest(&self, tiles: u64, across: Quad, under: Quad) -> Option<Quad> {
        let nearest = tiles & windows::bit(under);
        // A box that is larger than a tile may touch others on the far side of a gap.
        let is_small =
            (self.swath.lead - self.swath.trail).le(Quad::splat(1.0) + self.swath.margin);
        let is_sure =
            under.int_eq(under.swap_halves()).all() && ((across | is_small).all() || nearest != 0);
        let cell = windows::first_cell(select_unpredictable(nearest != 0, nearest, tiles));
        is_sure.then(|| self.frame.to_grid(cell))
    }
}

impl Leg<'_> {
    #[inline(always)]
    pub(super) fn estimate_touch(&self, reach: Quad) -> Estimate<Touch> {
        let Some(walls) = Walls::within(self.grid, self.filter, reach) else {
            return Estimate::Unsure;
        };
        let outlook = Outlook::new(self.grid, &walls, self.start.edges, self.rough_delta);
        outlook.first_wall(self.delta).and_then(|wall| {
            let time = later(times_to(outlook.faces(wall.last), outlook.lead, self.delta));
            let [column, row, ..] = outlook.nearest_to_center(&wall)?.ints();
            let is_upright = wall.across.signs() & 1 != 0;
            let surface = select_unpredictable(is_upright, Surface::Upright, Surface::Level);
            is_well_within(time).then_some(Touch { time: time.abs(), surface, cell: [column, row] })
        })
    }
}
