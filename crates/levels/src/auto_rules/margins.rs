//! How far something reaches from a cell, on each of its four sides.

/// Numbers of columns and rows. None is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Margins {
    /// To the left, and upwards.
    pub(crate) before: [i32; 2],
    /// To the right, and downwards.
    pub(crate) after: [i32; 2],
}

impl Margins {
    /// Widens them as far as is needed to hold a step from the cell.
    pub(crate) fn include(&mut self, step: [i32; 2]) {
        self.before = [0, 1].map(|axis| self.before[axis].max(-step[axis]));
        self.after = [0, 1].map(|axis| self.after[axis].max(step[axis]));
    }

    /// Whether a step from the cell stays within them.
    #[inline]
    pub(crate) fn hold(self, [columns, rows]: [i32; 2]) -> bool {
        (-self.before[0]..=self.after[0]).contains(&columns)
            && (-self.before[1]..=self.after[1]).contains(&rows)
    }

    /// Where the cells lie from which these margins reach a cell.
    pub(crate) fn reversed(self) -> Self {
        Self { before: self.after, after: self.before }
    }

    /// As far as these reach from anywhere within others.
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            before: [0, 1].map(|axis| self.before[axis] + other.before[axis]),
            after: [0, 1].map(|axis| self.after[axis] + other.after[axis]),
        }
    }
}
