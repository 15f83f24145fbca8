//! One module a format. `detect` tells which a file has, `read` hands it to its reader, and
//! `export` to its writer.

#[cfg(feature = "aseprite")]
mod aseprite;
mod csv;
mod detect;
mod export;
#[cfg(feature = "ldtk")]
mod ldtk;
mod read;
#[cfg(feature = "__editing")]
pub(crate) mod revision;
pub(crate) mod shared;
#[cfg(feature = "teeworlds")]
pub(crate) mod teeworlds;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "thit")]
mod thit;
#[cfg(feature = "tiled")]
mod tiled;

pub(crate) use detect::format_of;
pub(crate) use export::{loss_by_replacing, losses, write};
pub(crate) use read::{File, Placement};
