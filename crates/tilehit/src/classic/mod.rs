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
pub(crate) mod plain;
mod records;
pub(crate) mod releases;
mod view;

pub use records::{Body, Line, LineHit, MovedBox, MovedPoint};
pub use releases::{Rules, TILE_SIZE};
pub use view::Classic;

use crate::simd::{Lanes, Quad};
use crate::{Aabb, Flags, Vec2};

/// How far below a box the ground is looked for, in pixels.
pub(crate) const GROUND_DISTANCE: f32 = 5.0;
/// The game removes what is more than this many tiles outside the map.
const WORLD_MARGIN: f32 = 200.0;

impl Classic<'_> {
    /// The flags of a point's tile. None for NaN and infinity.
    #[inline]
    pub fn collision_at(&self, point: impl Into<[f32; 2]>) -> Flags {
        let point = Vec2::of(point);
        let [column, row, ..] = fast::cells_of(self, Quad::twice(point)).ints();
        if point.is_within(f32::MAX) { self.flags(column, row) } else { Flags::NONE }
    }

    /// Whether a point's tile is solid.
    #[inline]
    pub fn check_point(&self, point: impl Into<[f32; 2]>) -> bool {
        self.collision_at(point).contains(Flags::SOLID)
    }

    /// Whether a corner of the box is on a solid tile. A box larger than a tile can straddle one.
    #[inline]
    pub fn test_box(&self, aabb: Aabb) -> bool {
        fast::corners_have(self, aabb.min(), aabb.max(), Flags::SOLID)
    }

    /// Whether a corner of the box is on a death tile. A tee tests two thirds of its size.
    #[inline]
    pub fn touches_death(&self, aabb: Aabb) -> bool {
        fast::corners_have(self, aabb.min(), aabb.max(), Flags::DEATH)
    }

    /// Whether there is a solid tile 5 px below either bottom corner of the box.
    #[inline]
    pub fn is_grounded(&self, aabb: Aabb) -> bool {
        let [left, right] = ground_probes(aabb);
        fast::corners_have(self, left, right, Flags::SOLID)
    }

    /// Whether a point is more than 200 tiles outside the grid, where the game removes things.
    #[inline]
    pub fn is_out_of_world(&self, point: impl Into<[f32; 2]>) -> bool {
        !is_in_world(Quad::twice(Vec2::of(point)), Quad::new(self.last_pixel)).all()
    }

    /// A mask of the points that aren't [out of the world](Self::is_out_of_world).
    #[inline(always)]
    pub(crate) fn are_in_world<L: Lanes>(&self, [x, y]: [L; 2]) -> L {
        is_in_world(x, L::splat(self.last_pixel[0])) & is_in_world(y, L::splat(self.last_pixel[1]))
    }

    /// Samples a line about once a pixel and returns the first sample on a solid tile.
    ///
    /// A line of length zero tests its one point. A line with an end that is NaN or beyond
    /// [`MAX_COORDINATE`](crate::MAX_COORDINATE) misses.
    #[inline]
    pub fn intersect_line(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
    ) -> Option<LineHit> {
        fast::intersect_line(self, Vec2::of(from), Vec2::of(to))
    }

    /// Moves a point by its velocity if the end is free, and otherwise bounces it on the spot.
    pub fn move_point(
        &self,
        position: impl Into<[f32; 2]>,
        velocity: impl Into<[f32; 2]>,
        elasticity: f32,
    ) -> MovedPoint {
        let (position, velocity) = (Vec2::of(position), Vec2::of(velocity));
        if !releases::is_valid_move(position, velocity, elasticity) {
            return MovedPoint { position, velocity, bounces: 0, refused: true };
        }
        plain::move_point(self, position, velocity, elasticity)
    }

    /// Moves a box by its velocity in steps of under a pixel, bouncing it off solid tiles.
    ///
    /// An elasticity above 1 works as in the original, but a move whose speed it takes to infinity
    /// is refused.
    #[inline(always)]
    pub fn move_box(&self, aabb: Aabb, velocity: impl Into<[f32; 2]>, elasticity: f32) -> MovedBox {
        fast::move_box(self, aabb, Vec2::of(velocity), elasticity)
    }
}

#[inline(always)]
fn is_in_world<L: Lanes>(coordinate: L, last_pixel: L) -> L {
    // `pixel(v) / 32` is below -200, or above the side plus 200, from exactly these values on.
    const MARGIN: f32 = (WORLD_MARGIN + 1.0) * TILE_SIZE;
    L::splat(0.5 - MARGIN).lt(coordinate) & coordinate.lt(last_pixel + L::splat(0.5 + MARGIN))
}

/// The two points that [`Classic::is_grounded`] tests, left and right.
#[inline]
pub(crate) fn ground_probes(aabb: Aabb) -> [Vec2; 2] {
    let (min, max) = (aabb.min(), aabb.max());
    [Vec2::new(min.x, max.y + GROUND_DISTANCE), Vec2::new(max.x, max.y + GROUND_DISTANCE)]
}
