//! Decides which version of ours another program's changes start from, and merges with that base.

use tilehit::Vec2;

use super::file_set::FileSet;
use super::merge::{
    Bases, Keep, Merged, RenamedMaps, SavedEdits, may_have_moved, merge, shift_between,
    shift_held_by,
};
use super::renames::following_renames;
use super::save::choose_in;
use crate::error::Result;
use crate::model::Chosen;
use crate::{Level, Options};

/// The two versions of a level's files that another program may have seen, with their levels.
#[derive(Clone, Copy)]
pub(super) struct StartingPoints<'a> {
    pub(super) options: &'a Options,
    pub(super) artists_copy: &'a FileSet,
    pub(super) stored: &'a FileSet,
    pub(super) as_read: &'a Level,
    pub(super) as_saved: &'a Level,
    /// The artist's copy is an earlier save, which their version is more like than like the last.
    pub(super) is_from_earlier_save: bool,
    /// Their version was written by tilehit, which had read ours.
    pub(super) have_they_seen_ours: bool,
    /// The sidecars are still as we have left them.
    pub(super) has_our_sidecars: bool,
}

impl StartingPoints<'_> {
    /// Merges our level with a new version of the files, which gives the level `theirs`.
    pub(super) fn merge(
        &self,
        ours: &Level,
        files: &FileSet,
        theirs: &Level,
        keep: Keep,
    ) -> Result<Merged> {
        // If we have chosen other collision and not saved that, every version is given that choice.
        // That can't be done if one of them lacks the chosen layer.
        let unsaved_choice =
            Some(&ours.source.chosen).filter(|it| **it != self.as_saved.source.chosen);
        let in_their_names = following_renames(&ours.source.chosen, ours, theirs);
        let their_choice = unsaved_choice.and(Some(&in_their_names));
        let with_choice = |(files, choice): (&FileSet, Option<&Chosen>)| {
            let mut files = files.clone();
            let level = choose_in(&mut files, self.options, choice?).ok()?;
            Some((files, level))
        };
        let versions = [
            (self.artists_copy, unsaved_choice),
            (self.stored, unsaved_choice),
            (files, their_choice),
        ]
        .map(with_choice);
        let [
            Some((artists_copy, mut as_read)),
            Some((stored, mut as_saved)),
            Some((files, theirs)),
        ] = versions
        else {
            let mut merged = self.merge_with(ours, files, theirs, keep)?;
            if merged.level.source.chosen == ours.source.chosen {
                merged.level.source.chosen = in_their_names;
            }
            return Ok(merged);
        };
        as_read.source.shift = self.as_read.source.shift;
        as_saved.go_on_from(self.as_saved);
        let with_our_choice = StartingPoints {
            artists_copy: &artists_copy,
            stored: &stored,
            as_read: &as_read,
            as_saved: &as_saved,
            ..*self
        };
        let mut merged = with_our_choice.merge_with(ours, &files, &theirs, keep)?;
        merged.edits += 1;
        merged.level.source.chosen = in_their_names;
        Ok(merged)
    }

    fn merge_with(
        &self,
        ours: &Level,
        files: &FileSet,
        theirs: &Level,
        keep: Keep,
    ) -> Result<Merged> {
        let either = Bases { as_read: self.as_read, as_saved: self.as_saved };
        let saved_edits = if self.have_they_seen_ours {
            SavedEdits::Kept
        } else if self.is_from_earlier_save {
            SavedEdits::Overwritten
        } else {
            SavedEdits::find(self.artists_copy, self.stored, files, self.options)
        };
        let is_resized = self.is_resized(theirs);
        let is_base_in_doubt = match saved_edits {
            SavedEdits::Kept => false,
            SavedEdits::PartlyKept => true,
            SavedEdits::Overwritten => is_resized || self.is_from_earlier_save,
        };

        let has_renamed_maps = !RenamedMaps::between(either, theirs).names().is_empty();
        let mut merged = if (is_resized || has_renamed_maps)
            && let Some(merged) = self.merge_moving_sidecar(ours, files, keep, saved_edits)?
        {
            merged
        } else if saved_edits == SavedEdits::Kept || (is_base_in_doubt && keep == Keep::Theirs) {
            merge(Bases::only(self.as_saved), ours, theirs, keep)?
        } else if saved_edits == SavedEdits::Overwritten && self.has_our_sidecars {
            // Our sidecar goes with the file that we saved, and theirs with the sidecar from before.
            let as_they_see_it = files.with_sidecars_of(self.artists_copy).level(self.options)?;
            let mut merged = merge(either, ours, &as_they_see_it, keep)?;
            if as_they_see_it != *theirs {
                merged.edits += 1;
            }
            merged
        } else {
            merge(either, ours, theirs, keep)?
        };
        // They may have opened that save, or have made the same change. Only the user knows.
        if self.is_from_earlier_save {
            merged.conflicts += 1;
        }
        // An Aseprite file doesn't say where a frame was added or deleted.
        let may_be_other_frame = theirs.source.level_id.best().is_none()
            && theirs.source.levels != self.as_saved.source.levels;
        if (is_base_in_doubt || may_be_other_frame) && merged.edits > 0 {
            merged.conflicts += 1;
        }
        Ok(merged)
    }

    /// The one of the two versions whose content lies where theirs does. `None` if they have moved the
    /// content by themselves.
    pub(super) fn version_that_lies_as(&self, theirs: &Level) -> Option<&Level> {
        let Self { as_read, as_saved, .. } = *self;
        let shift = shift_held_by(theirs, Bases { as_read, as_saved }, as_saved);
        let mut versions = [as_saved, as_read];
        versions.sort_by_key(|it| (it.grid.size() != theirs.grid.size(), it.source.shift != shift));
        versions.into_iter().find(|it| shift_between(it, theirs) == Some(Vec2::ZERO))
    }

    /// Whether they have resized the level so that its content may have moved.
    pub(super) fn is_resized(&self, theirs: &Level) -> bool {
        may_have_moved(self.as_read, theirs) && may_have_moved(self.as_saved, theirs)
    }

    /// Merges with a version whose content may have moved, if the sidecar has changes. Those know
    /// nothing of the move, so they count as edits of ours, and move as the others do.
    fn merge_moving_sidecar(
        &self,
        ours: &Level,
        files: &FileSet,
        keep: Keep,
        saved_edits: SavedEdits,
    ) -> Result<Option<Merged>> {
        let options = Options { skip_changes: true, ..self.options.clone() };
        let mut as_saved = self.stored.clone().level(&options)?;
        if as_saved == self.stored.clone().level(self.options)? {
            return Ok(None);
        }
        as_saved.go_on_from(self.as_saved);
        let mut as_read = self.artists_copy.clone().level(&options)?;
        as_read.source.shift = self.as_read.source.shift;
        let bases = match saved_edits {
            SavedEdits::Kept => Bases::only(&as_saved),
            _ => Bases { as_read: &as_read, as_saved: &as_saved },
        };
        merge(bases, ours, &files.clone().level(&options)?, keep).map(Some)
    }
}
