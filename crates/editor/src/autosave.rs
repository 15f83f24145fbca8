//! Keeping a backup of unsaved edits in a file, and finding it again after a crash.

use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilehit_levels::internal::lasting_id;
use tilehit_levels::{Disk, Options, Store};

use crate::backup::{Backup, io_error};
use crate::task::Task;
use crate::{Editor, Error};

/// The backups in a shared folder are named `NUMBER.backup`. A later backup has a larger number.
const BACKUP_EXTENSION: &str = "backup";
/// A program holds a lock on `NUMBER.lock` for as long as it uses `NUMBER.backup`. The lock needs
/// a file of its own, because each write replaces the backup's file.
const LOCK_EXTENSION: &str = "lock";
/// How many numbers to try, in case other programs start their backups at the same moment.
const MAX_NUMBERS_TO_TRY: u128 = 100;

/// Keeps a [`Backup`] of one editor's unsaved edits in a file, and deletes the file when there are
/// no unsaved edits.
///
/// ```
/// use tilehit_editor::{Autosave, Tool};
/// use tilehit_levels::Options;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("room.txt");
/// # std::fs::write(&path, "S...\n####\n")?;
/// let (mut editor, mut autosave) = Autosave::open_beside(&path, &Options::default())?;
/// editor.drag([80.0, 10.0], Tool::Brush);
/// editor.release()?;
/// autosave.update(&editor)?; // Each frame, or some times a second.
/// drop((editor, autosave)); // The game ends, and nothing was saved.
///
/// let (editor, _) = Autosave::open_beside(&path, &Options::default())?;
/// assert!(editor.has_unsaved_changes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Autosave {
    place: Place,
    /// The backup's file, from the first write until it is deleted.
    file: Option<BackupFile>,
    writing: Task<Result<(), Error>>,
    /// The step of the editor's history that was last written, or that is being written.
    written_step: Option<u64>,
    /// Whether that write failed. It is not tried again until there is another edit.
    has_failed: bool,
}

/// Where an [`Autosave`] writes.
#[derive(Debug)]
enum Place {
    /// A file of its own in a folder that several programs share.
    SharedFolder(PathBuf),
    /// A file beside the level's own. This is that file for as long as the level has no path.
    BesideLevel(PathBuf),
}

/// A backup that a program left behind in a shared folder. No other program is offered the backup
/// while this value lives. Dropping the value leaves the backup for the next start.
#[derive(Debug)]
pub struct AbandonedBackup {
    file: BackupFile,
    backup: Backup,
}

impl AbandonedBackup {
    /// The edits, which [`Backup::recover`] opens.
    pub fn backup(&self) -> &Backup {
        &self.backup
    }

    /// Deletes the backup for good.
    pub fn discard(self) {
        self.file.delete();
    }
}

