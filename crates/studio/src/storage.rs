//! Where unsaved edits wait, in case the window is killed.
//!
//! A window holds a lock on its backup for as long as it lives. So a backup that can be locked was
//! left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use tilehit_editor::Backup;
use tilehit_levels::files;

const EXTENSION: &str = "backup";

/// The user's own folder for backups.
pub fn usual_folder() -> Option<PathBuf> {
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("tilehit"))
}

/// The place of one window's backup.
#[derive(Debug)]
pub(crate) struct Slot {
    pub(crate) path: PathBuf,
    _lock: File,
}

impl Slot {
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self::take(folder.join(format!("{time}-{}.{EXTENSION}", std::process::id())))
    }

    /// The backups that were left behind, newest first. One that can't be read stays where it is.
    pub(crate) fn abandoned(folder: &Path) -> impl Iterator<Item = (Self, Backup)> + use<> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension() == Some(EXTENSION.as_ref()) && path.is_file());
        paths.sort();
        paths.into_iter().rev().filter_map(|path| {
            let slot = Self::take(path).ok()?;
            let backup = Backup::from_bytes(&files::read(&slot.path).ok()?).ok()?;
            Some((slot, backup))
        })
    }

    /// The lock is a file of its own, since writing a backup replaces that file.
    fn take(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    pub(crate) fn discard(self) {
        _ = fs::remove_file(&self.path);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

pub(crate) fn write_backup(path: &Path, backup: &Backup) -> Result<(), String> {
    write(path, &backup.to_bytes().map_err(|error| error.to_string())?)
}

/// Writes a file whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    files::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))
}
