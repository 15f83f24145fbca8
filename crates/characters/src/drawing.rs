//! What a character remembers so that it can be drawn between two ticks.

use tilehit::{Vec2, internal};

/// How far a character went in its last step, with what carried it. No result depends on this, so
/// it is neither saved nor compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LastMove(pub(crate) Vec2);

impl LastMove {
    /// Where a character that is at `position` now was at `alpha` of its last step.
    pub(crate) fn drawn_at(self, position: Vec2, alpha: f32) -> Vec2 {
        internal::part_way_back(position, self.0, alpha)
    }
}

impl PartialEq for LastMove {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
