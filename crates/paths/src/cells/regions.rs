//! Which cells are connected, so that a search needn't flood a level to learn that there is no way.

use alloc::vec::Vec;

use super::CellNav;
use crate::stamp::Stamp;

/// The open cells as runs along the rows, each with the region that it is in.
#[derive(Clone, Debug, Default)]
pub(super) struct Regions {
    /// The state of the level that the runs are of.
    stamp: Option<Stamp>,
    /// For each run, the index of its first cell.
    starts: Vec<u32>,
    /// For each run, an earlier run of its region, or the run itself if it is the first.
    parents: Vec<u32>,
}

impl Regions {
    /// Whether two open cells are known to have no way between them.
    pub(super) fn are_apart(&self, nav: &CellNav, a: [i32; 2], b: [i32; 2]) -> bool {
        let region_of = |cell| self.parents[self.run_of(nav, cell) as usize];
        self.stamp == Some(nav.stamp) && region_of(a) != region_of(b)
    }

    /// A diagonal step needs both ways round to be free, so it connects nothing that straight ones don't.
    pub(super) fn label(&mut self, nav: &CellNav) {
        self.stamp = Some(nav.stamp);
        self.starts.clear();
        self.parents.clear();
        let [columns, rows] = nav.layout.size().map(|side| side as i32);
        for row in 0..rows {
            let mut joined_upward = false;
            for column in 0..columns {
                let cell = [column, row];
                if !nav.open.get(cell) {
                    continue;
                }
                let goes_on = nav.can_step(cell, [-1, 0]);
                if !goes_on {
                    self.parents.push(self.starts.len() as u32);
                    self.starts.push((row * columns + column) as u32);
                }
                let (above, leads_up) = ([column, row - 1], nav.can_step(cell, [0, -1]));
                let are_same_runs =
                    joined_upward && goes_on && leads_up && nav.can_step(above, [-1, 0]);
                if leads_up && !are_same_runs {
                    self.join(self.run_of(nav, above), self.starts.len() as u32 - 1);
                }
                joined_upward = leads_up;
            }
        }
        for run in 0..self.parents.len() {
            self.parents[run] = self.parents[self.parents[run] as usize];
        }
    }

    fn run_of(&self, nav: &CellNav, cell: [i32; 2]) -> u32 {
        let index = nav.layout.index_of(cell).unwrap_or_default() as u32;
        self.starts.partition_point(|&start| start <= index) as u32 - 1
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.first_of_region(a), self.first_of_region(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    fn first_of_region(&mut self, mut run: u32) -> u32 {
        while self.parents[run as usize] != run {
            let grandparent = self.parents[self.parents[run as usize] as usize];
            self.parents[run as usize] = grandparent;
            run = grandparent;
        }
        run
    }
}
