//! The exit statuses other than success, and which errors are not failures.

use std::io;

/// `check` has found a mistake, or `reach` has missed an entity.
pub const FOUND_SOMETHING: u8 = 1;
/// A command has failed on its arguments or its input.
pub const BAD_INPUT: u8 = 2;

/// Whether an error says only that the reader of the output has gone, which counts as success.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
