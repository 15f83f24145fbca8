//! Sets of players.

/// A bit for each id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TeeSet(pub(super) [u64; 2]);

impl TeeSet {
    pub(super) const EMPTY: Self = Self([0; 2]);

    #[inline]
    pub(super) fn contains(self, id: usize) -> bool {
        self.0.get(id / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn set(&mut self, id: usize, is_in: bool) {
        if let Some(word) = self.0.get_mut(id / 64) {
            *word = *word & !(1 << (id % 64)) | u64::from(is_in) << (id % 64);
        }
    }
}

/// The ids, lowest first.
impl Iterator for TeeSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (word, first_id) = match &mut self.0 {
            [0, 0] => return None,
            [0, high] => (high, 64),
            [low, _] => (low, 0),
        };
        let id = first_id + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(id)
    }
}
