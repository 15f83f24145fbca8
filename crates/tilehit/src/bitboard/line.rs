//! A straight line across a block, turned into bits. Distances are in tiles, and both axes rise.

use crate::simd::{EXPONENT_BIAS, Lanes, Quad};

/// A steeper line strays from one of this slope by at most 2^-17 tiles in a block.
const MAX_SLOPE: f32 = (1 << 20) as f32;
/// Heights are kept with this added, ready for [`Quad::biased_bit`].
const BIAS: f32 = EXPONENT_BIAS as f32;

/// The rows for each column of a motion, in all lanes.
#[inline(always)]
pub(crate) fn slope_of(motion: Quad) -> Quad {
    let slope = (motion.swap_axes() / motion).min(Quad::splat(MAX_SLOPE));
    Quad::splat(slope.floats()[0])
}

/// The heights at which a line crosses the left faces of the eight columns.
#[derive(Clone, Copy)]
pub(crate) struct Crossings([Quad; 2]);

impl Crossings {
    #[inline(always)]
    pub(crate) fn new(point: Quad, slope: Quad) -> Self {
        let [x, y, ..] = point.floats();
        let first = Quad::splat(y + BIAS) - Quad::splat(x) * slope;
        let at = |columns: [f32; 4]| (first + Quad::new(columns) * slope).max(Quad::splat(0.0));
        Self([at([0.0, 1.0, 2.0, 3.0]), at([4.0, 5.0, 6.0, 7.0])])
    }

    /// For each column, the rows that are wholly above the crossing: one in row 3 gives `0b111`.
    #[inline(always)]
    pub(crate) fn rows_passed(self) -> u64 {
        self.byte_a_column(|height| row(height).biased_bit().int_sub(Quad::int_splat(1)))
    }

    /// The first column whose crossing is in another row if it is `drop` lower, or 8.
    #[inline(always)]
    pub(crate) fn first_doubt(self, drop: Quad) -> u32 {
        let changes = self.byte_a_column(|height| row(height + drop).int_sub(row(height)));
        changes.trailing_zeros() / 8
    }

    #[inline(always)]
    fn byte_a_column(self, of: impl Fn(Quad) -> Quad) -> u64 {
        of(self.0[0]).clamped_bytes(of(self.0[1]))
    }
}

/// All that is below the block counts as one row.
#[inline(always)]
fn row(height: Quad) -> Quad {
    height.min(Quad::splat(BIAS + 8.0)).to_int()
}
