//! What several formats need.

pub(super) mod bytes;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) mod images;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) mod json;
#[cfg(feature = "save-back")]
pub(crate) mod json_spans;
pub(crate) mod placing;
#[cfg(any(feature = "aseprite", feature = "ldtk"))]
pub(crate) mod shape_property;
#[cfg(feature = "save-back")]
pub(crate) mod splices;
