//! Error codes and messages, and the guard against null pointers and panics.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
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
pub(crate) fn null_pointer(name: &str) -> Failure {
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
