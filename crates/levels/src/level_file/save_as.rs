//! Saving a level under another name: as a copy in its own format, or converted to one of ours.

use std::path::Path;
use std::sync::Arc;

use super::file_set::FileSet;
use super::{LevelFile, Saved};
use crate::error::{Error, Result, fail};
use crate::io::store::Store;
use crate::rules::sidecar;
use crate::{Format, Level, Options};

/// What came of saving under another name.
#[derive(Debug)]
#[non_exhaustive]
pub struct SavedAs {
    /// What was written, and what that lost.
    pub saved: Saved,
    /// The new file, to go on with in place of the old. `None` if it is only an export: if it lost
    /// something, or was converted from an Aseprite, Tiled, LDtk or CSV file.
    pub file: Option<LevelFile>,
}

impl LevelFile {
    /// Saves a level under another name: as `.thit`, `.txt` or `.map`, or in the file's own format.
    ///
    /// # Errors
    ///
    /// As [`Level::save`] and [`save`](Self::save). A copy in an editor's format never replaces a
    /// file, and must stay in its folder if it refers to others.
    pub fn save_as(&self, level: &Level, path: &Path) -> Result<SavedAs, Error> {
        if self.is_copy(path) {
            return self.save_copy(level, path);
        }
        let mut saved_as = Self::save_new(self.store().clone(), level, path)?;
        // The artist goes on working in the old file, so that stays the open one.
        if self.is_artists() && self.path().is_some() {
            saved_as.file = None;
        }
        Ok(saved_as)
    }

    /// Saves a level that has no file yet, as `.thit`, `.txt` or `.map`.
    ///
    /// # Errors
    ///
    /// As [`Level::save`].
    pub fn save_new(store: Arc<dyn Store>, level: &Level, path: &Path) -> Result<SavedAs, Error> {
        refuse_stray_sidecar(&*store, path)?;
        let losses = level.losses_in(&*store, path)?;
        level.export_to(&*store, path)?;
        let mut file = None;
        if level.losses(Format::for_saving(path)?).is_empty() {
            file = Some(Self::open_in(store, path, None, &Options::default())?);
        }
        Ok(SavedAs {
            saved: Saved { files: vec![path.to_owned()], losses, warnings: Vec::new() },
            file,
        })
    }

    /// Whether a path leads to the level's own file.
    pub fn is_at(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| own == path || self.store().is_same_file(own, path))
    }

    /// Whether saving to a path keeps all of a level, because the path has the extension of the
    /// level's own Aseprite, Tiled, LDtk or CSV file.
    pub fn is_copy(&self, path: &Path) -> bool {
        let extension = |path: &Path| path.extension().map(|it| it.to_ascii_lowercase());
        self.is_artists() && extension(self.name()) == extension(path)
    }

    /// Whether the file is one that another editor makes, and that we can't write from nothing.
    fn is_artists(&self) -> bool {
        !self.level().source.abilities.has_own_grid
    }

    fn save_copy(&self, level: &Level, path: &Path) -> Result<SavedAs> {
        let store = self.store();
        refuse_stray_sidecar(&**store, path)?;
        refuse_to_replace(&**store, path)?;
        let copy = self.revised_files(level)?.files.copied_to(path, &self.original)?;
        let mut stored = FileSet::in_store(store.clone(), path, self.rules_path());
        let saved = copy.write_over(&mut stored)?;
        let mut file = Self::of_files(stored, &self.options)?;
        // Later saves start from the same bytes as they would have, so any edit can still be undone.
        file.original = self.original.copied_to(path, &self.original)?;
        file.original.read_paths_of(&file.stored);
        // No other program can have seen the copy without the edits, so that stays the artist's copy.
        Arc::make_mut(&mut file.as_read).source.shift = level.source.shift;
        file.as_saved = Arc::new(level.clone());
        file.earlier = self.earlier.iter().filter_map(|it| it.copied_to(path, it).ok()).collect();
        (file.before_restores, file.restore_count) =
            (self.restores_copied_to(path), self.restore_count);
        file.cleared_fields.clone_from(&self.cleared_fields);
        Ok(SavedAs { saved, file: Some(file) })
    }
}

pub(super) fn refuse_to_replace(store: &dyn Store, path: &Path) -> Result<()> {
    if store.exists(path) {
        fail!(Unsupported, "{}: there is a file already; choose another name", path.display());
    }
    Ok(())
}

/// A sidecar that is left from another level of that name would apply to the new one.
fn refuse_stray_sidecar(store: &dyn Store, path: &Path) -> Result<()> {
    let sidecar = sidecar::path_of(path);
    if store.exists(&sidecar) {
        let sidecar = sidecar.display();
        fail!(Unsupported, "{sidecar}: it would change the saved level; choose another name");
    }
    Ok(())
}
