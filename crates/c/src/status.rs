//! Errors, and the guard that every function runs in.

use std::alloc::Layout;
use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went: TILEHIT_OK, or one of the errors.
pub type TilehitStatus = i32;
/// It worked.
pub const TILEHIT_OK: TilehitStatus = 0;
/// A pointer was null.
pub const TILEHIT_NULL_POINTER: TilehitStatus = 1;
/// An argument was out of range.
pub const TILEHIT_BAD_ARGUMENT: TilehitStatus = 2;
/// A level could not be read.
pub const TILEHIT_BAD_LEVEL: TilehitStatus = 3;
/// There is a bug in tilehit.
pub const TILEHIT_INTERNAL_ERROR: TilehitStatus = 4;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The library's version, such as "0.3.0".
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why this thread's last failed call failed, in UTF-8. Never null; valid until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The status of a call that failed. The message goes straight into `LAST_ERROR`, which keeps every
/// `Result` small and a successful call cheap.
pub(crate) struct Failure(TilehitStatus);
pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[cold]
#[inline(never)]
fn failure(status: TilehitStatus, message: impl Display) -> Failure {
    let message = CString::new(message.to_string().replace('\0', " ")).unwrap_or_default();
    _ = LAST_ERROR.try_with(|last| last.replace(message));
    Failure(status)
}

#[cold]
#[inline(never)]
pub(crate) fn bad_argument(message: impl Display) -> Failure {
    failure(TILEHIT_BAD_ARGUMENT, message)
}

/// The error for a number that names nothing. `what` is a noun without its article, such as "body".
#[cold]
#[inline(never)]
pub(crate) fn unknown(number: impl Display, what: &str) -> Failure {
    bad_argument(format_args!("{number} is not a known {what}"))
}

#[cold]
#[inline(never)]
fn null_pointer(name: &str) -> Failure {
    failure(TILEHIT_NULL_POINTER, format_args!("the pointer to {name} is null"))
}

impl From<tilehit::Error> for Failure {
    fn from(error: tilehit::Error) -> Self {
        bad_argument(error)
    }
}

impl From<tilehit_characters::Error> for Failure {
    fn from(error: tilehit_characters::Error) -> Self {
        bad_argument(error)
    }
}

impl From<tilehit_levels::Error> for Failure {
    fn from(error: tilehit_levels::Error) -> Self {
        failure(TILEHIT_BAD_LEVEL, error)
    }
}

/// Runs the body of a function, turning a failure or a panic into a status.
#[inline(always)]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> TilehitStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => TILEHIT_OK,
        Ok(Err(Failure(status))) => status,
        Err(panic) => report_bug(panic),
    }
}

#[cold]
#[inline(never)]
fn report_bug(_panic: Box<dyn Any + Send>) -> TilehitStatus {
    failure(TILEHIT_INTERNAL_ERROR, "a bug in tilehit; please report it").0
}

/// [`guard`] for a function with one result.
#[inline(always)]
pub(crate) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Result<T>,
) -> TilehitStatus {
    guard(|| {
        let out = given(out, "the result")?;
        out.write(body()?);
        Ok(())
    })
}

/// Refuses a null pointer, which arrives as `None`.
#[inline(always)]
pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| null_pointer(name))
}

/// Hands a value over to the caller, who has to pass it to the matching `_free` function.
pub(crate) fn owned<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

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
