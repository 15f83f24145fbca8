//! Batches, eight queries at a time. One that the lanes don't settle goes to the single-query code.

mod area;
mod boxes;
mod line_search;
mod lines;

pub(super) use boxes::move_boxes;
pub(super) use lines::intersect_lines;

use crate::simd::wide::Wide;

/// The queries that the lanes leave over are done after this many, so that no branch interrupts
/// them.
const ROUND: usize = 64;

/// A bit for each lane that a mask leaves clear.
#[inline(always)]
fn unsettled<L: Wide>(settled: L) -> u64 {
    (!settled.signs() as u8).into()
}

#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