impl Autosave {
    /// Keeps the backup in a folder that any number of programs can share, and that is made when it
    /// is first needed. This also works for a level that has no file yet.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self::at(Place::SharedFolder(folder.into()))
    }

    /// Opens a level, and keeps its backup beside it in a file that ends in `.unsaved`. If that file
    /// is there already, the editor starts with its edits, as one step to undo.
    ///
    /// # Errors
    ///
    /// As [`Editor::open`], and if a backup is there but can't be recovered. That backup is kept.
    pub fn open_beside(path: impl AsRef<Path>, options: &Options) -> Result<(Editor, Self), Error> {
        let path = path.as_ref();
        let opened = Editor::open(path, options);
        // A level that doesn't open has no id to go by, and neither has a backup of release 2.
        let by_name = backup_path_beside(path, options.level.as_deref(), options);
        let by_id = opened.as_ref().ok().and_then(backup_path_of).filter(|it| Disk.exists(it));
        let backup_path = by_id.unwrap_or(by_name);
        let mut autosave = Self::at(Place::BesideLevel(backup_path.clone()));
        if !Disk.exists(&backup_path) {
            return Ok((opened?, autosave));
        }
        let recovered = Backup::read(&backup_path).and_then(|backup| backup.recover_at(path));
        let editor = recovered.map_err(|why| {
            let name = backup_path.display();
            let message = format_args!("{why}. To edit without the unsaved edits, remove {name}");
            Error::new(why.kind(), message)
        })?;
        autosave.go_on_with(BackupFile::unlocked(editor.store(), backup_path), &editor);
        Ok((editor, autosave))
    }

    fn at(place: Place) -> Self {
        Self { place, file: None, writing: Task::Idle, written_step: None, has_failed: false }
    }

    /// Looks in the [shared folder](Self::in_folder) for a backup that no running program uses.
    /// Prefers a backup of the level in `editor`, and after that the newest. A backup that can't be
    /// read is skipped, and stays where it is.
    pub fn find_abandoned(&self, editor: &Editor) -> Option<AbandonedBackup> {
        let Place::SharedFolder(folder) = &self.place else { return None };
        let store = editor.store();
        let level_path = editor.path().and_then(|path| store.absolute(path).ok());
        let mut newest = None;
        for path in backups_in(&**store, folder) {
            // A backup that can be locked has no owner any more.
            let Ok(file) = BackupFile::lock(store, path) else { continue };
            let Ok(backup) = Backup::read_in(store.clone(), &file.path) else { continue };
            if backup.path() == level_path.as_deref() {
                return Some(AbandonedBackup { file, backup });
            }
            if newest.is_none() {
                newest = Some(AbandonedBackup { file, backup });
            }
        }
        newest
    }

    /// Takes over the file of an abandoned backup, for the editor that was recovered from it. Any
    /// backup of the editor before is deleted.
    pub fn adopt(&mut self, abandoned: AbandonedBackup, recovered: &Editor) {
        self.discard();
        self.go_on_with(abandoned.file, recovered);
    }

    /// Goes on with a file that already holds the editor's edits.
    fn go_on_with(&mut self, file: BackupFile, editor: &Editor) {
        self.file = Some(file);
        self.written_step = Some(editor.canvas.history.current_step());
    }

    /// Starts to write the backup on another thread if it lacks edits, or deletes it if the editor
    /// has no unsaved edits. Waits for a later call during a stroke or an earlier write.
    ///
    /// # Errors
    ///
    /// If the backup can't be written. The error may come from a write that an earlier call started.
    pub fn update(&mut self, editor: &Editor) -> Result<(), Error> {
        if !editor.has_unsaved_changes() {
            self.discard();
            return Ok(());
        }
        if let Some(result) = self.writing.poll() {
            self.note_result(result)?;
        }
        if self.writing.is_busy() || editor.is_drawing() || self.has_written(editor) {
            return Ok(());
        }
        self.start_writing(editor)
    }

    /// Brings the backup up to date, and waits until it is written. Call this before the program
    /// ends or goes on to another level.
    ///
    /// # Errors
    ///
    /// If the backup can't be written.
    pub fn flush(&mut self, editor: &Editor) -> Result<(), Error> {
        if !editor.has_unsaved_changes() {
            self.discard();
            return Ok(());
        }
        if let Some(result) = self.writing.wait() {
            // A failed write is tried again below, which reports the error if it lasts.
            self.has_failed = result.is_err();
        }
        if self.is_behind(editor) {
            self.start_writing(editor)?;
        }
        match self.writing.wait() {
            Some(result) => self.note_result(result),
            None => Ok(()),
        }
    }

    /// Whether a crash at this moment would bring back other edits than the editor has.
    pub fn is_behind(&self, editor: &Editor) -> bool {
        if !editor.has_unsaved_changes() {
            return self.file.is_some();
        }
        self.writing.is_busy()
            || self.has_failed
            || editor.is_drawing()
            || !self.has_written(editor)
    }

    /// Deletes the backup, because the user has given up the edits. After that, the autosave can
    /// serve another editor.
    pub fn discard(&mut self) {
        // A write that is still going on would make the file again.
        self.writing.wait();
        if let Some(file) = self.file.take() {
            file.delete();
        }
        self.written_step = None;
        self.has_failed = false;
    }

    fn has_written(&self, editor: &Editor) -> bool {
        self.written_step == Some(editor.canvas.history.current_step())
    }

    fn start_writing(&mut self, editor: &Editor) -> Result<(), Error> {
        // After Save as, the edits belong to another file, and must not be recovered into the old.
        if let (Place::BesideLevel(_), Some(file)) = (&self.place, &self.file)
            && backup_path_of(editor).is_some_and(|path| path != file.path)
        {
            self.discard();
        }
        self.written_step = Some(editor.canvas.history.current_step());
        let file = match self.file.take() {
            Some(file) => file,
            None => self.place.new_file(editor).inspect_err(|_| self.has_failed = true)?,
        };
        let path = file.path.clone();
        self.file = Some(file);
        let backup = editor.backup();
        self.writing = Task::start(move || backup.write(path));
        Ok(())
    }

    fn note_result(&mut self, result: Result<(), Error>) -> Result<(), Error> {
        self.has_failed = result.is_err();
        result
    }
}

