//! Reading a level's files again after another program has changed them, without losing an edit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tilehit::Vec2;

use super::earlier_saves::{Arrival, EarlierSave};
use super::file_set::FileSet;
use super::left_levels::note_saved_over;
use super::merge::{Bases, Keep, RenamedMaps, shift_between};
use super::moved_entities::{arrivals, follow_departures};
use super::renames::with_fitting_sidecars;
use super::starting_points::StartingPoints;
use super::verify::collision_difference;
use super::versions::was_replaced_knowingly;
use super::{LevelFile, copied_objects};
use crate::error::{Error, Result, fail};
use crate::escape::quoted;
use crate::model::{Like, UnreadableFile};
use crate::rules::sidecar;
use crate::{Entity, Level};

/// How many versions from before reloads are kept, for the case that those are undone.
pub(super) const MAX_EARLIER_VERSIONS: usize = 8;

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
pub(super) enum Occasion {
    WhileEditing,
    AfterCrash,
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

    pub(super) fn reload_on(
        &mut self,
        occasion: Occasion,
        ours: &Level,
        keep: Option<Keep>,
    ) -> Result<Reloaded> {
        if self.stored.is_current() {
            return Ok(Reloaded::Unchanged);
        }
        let mut files = self.stored.unread();
        let mut theirs = files.level(&self.options);
        for path in self.stored.changed_since(&self.artists_copy) {
            // A save may have reached files that reading doesn't.
            _ = files.bytes(path);
        }
        self.read_restored_paths(&mut files);
        // The version may be unreadable only because a file that it refers to isn't there yet.
        self.watch.add(files.paths());
        // `files` stay what the store holds, and `fitted` are what the next save starts from.
        let mut fitted =
            with_fitting_sidecars(&self.stored, &files, &self.options).unwrap_or_default();
        if let Some(fitted) = &mut fitted {
            theirs = fitted.level(&self.options);
            files.read_paths_of(fitted);
        }
        let (theirs, has_stale_sidecar) = (theirs?, fitted.is_some());
        let fitted = fitted.unwrap_or_else(|| files.clone());
        self.refuse_if_less_is_readable(&theirs)?;

        let whose = keep.unwrap_or(Keep::Mine);
        let mut renewed = ours.clone();
        copied_objects::follow_sources(&mut renewed, &theirs, &files, &self.options);
        follow_departures(&mut renewed, &self.as_saved, &theirs, &files, &self.options);
        let maybe_saved = self.entities_that_a_later_save_may_have(ours, &theirs);
        if whose == Keep::Theirs {
            renewed.entities.retain(|entity| !maybe_saved.contains(&*entity.id));
        }
        let have_they_seen_ours = was_replaced_knowingly(&self.stored, &files);
        let (stored, as_saved, artists_copy) = (&self.stored, &*self.as_saved, &self.artists_copy);
        let arrival = Arrival {
            files: &files,
            theirs: &theirs,
            stored,
            as_saved,
            artists_copy,
            as_read: &self.as_read,
        };
        let earlier_save = match have_they_seen_ours {
            true => None,
            false => self.earlier_saves.base_of(arrival, &self.options),
        };
        let starting_points = StartingPoints {
            options: &self.options,
            artists_copy: earlier_save.as_ref().map_or(artists_copy, |save| &save.files),
            stored,
            as_read: earlier_save.as_ref().map_or(&self.as_read, |save| &save.level),
            as_saved,
            is_from_earlier_save: earlier_save.is_some(),
            have_they_seen_ours,
            has_our_sidecars: files.has_sidecars_of(stored),
        };
        let mut merged = starting_points.merge(&renewed, &fitted, &theirs, whose)?;
        merged.conflicts += maybe_saved.len();
        if occasion == Occasion::AfterCrash
            && (merged.has_dropped_edits || merged.is_place_in_doubt)
        {
            fail!(Unsupported, "{}: it has no place for some of the edits", self.name().display());
        }
        // A file doesn't say on which side it has grown. While the user looks on, it is better to ask.
        let is_guess = occasion == Occasion::WhileEditing
            && merged.edits > 0
            && starting_points.is_resized(&theirs);
        if (merged.conflicts > 0 || is_guess) && keep.is_none() {
            return Ok(Reloaded::Conflict);
        }
        let is_only_repainted = files.differ_only_in_pictures(&self.stored)
            && !has_stale_sidecar
            && !self.has_saved_a_shift()
            && collision_difference(&self.as_saved, &theirs).is_none()
            && merged.level.layers.len() == ours.layers.len();
        let lies_as = starting_points.version_that_lies_as(&theirs);
        let original = self.with_fitting_entry(&fitted, [ours, &theirs], lies_as)?;
        let their_shift = match lies_as {
            Some(version) => version.source.shift,
            None => as_saved.source.shift + shift_between(as_saved, &theirs).unwrap_or_default(),
        };
        let has_edits = merged.edits > 0
            || has_stale_sidecar
            || original.changed_since(&files).next().is_some();
        let arrivals = arrivals(&theirs, &self.as_saved, &self.stored);
        if !arrivals.is_empty() || has_lost_a_layer(&theirs, &self.as_saved) {
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_EARLIER_VERSIONS - 1));
            self.earlier.push(self.stored.clone());
        }
        merged.level.source.arrivals.extend(arrivals);
        if !have_they_seen_ours && !is_only_repainted {
            let warnings = note_saved_over(&mut self.left_levels, &files);
            merged.level.source.warnings.splice(0..0, warnings);
        }
        let renamed = RenamedMaps::between(
            Bases { as_read: &self.as_read, as_saved: &self.as_saved },
            &theirs,
        );
        merged.level.source.warnings.splice(0..0, self.sidecars_left_behind(&files, &renamed));
        if !renamed.names().is_empty() {
            self.versions_since_renames = Some(0);
        }
        let lost_restore = self.follow_restores(&files, ours);
        merged.level.source.warnings.splice(0..0, lost_restore);
        merged.level.source.before_restore = ours.source.before_restore;
        self.original = original;
        self.go_on_from(files, Arc::new(theirs), their_shift);
        Ok(Reloaded::NewVersion(
            NewVersion { level: merged.level, has_edits, is_only_repainted }.into(),
        ))
    }

    /// A save may have followed a backup, so an entity that the backup has as new may be in the file,
    /// changed. Or the artist has added one of the same name, which got the same number. Only the user
    /// knows. This gives the ids of such entities.
    fn entities_that_a_later_save_may_have<'a>(
        &self,
        ours: &'a Level,
        theirs: &Level,
    ) -> HashSet<&'a str> {
        if !self.is_from_backup || theirs.source.next_ids.are_uuids() {
            return HashSet::new();
        }
        let by_id: HashMap<_, _> = theirs.entities.iter().map(|it| (&it.id, it)).collect();
        let saved: HashSet<_> = self.as_saved.entities.iter().map(|it| &it.id).collect();
        let may_be_there = |own: &&Entity| {
            let is_kin = |other: &&Entity| {
                (other.name == own.name || other.position == own.position) && !own.is_like(other)
            };
            own.origin.0.is_new
                && !own.id.is_empty()
                && !saved.contains(&own.id)
                && by_id.get(&own.id).is_some_and(is_kin)
        };
        ours.entities.iter().filter(may_be_there).map(|own| own.id.as_str()).collect()
    }

    /// A warning for each map of a world that has been renamed without its rules file.
    fn sidecars_left_behind(&self, files: &FileSet, renamed: &RenamedMaps) -> Vec<String> {
        let mut warnings = Vec::new();
        for names in renamed.names() {
            let [old, new] = names.map(|map| format!("{map}{}", sidecar::SUFFIX));
            let old_rules = self.stored.content(&self.stored.locate(Some(&old)));
            if old_rules.is_some() && old_rules != files.content(&files.locate(Some(&new))) {
                let [old, new] = [&old, &new].map(|name| quoted(name));
                warnings.push(format!(
                    "a map has been renamed without its rules file {old}; saving puts its cells, outlines and entities into {new}, but any other lines you must move yourself"
                ));
            }
        }
        warnings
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

    /// `shift` is how far the content of the new version lies from that of the old original files.
    fn go_on_from(&mut self, files: FileSet, level: Arc<Level>, shift: Vec2) {
        // This version doesn't show that every program has seen our last save.
        if self.is_last_writer {
            let last = EarlierSave::new(self.stored.clone(), self.as_saved.clone());
            self.earlier_saves.add(last, &files);
        }
        self.is_last_writer = false;
        self.earlier_saves.start_from(shift);
        // If a file that we have saved hasn't changed since, the artist's program may still hold it as
        // it was before, and may yet save over our edits.
        let mut artists_copy = files.with_files_of(&self.artists_copy, &self.stored);
        let may_be_saved_over = artists_copy.changed_since(&files).next().is_some();
        match may_be_saved_over.then(|| artists_copy.level(&self.options)) {
            Some(Ok(mut as_read)) => {
                // The new version holds the resizing that we have saved, and the artist's copy may not.
                if self.has_saved_a_shift() {
                    let undone = self.as_read.source.shift - self.as_saved.source.shift;
                    as_read.source.shift = shift_between(&level, &as_read).unwrap_or(undone);
                }
                (self.artists_copy, self.as_read) = (artists_copy, as_read.into());
            }
            _ => (self.artists_copy, self.as_read) = (files.clone(), level.clone()),
        }
        self.stored = files;
        self.as_saved = level;
        self.is_from_backup = false;
    }
}

fn has_lost_a_layer(new: &Level, old: &Level) -> bool {
    let is_gone =
        |(name, _): &(String, _)| new.source.object_layers.iter().all(|(it, _)| it != name);
    !old.layers_beyond(new).is_empty() || old.source.object_layers.iter().any(is_gone)
}
