//! One program for all the tests, since linking Bevy takes long.

#[cfg(feature = "view")]
mod editing;
mod loading;
mod moving;
mod support;
