//! Bytes on a disk, and text from them.

mod disk;
#[cfg(feature = "__decoding")]
pub(crate) mod encoding;
pub(crate) mod escape;
pub(crate) mod lines;
pub(crate) mod paths;
pub(crate) mod store;
