//! Bytes in a store, and text from them.

pub(crate) mod disk;
#[cfg(feature = "__decoding")]
pub(crate) mod encoding;
pub(crate) mod lines;
pub(crate) mod paths;
pub(crate) mod store;
