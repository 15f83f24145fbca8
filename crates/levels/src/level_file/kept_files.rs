//! A level's files as a backup keeps them. Recovering opens these, and then reloads, so that what
//! another program has done since the crash is merged as it would have been without the crash.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilehit::Vec2;

use super::LevelFile;
use super::file_set::{FileSet, is_picture};
use crate::Options;
use crate::error::Error;
use crate::io::paths::folder_of;
use crate::io::store::Store;
use crate::rules::sidecar;

/// One of a level's files. Pictures are not kept.
#[derive(Clone, Debug)]
pub struct KeptFile {
    /// Which file it is.
    pub name: KeptName,
    /// Whether this is the version from before our saves, which the artist's program may still hold.
    /// That is kept only if it differs.
    pub is_artists_copy: bool,
    /// `None` if the file wasn't there.
    pub bytes: Option<Arc<[u8]>>,
}

/// Names a file in a way that holds when the level is moved or copied. This is part of a backup's
/// format.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum KeptName {
    /// The level's own file.
    Level,
    /// The rules file beside that.
    Sidecar,
    /// Another file, by its path from the level's folder.
    Other(String),
}

impl KeptName {
    fn of(path: &Path, level: &Path) -> Option<Self> {
        if path == level {
            return Some(Self::Level);
        }
        if path == sidecar::path_of(level) {
            return Some(Self::Sidecar);
        }
        let from_folder = path.strip_prefix(folder_of(level)).ok()?;
        Some(Self::Other(from_folder.to_str()?.to_owned()))
    }

    fn path(&self, level: &Path) -> PathBuf {
        match self {
            Self::Level => level.to_owned(),
            Self::Sidecar => sidecar::path_of(level),
            Self::Other(path) => folder_of(level).join(path),
        }
    }
}

/// The files of a level as they were last read or written.
pub fn kept_files(file: &LevelFile) -> Vec<KeptFile> {
    let mut kept = Vec::new();
    for (files, is_artists_copy) in [(&file.stored, false), (&file.artists_copy, true)] {
        for path in files.paths().filter(|path| !is_picture(path)) {
            let bytes = files.content(path);
            let is_repeated = is_artists_copy && bytes == file.stored.content(path);
            if let Some(name) = KeptName::of(path, files.name()).filter(|_| !is_repeated) {
                kept.push(KeptFile { name, is_artists_copy, bytes });
            }
        }
    }
    kept
}

/// Opens a level as it was when its files were kept. `saved_shift` is how far the saves since the
/// artist's copy had moved the content.
///
/// # Errors
///
/// As [`LevelFile::open_in`].
pub fn open_as_kept(
    store: Arc<dyn Store>,
    path: &Path,
    rules: Option<&Path>,
    options: &Options,
    kept: &[KeptFile],
    saved_shift: Vec2,
) -> Result<LevelFile, Error> {
    let put_into = |files: &mut FileSet, is_artists_copy: bool| {
        for file in kept.iter().filter(|file| file.is_artists_copy == is_artists_copy) {
            files.set(&file.name.path(files.name()), file.bytes.as_deref().map(Vec::from));
        }
    };
    let mut files = FileSet::in_store(store, path, rules);
    super::commit::tidy_up(&**files.store(), files.name());
    put_into(&mut files, false);
    let mut file = LevelFile::of_files(files, options)?;
    if kept.iter().any(|file| file.is_artists_copy) {
        put_into(&mut file.artists_copy, true);
        let mut as_read = file.artists_copy.level(&file.options)?;
        as_read.source.shift = -saved_shift;
        file.as_read = as_read.into();
    }
    Ok(file)
}
