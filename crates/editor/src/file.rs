//! Opening, reloading and saving. The editor's [`LevelFile`] does the work, and what comes of it
//! goes into the history here.

use std::path::Path;
use std::sync::Arc;

use tilehit::ErrorKind;
use tilehit_levels::{Disk, Keep, LevelFile, NewVersion, Options, Reloaded, Saved, Store};

use crate::{Editor, Error};

/// What came of looking at the level's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reload {
    /// The files are as they were.
    Unchanged,
    /// The level is now the files' new version. That is one step to undo.
    Replaced,
    /// The level is now the files' new version, with the edits over it. That is one step to undo.
    Merged,
    /// The new version differs where the level was edited, may have moved by resizing, or has only a
    /// part of the saved edits. Nothing changes until [`Editor::resolve`] is called.
    Conflict,
}

impl Editor {
    /// Opens a level of any format. A level with no collision is not an error here.
    ///
    /// # Errors
    ///
    /// As [`Level::open_with`](tilehit_levels::Level::open_with).
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        LevelFile::open(path, options).map(Self::of_file)
    }

    /// Writes a new Tiled map for a PNG image of tiles, and opens it. It has the layers `Background`
    /// and `Walls`, and all that is painted in the second blocks.
    ///
    /// # Errors
    ///
    /// As [`LevelFile::create_in`].
    pub fn create(
        path: impl AsRef<Path>,
        image: impl AsRef<Path>,
        size: [u32; 2],
        tile_size: [u32; 2],
    ) -> Result<Self, Error> {
        let (path, image) = (path.as_ref(), image.as_ref());
        LevelFile::create_in(Arc::new(Disk), path, image, size, tile_size).map(Self::of_file)
    }

    /// Starts editing the level of a file that is open already.
    pub fn of_file(file: LevelFile) -> Self {
        let mut editor = Self::new_in(file.store().clone(), file.level().clone());
        editor.file = Some(file);
        editor
    }

    /// The file that the level is from.
    pub fn file(&self) -> Option<&LevelFile> {
        self.file.as_ref()
    }

    /// The path that [`save`](Self::save) writes to.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref()?.path()
    }

    /// Where the editor's files are kept.
    pub fn store(&self) -> &Arc<dyn Store> {
        &self.store
    }

    /// [Reloads](Self::reload) if a file has changed and then been left alone since the last call.
    /// It costs a few system calls, so call it some times a second. During a stroke it waits.
    ///
    /// # Errors
    ///
    /// As [`reload`](Self::reload), once for each change.
    pub fn poll(&mut self) -> Result<Reload, Error> {
        if std::mem::take(&mut self.is_conflict_untold) && self.has_conflict {
            return Ok(Reload::Conflict);
        }
        if !self.is_drawing() && self.file.as_mut().is_some_and(LevelFile::poll) {
            self.reload()
        } else {
            Ok(Reload::Unchanged)
        }
    }

    /// Reads the level's files again if they have changed, and keeps the edits over the new version.
    /// That includes saved edits that another program has since saved over.
    ///
    /// # Errors
    ///
    /// If the new version can't be read. The level stays as it is.
    pub fn reload(&mut self) -> Result<Reload, Error> {
        self.reload_keeping(None)
    }

    /// Whether a [conflict](Reload::Conflict) waits to be resolved.
    pub fn has_conflict(&self) -> bool {
        self.has_conflict
    }

    /// [Reloads](Self::reload) in spite of conflicts.
    ///
    /// # Errors
    ///
    /// As [`reload`](Self::reload).
    pub fn resolve(&mut self, keep: Keep) -> Result<Reload, Error> {
        self.reload_keeping(Some(keep))
    }

    /// Saves into the file that was opened, and changes nothing there but what was edited. What that
    /// file can't hold goes into a rules file beside it. Saving never changes the level.
    ///
    /// The editor [reloads](Self::reload) first, so that it doesn't write over another program's
    /// work. If that changes the level, it is a step to undo, and a [warning](Saved::warnings) says so.
    ///
    /// # Errors
    ///
    /// If the level has no file, there is a [conflict](Self::has_conflict), the saved files would
    /// not open as this level, or writing fails. All the files are written or none is.
    pub fn save(&mut self) -> Result<Saved, Error> {
        self.end_step();
        let mut reload = Reload::Unchanged;
        if let Some(path) = self.path().map(Path::to_owned)
            && self.store.exists(&path)
        {
            reload = self.reload()?;
            if reload == Reload::Conflict {
                let path = path.display();
                let message = format_args!(
                    "{path}: it has changed where the level was edited; choose whose changes stay"
                );
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        }
        let Some(file) = &mut self.file else {
            let message = "the level has no file yet; save it under a name";
            return Err(Error::new(ErrorKind::NotFound, message));
        };
        let mut saved = file.save(self.canvas.level())?;
        if reload != Reload::Unchanged {
            let warning = "another program had changed the level, and its changes were taken in first; the next undo would take those back";
            saved.warnings.push(warning.to_owned());
        }
        self.canvas.history.mark_saved();
        self.warnings_of_last_save.clone_from(&saved.warnings);
        Ok(saved)
    }

    /// The [warnings](Saved::warnings) of the last [`save`](Self::save) that succeeded. Show them after
    /// an [`Action::Save`](crate::Action::Save), which returns none.
    pub fn warnings_of_last_save(&self) -> &[String] {
        &self.warnings_of_last_save
    }

    /// Saves under another name: as `.thit`, `.txt` or `.map`, or in the level's own format.
    ///
    /// The new file is the open one from now on, unless it loses something, or is a conversion of an
    /// Aseprite, Tiled, LDtk or CSV file. Then it is only an export, and the edits stay unsaved.
    /// The history stays in either case.
    ///
    /// # Errors
    ///
    /// As [`LevelFile::save_as`].
    pub fn save_as(&mut self, path: impl AsRef<Path>) -> Result<Saved, Error> {
        let path = path.as_ref();
        if self.file.as_ref().is_some_and(|file| file.is_at(path)) {
            return self.save();
        }
        self.end_step();
        let saved_as = match &self.file {
            Some(file) => file.save_as(self.level(), path)?,
            None => LevelFile::save_new(self.store.clone(), self.level(), path)?,
        };
        if let Some(file) = saved_as.file {
            self.cancel();
            self.keeping_brush(|canvas| canvas.take_version(file.level().clone()));
            self.canvas.history.mark_saved();
            self.file = Some(file);
            self.has_conflict = false;
        }
        Ok(saved_as.saved)
    }

    /// What [`save_as`](Self::save_as) would lose.
    ///
    /// # Errors
    ///
    /// If the path's extension names no format that the level can be saved in.
    pub fn losses_at(&self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        if self.file.as_ref().is_some_and(|file| file.is_at(path) || file.is_copy(path)) {
            return Ok(Vec::new());
        }
        self.level().losses_in(&*self.store, path)
    }

    fn reload_keeping(&mut self, keep: Option<Keep>) -> Result<Reload, Error> {
        let Some(file) = &mut self.file else { return Ok(Reload::Unchanged) };
        let reloaded = file.reload(self.canvas.level(), keep)?;
        self.has_conflict = matches!(reloaded, Reloaded::Conflict);
        Ok(match reloaded {
            Reloaded::Unchanged => Reload::Unchanged,
            Reloaded::Conflict => Reload::Conflict,
            Reloaded::NewVersion(version) => self.take_new_version(*version),
        })
    }

    fn take_new_version(&mut self, version: NewVersion) -> Reload {
        if version.is_only_repainted {
            self.canvas.take_pictures_of(version.level);
        } else {
            self.cancel();
            self.keeping_brush(|canvas| canvas.take_version(version.level));
            if version.has_edits {
                self.canvas.history.mark_unsaved();
            } else {
                self.canvas.history.mark_saved();
            }
        }
        if version.has_edits { Reload::Merged } else { Reload::Replaced }
    }
}
