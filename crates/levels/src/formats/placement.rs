//! The place of a level in its world.

use tilehit::Vec2;

/// Where a level lies among the others of its file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub(crate) world: usize,
    pub(crate) depth: i32,
    /// Where the level's own (0, 0) is in its world.
    pub(crate) corner: Vec2,
    /// `None` if only the level's layers tell its size.
    pub(crate) size: Option<Vec2>,
}

impl Placement {
    /// Whether stitching puts two levels together.
    pub(crate) fn is_stitched_to(&self, other: &Self) -> bool {
        (self.world, self.depth) == (other.world, other.depth)
    }
}
