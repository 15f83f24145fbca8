//! The classic solver: what Teeworlds computes, to the bit, quirks included.
//!
//! ```
//! use tilehit::classic::Rules;
//! use tilehit::{Aabb, Flags, Grid, Tile};
//!
//! let mut grid = Grid::new([10, 10], [32.0, 32.0])?;
//! grid.fill([0, 9], [10, 1], Tile::NO_HOOK)?;
//! let map = grid.classic(Rules::V06)?;
//!
//! let hit = map.intersect_line([100.0, 100.0], [100.0, 400.0]).unwrap();
//! assert!(hit.flags.contains(Flags::NO_HOOK));
//!
//! let tee = Aabb::new([100.0, 270.0], [28.0, 28.0]);
//! let moved = map.move_box(tee, [0.0, 20.0], 0.0);
//! assert_eq!(moved.velocity.y, 0.0);
//! assert!(map.is_grounded(tee.at(moved.position)));
//! # Ok::<(), tilehit::Error>(())
//! ```
//!
//! The original walks a pixel at a time. These functions skip ahead and give the same bits.

// `plain` is the definition, and `fast` the skipping.

mod batch;
pub(crate) mod fast;
pub(crate) mod ground;
mod input;
mod out_of_world;
pub(crate) mod plain;
mod queries;
mod records;
pub(crate) mod releases;
pub(crate) mod rounding;
mod view;

pub use records::{Body, Line, LineHit, MovedBox, MovedPoint};
pub use releases::{Rules, TILE_SIZE};
pub use view::Classic;
