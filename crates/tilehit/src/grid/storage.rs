//! Making and reading the grid's tables.

use alloc::vec::Vec;

/// `vec![value; count]`, or `None` where that would abort.
pub(crate) fn filled<T: Clone>(count: usize, value: T) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).ok()?;
    items.resize(count, value);
    Some(items)
}

/// The eight bytes from `offset`, the first lowest.
#[inline]
pub(super) fn load(bytes: &[u8], offset: usize) -> u64 {
    let word = bytes.get(offset..offset + 8).and_then(|word| word.try_into().ok());
    u64::from_le_bytes(word.expect("the tables are padded for every load"))
}
