//! The tiles that a box can touch between two places, as bits of one window.

use super::{Classic, Rules};
use crate::grid::{Windows, windows};
use crate::simd::{Lanes, Quad};

pub(super) struct Reach {
    /// `[left, top, right, bottom]`.
    pub(super) cells: Quad,
    /// Those cells in the window at the first. Only right if they [fit](Self::fits) it.
    pub(super) area: u64,
}

impl Reach {
    /// For a box whose centre stays between two points.
    #[inline(always)]
    pub(super) fn new(map: &Classic, from: Quad, to: Quad, half: Quad) -> Self {
        let cells = map.cells((from.min(to) - half).join(from.max(to) + half));
        let [left, top, right, bottom] = cells.ints();
        Self { cells, area: windows::up_to(right - left, bottom - top) }
    }

    #[inline(always)]
    pub(super) fn fits(&self) -> bool {
        let [left, top, right, bottom] = self.cells.ints();
        (right - left) | (bottom - top) <= 7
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
    fn read(&self, table: &Windows) -> u64 {
        let [left, top, ..] = self.cells.ints();
        table.at(left, top) & self.area
    }
}
