//! The tiles that a box can touch between two places, as bits of one block.

use super::cells::cells_of;
use crate::Vec2;
use crate::bitboard::masks;
use crate::classic::releases::{Rules, TILE_SIZE};
use crate::classic::view::Classic;
use crate::grid::BlockTable;
use crate::simd::{Lanes, Quad};

/// A box up to this size spans at most six tiles, which leaves a block room to move in.
const MAX_SIZE: f32 = 5.0 * TILE_SIZE - 1.0;

/// Whether the fast paths handle this box and elasticity.
#[inline(always)]
pub(super) fn suits(size: Vec2, elasticity: f32) -> bool {
    suits_lanes(Quad::twice(size * 0.5), Quad::splat(elasticity)).all()
}

/// The same as a mask, which is set in all lanes if they do.
#[inline(always)]
pub(super) fn suits_lanes(half: Quad, elasticity: Quad) -> Quad {
    let values = half.join(elasticity);
    let most = Quad::new([MAX_SIZE / 2.0, MAX_SIZE / 2.0, 1.0, 1.0]);
    values.is_negative().not_and(values.le(most))
}

pub(super) struct TouchedCells {
    /// `[left, top, right, bottom]`.
    pub(super) cells: Quad,
    /// Those cells in the block at the first. Only right if they [fit](Self::fit_a_block) it.
    pub(super) area: u64,
}

impl TouchedCells {
    /// For a box whose centre stays between two points.
    #[inline(always)]
    pub(super) fn new(map: &Classic, from: Quad, to: Quad, half: Quad) -> Self {
        let cells = cells_of(map, (from.min(to) - half).join(from.max(to) + half));
        let [left, top, right, bottom] = cells.ints();
        Self { cells, area: masks::up_to(right - left, bottom - top) }
    }

    #[inline(always)]
    pub(super) fn fit_a_block(&self) -> bool {
        let [left, top, right, bottom] = self.cells.ints();
        masks::fits(right - left, bottom - top)
    }

    #[inline(always)]
    pub(super) fn solid(&self, map: &Classic) -> u64 {
        self.read(&map.grid.solid)
    }

    /// Whether a move here could report death, which only rules 0.7 do.
    #[inline(always)]
    pub(super) fn is_deadly(&self, map: &Classic) -> bool {
        map.rules == Rules::V07 && self.read(&map.grid.deadly) != 0
    }

    #[inline(always)]
    fn read(&self, table: &BlockTable) -> u64 {
        let [left, top, ..] = self.cells.ints();
        table.at(left, top) & self.area
    }
}
