//! Sets of tees. A world keeps its tees side by side, so an id and an index can differ.

use super::MAX_TEES;

/// The ids in use, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ids(u64);

impl Ids {
    /// The index of a tee in the world's list, if there is a tee with this id.
    #[inline]
    pub(super) fn index(self, id: usize) -> Option<usize> {
        (id < MAX_TEES && self.0 >> id & 1 == 1).then(|| self.count_below(id))
    }

    #[inline]
    pub(super) fn count_below(self, id: usize) -> usize {
        // There is seldom a gap, and counting bits is slow on the baseline processor.
        let gaps = !self.0 & ((1 << id) - 1);
        if gaps == 0 { id } else { id - gaps.count_ones() as usize }
    }

    pub(super) fn lowest_free(self) -> usize {
        self.0.trailing_ones() as usize
    }

    pub(super) fn insert(&mut self, id: usize) {
        self.0 |= 1 << id;
    }

    pub(super) fn remove(&mut self, id: usize) {
        self.0 &= !(1 << id);
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        bits(self.0)
    }
}

/// The numbers of the set bits, lowest first.
#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
