//! Where files are kept: on the disk, or wherever a program that has no disk keeps them.

use std::ffi::OsString;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A place that holds files. [`Disk`](crate::Disk) is the usual one. A web page has its own, and
/// gives that to the `LevelFile` that it opens.
pub trait Store: Debug + Send + Sync {
    /// Reads a whole file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Writes a file whole or not at all.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Describes what is at a path, if anything is.
    fn stamp(&self, path: &Path) -> Option<Stamp>;

    /// The names of all that is in a folder.
    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// A path that leads to the same place from any working folder.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// The one path that all paths to an existing file or folder come to.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf>;

    /// Makes a file and its folder, and keeps others from claiming it until the result is dropped.
    fn claim(&self, path: &Path) -> io::Result<Box<dyn Debug + Send>>;

    /// Puts a file in the place of another in its folder, which keeps its permissions. A store that can do
    /// so in one step should.
    fn move_over(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from)?)?;
        _ = self.remove(from);
        Ok(())
    }

    /// Where a chain of symbolic links ends. Any other path stays as it is.
    fn behind_links(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Fails if it is plain beforehand that a file can't be written or removed.
    fn check_writable(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Keeps other programs from saving in a folder until the result is dropped. A store that only
    /// one program uses needs none of this.
    fn lock_folder(&self, _folder: &Path) -> io::Result<Box<dyn Debug + Send>> {
        Ok(Box::new(()))
    }

    /// Removes from a folder the temporary files of writes that were killed.
    fn remove_abandoned_files(&self, _folder: &Path) {}

    /// The folder, ready to be written to, that keeps the versions from before saves of the level at
    /// a [canonical](Self::canonical) path. With `None`, no versions are kept.
    fn versions_folder(&self, _level: &Path) -> io::Result<Option<PathBuf>> {
        Ok(None)
    }

    /// Whether anything is at a path.
    fn exists(&self, path: &Path) -> bool {
        self.stamp(path).is_some()
    }

    /// Reads a file, and refuses a pipe or a device, since reading one of those may never end.
    fn read_regular(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.stamp(path) {
            Some(stamp) if !stamp.is_regular => Err(io::Error::other("not a regular file")),
            _ => self.read(path),
        }
    }

    /// Whether two paths lead to one file that exists.
    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        match (self.canonical(first), self.canonical(second)) {
            (Ok(first), Ok(second)) => first == second,
            _ => false,
        }
    }
}

/// What can be told of a file without reading it. A file's stamp changes when the file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// False for a folder, a pipe or a device.
    pub is_regular: bool,
    /// The file's length in bytes.
    pub length: u64,
    /// When the file was written, counted from any fixed time.
    pub written: Option<Duration>,
}
