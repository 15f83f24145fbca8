//! Tile collision for 2D games.
//!
//! A [`Grid`] holds the tiles, and two solvers answer questions about it.
//!
//! - The [`sweep`] solver is for new games. It follows the whole path of a box or a ray, with
//!   any tile size, slopes and one-way tiles. Its queries are methods of [`Grid`].
//! - The [`classic`] solver computes what Teeworlds 0.6 and 0.7 compute, to the bit. Reach it
//!   through [`Grid::classic`].
//!
//! [`bodies`] adds boxes that collide with the level and with each other: crates, lifts, enemies.
//! [`ddnet`] has the layers of a DDNet map.
//!
//! ```
//! use tilehit::{Aabb, Filter, Grid, Tile};
//!
//! let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
//! grid.fill([0, 9], [20, 1], Tile::SOLID)?;
//!
//! let player = Aabb::new([40.0, 100.0], [12.0, 24.0]);
//! let moved = grid.slide(player, [30.0, 500.0], Filter::default());
//! assert!(moved.on_floor());
//! assert_eq!(moved.position, [70.0, 132.0].into());
//!
//! let hit = grid.cast_ray([8.0, 8.0], [0.0, 300.0], Filter::default()).unwrap();
//! assert_eq!(hit.cell, [0, 9].into());
//! # Ok::<(), tilehit::Error>(())
//! ```
//!
//! # Conventions
//!
//! - `y` points down. A box is a centre and a size.
//! - Vectors go in as anything that converts to `[f32; 2]` (arrays, tuples, glam, mint) and come
//!   back as [`Vec2`]. For glam, write `glam::Vec2::from(v.to_array())`.
//! - A query changes nothing, allocates nothing and never panics. It gives the same bits on every
//!   platform.
//! - For NaN, and beyond [`MAX_COORDINATE`] or [`MAX_SPEED`], a cast misses, and a move stays put
//!   and sets `refused`.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bitboard;
pub mod bodies;
mod body_id;
mod box_tree;
pub mod classic;
mod cloning;
pub mod ddnet;
mod error;
mod float;
mod geometry;
mod grid;
#[doc(hidden)]
pub mod internal;
mod limits;
mod outline;
#[cfg(feature = "serde")]
pub mod saving;
mod sector;
mod simd;
mod surface;
pub mod sweep;
mod tile;

pub use error::{Error, ErrorKind};
pub use geometry::{Aabb, Cell, Vec2};
pub use grid::{Grid, Layout, Outside, Piece};
pub use limits::{MAX_COORDINATE, MAX_SPEED};
pub use outline::{Outline, OutlineId};
pub use sector::Sector;
pub use surface::{Surface, SurfaceId};
pub use sweep::Filter;
pub use tile::{Flags, Shape, Tags, Tile};
