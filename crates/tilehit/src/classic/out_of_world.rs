//! How far outside the map a point has left the world.

use super::{Classic, TILE_SIZE};
use crate::Vec2;
use crate::simd::{Lanes, Quad};

/// The game removes what is more than this many tiles outside the map.
const WORLD_MARGIN: f32 = 200.0;

impl Classic<'_> {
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
}

#[inline(always)]
fn is_in_world<L: Lanes>(coordinate: L, last_pixel: L) -> L {
    // `pixel(v) / 32` is below -200, or above the side plus 200, from exactly these values on.
    const MARGIN: f32 = (WORLD_MARGIN + 1.0) * TILE_SIZE;
    L::splat(0.5 - MARGIN).lt(coordinate) & coordinate.lt(last_pixel + L::splat(0.5 + MARGIN))
}
