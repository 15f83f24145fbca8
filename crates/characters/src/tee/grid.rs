//! What a world of tees accepts as its grid.

use tilehit::Grid;
use tilehit::classic::Classic;

/// The tiles that tees run on: a [`Grid`] with 32 px tiles at the origin.
///
/// A game that has a [`Classic`] view at hand for its own queries may pass that, and it stands for
/// its grid. The rules are always [the world's](super::World::with_rules).
pub trait TeeGrid {
    /// The tiles.
    fn grid(&self) -> &Grid;
}

impl TeeGrid for Grid {
    #[inline]
    fn grid(&self) -> &Grid {
        self
    }
}

impl TeeGrid for Classic<'_> {
    #[inline]
    fn grid(&self) -> &Grid {
        tilehit::internal::grid_of(self)
    }
}
