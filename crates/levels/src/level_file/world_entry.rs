//! Keeps a map's entry in its `.world` in step with the map. Resizing changes both files, and another
//! program may then save its old copy over only one of them.

use tilehit::Vec2;

use super::LevelFile;
use super::file_set::FileSet;
use super::merge::{Bases, shift_between, shift_held_by};
use crate::Level;
use crate::error::Result;
use crate::formats::{WorldEntry, change_text, with_world_entries, world_entries};
use crate::io::encoding::decode_text;

impl LevelFile {
    /// A new version of the files, which gives the level `theirs`, with an entry that fits its map.
    pub(super) fn with_fitting_entry(&self, files: &FileSet, theirs: &Level) -> Result<FileSet> {
        let mut files = files.clone();
        if !theirs.source.abilities.has_world || theirs.is_infinite() || self.options.stitch {
            return Ok(files);
        }
        let Some(map) = files.home(&self.options)?.map else { return Ok(files) };
        let entries_in = |files: &FileSet| {
            world_entries(&decode_text(&files.content(files.name()).unwrap_or_default()), &map)
        };
        let (now, original) = (entries_in(&files)?, entries_in(&self.original)?);
        let (stored, unsaved) = (entries_in(&self.stored)?, entries_in(&self.artists_copy)?);
        let is_resized = extent(&self.as_read) != extent(&self.as_saved);
        if !is_resized && stored == original {
            return Ok(files);
        }
        let Some(wanted) = self.extent_that_lies_as(theirs) else { return Ok(files) };

        // If the artist has moved the map, only its size tells which version of it the entry is for.
        let sizes = |entries: &[WorldEntry]| entries.iter().map(|it| [it[2], it[3]]).collect();
        let [size, size_as_saved, size_as_read]: [Vec<_>; 3] =
            [&now, &stored, &unsaved].map(|it| sizes(it));
        let (mut entries, fitted) = if [&original, &stored, &unsaved].contains(&&now) {
            (original, extent(&self.original.clone().level(&self.options)?))
        } else if size == size_as_saved && size != size_as_read {
            (now, extent(&self.as_saved))
        } else if size == size_as_read && size != size_as_saved {
            (now, extent(&self.as_read))
        } else {
            return Ok(files);
        };
        for entry in &mut entries {
            *entry = [0, 1, 2, 3].map(|index| entry[index] + (wanted[index] - fitted[index]));
        }
        change_text(&mut files, None, |text| with_world_entries(text, &map, &entries))?;
        Ok(files)
    }

    /// The extent of the version of ours whose content lies where theirs does. `None` if they have moved
    /// the content by themselves.
    fn extent_that_lies_as(&self, theirs: &Level) -> Option<WorldEntry> {
        let (as_read, as_saved) = (&*self.as_read, &*self.as_saved);
        let shift = shift_held_by(theirs, Bases { as_read, as_saved }, as_saved);
        let mut versions = [as_saved, as_read];
        versions.sort_by_key(|it| (it.grid.size() != theirs.grid.size(), it.source.shift != shift));
        versions.into_iter().find(|it| shift_between(it, theirs) == Some(Vec2::ZERO)).map(extent)
    }
}

/// The entry that a level would have if the original files' map lay at (0, 0).
fn extent(level: &Level) -> WorldEntry {
    let (shift, size) = (level.source.shift, level.grid.layout().bounds().size);
    [-shift.x, -shift.y, size.x, size.y]
}
