//! Finding, reading and writing files.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 384 << 20;

/// Reads a whole file or pipe, up to the limit.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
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

/// Finds a file that a level refers to. A name may differ in letter case, as it can on the system
/// that saved the level.
pub(crate) fn locate(folder: &Path, reference: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in Path::new(reference).components() {
        let wanted = part.as_os_str().to_string_lossy().to_lowercase();
        let in_other_case = || {
            let mut entries = fs::read_dir(&path).ok()?.flatten();
            entries.find(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted)
        };
        let exact = path.join(part);
        path = if exact.exists() {
            exact
        } else {
            in_other_case().map_or(exact, |entry| entry.path())
        };
    }
    path
}

/// Refuses anything that is there and is no regular file, since reading it may never end.
pub(crate) fn unless_special(path: PathBuf) -> io::Result<PathBuf> {
    match fs::metadata(&path) {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("not a regular file")),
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
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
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

/// Writes a file whole or not at all. A link is followed, and permissions are kept and obeyed.
#[cfg(feature = "save")]
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    // Replacing a file asks only for the folder's permission, so the file's own is tested here.
    if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = behind_links(path)?;
    fs::metadata(folder_of(&path))?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut file =
        tempfile::Builder::new().prefix(".tilehit-").make_in(folder_of(&path), create)?;
    file.write_all(bytes)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}
