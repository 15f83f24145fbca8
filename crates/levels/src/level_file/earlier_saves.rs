//! The versions that the files have had around our saves. An art program may still have any of those
//! open, whatever has been written since, and may save its changes over ours.

use std::collections::VecDeque;
use std::sync::Arc;

use tilehit::Vec2;

use super::file_set::FileSet;
use super::merge::{count_changes, count_missing_changes, has_contested_empty_layer};
use crate::{Level, Options};

const MAX_SAVES: usize = 64;
/// The saves of a large level are fewer, so that together they have about this many cells.
const MAX_CELLS: usize = 1 << 24;
/// The same for the bytes of their files.
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub(super) struct EarlierSave {
    pub(super) files: FileSet,
    pub(super) level: Arc<Level>,
    /// How far its content lies from where the original files have it.
    pub(super) shift: Vec2,
    /// We have saved or restored since, so it lacks some of our work.
    pub(super) is_outdated: bool,
}

impl EarlierSave {
    pub(super) fn new(files: FileSet, level: Arc<Level>) -> Self {
        Self { files, shift: level.source.shift, level, is_outdated: false }
    }
}

/// A new version of the files, and what we had before it came.
#[derive(Clone, Copy)]
pub(super) struct Arrival<'a> {
    pub(super) files: &'a FileSet,
    pub(super) theirs: &'a Level,
    pub(super) stored: &'a FileSet,
    pub(super) as_saved: &'a Level,
    pub(super) artists_copy: &'a FileSet,
    /// The level that the artist's copy gives.
    pub(super) as_read: &'a Level,
}

/// The oldest comes first.
#[derive(Clone, Debug, Default)]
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

    /// Adds the version that one of our saves or restores has just replaced.
    pub(super) fn add_replaced(&mut self, save: EarlierSave, next: &FileSet) {
        self.add(save, next);
        for save in &mut self.0 {
            save.is_outdated = true;
        }
    }

    /// Notes that the original files are now a version whose content lies `shift` from the last one's.
    pub(super) fn start_from(&mut self, shift: Vec2) {
        for save in &mut self.0 {
            save.shift -= shift;
        }
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &EarlierSave> {
        self.0.iter()
    }

    /// The outdated save that a new version was most likely made from, unless that is as likely the last
    /// one or the artist's copy. The result has only those of its files that the version has replaced.
    pub(super) fn base_of(&self, arrival: Arrival, options: &Options) -> Option<EarlierSave> {
        let Arrival { files, theirs, stored, as_saved, artists_copy, as_read } = arrival;
        let written: Vec<_> = stored.changed_since(files).collect();
        let differ = |first: &FileSet, second: &FileSet| {
            written.iter().any(|path| first.content(path) != second.content(path))
        };
        let may_be_it = |save: &&EarlierSave| {
            let lies_the_same = save.shift == as_saved.source.shift
                && save.level.grid.layout() == as_saved.grid.layout();
            let shows = || match lies_the_same {
                true => {
                    count_missing_changes(as_saved, &save.level, theirs)
                        < count_changes(as_saved, &save.level)
                }
                false => save.level.grid.size() == theirs.grid.size() || theirs.is_infinite(),
            };
            differ(&save.files, stored)
                && !has_contested_empty_layer(&save.level, as_read, theirs)
                && shows()
        };
        let saves: Vec<_> = self.iter().rev().filter(may_be_it).collect();
        if !saves.iter().any(|save| save.is_outdated && differ(&save.files, artists_copy)) {
            return None;
        }

        // Only what they have written can tell. No other program reads or writes a sidecar.
        let bare = |files: &FileSet| files.without_sidecars().level(options).ok();
        let now = bare(files)?;
        let distance = |version: &FileSet| {
            let level = bare(&files.with_paths_of(version, &written))?;
            let has_other_size = level.grid.size() != now.grid.size() && !now.is_infinite();
            Some((has_other_size, count_changes(&level, &now)))
        };
        let (mut least, mut nearest) = (distance(stored)?, None);
        least = least.min(distance(artists_copy).unwrap_or(least));
        for save in saves {
            if let Some(own) = distance(&save.files).filter(|&own| own < least) {
                (least, nearest) = (own, Some(save));
            }
        }
        let save = nearest.filter(|save| save.is_outdated)?;
        let mut files = stored.with_paths_of(&save.files, &written).with_sidecars_of(&save.files);
        let mut level = files.level(options).ok()?;
        level.source.shift = save.shift;
        Some(EarlierSave::new(files, level.into()))
    }
}
