//! All that only the other tilehit crates use. It is not API, and may change in any release.
//!
//! A function here stands for the private method of the same name, which has the documentation.

#![allow(missing_docs, clippy::missing_errors_doc)]

pub use crate::classic::fast::{quantize_lanes, try_quantize};
pub use crate::classic::rules::pixel;
use crate::classic::{self, Classic};
use crate::ddnet::Layers;
pub use crate::simd::wide;
use crate::simd::wide::{Lanes, Wide};
use crate::{Aabb, Error, Flags, Grid, Outline, OutlineId, Tile, Vec2};

/// The plain definition of the classic solver, for tests and benchmarks.
#[cfg(feature = "__plain")]
pub mod plain {
    pub use crate::classic::plain::*;
}

/// The lines of a DDNet map's settings, as its server understands them.
pub mod settings {
    pub use crate::ddnet::settings::*;
}

/// The names and defaults of DDNet's tuning.
pub mod tunes {
    pub use crate::ddnet::tunes::*;
}

pub const GROUND_DISTANCE: f32 = classic::GROUND_DISTANCE;

#[inline]
pub fn ground_probes(aabb: Aabb) -> [Vec2; 2] {
    classic::ground_probes(aabb)
}

#[inline(always)]
pub fn are_in_world<L: Lanes>(map: &Classic, points: [L; 2]) -> L {
    map.are_in_world(points)
}

#[inline(always)]
pub fn small_boxes_touch<L: Wide>(map: &Classic, min: [L; 2], max: [L; 2], flag: Flags) -> L {
    map.small_boxes_touch(min, max, flag)
}

pub fn heap_bytes(grid: &Grid) -> usize {
    grid.heap_bytes()
}

pub fn restore_outline(grid: &mut Grid, id: OutlineId, outline: Outline) {
    grid.restore_outline(id, outline);
}

pub fn put_grid(layers: &mut Layers, grid: &Grid) -> Result<(), Error> {
    layers.put_grid(grid)
}

#[inline]
pub const fn to_bits(tile: Tile) -> u16 {
    tile.to_bits()
}
