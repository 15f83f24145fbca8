//! Keeps a map's entry in its `.world` in step with the map. Resizing changes both files, and another
//! program may then save its old copy over only one of them.

use tilehit::Vec2;

use super::LevelFile;
use super::file_set::FileSet;
use crate::Level;
use crate::error::Result;
use crate::formats::{WorldEntry, change_text, with_world_entries, world_entries};
use crate::io::encoding::decode_text;

impl LevelFile {
    /// A new version of the files, which gives the level `theirs`, with an entry that fits its map.
    /// `lies_as` is the version of ours whose content lies where theirs does.
    pub(super) fn with_fitting_entry(
        &self,
        files: &FileSet,
        [ours, theirs]: [&Level; 2],
        lies_as: Option<&Level>,
    ) -> Result<FileSet> {
        let mut files = files.clone();
        let last = extent(&self.as_saved, self.as_saved.source.shift);
        let mut extents = vec![last, extent(&self.as_read, self.as_read.source.shift)];
        extents.extend(self.earlier_saves.iter().rev().map(|it| extent(&it.level, it.shift)));
        if self.is_from_backup {
            // A save may have followed the backup.
            extents.push(extent(ours, ours.source.shift));
        }
        let has_one_extent = extents.iter().all(|&extent| extent == last);
        let has_entry =
            theirs.source.abilities.has_world && !theirs.is_infinite() && !self.options.stitch;
        let (Some(lies_as), true) = (lies_as, has_entry && !has_one_extent) else {
            return Ok(files);
        };
        let Some(map) = files.home(&self.options)?.map else { return Ok(files) };
        let entries_in = |files: &FileSet| {
            world_entries(&decode_text(&files.content(files.name()).unwrap_or_default()), &map)
        };

        // The original files fit each other, so they tell the entry that each of our versions has had.
        let original = extent(&self.original.clone().level(&self.options)?, Vec2::ZERO);
        let wanted = extent(lies_as, lies_as.source.shift);
        let mut entries = entries_in(&files)?;
        for (entry, original_entry) in entries.iter_mut().zip(entries_in(&self.original)?) {
            let is_for = |extent: WorldEntry, keys: &[usize]| {
                keys.iter()
                    .all(|&key| entry[key] - original_entry[key] == extent[key] - original[key])
            };
            let keys: &[usize] = if entry[2] > 0.0 { &[0, 1, 2, 3] } else { &[0, 1] };
            let all = || [wanted].into_iter().chain(extents.iter().copied());
            // If the artist has moved the map, only the entry's size tells which version it is for.
            let by_size = || all().find(|&it| entry[2] > 0.0 && is_for(it, &[2, 3]));
            if let Some(fitted) = all().find(|&it| is_for(it, keys)).or_else(by_size) {
                *entry = [0, 1, 2, 3].map(|key| entry[key] + (wanted[key] - fitted[key]));
            }
        }
        change_text(&mut files, None, |text| with_world_entries(text, &map, &entries))?;
        Ok(files)
    }
}

/// The entry that a version would have if the original files' map lay at (0, 0).
fn extent(level: &Level, shift: Vec2) -> WorldEntry {
    let size = level.grid.layout().bounds().size;
    [-shift.x, -shift.y, size.x, size.y]
}
