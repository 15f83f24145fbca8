//! The paths by which one file refers to another.

use std::io;
use std::path::{Path, PathBuf};

use super::store::Store;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 384 << 20;

/// A folder in a store: the one that a level's file is in.
#[derive(Clone, Copy)]
pub(crate) struct Folder<'a> {
    pub(crate) store: &'a dyn Store,
    pub(crate) path: &'a Path,
}

impl Folder<'_> {
    /// Finds a file that a level refers to. A name may differ in letter case, as it can on the
    /// system that saved the level.
    pub(crate) fn locate(self, reference: &str) -> PathBuf {
        let mut path = self.path.to_owned();
        for part in Path::new(reference).components() {
            let mut name = part.as_os_str().to_owned();
            if !self.store.exists(&path.join(&name)) {
                let wanted = name.to_string_lossy().to_lowercase();
                let mut others = self.store.names_in(&path).unwrap_or_default().into_iter();
                let found = others.find(|other| other.to_string_lossy().to_lowercase() == wanted);
                name = found.unwrap_or(name);
            }
            path.push(name);
        }
        path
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

/// The reference by which the file `to` names what the file `from` names by `reference`. Both files
/// are given by their paths from one folder.
pub(crate) fn rebased(reference: &str, from: &str, to: &str) -> String {
    let (target, to) = (normalized(&join(from, reference)), normalized(to));
    if reference.is_empty() || target == normalized(&join(&to, reference)) {
        return reference.to_owned();
    }
    let target: Vec<_> = target.split('/').collect();
    let mut folder: Vec<_> = to.split('/').collect();
    folder.pop();
    let shared = folder.iter().zip(&target).take_while(|(first, second)| first == second).count();
    [vec![".."; folder.len() - shared], target[shared..].to_vec()].concat().join("/")
}
