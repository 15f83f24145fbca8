//! The store that is the operating system's files.

use std::ffi::OsString;
use std::fmt::Debug;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

#[cfg(feature = "save")]
use super::disk_writing;
use super::paths::{MAX_FILE_BYTES, folder_of};
use super::store::{Stamp, Store};

/// The operating system's files. Writing them needs the `save` feature.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Store for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let too_large = || {
            let message = format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            io::Error::new(io::ErrorKind::FileTooLarge, message)
        };
        let file = fs::File::open(path)?;
        let length = file.metadata()?.len();
        if length > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize)?;
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
    }

    /// A link is followed, and permissions are kept and obeyed.
    #[cfg(feature = "save")]
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        self.check_writable(path)?;
        disk_writing::replace(&behind_links(path)?, bytes)
    }

    #[cfg(not(feature = "save"))]
    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        let message = "this build writes no files; turn on the `save` feature of tilehit-levels";
        Err(io::Error::new(io::ErrorKind::Unsupported, message))
    }

    #[cfg(feature = "save")]
    fn move_over(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.check_writable(to)?;
        if let Ok(metadata) = fs::metadata(to) {
            fs::set_permissions(from, metadata.permissions())?;
        }
        fs::rename(from, to)?;
        disk_writing::sync_folder(folder_of(to));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)?;
        #[cfg(feature = "save")]
        disk_writing::sync_folder(folder_of(path));
        Ok(())
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok()?;
        let written =
            metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Stamp { is_regular: metadata.is_file(), length: metadata.len(), written })
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(folder.read_dir()?.flatten().map(|entry| entry.file_name()).collect())
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn claim(&self, path: &Path) -> io::Result<Box<dyn Debug + Send>> {
        fs::create_dir_all(folder_of(path))?;
        let file = fs::File::create(path)?;
        file.try_lock()?;
        Ok(Box::new(file))
    }

    fn behind_links(&self, path: &Path) -> PathBuf {
        match behind_links(path) {
            // A link such as /dev/stdin works, though its target may be no path at all.
            Ok(target) if target == path || target.exists() || !path.exists() => target,
            _ => path.to_owned(),
        }
    }

    /// Replacing a file asks only for the folder's permission, so the file's own is tested here.
    fn check_writable(&self, path: &Path) -> io::Result<()> {
        if fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(())
    }

    #[cfg(feature = "save")]
    fn lock_folder(&self, folder: &Path) -> io::Result<Box<dyn Debug + Send>> {
        disk_writing::lock_folder(folder)
    }

    #[cfg(feature = "save")]
    fn remove_abandoned_files(&self, folder: &Path) {
        disk_writing::remove_abandoned_files(folder);
    }

    /// The folder that `TILEHIT_VERSIONS` names. Without that it is `tilehit/versions` in the user's
    /// folder for the state of programs, and a level in the temporary folder has no versions.
    #[cfg(feature = "save")]
    fn versions_folder(&self, level: &Path) -> io::Result<Option<PathBuf>> {
        disk_writing::versions_folder(level)
    }
}

/// Where a chain of links ends, whether or not there is a file yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its links lead in a circle"))
}
