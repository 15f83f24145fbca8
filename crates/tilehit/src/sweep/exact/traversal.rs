//! The cells that a moving box enters, in order: the grid traversal of Amanatides and Woo, with
//! two edges on each axis in place of one point.

use super::footprint::{Cells, Footprint};
use crate::Grid;
use crate::float::SAME_TIME;
use crate::grid::AxisFaces;

/// The cells that a box enters at one moment: part of a column (axis 0) or of a row (axis 1).
pub(in crate::sweep) struct Strip {
    pub(in crate::sweep) time: f64,
    pub(in crate::sweep) axis: usize,
    pub(in crate::sweep) cells: Cells,
    /// The row of a cell that is entered on both axes at once, corner to corner.
    pub(in crate::sweep) corner_row: Option<i32>,
}

/// One edge of the box, moving through the cells of its axis.
#[derive(Clone, Copy)]
struct Edge {
    start: f64,
    cell: i32,
    /// When it leaves that cell.
    exit: f64,
}

/// The box's two edges on one axis.
struct Track<'grid> {
    faces: &'grid AxisFaces,
    delta: f64,
    step: i32,
    lead: Edge,
    trail: Edge,
}

impl<'grid> Track<'grid> {
    #[inline(always)]
    fn new(grid: &'grid Grid, footprint: &Footprint, axis: usize, delta: f64) -> Self {
        let low = (footprint.min()[axis], footprint.cells.first[axis]);
        let high = (footprint.max()[axis], footprint.cells.last[axis]);
        let (step, lead, trail) =
            core::hint::select_unpredictable(delta < 0.0, (-1, low, high), (1, high, low));
        let still = Edge { start: 0.0, cell: 0, exit: 0.0 };
        let mut track = Self { faces: &grid.faces[axis], delta, step, lead: still, trail: still };
        track.lead = track.edge(lead.0.into(), lead.1);
        track.trail = track.edge(trail.0.into(), trail.1);
        track
    }

    /// A true division, so that equal times compare equal.
    #[inline(always)]
    fn edge(&self, start: f64, cell: i32) -> Edge {
        let distance = f64::from(self.faces.face(cell + i32::from(self.step > 0))) - start;
        let exit = if self.delta == 0.0 { f64::INFINITY } else { (distance / self.delta).abs() };
        Edge { start, cell, exit }
    }

    /// Moves the leading edge into its next cell, and returns that.
    #[inline(always)]
    fn enter(&mut self) -> i32 {
        self.lead = self.edge(self.lead.start, self.lead.cell + self.step);
        self.lead.cell
    }

    /// The first and the last cell that the box covers just after a moment.
    #[inline(always)]
    fn covered_after(&mut self, time: f64) -> (i32, i32) {
        while self.trail.exit <= time + SAME_TIME && self.trail.cell != self.lead.cell {
            self.trail = self.edge(self.trail.start, self.trail.cell + self.step);
        }
        (self.trail.cell.min(self.lead.cell), self.trail.cell.max(self.lead.cell))
    }
}

pub(in crate::sweep) struct Traversal<'grid> {
    x: Track<'grid>,
    y: Track<'grid>,
    last_row_entry: f64,
}

impl<'grid> Traversal<'grid> {
    #[inline(always)]
    pub(in crate::sweep) fn new(grid: &'grid Grid, footprint: &Footprint, delta: [f64; 2]) -> Self {
        Self {
            x: Track::new(grid, footprint, 0, delta[0]),
            y: Track::new(grid, footprint, 1, delta[1]),
            last_row_entry: f64::NEG_INFINITY,
        }
    }

    /// The next strip, if it is entered before `limit`. On a tie the row comes first.
    #[inline(always)]
    pub(in crate::sweep) fn next_before(&mut self, limit: f64) -> Option<Strip> {
        let row_first = self.y.lead.exit <= self.x.lead.exit + SAME_TIME;
        let time = if row_first { self.y.lead.exit } else { self.x.lead.exit };
        if time >= limit {
            return None;
        }
        Some(if row_first {
            let row = self.y.enter();
            let (left, right) = self.x.covered_after(time);
            self.last_row_entry = time;
            let cells = Cells { first: [left, row], last: [right, row] };
            Strip { time, axis: 1, cells, corner_row: None }
        } else {
            let column = self.x.enter();
            let (top, bottom) = self.y.covered_after(time);
            let corner_row = (time <= self.last_row_entry + SAME_TIME).then_some(self.y.lead.cell);
            let cells = Cells { first: [column, top], last: [column, bottom] };
            Strip { time, axis: 0, cells, corner_row }
        })
    }

    /// When the box has left a cell behind.
    pub(in crate::sweep) fn exit_time(&self, cell: [i32; 2]) -> f64 {
        let exit = |track: &Track, index| track.edge(track.trail.start, index).exit;
        exit(&self.x, cell[0]).min(exit(&self.y, cell[1]))
    }
}
