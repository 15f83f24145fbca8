use std::fmt;

/// Why a level could not be read or written. The message names the file, the place, the cause and,
/// where there is one, the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

impl fmt::Display for Error {
    /// A parser's message may quote the file, so control characters are escaped here.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::files::printable(&self.0))
    }
}

impl std::error::Error for Error {}

impl From<tilehit::Error> for Error {
    fn from(error: tilehit::Error) -> Self {
        Self::new(error)
    }
}

/// Puts a place in front of an error.
pub(crate) trait Context<T> {
    fn at(self, place: impl fmt::Display) -> Result<T>;
}

impl<T, E: fmt::Display> Context<T> for Result<T, E> {
    fn at(self, place: impl fmt::Display) -> Result<T> {
        self.map_err(|error| Error(format!("{place}: {error}")))
    }
}

/// Returns an error with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format_args!($($message)*)))
    };
}

pub(crate) use fail;
