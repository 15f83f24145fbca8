//! The errors of this crate.

use alloc::string::{String, ToString};
use core::fmt;

use tilehit::{Aabb, ErrorKind, MAX_COORDINATE, Vec2};

/// Why a level, a size, a setting or a body was refused. The message names the cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<tilehit::Error> for Error {
    fn from(error: tilehit::Error) -> Self {
        Self::new(error.kind(), error)
    }
}

impl From<tilehit_characters::Error> for Error {
    fn from(error: tilehit_characters::Error) -> Self {
        Self::new(error.kind(), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

/// Why a search has no path to give. If several reasons apply, it gives the one listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoWay {
    /// The flow was aimed before the level's last update, or on another level. Aim it again.
    Outdated,
    /// The start is in a wall, off the grid, or NaN.
    Start,
    /// The goal is in a wall, off the grid, or NaN.
    Goal,
    /// No way leads from the start to the goal.
    Apart,
    /// The search came to the limit on its work before it had an answer.
    OutOfWork,
}

impl fmt::Display for NoWay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outdated => "the flow must be aimed again, since the level has changed",
            Self::Start => "the start is in a wall, off the grid, or NaN",
            Self::Goal => "the goal is in a wall, off the grid, or NaN",
            Self::Apart => "no way leads from the start to the goal",
            Self::OutOfWork => "the search came to the limit on its work",
        })
    }
}

impl core::error::Error for NoWay {}

/// False for NaN.
pub(crate) fn is_within_limits(point: Vec2) -> bool {
    point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE
}

/// Refuses a box that is NaN, beyond the limits, or of a negative size. `what` names it in the error.
pub(crate) fn check_box(what: &str, Aabb { center, size }: Aabb) -> Result<(), Error> {
    let has_size = size.to_array().iter().all(|side| (0.0..=MAX_COORDINATE).contains(side));
    if !is_within_limits(center) || !has_size {
        let message = format_args!(
            "{what} must lie within {MAX_COORDINATE} px and have no negative side, but it is at {center} with the size {size}"
        );
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(())
}
