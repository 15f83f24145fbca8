//! Paths on tilehit's real collision. Every way that is found here can really be taken.
//!
//! | Question | Get the level ready with | Ask |
//! | --- | --- | --- |
//! | From above: what is the shortest way for this box? | [`Nav`] | [`Search`] |
//! | From above: how does a whole crowd get to one goal? | [`Nav`] | [`Flow`] |
//! | What is the shortest way from cell to cell? | [`CellNav`] | [`CellSearch`] |
//! | From the side: which keys take this platformer to a goal? | [`Routes`] | [`Follower`] |
//! | From the side: can this level be finished? | | [`Reach`] |
//!
//! ```
//! use tilehit::{Filter, Grid, Tile};
//! use tilehit_paths::{Nav, Search};
//!
//! let mut grid = Grid::new([10, 10], [16.0, 16.0])?;
//! grid.fill([5, 0], [1, 8], Tile::SOLID)?;
//!
//! let nav = Nav::new(&grid, [12.0, 14.0], Filter::default())?;
//! let mut search = Search::new();
//! let path = search.path(&nav, [24.0, 24.0], [136.0, 24.0])?;
//! let corners: Vec<_> = path.corners().map(|corner| corner.to_array()).collect();
//! assert_eq!(corners, [[74.0, 135.0], [102.0, 135.0], [136.0, 24.0]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every answer has the same bits on every platform. A search, a flow and a follower keep their memory
//! between calls, and allocate nothing once that has grown to the job.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod cells;
mod doors;
mod error;
mod nav;
mod open_list;
mod plane;
mod reach;
mod routes;
mod side_view;
mod stamp;

pub use cells::{CellNav, CellPath, CellSearch};
pub use error::{Error, NoWay};
pub use nav::{Flow, Nav, Path, Search};
pub use reach::{Place, Proof, Reach, Trap};
pub use routes::{Follower, Routes, Status};
