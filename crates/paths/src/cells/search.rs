//! A* over the cells where a path may turn.

use alloc::vec::Vec;

use super::path::direction;
use super::regions::Regions;
use super::{CellNav, CellPath};
use crate::NoWay;
use crate::open_list::OpenList;

/// The cost of a straight step. The longest path in the largest grid still fits into 64 bits.
const STRAIGHT: u64 = 1 << 36;
/// √2 times that. Its rounding can't reorder two paths that differ by fewer than 200,000 diagonal steps.
const DIAGONAL: u64 = (STRAIGHT as f64 * core::f64::consts::SQRT_2 + 0.5) as u64;

const EIGHT_WAYS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Finds shortest cell paths, and keeps the memory for that between calls.
///
/// A search remembers which parts of its last level are cut off from each other, so a game with several
/// [`CellNav`]s is fastest with a search for each.
#[derive(Clone, Debug, Default)]
pub struct CellSearch {
    limit: Option<usize>,
    goal: [i32; 2],
    /// The cells that the search has come to. The first is the start.
    nodes: Vec<Node>,
    /// For each cell, its place in `nodes`. An entry whose node is of another cell is left over from an
    /// earlier search, so this is never cleared.
    node_of_cell: Vec<u32>,
    open: OpenList<u64>,
    regions: Regions,
    path: CellPath,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: [i32; 2],
    cost: u64,
    parent: u32,
    is_expanded: bool,
}

impl CellSearch {
    /// A search that goes on until it has an answer.
    pub fn new() -> Self {
        Self::default()
    }

    /// A search that gives up with [`NoWay::OutOfWork`] once it has tried so many turns.
    pub fn with_limit(turns: usize) -> Self {
        Self { limit: Some(turns), ..Self::default() }
    }

    /// The shortest way from one cell to another. A diagonal step needs both cells beside it to be open, and
    /// no step crosses an outline.
    ///
    /// # Errors
    ///
    /// If either cell isn't open, if there is no way, or at the limit on the work.
    pub fn path(
        &mut self,
        nav: &CellNav,
        from: impl Into<[i32; 2]>,
        to: impl Into<[i32; 2]>,
    ) -> Result<&CellPath, NoWay> {
        self.find(nav, from.into(), to.into())?;
        Ok(&self.path)
    }

    fn find(&mut self, nav: &CellNav, from: [i32; 2], to: [i32; 2]) -> Result<(), NoWay> {
        if !nav.is_open(from) {
            return Err(NoWay::Start);
        }
        if !nav.is_open(to) {
            return Err(NoWay::Goal);
        }
        if self.regions.are_apart(nav, from, to) {
            return Err(NoWay::Apart);
        }
        self.goal = to;
        self.nodes.clear();
        self.open.clear();
        self.node_of_cell.resize(nav.layout.cell_count(), 0);
        self.arrive(nav, from, 0, 0);

        let mut work = 0;
        while let Some((_, index)) = self.open.pop() {
            let node = self.nodes[index as usize];
            if node.is_expanded {
                continue;
            }
            if node.cell == to {
                let parent_of = |&it: &u32| (it != 0).then(|| self.nodes[it as usize].parent);
                let indices = core::iter::successors(Some(index), parent_of);
                self.path.set_from_goal(nav, indices.map(|it| self.nodes[it as usize].cell));
                return Ok(());
            }
            if self.limit == Some(work) {
                return Err(NoWay::OutOfWork);
            }
            work += 1;
            self.nodes[index as usize].is_expanded = true;
            self.expand(nav, index);
        }
        self.regions.label(nav);
        Err(NoWay::Apart)
    }

    fn expand(&mut self, nav: &CellNav, index: u32) {
        let Node { cell, parent, .. } = self.nodes[index as usize];
        if index == 0 || nav.is_near_fence(cell) {
            for way in EIGHT_WAYS {
                self.go(nav, index, way);
            }
            return;
        }
        // Any other node was come to on a straight leg, which lies along the longer side.
        let before = self.nodes[parent as usize].cell;
        let [x, y] = direction(before, cell);
        let is_sideways = (cell[0] - before[0]).abs() > (cell[1] - before[1]).abs();
        let ahead = if is_sideways { [x, 0] } else { [0, y] };
        self.go(nav, index, ahead);
        for side in [[ahead[1], ahead[0]], [-ahead[1], -ahead[0]]] {
            let has_passed_a_wall =
                !nav.open.get([cell[0] + side[0] - ahead[0], cell[1] + side[1] - ahead[1]]);
            if has_passed_a_wall {
                self.go(nav, index, side);
                self.go(nav, index, [ahead[0] + side[0], ahead[1] + side[1]]);
            }
        }
    }

    /// Finds the turns that lie in one direction from a node. From each cell of a diagonal, the straight lines
    /// onward count too, so that the diagonal's own cells needn't become nodes.
    fn go(&mut self, nav: &CellNav, index: u32, way: [i32; 2]) {
        let Node { mut cell, mut cost, .. } = self.nodes[index as usize];
        if way[0] == 0 || way[1] == 0 {
            match way {
                _ if !nav.can_step(cell, way) => {}
                [x, 0] => self.go_straight::<0>(nav, index, cell, cost, x),
                [_, y] => self.go_straight::<1>(nav, index, cell, cost, y),
            }
            return;
        }
        while nav.can_step(cell, way) {
            cell = [cell[0] + way[0], cell[1] + way[1]];
            cost += DIAGONAL;
            if cell == self.goal || nav.is_near_fence(cell) {
                self.arrive(nav, cell, cost, index);
                return;
            }
            self.go_straight::<0>(nav, index, cell, cost, way[0]);
            self.go_straight::<1>(nav, index, cell, cost, way[1]);
        }
    }

    #[inline(always)]
    fn go_straight<const AXIS: usize>(
        &mut self,
        nav: &CellNav,
        parent: u32,
        from: [i32; 2],
        cost: u64,
        way: i32,
    ) {
        if let Some(turn) = nav.jump::<AXIS>(from, way, self.goal) {
            let steps = u64::from(turn[AXIS].abs_diff(from[AXIS]));
            self.arrive(nav, turn, cost + steps * STRAIGHT, parent);
        }
    }

    /// Notes a way to a cell, if it is the best so far.
    fn arrive(&mut self, nav: &CellNav, cell: [i32; 2], cost: u64, parent: u32) {
        let node = Node { cell, cost, parent, is_expanded: false };
        let index = &mut self.node_of_cell[nav.layout.index_of(cell).unwrap_or_default()];
        match self.nodes.get_mut(*index as usize) {
            Some(known) if known.cell == cell && known.cost <= cost => return,
            Some(known) if known.cell == cell => *known = node,
            _ => {
                *index = self.nodes.len() as u32;
                self.nodes.push(node);
            }
        }
        let [x, y] = [0, 1].map(|axis| u64::from(cell[axis].abs_diff(self.goal[axis])));
        self.open.push(cost + x.min(y) * DIAGONAL + x.abs_diff(y) * STRAIGHT, *index);
    }
}
