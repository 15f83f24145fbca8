//! Finding, reading and writing files.

use std::io;
use std::path::{Path, PathBuf};

use super::store::store;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 384 << 20;

/// Reads a whole file or pipe, up to the limit.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    store().read(path)
}

/// Finds a file that a level refers to. A name may differ in letter case, as it can on the system
/// that saved the level.
pub(crate) fn locate(folder: &Path, reference: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in Path::new(reference).components() {
        let wanted = part.as_os_str().to_string_lossy().to_lowercase();
        let in_other_case = || {
            let mut names = store().names_in(&path).ok()?.into_iter();
            names.find(|name| name.to_string_lossy().to_lowercase() == wanted)
        };
        let exact = path.join(part);
        path = if store().exists(&exact) {
            exact
        } else {
            in_other_case().map_or(exact, |name| path.join(name))
        };
    }
    path
}

/// Refuses anything that is there and is no regular file, since reading it may never end.
pub(crate) fn unless_special(path: PathBuf) -> io::Result<PathBuf> {
    match store().stamp(&path) {
        Some(stamp) if !stamp.is_regular => Err(io::Error::other("not a regular file")),
        _ => Ok(path),
    }
}

/// Whether an error says only that there is no such file.
pub(crate) fn is_absence(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, NotFound};
    matches!(error.kind(), NotFound | InvalidFilename)
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path, from the level's folder, of a file that another file refers to.
pub(crate) fn join(referrer: &str, reference: &str) -> String {
    let reference = reference.replace('\\', "/");
    match referrer.rsplit_once('/') {
        Some((folder, _)) if !reference.starts_with('/') => format!("{folder}/{reference}"),
        _ => reference,
    }
}

/// A path from the level's folder without its detours, to tell whether two are the same.
pub(crate) fn normalized(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/').filter(|part| *part != ".") {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    store().canonical(a).is_ok_and(|a| store().canonical(b).is_ok_and(|b| a == b))
}

/// Writes a file whole or not at all.
#[cfg(feature = "save")]
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    store().write(path, bytes)
}
