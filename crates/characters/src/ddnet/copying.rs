//! Copying a world's lists quickly, for rollback.

use alloc::vec::Vec;

/// Does what `clone_from` does, but makes no call to copy an empty list. Most of a world's lists
/// are empty.
#[inline]
pub(super) fn copy_into<T: Copy>(target: &mut Vec<T>, source: &[T]) {
    target.clear();
    if !source.is_empty() {
        target.extend_from_slice(source);
    }
}
