//! Things that move by the tick on a [`tilehit::Grid`].
//!
//! | Module or type | For |
//! | --- | --- |
//! | [`platformer`] | A side view: slopes, ledges, forgiving jumps, lifts, crates, ladders |
//! | [`walker`] | A view from above: slides along walls and into doorways |
//! | [`tee`], [`weapons`] | Teeworlds 0.6 and 0.7, tick for tick |
//! | [`ddnet`] | DDNet's server, with its tiles, weapons and things |
//! | [`Route`] | The stops of a lift or a patrol |
//! | [`Clock`] | Fixed ticks and smooth drawing at any frame rate |
//! | [`replay`], [`simulation`] | Recording any of them, and playing it back exactly |
//!
//! ```
//! use tilehit::{Grid, Tile};
//! use tilehit_characters::Input;
//! use tilehit_characters::platformer::Platformer;
//!
//! let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
//! grid.fill([0, 9], [20, 1], Tile::SOLID)?;
//!
//! let mut player = Platformer::new([40.0, 100.0], grid.layout().tile_size());
//! for _ in 0..60 {
//!     player.step(&grid, Input::default().with_direction(1), &[]);
//! }
//! assert!(player.is_grounded() && player.position.x > 100.0);
//! # Ok::<(), tilehit::Error>(())
//! ```
//!
//! Speeds are in pixels a tick. All state is plain data that can be cloned and compared, a step
//! allocates nothing, and it gives the same bits on every platform. The cargo feature `serde`
//! saves and loads it, with a version and with checks.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod among_bodies;
mod clock;
mod corner_correction;
pub mod ddnet;
mod drawing;
mod error;
mod events;
mod geometry;
mod input;
#[doc(hidden)]
pub mod internal;
mod leaning;
mod names;
#[cfg(feature = "parallel")]
mod parallel;
pub mod platformer;
mod power;
pub mod replay;
mod report;
mod route;
#[cfg(feature = "serde")]
mod saving;
mod shoving;
pub mod simulation;
mod spaces;
mod spawn;
pub mod tee;
pub mod walker;
pub mod weapons;

pub use clock::Clock;
pub use error::Error;
pub use events::{Event, Events};
pub use input::Input;
pub use report::Report;
pub use route::{Leg, Route};
