//! There is one module for each format. It has those of the following that the format needs:
//!
//! - `read`, from the file's bytes to a level;
//! - `write`, from a level to a whole new file;
//! - `splice`, which puts edits into an existing file and leaves the rest of it alone;
//! - `ABILITIES`, its row of the table of what formats can hold.
//!
//! `detect` tells which format a file has. The modules `read`, `write` and `splice` beside it hand
//! each job to the right format.

#[cfg(feature = "aseprite")]
mod aseprite;
mod csv;
mod detect;
mod home;
#[cfg(feature = "ldtk")]
mod ldtk;
mod placement;
mod read;
#[cfg(feature = "save-back")]
mod revision;
mod shared;
#[cfg(feature = "save-back")]
mod splice;
#[cfg(feature = "save-back")]
mod spliced;
#[cfg(feature = "teeworlds")]
pub(crate) mod teeworlds;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "thit")]
mod thit;
#[cfg(feature = "tiled")]
mod tiled;
mod write;

pub(crate) use detect::format_of;
pub(crate) use home::Home;
pub(crate) use placement::Placement;
pub(crate) use read::File;
#[cfg(feature = "save-back")]
pub(crate) use revision::Revision;
#[cfg(feature = "save-back")]
pub(crate) use shared::bytes::check_file_size;
pub(crate) use shared::placing::entities_by_cell;
#[cfg(feature = "save-back")]
pub(crate) use splice::{remove_layers, restore_layers, splice};
#[cfg(feature = "save-back")]
pub(crate) use spliced::{ClearedField, Files, Spliced, change_text};
#[cfg(feature = "save-back")]
pub(crate) use tiled::{WorldEntry, blank_map, with_world_entries, world_entries};
pub(crate) use write::{loss_by_replacing, losses, write};
