//! A straight line across a window, turned into bits. Distances are in tiles, and both axes rise.

use crate::simd::{Lanes, Quad};

/// A steeper line strays from this one by at most 2^-17 tiles in a window.
const MAX_SLOPE: f32 = (1 << 20) as f32;
/// Added to a row's number, it makes the exponent of a float whose value is that row's bit.
const BIAS: f32 = 127.0;

/// The rows for each column of a motion, in all lanes.
#[inline(always)]
pub(crate) fn slope_of(motion: Quad) -> Quad {
    Quad::splat((motion.swap_axes() / motion).min(Quad::splat(MAX_SLOPE)).floats()[0])
}

/// Where a line crosses the left faces of the eight columns, plus [`BIAS`].
#[derive(Clone, Copy)]
pub(crate) struct Heights([Quad; 2]);

impl Heights {
    #[inline(always)]
    pub(crate) fn new(point: Quad, slope: Quad) -> Self {
        let [x, y, ..] = point.floats();
        let first = Quad::splat(y + BIAS) - Quad::splat(x) * slope;
        let at = |columns: [f32; 4]| (first + Quad::new(columns) * slope).max(Quad::splat(0.0));
        Self([at([0.0, 1.0, 2.0, 3.0]), at([4.0, 5.0, 6.0, 7.0])])
    }

    /// For each column, the rows that are wholly above the crossing.
    #[inline(always)]
    pub(crate) fn rows_passed(self) -> u64 {
        self.bytes(|height| row(height).int_shl::<23>().to_int().int_sub(Quad::int_splat(1)))
    }

    /// The first column whose crossing is in another row if it is `drop` lower, or 8.
    #[inline(always)]
    pub(crate) fn first_doubt(self, drop: Quad) -> u32 {
        self.bytes(|height| row(height + drop).int_sub(row(height))).trailing_zeros() / 8
    }

    #[inline(always)]
    fn bytes(self, of: impl Fn(Quad) -> Quad) -> u64 {
        of(self.0[0]).clamped_bytes(of(self.0[1]))
    }
}

/// All that is below the window counts as one row.
#[inline(always)]
fn row(height: Quad) -> Quad {
    height.min(Quad::splat(BIAS + 8.0)).to_int()
}
