//! A path of cells that has been found.

use alloc::vec::Vec;

use tilehit::Cell;

use super::CellNav;
use crate::stamp::Stamp;

/// The straight and diagonal legs from a start to a goal.
#[derive(Debug, Default, PartialEq)]
pub struct CellPath {
    /// The start, and then the cells where each leg ends.
    cells: Vec<[i32; 2]>,
    stamp: Stamp,
}

tilehit::__clone_by_field!(CellPath { cells, stamp });

impl CellPath {
    /// The number of steps along a row or a column.
    pub fn straight_steps(&self) -> u32 {
        self.legs().map(|[x, y]| x.abs_diff(y)).sum()
    }

    /// The number of diagonal steps.
    pub fn diagonal_steps(&self) -> u32 {
        self.legs().map(|[x, y]| x.min(y)).sum()
    }

    /// The length in cells. A diagonal step is √2 long.
    pub fn length(&self) -> f64 {
        f64::from(self.straight_steps())
            + f64::from(self.diagonal_steps()) * core::f64::consts::SQRT_2
    }

    /// The cell of each turn, and then the goal.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        self.cells.iter().skip(1).map(|&cell| cell.into())
    }

    /// The cell after each step. The last is the goal, unless that is the start.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells.windows(2).flat_map(|leg| {
            let ([column, row], [x, y]) = (leg[0], direction(leg[0], leg[1]));
            let steps = (leg[1][0] - column).abs().max((leg[1][1] - row).abs());
            (1..=steps).map(move |step| Cell::new(column + x * step, row + y * step))
        })
    }

    /// Whether the level has changed since the path was found.
    pub fn is_outdated(&self, nav: &CellNav) -> bool {
        self.stamp != nav.stamp
    }

    /// How many columns and rows each leg spans.
    fn legs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.cells.windows(2).map(|leg| [0, 1].map(|axis| leg[0][axis].abs_diff(leg[1][axis])))
    }

    /// Makes this the path through some cells, which come from the goal back to the start. From each cell to
    /// the next, the path takes its diagonal steps first.
    pub(super) fn set_from_goal(&mut self, nav: &CellNav, cells: impl Iterator<Item = [i32; 2]>) {
        self.stamp = nav.stamp;
        self.cells.clear();
        for earlier in cells {
            if let Some(&later) = self.cells.last() {
                let diagonals = (later[0] - earlier[0]).abs().min((later[1] - earlier[1]).abs());
                let [x, y] = direction(earlier, later);
                self.add([earlier[0] + x * diagonals, earlier[1] + y * diagonals]);
            }
            self.add(earlier);
        }
        if let [only] = self.cells[..] {
            self.cells.push(only);
        }
        self.cells.reverse();
    }

    /// Adds a leg to a cell, or lengthens the last one if the direction stays the same.
    fn add(&mut self, cell: [i32; 2]) {
        match self.cells[..] {
            [.., last] if last == cell => return,
            [.., before, last] if direction(before, last) == direction(last, cell) => {
                self.cells.pop();
            }
            _ => {}
        }
        self.cells.push(cell);
    }
}

pub(super) fn direction(from: [i32; 2], to: [i32; 2]) -> [i32; 2] {
    [(to[0] - from[0]).signum(), (to[1] - from[1]).signum()]
}
