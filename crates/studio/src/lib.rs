//! Pictures of levels, and the window for playing and editing them.
//!
//! This crate serves the `tilehit` command. It is not a stable API.
//!
//! Only `window` knows the toolkit. [`game`], [`session`] and `tilehit-editor` hold all of the window's
//! state, and [`draw`] everything that it and the PNG files show.

#![forbid(unsafe_code)]

pub mod bundled;
pub mod draw;
pub mod game;
pub mod session;
#[cfg(feature = "window")]
pub mod window;
