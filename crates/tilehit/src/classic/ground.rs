//! Whether a box stands on the ground.

use super::{Classic, fast};
use crate::{Aabb, Flags, Vec2};

/// How far below a box the ground is looked for, in pixels.
pub(crate) const GROUND_DISTANCE: f32 = 5.0;

impl Classic<'_> {
    /// Whether there is a solid tile 5 px below either bottom corner of the box.
    #[inline]
    pub fn is_grounded(&self, aabb: Aabb) -> bool {
        let [left, right] = ground_probes(aabb);
        fast::corners_have(self, left, right, Flags::SOLID)
    }
}

/// The two points that [`Classic::is_grounded`] tests, left and right.
#[inline]
pub(crate) fn ground_probes(aabb: Aabb) -> [Vec2; 2] {
    let (min, max) = (aabb.min(), aabb.max());
    [Vec2::new(min.x, max.y + GROUND_DISTANCE), Vec2::new(max.x, max.y + GROUND_DISTANCE)]
}
