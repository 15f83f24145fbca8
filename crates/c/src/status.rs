//! Errors, and the guard that every function runs in.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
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

/// Why this thread's last failed call failed, in UTF-8. Never null; valid until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn tilehit_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) struct Failure(TilehitStatus, String);
pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) fn bad_argument(message: impl ToString) -> Failure {
    Failure(TILEHIT_BAD_ARGUMENT, message.to_string())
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
        Self(TILEHIT_BAD_LEVEL, error.to_string())
    }
}

/// Runs the body of a function, turning a failure or a panic into a status.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> TilehitStatus {
    let panicked =
        |_| Err(Failure(TILEHIT_INTERNAL_ERROR, "a bug in tilehit; please report it".to_owned()));
    let Err(Failure(status, message)) =
        catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(panicked)
    else {
        return TILEHIT_OK;
    };
    _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

/// [`guard`] for a function with one result.
pub(crate) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Result<T>,
) -> TilehitStatus {
    guard(|| {
        given(out, "the result")?.write(body()?);
        Ok(())
    })
}

pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure(TILEHIT_NULL_POINTER, format!("the pointer to {name} is null")))
}

/// An empty array may be null.
///
/// # Safety
///
/// Unless it is null, `start` must point to `count` values that nothing changes meanwhile.
pub(crate) unsafe fn array<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    given((!start.is_null()).then_some(()), name)?;
    // SAFETY: it isn't null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}

/// # Safety
///
/// Unless it is null, `start` must point to room for `count` values that nothing else uses.
pub(crate) unsafe fn room<'a, T>(start: *mut T, count: usize) -> Result<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    given((!start.is_null()).then_some(()), "the results")?;
    // SAFETY: it isn't null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(start.cast(), count) })
}

/// # Safety
///
/// Unless it is null, `start` must point to a string that ends with a zero byte.
pub(crate) unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    given((!start.is_null()).then_some(()), name)?;
    // SAFETY: it isn't null, and the caller vouches for the rest.
    unsafe { CStr::from_ptr(start) }
        .to_str()
        .map_err(|_| bad_argument(format_args!("{name} is not UTF-8")))
}
