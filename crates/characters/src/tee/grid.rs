//! What a world of tees accepts as its grid.

use tilehit::Grid;
use tilehit::classic::{Classic, Rules};

/// The tiles that tees run on: a [`Grid`] with 32 px tiles at the origin.
///
/// A game that has a [`Classic`] view at hand for its own queries may pass that, and it stands for
/// its grid. The rules are always [the world's](super::World::with_rules).
pub trait TeeGrid {
    /// The tiles, seen under these rules.
    ///
    /// # Errors
    ///
    /// As [`Grid::classic`].
    fn under(&self, rules: Rules) -> Result<Classic<'_>, tilehit::Error>;
}

impl TeeGrid for Grid {
    #[inline]
    fn under(&self, rules: Rules) -> Result<Classic<'_>, tilehit::Error> {
        self.classic(rules)
    }
}

impl TeeGrid for Classic<'_> {
    #[inline]
    fn under(&self, rules: Rules) -> Result<Classic<'_>, tilehit::Error> {
        Ok(self.with_rules(rules))
    }
}
