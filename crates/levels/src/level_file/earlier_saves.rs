//! The versions from before our last save. The artist may still have any of those open, whatever has
//! been written since. An edit that we have taken back shows neither in the first nor in the last.

use std::collections::VecDeque;
use std::sync::Arc;

use super::file_set::FileSet;
use super::merge::count_changes;
use crate::Level;

const MAX_SAVES: usize = 64;
/// The saves of a large level are fewer, so that together they have about this many cells.
const MAX_CELLS: usize = 1 << 24;
/// The same for the bytes of their files.
const MAX_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub(super) struct EarlierSave {
    pub(super) files: FileSet,
    pub(super) level: Arc<Level>,
}

/// The oldest comes first.
#[derive(Debug, Default)]
pub(super) struct EarlierSaves(VecDeque<EarlierSave>);

impl EarlierSaves {
    /// `next` are the files that have taken the place of this save's.
    pub(super) fn add(&mut self, save: EarlierSave, next: &FileSet) {
        let by_cells = MAX_CELLS / save.level.grid.layout().cell_count();
        let most = by_cells.min(MAX_BYTES / save.files.bytes_beyond(next).max(1));
        self.0.push_back(save);
        // The first one stays, since a program that was open before ours has that.
        while self.0.len() > most.clamp(2, MAX_SAVES) {
            self.0.remove(1);
        }
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &EarlierSave> {
        self.0.iter()
    }

    /// The save that their version differs from the least, if it differs more from both the level as it
    /// was read and as it was last saved.
    pub(super) fn nearest_to(
        &self,
        theirs: &Level,
        as_read: &Level,
        as_saved: &Level,
    ) -> Option<&EarlierSave> {
        let lies_the_same = |EarlierSave { level, .. }: &&EarlierSave| {
            level.grid.layout() == as_saved.grid.layout()
                && level.source.shift == as_saved.source.shift
                && level.source.chosen == as_saved.source.chosen
        };
        let saves = self.iter().filter(lies_the_same);
        let with_distance = saves.map(|save| (count_changes(&save.level, theirs), save));
        let (distance, nearest) = with_distance.min_by_key(|(distance, _)| *distance)?;
        [as_saved, as_read].iter().all(|it| distance < count_changes(it, theirs)).then_some(nearest)
    }
}
