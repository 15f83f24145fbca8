//! Sorts what a search finds, without allocating.

/// So many are kept from each search.
pub(super) const BATCH: usize = 32;

/// The least few of what it is offered, in order.
pub(super) struct Batch<K> {
    keys: [Option<K>; BATCH],
    /// Only keys after this one are taken.
    after: Option<K>,
    /// How many of those it was offered.
    pub(super) count: usize,
}

impl<K: Copy + PartialOrd> Batch<K> {
    /// `search` offers each key once.
    pub(super) fn of(after: Option<K>, search: impl Fn(&mut Self)) -> Self {
        let mut batch = Self { keys: [None; BATCH], after, count: 0 };
        search(&mut batch);
        batch
    }

    pub(super) fn offer(&mut self, key: K) {
        if self.after.is_some_and(|after| key <= after) {
            return;
        }
        let place = self.keys.partition_point(|other| other.is_some_and(|other| other < key));
        if place < BATCH {
            self.keys.copy_within(place..self.count.min(BATCH - 1), place + 1);
            self.keys[place] = Some(key);
        }
        self.count += 1;
    }

    /// These keys and all that follow. Whenever a batch is used up, it searches again.
    pub(super) fn and_the_rest(mut self, search: impl Fn(&mut Self)) -> impl Iterator<Item = K> {
        let mut place = 0;
        core::iter::from_fn(move || {
            if place == BATCH && self.count > BATCH {
                self = Self::of(self.keys[BATCH - 1], &search);
                place = 0;
            }
            let key = (*self.keys.get(place)?)?;
            place += 1;
            Some(key)
        })
    }
}

/// All the keys that `search` offers, least first.
pub(super) fn in_order<K: Copy + PartialOrd>(
    search: impl Fn(&mut Batch<K>),
) -> impl Iterator<Item = K> {
    Batch::of(None, &search).and_the_rest(search)
}
