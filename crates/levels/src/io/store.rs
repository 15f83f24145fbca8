//! The one way to files, for the levels, the editor and the window. It leads to the disk, unless a
//! program that has none puts something else there.

use std::ffi::OsString;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::disk::Disk;

static OTHER_STORE: OnceLock<&'static dyn Store> = OnceLock::new();

/// Where files are kept.
pub trait Store: Sync {
    /// A whole file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Writes a file whole or not at all.
    #[cfg(feature = "save")]
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// What is there, if anything.
    fn stamp(&self, path: &Path) -> Option<Stamp>;

    /// The names of all that is in a folder.
    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// A path that leads there from any working folder.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// The one path that all paths to an existing file or folder come to.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf>;

    /// Makes a file and its folder, and keeps others from claiming it until the result is dropped.
    fn claim(&self, path: &Path) -> io::Result<Box<dyn Debug + Send>>;

    /// Whether anything is there.
    fn exists(&self, path: &Path) -> bool {
        self.stamp(path).is_some()
    }

    /// The bytes of a regular file, if there is one. Reading anything else may never end.
    fn read_if_regular(&self, path: &Path) -> Option<Vec<u8>> {
        self.stamp(path).filter(|stamp| stamp.is_regular).and_then(|_| self.read(path).ok())
    }
}

/// What can be told of a file without reading it. It changes when the file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// It is no folder, pipe or device.
    pub is_regular: bool,
    /// In bytes.
    pub length: u64,
    /// When it was written, counted from any fixed time.
    pub written: Option<Duration>,
}

/// This program's store.
pub fn store() -> &'static dyn Store {
    OTHER_STORE.get().copied().unwrap_or(&Disk)
}

/// Puts another store in the disk's place, for good. A second call does nothing.
pub fn use_store(store: &'static dyn Store) {
    _ = OTHER_STORE.set(store);
}
