//! Bytes in a store, and text from them.

pub(crate) mod bundle;
pub(crate) mod disk;
#[cfg(feature = "save")]
mod disk_writing;
#[cfg(feature = "__decoding")]
pub(crate) mod encoding;
pub(crate) mod journal;
pub(crate) mod lines;
pub(crate) mod paths;
pub(crate) mod project_folder;
pub(crate) mod store;
