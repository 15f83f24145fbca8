//! What a DDNet map holds: six layers of numbered tiles, and settings.
//!
//! `tilehit-levels` reads them from a file, and `tilehit-characters` plays them.
//!
//! ```
//! use tilehit::ddnet::{Layers, ids};
//!
//! let mut layers = Layers::new([20, 10])?;
//! layers.edit([5, 8], |tiles| tiles.game = ids::FREEZE)?;
//! layers.settings.push("sv_freeze_delay 1".into());
//! assert!(layers.get([5, 8]).has(ids::FREEZE));
//! # Ok::<(), tilehit::Error>(())
//! ```

pub mod ids;
mod layers;
#[cfg(feature = "serde")]
mod saved;
pub(crate) mod settings;
mod tiles;
pub(crate) mod tunes;

pub use layers::Layers;
pub use tiles::Tiles;
