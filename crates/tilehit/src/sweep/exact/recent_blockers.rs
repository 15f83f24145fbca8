//! Tests many places for one box at little more than the cost of one.

use super::footprint::Cells;

/// The cells that spoiled the last few places. What blocks one place mostly blocks its neighbours,
/// so these are asked before all the others. There is room for one at each corner of a box.
#[derive(Default)]
pub(super) struct Blockers {
    recent: [[i32; 2]; 4],
    found: usize,
}

impl Blockers {
    /// Whether any of the cells blocks.
    #[inline(always)]
    pub(super) fn any_in(&mut self, cells: Cells, blocks: impl Fn([i32; 2]) -> bool) -> bool {
        let mut known = self.recent.iter().take(self.found);
        if known.any(|&cell| cells.contains(cell) && blocks(cell)) {
            return true;
        }
        let Some(cell) = cells.iter().find(|&cell| blocks(cell)) else { return false };
        self.recent[self.found % self.recent.len()] = cell;
        self.found += 1;
        true
    }
}
