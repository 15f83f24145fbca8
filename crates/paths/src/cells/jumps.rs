//! Jump point search: goes straight on past every cell where no shortest path needs to turn.
//!
//! Of the many equal ways between two cells, one takes its diagonal steps first. Such a way turns off a
//! straight line only just behind the end of a wall beside it, and that is found for 63 cells at a time.

use super::CellNav;

impl CellNav {
    /// The first cell on a straight line from `from` where a path may have to turn. `None` if a wall comes
    /// first. `direction` is 1 or -1 along `axis`.
    #[inline]
    pub(super) fn jump(
        &self,
        from: [i32; 2],
        axis: usize,
        direction: i32,
        goal: [i32; 2],
    ) -> Option<[i32; 2]> {
        let (start, line) = (from[axis], from[1 - axis]);
        let stop = if direction > 0 {
            self.next_stop(axis, start, line)
        } else {
            self.previous_stop(axis, start, line)
        };
        let steps_to_goal = (goal[axis] - start) * direction;
        if goal[1 - axis] == line && (1..=(stop - start) * direction).contains(&steps_to_goal) {
            return Some(goal);
        }
        let mut cell = from;
        cell[axis] = stop;
        self.open.get(cell).then_some(cell)
    }

    /// The first place after `start` on a line that is closed, near a fence, or has an open cell beside it
    /// that follows a closed one.
    #[inline]
    fn next_stop(&self, axis: usize, start: i32, line: i32) -> i32 {
        let mut first = start;
        loop {
            let (blocked, [left, right]) = self.windows(axis, first, line);
            let stops = (blocked | (left & !(left << 1)) | (right & !(right << 1))) & !1;
            if stops != 0 {
                return first + stops.trailing_zeros() as i32;
            }
            first += 63;
        }
    }

    /// As [`next_stop`](Self::next_stop), backward.
    #[inline]
    fn previous_stop(&self, axis: usize, start: i32, line: i32) -> i32 {
        let mut last = start;
        loop {
            let (blocked, [left, right]) = self.windows(axis, last - 63, line);
            let stops = (blocked | (left & !(left >> 1)) | (right & !(right >> 1))) & !(1 << 63);
            if stops != 0 {
                return last - stops.leading_zeros() as i32;
            }
            last -= 63;
        }
    }

    /// For 64 cells of a line: those that are closed or near a fence, and the open cells on each side.
    #[inline]
    fn windows(&self, axis: usize, first: i32, line: i32) -> (u64, [u64; 2]) {
        let open = &self.open.by_axis[axis];
        let mut blocked = !open.window([first, line]);
        if let Some(fences) = &self.fences {
            blocked |= fences.near.by_axis[axis].window([first, line]);
        }
        (blocked, [open.window([first, line - 1]), open.window([first, line + 1])])
    }
}
