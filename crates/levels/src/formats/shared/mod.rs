//! What several formats need.

pub(super) mod bytes;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) mod images;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) mod json;
#[cfg(feature = "__editing")]
pub(crate) mod json_spans;
pub(crate) mod placing;
#[cfg(feature = "__editing")]
pub(crate) mod splices;
