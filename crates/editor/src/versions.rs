//! Bringing back a version of the level's files from before a save.

use tilehit::ErrorKind;
use tilehit_levels::KeptVersion;
use tilehit_levels::internal::{next_ids, note_restore};

use crate::{Editor, Error, Reload, Saved};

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
    /// That is one step to undo. Undoing it brings any unsaved edits back too, and the next save then
    /// brings back the rest of the files.
    ///
    /// # Errors
    ///
    /// As [`LevelFile::restore`](tilehit_levels::LevelFile::restore), and while there is a
    /// [conflict](Self::has_conflict).
    pub fn restore(&mut self, number: usize) -> Result<Saved, Error> {
        // Another program's work is taken in first. Files that can't be read are what restoring is for.
        if let Ok(Reload::Conflict) = self.reload() {
            let message =
                "the file has changed where the level was edited; choose whose changes stay first";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let Some(file) = &mut self.file else {
            return Err(Error::new(ErrorKind::NotFound, "the level has no file yet"));
        };
        let saved = file.restore(number)?;
        let mut level = file.level().clone();
        let used_ids = next_ids(&mut self.canvas.level().clone()).clone();
        next_ids(&mut level).skip_those_of(&used_ids);
        self.cancel();
        self.keeping_brush(|canvas| canvas.replace(level));
        if let Some(file) = &self.file {
            self.canvas.history.other_levels().for_each(|other| note_restore(other, file));
        }
        self.canvas.history.mark_saved();
        self.has_conflict = false;
        Ok(saved)
    }
}
