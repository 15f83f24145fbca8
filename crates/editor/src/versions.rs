//! Bringing back a version of the level's files from before a save.

use tilehit::ErrorKind;
use tilehit_levels::KeptVersion;

use crate::{Editor, Error, Saved};

impl Editor {
    /// The versions from before the last saves, from the newest to the oldest.
    ///
    /// # Errors
    ///
    /// As [`LevelFile::versions`](tilehit_levels::LevelFile::versions).
    pub fn versions(&self) -> Result<Vec<KeptVersion>, Error> {
        self.file.as_ref().map_or(Ok(Vec::new()), |file| file.versions())
    }

    /// Puts one of the [versions](Self::versions) back into the level's files, and goes on with it.
    /// Like a reload, that is one step to undo, and undoing it brings any unsaved edits back too.
    ///
    /// # Errors
    ///
    /// As [`LevelFile::restore`](tilehit_levels::LevelFile::restore).
    pub fn restore(&mut self, number: usize) -> Result<Saved, Error> {
        let Some(file) = &mut self.file else {
            return Err(Error::new(ErrorKind::NotFound, "the level has no file yet"));
        };
        let saved = file.restore(number)?;
        let level = file.level().clone();
        self.cancel();
        if level.grid.size() == self.level().grid.size() {
            self.keeping_brush(|canvas| canvas.take_version(level));
        } else {
            // The files don't hold the resizing any more, so a save after undoing has to repeat it.
            self.keeping_brush(|canvas| canvas.replace(level));
        }
        self.canvas.history.mark_saved();
        self.has_conflict = false;
        Ok(saved)
    }
}