impl Drop for Autosave {
    /// Lets a write finish, and leaves the backup for the next start.
    fn drop(&mut self) {
        self.writing.wait();
    }
}

impl Place {
    fn new_file(&self, editor: &Editor) -> Result<BackupFile, Error> {
        let store = editor.store();
        match self {
            Self::BesideLevel(first) => {
                let path = backup_path_of(editor).unwrap_or_else(|| first.clone());
                Ok(BackupFile::unlocked(store, path))
            }
            Self::SharedFolder(folder) => {
                BackupFile::new_in(store, folder).map_err(|why| io_error(folder, &why))
            }
        }
    }
}

/// The file of one backup.
#[derive(Debug)]
struct BackupFile {
    store: Arc<dyn Store>,
    path: PathBuf,
    /// In a shared folder, this keeps other programs away until it is dropped.
    lock: Option<Box<dyn Debug + Send + Sync>>,
}

impl BackupFile {
    fn unlocked(store: &Arc<dyn Store>, path: PathBuf) -> Self {
        Self { store: store.clone(), path, lock: None }
    }

    /// Takes the next free number in a shared folder.
    fn new_in(store: &Arc<dyn Store>, folder: &Path) -> io::Result<Self> {
        let newest =
            backups_in(&**store, folder).first().map_or(0, |path| u128::from(number_of(path)));
        for number in newest + 1..=newest + MAX_NUMBERS_TO_TRY {
            match Self::lock(store, folder.join(format!("{number}.{BACKUP_EXTENSION}"))) {
                Ok(file) if !store.exists(&file.path) => return Ok(file),
                Err(why) if why.kind() != io::ErrorKind::WouldBlock => return Err(why),
                // Another program has taken this number.
                _ => {}
            }
        }
        Err(io::Error::other("other programs have taken every name that was tried for the backup"))
    }

    fn lock(store: &Arc<dyn Store>, path: PathBuf) -> io::Result<Self> {
        let lock = store.claim(&path.with_extension(LOCK_EXTENSION))?;
        // The mutex only makes the lock `Sync`, which a game engine may ask of its resources.
        Ok(Self { store: store.clone(), path, lock: Some(Box::new(std::sync::Mutex::new(lock))) })
    }

    /// Errors are ignored: a file that stays behind is only offered once more.
    fn delete(self) {
        _ = self.store.remove(&self.path);
        if self.lock.is_some() {
            _ = self.store.remove(&self.path.with_extension(LOCK_EXTENSION));
        }
    }
}

/// The backups in a shared folder, newest first.
fn backups_in(store: &dyn Store, folder: &Path) -> Vec<PathBuf> {
    let names = store.names_in(folder).unwrap_or_default();
    let mut paths: Vec<_> = names.into_iter().map(|name| folder.join(name)).collect();
    paths.retain(|path| path.extension() == Some(BACKUP_EXTENSION.as_ref()));
    paths.sort_by_key(|path| std::cmp::Reverse(number_of(path)));
    paths
}

/// The number in a backup's name. A backup that the user has renamed counts as the oldest.
fn number_of(path: &Path) -> u64 {
    path.file_stem().unwrap_or_default().to_string_lossy().parse().unwrap_or(0)
}

/// Where the backup of an editor's level goes, if that has a file.
fn backup_path_of(editor: &Editor) -> Option<PathBuf> {
    let file = editor.file()?;
    let options = file.options();
    let level = if options.stitch { None } else { lasting_id(file.level()) };
    Some(backup_path_beside(file.path()?, level.or(options.level.as_deref()), options))
}

/// Each level of a project has a backup of its own, and so has the whole world.
fn backup_path_beside(level_path: &Path, level: Option<&str>, options: &Options) -> PathBuf {
    let mut path = level_path.to_owned();
    if let Some(level) = level {
        path.add_extension(level.replace(['/', '\\', ':'], "-"));
    }
    if options.stitch {
        path.add_extension("world");
    }
    path.with_added_extension("unsaved")
}
