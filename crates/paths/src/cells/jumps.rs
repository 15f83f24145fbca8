//! Jump point search: goes straight on past every cell where no shortest path needs to turn.
//!
//! Of the many equal ways between two cells, one takes its diagonal steps first. Such a way turns off a
//! straight line only just behind the end of a wall beside it. Those cells are marked beforehand, so a jump is a
//! search for the next bit.

use super::CellNav;
use super::bits::Lines;

/// For each axis and each way along it, the cells where a jump stops: those that are closed, near a fence, or
/// just behind the end of a wall. The lines run along the axis.
#[derive(Clone)]
pub(super) struct Stops([[Lines; 2]; 2]);

impl Stops {
    pub(super) fn new([columns, rows]: [u32; 2]) -> Self {
        Self(
            [[columns, rows], [rows, columns]].map(|size| [(); 2].map(|()| Lines::new(size, true))),
        )
    }
}

impl CellNav {
    /// Works out again whether jumps stop at a cell. That depends on the eight cells around it.
    pub(super) fn mark_stops(&mut self, cell @ [column, row]: [i32; 2]) {
        let stops_all = !self.open.get(cell) || self.is_near_fence(cell);
        for axis in 0..2 {
            let is_open = |ahead: i32, aside: i32| match axis {
                0 => self.open.get([column + ahead, row + aside]),
                _ => self.open.get([column + aside, row + ahead]),
            };
            let stops = [-1, 1].map(|way| {
                stops_all
                    || [-1, 1].into_iter().any(|side| is_open(0, side) && !is_open(-way, side))
            });
            for (lines, stops) in self.stops.0[axis].iter_mut().zip(stops) {
                lines.set([cell[axis], cell[1 - axis]], stops);
            }
        }
    }

    /// The first cell on a straight line from `from` where a path may have to turn. `None` if a wall comes
    /// first. `way` is 1 or -1 along the axis.
    #[inline(always)]
    pub(super) fn jump<const AXIS: usize>(
        &self,
        from: [i32; 2],
        way: i32,
        goal: [i32; 2],
    ) -> Option<[i32; 2]> {
        let (start, line, [backward, forward]) = (from[AXIS], from[1 - AXIS], &self.stops.0[AXIS]);
        let stop = match way {
            1 => forward.next_set([start + 1, line]),
            _ => backward.previous_set([start - 1, line]),
        };
        if goal[1 - AXIS] == line
            && (1..=(stop - start) * way).contains(&((goal[AXIS] - start) * way))
        {
            return Some(goal);
        }
        let mut cell = from;
        cell[AXIS] = stop;
        self.open.get(cell).then_some(cell)
    }
}
