//! The levels that we have saved before the last one. The artist may have opened any of those, and an
//! edit that we have taken back since shows neither in the first version nor in the last.

use std::collections::VecDeque;
use std::sync::Arc;

use super::merge::count_changes;
use crate::Level;

const MAX_SAVES: usize = 64;
/// The saves of a large level are fewer, so that together they have about this many cells.
const MAX_CELLS: usize = 1 << 24;

/// The oldest comes first.
#[derive(Debug, Default)]
pub(super) struct EarlierSaves(VecDeque<Arc<Level>>);

impl EarlierSaves {
    pub(super) fn add(&mut self, level: Arc<Level>) {
        let most = (MAX_CELLS / level.grid.layout().cell_count()).clamp(2, MAX_SAVES);
        self.0.push_back(level);
        self.0.drain(..self.0.len().saturating_sub(most));
    }

    /// The save that their version differs from the least, if it differs more from both the level as it
    /// was read and as it was last saved.
    pub(super) fn nearest_to(
        &self,
        theirs: &Level,
        as_read: &Level,
        as_saved: &Level,
    ) -> Option<&Level> {
        let lies_the_same = |level: &&Level| {
            level.grid.layout() == as_saved.grid.layout()
                && level.source.shift == as_saved.source.shift
                && level.source.chosen == as_saved.source.chosen
        };
        let saves = self.0.iter().map(Arc::as_ref).filter(lies_the_same);
        let with_distance = saves.map(|save| (count_changes(save, theirs), save));
        let (distance, nearest) = with_distance.min_by_key(|(distance, _)| *distance)?;
        [as_saved, as_read].iter().all(|it| distance < count_changes(it, theirs)).then_some(nearest)
    }
}
