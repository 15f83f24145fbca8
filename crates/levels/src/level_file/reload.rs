//! Reading a level's files again after another program has changed them, without losing an edit.

use std::collections::HashSet;
use std::sync::Arc;

use super::LevelFile;
use super::file_set::FileSet;
use super::merge::{Bases, Keep, Merged, SavedEdits, may_have_moved, merge};
use super::save::choose_layer_in;
use super::verify::collision_difference;
use crate::error::{Error, Result, fail};
use crate::model::UnreadableFile;
use crate::{Level, Options};

/// What came of [reloading](LevelFile::reload).
#[derive(Debug)]
pub enum Reloaded {
    /// The files are as they were.
    Unchanged,
    /// The new version differs where the level was edited, may have moved by resizing, or has only
    /// a part of the saved edits. Nothing changes until a reload says whose changes to keep.
    Conflict,
    /// The new version has been taken.
    NewVersion(Box<NewVersion>),
}

/// A new version of a level's files, with the edits over it.
#[derive(Debug)]
#[non_exhaustive]
pub struct NewVersion {
    /// The level to go on with.
    pub level: Level,
    /// Whether the level has edits that the files lack.
    pub has_edits: bool,
    /// Whether all that has changed is the pictures of the tiles.
    pub is_only_repainted: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Occasion {
    WhileEditing,
    AfterCrash,
}

/// [Reloads](LevelFile::reload) a level that was opened as a backup had kept its files.
///
/// # Errors
///
/// If the new version can't be read, or has no sure place for one of the edits.
pub fn reload_after_crash(file: &mut LevelFile, ours: &Level) -> Result<Reloaded, Error> {
    file.reload_on(Occasion::AfterCrash, ours, None)
}

impl LevelFile {
    /// Reads the files again if they have changed, and merges them with `ours`, the level as it has
    /// been edited. The edits include saved ones that another program has since saved over.
    ///
    /// `keep` says whose change stays where both have changed the same thing. Without it, that is a
    /// [conflict](Reloaded::Conflict).
    ///
    /// # Errors
    ///
    /// If the new version can't be read. Nothing changes then.
    pub fn reload(&mut self, ours: &Level, keep: Option<Keep>) -> Result<Reloaded, Error> {
        self.reload_on(Occasion::WhileEditing, ours, keep)
    }

    fn reload_on(
        &mut self,
        occasion: Occasion,
        ours: &Level,
        keep: Option<Keep>,
    ) -> Result<Reloaded> {
        if self.stored.is_current() {
            return Ok(Reloaded::Unchanged);
        }
        let mut files = self.stored.unread();
        let theirs = files.level(&self.options);
        for path in self.stored.changed_since(&self.artists_copy) {
            // A save may have reached files that reading doesn't.
            _ = files.bytes(path);
        }
        // The version may be unreadable only because a file that it refers to isn't there yet.
        self.watch.add(files.paths());
        let theirs = theirs?;
        self.refuse_if_less_is_readable(&theirs)?;

        let whose = keep.unwrap_or(Keep::Mine);
        let merged = match self.merge_under_our_choice(ours, &files, whose) {
            Some(merged) => merged,
            None => self.merge_with(ours, &files, &theirs, whose)?,
        };
        if occasion == Occasion::AfterCrash
            && (merged.has_dropped_edits || merged.is_place_in_doubt)
        {
            fail!(Unsupported, "{}: it has no place for some of the edits", self.name().display());
        }
        // A file doesn't say on which side it has grown. While the user looks on, it is better to ask.
        let is_guess =
            occasion == Occasion::WhileEditing && merged.edits > 0 && self.is_resized(&theirs);
        if (merged.conflicts > 0 || is_guess) && keep.is_none() {
            return Ok(Reloaded::Conflict);
        }
        let is_only_repainted = files.differ_only_in_pictures(&self.stored)
            && !self.has_saved_a_shift()
            && collision_difference(&self.as_saved, &theirs).is_none()
            && merged.level.layers.len() == ours.layers.len();
        self.go_on_from(files, Arc::new(theirs));
        let has_edits = merged.edits > 0;
        Ok(Reloaded::NewVersion(
            NewVersion { level: merged.level, has_edits, is_only_repainted }.into(),
        ))
    }

