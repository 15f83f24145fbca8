//! The error of this crate, and adding the place to it.

use std::{fmt, io};

use tilehit::ErrorKind;

use crate::escape::printable;

/// Why a level could not be read or written. The message names the file, the place, the cause and,
/// where there is one, the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error of a kind, with a message that names its cause.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn malformed(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    /// A parser's message may quote the file, so control characters are escaped here.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Error {}

impl From<tilehit::Error> for Error {
    fn from(error: tilehit::Error) -> Self {
        Self::new(error.kind(), error)
    }
}

/// An error whose kind is known.
pub(crate) trait Cause: fmt::Display {
    fn error_kind(&self) -> ErrorKind;
}

impl Cause for Error {
    fn error_kind(&self) -> ErrorKind {
        self.kind
    }
}

impl Cause for tilehit::Error {
    fn error_kind(&self) -> ErrorKind {
        self.kind()
    }
}

impl Cause for io::Error {
    fn error_kind(&self) -> ErrorKind {
        match self.kind() {
            io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => ErrorKind::TooLarge,
            _ => ErrorKind::Io,
        }
    }
}

pub(crate) trait Context<T, E> {
    /// Puts a place in front of an error.
    fn at(self, place: impl fmt::Display) -> Result<T>
    where
        E: Cause;

    /// Puts what is wrong with a file in front of a parser's or a decoder's error.
    fn or_malformed(self, fault: impl fmt::Display) -> Result<T>;
}

impl<T, E: fmt::Display> Context<T, E> for Result<T, E> {
    fn at(self, place: impl fmt::Display) -> Result<T>
    where
        E: Cause,
    {
        self.map_err(|error| Error::new(error.error_kind(), format_args!("{place}: {error}")))
    }

    fn or_malformed(self, fault: impl fmt::Display) -> Result<T> {
        self.map_err(|error| Error::malformed(format_args!("{fault}: {error}")))
    }
}

/// Returns an error with a formatted message. It is [`ErrorKind::Malformed`], unless a kind comes
/// first: `fail!(NotFound, "there is no …")`.
macro_rules! fail {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::Error::new(tilehit::ErrorKind::$kind, format_args!($($message)*)))
    };
    ($($message:tt)*) => {
        return Err($crate::Error::malformed(format_args!($($message)*)))
    };
}

pub(crate) use fail;
