//! Bytes on a disk, and text from them.

#[cfg(feature = "__decoding")]
pub(crate) mod encoding;
pub(crate) mod escape;
pub(crate) mod lines;
pub(crate) mod paths;