    /// Merges our level with a new version of the files, which gives the level `theirs`.
    fn merge_with(
        &self,
        ours: &Level,
        files: &FileSet,
        theirs: &Level,
        keep: Keep,
    ) -> Result<Merged> {
        let either = Bases { as_read: &self.as_read, as_saved: &self.as_saved };
        let saved_edits = SavedEdits::find(&self.artists_copy, &self.stored, files, &self.options);
        let is_resized = self.is_resized(theirs);
        let is_base_in_doubt = match saved_edits {
            SavedEdits::Kept => false,
            SavedEdits::PartlyKept => true,
            SavedEdits::Overwritten => is_resized,
        };

        let mut merged = if is_resized
            && let Some(merged) = self.merge_moving_sidecar(ours, files, keep, saved_edits)?
        {
            merged
        } else if saved_edits == SavedEdits::Kept || (is_base_in_doubt && keep == Keep::Theirs) {
            merge(Bases::only(&self.as_saved), ours, theirs, keep)?
        } else if saved_edits == SavedEdits::Overwritten && files.has_sidecars_of(&self.stored) {
            // Our sidecar goes with the file that we saved, and theirs with the sidecar from before.
            let as_they_see_it = files.with_sidecars_of(&self.artists_copy).level(&self.options)?;
            let mut merged = merge(either, ours, &as_they_see_it, keep)?;
            if as_they_see_it != *theirs {
                merged.edits += 1;
            }
            merged
        } else {
            merge(either, ours, theirs, keep)?
        };
        // An Aseprite file doesn't say where a frame was added or deleted.
        let may_be_other_frame = theirs.source.level_id.best().is_none()
            && theirs.source.levels != self.as_saved.source.levels;
        if (is_base_in_doubt || may_be_other_frame) && merged.edits > 0 {
            merged.conflicts += 1;
        }
        Ok(merged)
    }

    /// If we have chosen another layer for collision and not saved that, merges as if every version
    /// had that choice. `None` if we haven't, or if one of the versions lacks the layer.
    fn merge_under_our_choice(&self, ours: &Level, files: &FileSet, keep: Keep) -> Option<Merged> {
        let name = ours.source.chosen_layer.as_ref()?;
        if self.as_saved.source.chosen_layer.as_ref() == Some(name) {
            return None;
        }
        let with_choice = |files: &FileSet| {
            let mut files = files.clone();
            let level = choose_layer_in(&mut files, &self.options, name).ok()?;
            Some((files, level))
        };
        let (artists_copy, as_read) = with_choice(&self.artists_copy)?;
        let (stored, mut as_saved) = with_choice(&self.stored)?;
        as_saved.go_on_from(&self.as_saved);
        let (files, theirs) = with_choice(files)?;
        let (as_read, as_saved) = (as_read.into(), as_saved.into());
        let (options, original) = (self.options.clone(), self.original.clone());
        let (cleared_fields, moved_in, watch) = Default::default();
        let chosen = Self {
            options,
            original,
            artists_copy,
            stored,
            as_read,
            as_saved,
            cleared_fields,
            moved_in,
            watch,
        };
        let mut merged = chosen.merge_with(ours, &files, &theirs, keep).ok()?;
        merged.edits += 1;
        Some(merged)
    }

    /// Whether their version has another size, and its content may have moved.
    fn is_resized(&self, theirs: &Level) -> bool {
        may_have_moved(&self.as_read, theirs) && may_have_moved(&self.as_saved, theirs)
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
        if as_saved == self.stored.clone().level(&self.options)? {
            return Ok(None);
        }
        as_saved.go_on_from(&self.as_saved);
        let as_read = self.artists_copy.clone().level(&options)?;
        let bases = match saved_edits {
            SavedEdits::Kept => Bases::only(&as_saved),
            _ => Bases { as_read: &as_read, as_saved: &as_saved },
        };
        merge(bases, ours, &files.clone().level(&options)?, keep).map(Some)
    }

    /// A tileset, a template or a picture that can't be read is only a warning on opening. In a new
    /// version it is a file that is still being written, or a conflict of a merge, and the level would
    /// lose its collision or its art by it.
    fn refuse_if_less_is_readable(&self, theirs: &Level) -> Result<()> {
        let known: HashSet<_> =
            self.as_saved.source.unreadable_files.iter().map(|it| &it.path).collect();
        for UnreadableFile { path, why, is_picture } in &theirs.source.unreadable_files {
            // A picture that is new to the level may be in a format that we never read.
            let is_needed = !is_picture || self.stored.has(&self.stored.locate(Some(path)));
            if is_needed && !known.contains(path) {
                fail!("{}: {why}", self.name().display());
            }
        }
        Ok(())
    }

    /// Whether a save has moved the content, by growing or cutting at the left or the top.
    fn has_saved_a_shift(&self) -> bool {
        self.as_saved.source.shift != self.as_read.source.shift
    }

    fn go_on_from(&mut self, files: FileSet, level: Arc<Level>) {
        let from_other_levels = self.stored.find_uuids(level.uuids_beyond(&self.as_saved));
        let moved_in = level.entities.iter().filter(|it| from_other_levels.contains(&*it.id));
        self.moved_in.extend(moved_in.map(|entity| (entity.id.clone(), entity.name.clone())));

        // If only other files have changed since our save, such as a tileset, the artist's program
        // may still hold the level from before it, and may yet save over our edits.
        let may_be_saved_over = self.stored.changed_since(&self.artists_copy).next().is_some()
            && self.stored.changes_are_kept_in(&files, &self.artists_copy)
            && !self.has_saved_a_shift();
        if !may_be_saved_over {
            self.artists_copy = files.clone();
            self.as_read = level.clone();
        }
        self.original = files.clone();
        self.stored = files;
        self.as_saved = level;
    }
}
