//! The public queries on points, lines and boxes. `plain.rs` defines their answers.

use super::input::is_valid_move;
use super::{Classic, LineHit, MovedBox, MovedPoint, fast, plain};
use crate::simd::Quad;
use crate::{Aabb, Flags, Vec2};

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
        if !is_valid_move(position, velocity, elasticity) {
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
