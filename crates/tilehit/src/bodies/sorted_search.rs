//! Sorts what a search finds, without allocating.
//!
//! A search offers its keys in any order, and a [`Batch`] keeps the smallest few. When those are
//! used up, the search is run again for the next few.

/// How many keys are kept from each run of a search.
pub(super) const BATCH_SIZE: usize = 32;

/// The smallest keys from one run of a search, sorted.
pub(super) struct Batch<K> {
    keys: [Option<K>; BATCH_SIZE],
    /// The last key of the previous batch. Only larger keys are taken.
    after: Option<K>,
    /// How many keys larger than `after` were offered, whether they were kept or not.
    pub(super) offered: usize,
}

impl<K: Copy + PartialOrd> Batch<K> {
    /// Runs a search, which must offer each key once.
    pub(super) fn collect(after: Option<K>, search: impl Fn(&mut Self)) -> Self {
        let mut batch = Self { keys: [None; BATCH_SIZE], after, offered: 0 };
        search(&mut batch);
        batch
    }

    /// Keeps a key if it is among the smallest so far.
    pub(super) fn offer(&mut self, key: K) {
        if self.after.is_some_and(|after| key <= after) {
            return;
        }
        let index = self.keys.partition_point(|other| other.is_some_and(|other| other < key));
        if index < BATCH_SIZE {
            self.keys.copy_within(index..self.offered.min(BATCH_SIZE - 1), index + 1);
            self.keys[index] = Some(key);
        }
        self.offered += 1;
    }

    /// The keys of this batch, and then all larger ones. `search` is run again for each new batch.
    pub(super) fn and_the_rest(mut self, search: impl Fn(&mut Self)) -> impl Iterator<Item = K> {
        let mut index = 0;
        core::iter::from_fn(move || {
            if index == BATCH_SIZE && self.offered > BATCH_SIZE {
                self = Self::collect(self.keys[BATCH_SIZE - 1], &search);
                index = 0;
            }
            let key = (*self.keys.get(index)?)?;
            index += 1;
            Some(key)
        })
    }
}

/// All the keys that `search` offers, smallest first.
pub(super) fn sorted<K: Copy + PartialOrd>(
    search: impl Fn(&mut Batch<K>),
) -> impl Iterator<Item = K> {
    Batch::collect(None, &search).and_the_rest(search)
}
