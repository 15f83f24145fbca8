//! Where unsaved edits wait, in case the window is killed.
//!
//! A window holds a lock on its backup for as long as it lives. So a backup that can be locked was
//! left behind.

use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};

use tilehit_editor::Backup;
use tilehit_levels::files::{self, store};
use web_time::{SystemTime, UNIX_EPOCH};

const EXTENSION: &str = "backup";

/// The place of one window's backup.
#[derive(Debug)]
pub(crate) struct Slot {
    pub(crate) path: PathBuf,
    _lock: Box<dyn Debug + Send>,
}

impl Slot {
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self::take(folder.join(format!("{time}.{EXTENSION}")))
    }

    /// The backups that were left behind, newest first. One that can't be read stays where it is.
    pub(crate) fn abandoned(folder: &Path) -> impl Iterator<Item = (Self, Backup)> + use<> {
        let names = store().names_in(folder).unwrap_or_default();
        let mut paths: Vec<_> = names.into_iter().map(|name| folder.join(name)).collect();
        paths.retain(|path| path.extension() == Some(EXTENSION.as_ref()));
        paths.sort();
        paths.into_iter().rev().filter_map(|path| {
            let slot = Self::take(path).ok()?;
            let backup = Backup::from_bytes(&store().read_if_regular(&slot.path)?).ok()?;
            Some((slot, backup))
        })
    }

    /// The lock is a file of its own, since writing a backup replaces that file.
    fn take(path: PathBuf) -> io::Result<Self> {
        let lock = store().claim(&path.with_extension("lock"))?;
        Ok(Self { path, _lock: lock })
    }

    pub(crate) fn discard(self) {
        _ = store().remove(&self.path);
        _ = store().remove(&self.path.with_extension("lock"));
    }
}

pub(crate) fn write_backup(path: &Path, backup: &Backup) -> Result<(), String> {
    write(path, &backup.to_bytes().map_err(|error| error.to_string())?)
}

/// Writes a file whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    files::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))
}
