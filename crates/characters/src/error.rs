//! The error of this crate.

use alloc::string::{String, ToString};
use core::fmt;

use tilehit::ErrorKind;

/// Why a character, a tuning or a replay was refused. The message names the cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, line: None, message: message.to_string() }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the replay, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl From<tilehit::Error> for Error {
    fn from(error: tilehit::Error) -> Self {
        Self::new(error.kind(), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}
