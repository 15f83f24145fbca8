//! What several formats need.

pub(super) mod bytes;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) mod images;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) mod json;
pub(crate) mod placing;
