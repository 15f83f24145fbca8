//! The caller's arrays, lists and strings: which are refused, and how results fill the room given.

use std::alloc::Layout;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Result, bad_argument, null_pointer};

/// A count that no array could have, such as a negative one that was cast, is refused.
fn check_array<T>(start: *const T, count: usize, name: &str) -> Result {
    const MOST_BYTES: u64 = 1 << 40;
    if start.is_null() {
        return Err(null_pointer(name));
    }
    if Layout::array::<T>(count).is_ok_and(|layout| layout.size() as u64 <= MOST_BYTES) {
        Ok(())
    } else {
        Err(bad_argument(format_args!("{count} is an impossible count for {name}")))
    }
}

/// Writes as many items as there is room for, and returns how many there are.
pub(crate) fn list<T>(room: &mut [MaybeUninit<T>], items: impl Iterator<Item = T>) -> usize {
    let mut count = 0;
    for item in items {
        if let Some(slot) = room.get_mut(count) {
            slot.write(item);
        }
        count += 1;
    }
    count
}

/// Borrows an array of the caller's. An empty one may be null.
///
/// # Safety
///
/// Unless it is null, `start` must point to `count` values that nothing changes meanwhile.
pub(crate) unsafe fn array<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(start, count, name)?;
    // SAFETY: it isn't null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}

/// Borrows the array in which the caller wants its results.
///
/// # Safety
///
/// Unless it is null, `start` must point to room for `count` values that nothing else uses.
pub(crate) unsafe fn room<'a, T>(start: *mut T, count: usize) -> Result<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(start, count, "the results")?;
    // SAFETY: it isn't null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(start.cast(), count) })
}

/// Borrows a string of the caller's, which has to be UTF-8.
///
/// # Safety
///
/// Unless it is null, `start` must point to a string that ends with a zero byte.
pub(crate) unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    if start.is_null() {
        return Err(null_pointer(name));
    }
    // SAFETY: it isn't null, and the caller vouches for the rest.
    unsafe { CStr::from_ptr(start) }
        .to_str()
        .map_err(|_| bad_argument(format_args!("{name} is not UTF-8")))
}
