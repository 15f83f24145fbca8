//! The usual move of a box: among whole walls, inside the grid, and within one block.
//!
//! A [`BoxPath`] only tells *which* face is met. The numbers come from the same formulas as in the
//! definition, so a result never shows which way it was found.

use core::hint::select_unpredictable;

use super::times::{SURELY_APART, times_to};
use crate::Grid;
use crate::bitboard::box_path::{BoxPath, Wall, cell_of};
use crate::bitboard::{Estimate, MirroredBlock, masks};
use crate::simd::{Lanes, Quad};
use crate::sweep::Filter;
use crate::sweep::exact::footprint::{self, Cells};

/// Cells that fit a block, are all in the grid, and hold nothing that could block but solid tiles.
pub(super) struct Walls {
    /// `[left, top, right, bottom]`.
    pub(super) cells: Quad,
    /// All of the cells, and the solid ones, as bits of the block at the first.
    pub(super) area: u64,
    pub(super) solid: u64,
}

impl Walls {
    #[inline(always)]
    pub(super) fn within(grid: &Grid, filter: Filter, cells: Quad) -> Option<Self> {
        let rectangle @ Cells { first: [left, top], last: [right, bottom] } = cells.into();
        let fits = rectangle.is_in_grid(grid) && masks::fits(right - left, bottom - top);
        if !fits || filter.ignores_marks() {
            return None;
        }
        let walls = Self::solid_in(grid, cells);
        (grid.occupied.at(left, top) & walls.area == walls.solid).then_some(walls)
    }

    /// The solid tiles among cells that are in the grid and fit a block, whatever else is there.
    #[inline(always)]
    pub(super) fn solid_in(grid: &Grid, cells: Quad) -> Self {
        let [left, top, right, bottom] = cells.ints();
        let area = masks::up_to(right - left, bottom - top);
        Self { cells, area, solid: grid.solid.at(left, top) & area }
    }
}

/// The walls that a box can touch, as it sees them.
pub(super) struct WallsAhead<'grid> {
    grid: &'grid Grid,
    block: MirroredBlock,
    path: BoxPath,
    solid: u64,
    /// The box's leading edges in the world, in the first two lanes.
    pub(super) lead: Quad,
}

impl<'grid> WallsAhead<'grid> {
    #[inline(always)]
    pub(super) fn new(grid: &'grid Grid, walls: &Walls, edges: Quad, delta: Quad) -> Self {
        let block = MirroredBlock::new(walls.cells, delta);
        let to_tiles = grid.faces.cells_per_pixel();
        let lead = block.backward.select(edges, edges.swap_halves());
        let sides = (lead - grid.faces.toward(block.corner, block.backward)).abs() * to_tiles;
        let path = BoxPath {
            trail: sides.swap_halves().join(sides.swap_halves()),
            lead: sides.join(sides),
            motion: delta.abs() * to_tiles,
            margin: footprint::rounding(edges, delta) * to_tiles + super::least_margin(grid),
        };
        Self { grid, block, path, solid: block.mirror(walls.solid, walls.cells), lead }
    }

    #[inline(always)]
    pub(super) fn first_wall(&self, delta: [f64; 2]) -> Estimate<Wall> {
        // Exact times settle a tie, as when a box stands on a floor and leans on a wall.
        self.path.first_wall(self.solid, None, |cell| {
            let [x, y] = times_to(self.faces(cell), self.lead, delta);
            let (row_first, column_first) = (y <= x, x + SURELY_APART < y);
            (x >= 0.0 && y >= 0.0 && (row_first || column_first))
                .then(|| Quad::axis_mask(column_first))
        })
    }

    /// The faces of a cell that are turned toward the box, in the world.
    #[inline(always)]
    pub(super) fn faces(&self, cell: Quad) -> Quad {
        self.grid.faces.toward(self.block.to_grid(cell), self.block.backward)
    }

    /// The grid's cell of the tile of a wall that is nearest to the box's centre.
    #[inline(always)]
    pub(super) fn nearest_to_center(&self, wall: &Wall) -> Option<Quad> {
        let path = &self.path;
        let center = (path.trail + path.lead) * Quad::splat(0.5) + path.margin.either_way();
        let under = wall.across.select(wall.last, cell_of(center + path.motion * wall.times));
        self.nearest(wall.tiles, wall.across, under)
    }

    /// The grid's cell that stops the box as it slides along a wall.
    #[inline(always)]
    pub(super) fn end_of(&self, wall: &Wall) -> Estimate<Quad> {
        let path = &self.path;
        let across = wall.across;
        let face = wall.last.to_float();
        let size = path.lead - path.trail;
        let far_side = cell_of(face - size + path.margin.either_way());
        let ahead = self.solid & wall.corridor(far_side);
        if ahead == 0 {
            return Estimate::Clear;
        }
        let first = masks::first_column_and_row(ahead, ahead);
        let met = masks::between(
            across.select(far_side.swap_halves(), first),
            across.select(wall.near_side(), first),
        );
        let under = across
            .select(cell_of(face - size * Quad::splat(0.5) + path.margin.either_way()), first);
        match self.nearest(ahead & met, across.swap_axes(), under) {
            Some(cell) if ahead & met != 0 => Estimate::Meets(cell),
            _ => Estimate::Unsure,
        }
    }

    /// Chooses among touched tiles. `under` is the cell under the centre, a margin either way.
    #[inline(always)]
    fn nearest(&self, tiles: u64, across: Quad, under: Quad) -> Option<Quad> {
        let nearest = tiles & masks::bit(under);
        // A box that is larger than a tile may touch others on the far side of a gap.
        let is_small = (self.path.lead - self.path.trail).le(Quad::splat(1.0) + self.path.margin);
        let is_sure =
            under.int_eq(under.swap_halves()).all() && ((across | is_small).all() || nearest != 0);
        let cell = masks::first_cell(select_unpredictable(nearest != 0, nearest, tiles));
        is_sure.then(|| self.block.to_grid(cell))
    }
}
