//! Unsaved edits that outlive a crash: taking a backup, and recovering its edits.

mod format;
mod origin;

use std::path::Path;
use std::sync::Arc;

use format::{Content, KeptLevel};
use origin::Origin;
use tilehit::{ErrorKind, Vec2};
use tilehit_levels::internal::{
    Bases, Kept, KeptStage, choose_level_by_id, keep, merge, open_as_kept, resume_after_crash,
    shift_held_by,
};
use tilehit_levels::{Disk, Keep, Level, LevelFile, Reloaded, Store};

use crate::{Editor, Error};

/// An editor's level with its unsaved edits, and where it is from.
///
/// Taking one costs a copy of the grid. Turning it into bytes costs more, and can be left to another
/// thread.
#[derive(Clone, Debug)]
pub struct Backup {
    content: Content,
    /// Where the level's files are, and where the backup's own file goes.
    store: Arc<dyn Store>,
}

impl Editor {
    /// The edits so far, to be kept somewhere until they are saved.
    pub fn backup(&self) -> Backup {
        let content = match self.file() {
            Some(file) if file.path().is_some() => {
                let Kept { edited, bases, files } = keep(file, self.level());
                let (edited, bases) = (edited.into(), Some(bases.map(Into::into)));
                Content { origin: Origin::of(file), edited, bases, files }
            }
            _ => {
                let edited = Arc::new(self.level().clone()).into();
                Content { origin: Origin::default(), edited, bases: None, files: Vec::new() }
            }
        };
        Backup { content, store: self.store().clone() }
    }
}

impl Backup {
    /// The file that the backup's level is from.
    pub fn path(&self) -> Option<&Path> {
        self.content.origin.path()
    }

    /// Opens that file as it is now, with the edits over it as one step to undo. Where the file has
    /// changed the same things since, the level is as it was before the crash, and the editor
    /// [has a conflict](Editor::has_conflict). If the file can't be read, or has no place for an edit,
    /// the editor has the whole edited level, and no [path](Editor::path).
    pub fn recover(&self) -> Editor {
        if let Some(path) = self.path()
            && let Ok(editor) = self.recover_at(path)
        {
            return editor;
        }
        let mut editor =
            Editor::new_in(self.store.clone(), Level::clone(&self.content.edited.level));
        editor.canvas.history.mark_unsaved();
        editor
    }

    /// Opens a file with the edits over it, as [`recover`](Self::recover) does. Use this for a level
    /// that may have been moved or copied, and to learn why a level's file won't do.
    ///
    /// # Errors
    ///
    /// If the file can't be read or has no place for an edit, or if the level never had a file.
    pub fn recover_at(&self, path: impl AsRef<Path>) -> Result<Editor, Error> {
        let (path, Content { origin, edited, bases, files }) = (path.as_ref(), &self.content);
        let Some([as_read, as_saved]) = bases else {
            return Err(Error::new(
                ErrorKind::NotFound,
                "the backup is of a level that had no file",
            ));
        };
        let mut options = origin.options().map_err(format::damaged)?;
        choose_level_by_id(&mut options, edited.notes().level_id());
        let mut file =
            open_as_kept(self.store.clone(), path, origin.rules_path(), &options, files)?;
        if files.is_empty() {
            return recover_without_files(file, [as_read, as_saved, edited]);
        }

        // A backup's levels lack much that only their files tell, so their changes go into a level
        // that is read from those.
        let original = file.level().clone();
        let is_as_read = files.iter().all(|file| file.stage != KeptStage::ArtistsCopy);
        let base = if is_as_read { as_read.clone() } else { edited.kept_alike(&original)? };
        let base = base.completed_from(&original, Vec2::ZERO);
        let whole = |kept: &KeptLevel| {
            let ours = kept.completed_from(&original, Vec2::ZERO);
            merge(Bases::only(&base), &ours, &original, Keep::Mine)
        };
        let (saved, merged) = (whole(as_saved)?, whole(edited)?);
        if merged.has_dropped_edits {
            return Err(no_place_in(&file));
        }
        let (mut level, mut has_conflict) = (merged.level, false);
        let mut has_edits = level != saved.level
            || merge(Bases::only(&saved.level), &level, &saved.level, Keep::Mine)?.edits > 0;
        match resume_after_crash(&mut file, saved.level, &mut level)? {
            Reloaded::Unchanged => {}
            Reloaded::Conflict => has_conflict = true,
            Reloaded::NewVersion(version) => {
                (level, has_edits) = (version.level, version.has_edits)
            }
        }
        let mut editor = Editor::of_file(file);
        if has_edits {
            editor.canvas.replace(level);
        }
        (editor.has_conflict, editor.is_conflict_untold) = (has_conflict, has_conflict);
        Ok(editor)
    }

    /// The backup as a file, which every later release reads.
    ///
    /// # Errors
    ///
    /// If the level is beyond the limits of a `.thit` file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.content.to_bytes()
    }

    /// Reads the bytes of such a file. The level's own files are taken to be on the disk.
    ///
    /// # Errors
    ///
    /// If the backup is damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { content: Content::from_bytes(bytes)?, store: Arc::new(Disk) })
    }

    /// Reads a backup's file from the disk.
    ///
    /// # Errors
    ///
    /// If the file can't be read, and as [`from_bytes`](Self::from_bytes).
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_in(Arc::new(Disk), path.as_ref())
    }

    pub(crate) fn read_in(store: Arc<dyn Store>, path: &Path) -> Result<Self, Error> {
        let bytes = store.read_regular(path).map_err(|why| io_error(path, &why))?;
        Ok(Self { content: Content::from_bytes(&bytes)?, store })
    }

    /// Writes the backup to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// If the file can't be written, and as [`to_bytes`](Self::to_bytes).
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.store.write(path, &self.to_bytes()?).map_err(|why| io_error(path, &why))
    }
}

/// Recovers a backup of release 2, which has kept no files. Its edits go straight into the file as it
/// is now. `levels` are the level as it was read, saved and edited.
fn recover_without_files(file: LevelFile, levels: [&KeptLevel; 3]) -> Result<Editor, Error> {
    let [as_read, as_saved, edited] = levels.map(|kept| &*kept.level);
    let shift = shift_held_by(file.level(), Bases { as_read, as_saved }, edited);
    let [as_read, as_saved, edited] = &levels.map(|kept| kept.completed_from(file.level(), shift));
    let merged = merge(Bases { as_read, as_saved }, edited, file.level(), Keep::Mine)?;
    if merged.conflicts > 0 {
        return Err(no_place_in(&file));
    }
    let mut editor = Editor::of_file(file);
    if merged.edits > 0 {
        editor.canvas.replace(merged.level);
    }
    Ok(editor)
}

fn no_place_in(file: &LevelFile) -> Error {
    let message = format_args!("{}: it has no place for some of the edits", file.name().display());
    Error::new(ErrorKind::Unsupported, message)
}

pub(crate) fn io_error(path: &Path, why: &std::io::Error) -> Error {
    Error::new(ErrorKind::Io, format_args!("{}: {why}", path.display()))
}
