//! Goes on with a version that has been restored, and takes that back if the user undoes it. A restore
//! replaces whole files, which hold more than the open level, so undoing it needs those files too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilehit::Vec2;

use super::commit::{OldVersion, commit};
use super::earlier_saves::EarlierSave;
use super::file_set::FileSet;
use super::merge::shift_between;
use super::versions::contents_of_version;
use super::{LevelFile, Saved};
use crate::error::{Error, fail};
use crate::io::project_folder::real_path;
use crate::model::EditNotes;
use crate::{Format, Level};

/// What saves started from before a restore.
#[derive(Clone, Debug)]
pub(super) struct BeforeRestore {
    /// Counts the restores of a [`LevelFile`].
    number: usize,
    files: FileSet,
    /// How much of the resizing of the levels from that time the restored files hold.
    shift: Vec2,
}

impl LevelFile {
    /// Puts one of the [versions](Self::versions) back, and goes on with it as the
    /// [level](Self::level). What it replaces becomes version 1.
    ///
    /// # Errors
    ///
    /// As [`KeptVersion::restore`](super::KeptVersion::restore), and if the version doesn't open.
    /// Nothing changes then.
    pub fn restore(&mut self, number: usize) -> Result<Saved, Error> {
        let Some(path) = self.path() else { fail!(NotFound, "the level has no file yet") };
        if self.versions_since_renames.is_some_and(|count| number > count) {
            fail!(
                Unsupported,
                "that version is from before the world's maps were renamed, and may be of another map; `tilehit restore` puts it back by its old name"
            );
        }
        let store = &**self.store();
        let mut warnings = Vec::new();
        let contents = contents_of_version(store, path, number, &mut warnings)?;
        let mut files = self.stored.unread_with(&contents);
        let mut level = files.level(&self.options)?;
        self.refuse_if_a_map_has_gone(&level, contents.keys())?;
        level.source.next_ids.skip_those_of(&self.as_saved.source.next_ids);
        let level = Arc::new(level);

        let mut before = self.original.clone();
        let known: Vec<_> = before.paths().filter_map(|it| real_path(store, it).ok()).collect();
        for path in contents.keys().filter(|path| !known.contains(path)) {
            // A file that isn't there is noted as missing.
            _ = before.bytes(path);
            // Undoing the restore writes this file too, so another program's change to it must be noticed.
            _ = files.bytes(path);
        }
        if !self.stored.is_current() {
            warnings.push("another program had changed the files in a way that could not be read; undoing the restore won't bring that back, but restoring version 1 will".to_owned());
        }
        let mut saved =
            commit(store, path, contents.into_iter().collect(), OldVersion::MustBeKept)?;
        saved.warnings.append(&mut warnings);

        let own_shift = self.as_saved.source.shift;
        let shift = shift_between(&level, &self.as_saved).map_or(Vec2::ZERO, |it| own_shift - it);
        for earlier in &mut self.before_restores {
            earlier.shift += shift;
        }
        self.restore_count += 1;
        self.count_version();
        self.before_restores.push(BeforeRestore {
            number: self.restore_count,
            files: before,
            shift,
        });

        files.forget_stand_ins();
        let replaced = EarlierSave::new(self.stored.clone(), self.as_saved.clone());
        self.earlier_saves.add_replaced(replaced, &files);
        self.earlier_saves.start_from(shift);
        self.is_last_writer = true;
        self.watch.add(files.paths());
        (self.original, self.artists_copy, self.stored) = (files.clone(), files.clone(), files);
        (self.as_read, self.as_saved) = (level.clone(), level);
        Ok(saved)
    }

    /// Notes that a version has been kept, and so that all the others have a higher number.
    pub(super) fn count_version(&mut self) {
        if let Some(count) = &mut self.versions_since_renames {
            *count += 1;
        }
    }

    /// A version knows a map of a Tiled world only by the name that it had. If the world no longer lists
    /// that, restoring would write a file that nothing reads.
    fn refuse_if_a_map_has_gone<'a>(
        &self,
        restored: &Level,
        paths: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<(), Error> {
        if restored.source.format != Some(Format::Tiled) || restored.source.levels.is_empty() {
            return Ok(());
        }
        let real = |map: &String| real_path(&**self.store(), &self.stored.locate(Some(map))).ok();
        let listed: Vec<_> = restored.source.levels.iter().filter_map(real).collect();
        for path in paths {
            let is_map = path.extension().is_some_and(|it| it != "world" && it != "toml");
            if is_map && !listed.contains(path) {
                fail!(
                    Unsupported,
                    "that version is of {}, which the world no longer lists; give the map that name again first",
                    path.display()
                );
            }
        }
        Ok(())
    }

    /// The files that a save of a level starts from, and the level as it relates to those.
    pub(super) fn start_of_save(&self, edited: &Level) -> (FileSet, Level) {
        let mut level = edited.clone();
        let Some(before) = self.undone_restore(edited) else {
            return (self.original.clone(), level);
        };
        EditNotes::forget_shift(&mut level, -before.shift);
        (before.files.clone(), level)
    }

    /// Makes a new version read each file that undoing a restore would write.
    pub(super) fn read_restored_paths(&self, files: &mut FileSet) {
        for before in &self.before_restores {
            files.read_paths_of(&before.files);
        }
    }

    /// Lets the files from before each restore have a new version's changes. If those are in a file that
    /// the restore changed too, undoing it can only bring back the open level. Returns a warning of that.
    pub(super) fn follow_restores(&mut self, files: &FileSet, ours: &Level) -> Option<String> {
        let changed: Vec<_> = self.stored.changed_since(files).collect();
        let (original, saved) = (&self.original, self.as_saved.source.before_restore);
        let (mut is_any_lost, mut is_undone_one_lost) = (false, false);
        self.before_restores.retain_mut(|before| {
            let fits =
                changed.iter().all(|path| before.files.content(path) == original.content(path));
            before.files = before.files.with_paths_of(files, &changed);
            let is_lost = !fits && saved != Some(before.number);
            is_any_lost |= is_lost;
            is_undone_one_lost |= is_lost && ours.source.before_restore == Some(before.number);
            fits
        });
        if is_undone_one_lost {
            return Some("another program has changed the restored files, so your undoing of the restore brings back only tiles, collision and entities; the kept versions have the rest".to_owned());
        }
        (is_any_lost && self.as_saved.source.levels.len() > 1).then(|| {
            "another program has changed the restored files, so undoing the restore now brings back only this level; the kept versions have the others".to_owned()
        })
    }

    /// What a copy under another name needs to undo the restores.
    pub(super) fn restores_copied_to(&self, path: &Path) -> Vec<BeforeRestore> {
        let copied = |before: &BeforeRestore| {
            Some(BeforeRestore {
                files: before.files.copied_to(path, &self.original).ok()?,
                ..*before
            })
        };
        self.before_restores.iter().filter_map(copied).collect()
    }

    /// How much resizing the restored files hold, if a level is from before a restore.
    pub(super) fn shift_of_undone_restore(&self, level: &Level) -> Option<Vec2> {
        self.undone_restore(level).map(|before| before.shift)
    }

    fn undone_restore(&self, level: &Level) -> Option<&BeforeRestore> {
        self.before_restores.iter().find(|it| Some(it.number) == level.source.before_restore)
    }
}

/// Notes on a level of an editor's history that it is from before the file's last restore.
pub fn note_restore(level: &mut Level, file: &LevelFile) {
    if let Some(last) = file.before_restores.last() {
        EditNotes::forget_shift(level, last.shift);
        level.source.before_restore.get_or_insert(last.number);
    }
}
