//! What levels, characters and queries look like.
//!
//! A level becomes pixels in [`raster`]. Everything over it is a list of [`Mark`]s in world
//! coordinates, which a [`Picture`] or the window then draws.

pub mod actors;
pub(crate) mod color;
pub mod ddnet;
pub mod marks;
mod picture;
pub mod raster;
pub mod ways;

pub use picture::{Picture, side_by_side, tile_swatch};
pub use tilehit_editor::overlay::{Color, Figure, Ink, Mark, Weight};
