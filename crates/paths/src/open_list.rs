//! The nodes that a search has yet to expand.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

/// Gives the node with the lowest rank first, and of equal ranks the one with the lowest number.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpenList<Rank: Ord>(BinaryHeap<Reverse<(Rank, u32)>>);

impl<Rank: Ord + Copy> OpenList<Rank> {
    pub(crate) fn push(&mut self, rank: Rank, node: u32) {
        self.0.push(Reverse((rank, node)));
    }

    pub(crate) fn pop(&mut self) -> Option<(Rank, u32)> {
        Some(self.0.pop()?.0)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

/// A length as a rank. The bits of floats that aren't negative sort as the floats do.
pub(crate) fn rank_of(length: f64) -> u64 {
    length.to_bits()
}
