//! Reading the journal that a save of several files leaves if it is killed.
//!
//! The journal holds the new content of each file, and a fingerprint of the old. It is written before
//! any of the files, and removed after the last. As long as none of them has its new content, the
//! save has not happened. Once one has, the save counts, and each file that still has its old content
//! is read from the journal. A file that has neither was saved by someone else since, and stays.
//!
//! Someone may also have changed the only file that the save had written. So the first file is staged
//! beside its place before the journal is written, and is then moved there. If the staged file is gone,
//! the save has begun.
//!
//! The journal lies in the folder of the file that was opened. Each other folder that the save writes
//! to has a journal that only names that folder, since a world's map can be opened by itself.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundle::{self, Content, Entry, fingerprint};
use super::paths::{folder_of, is_absence};
use super::project_folder::{is_in_project, real_folder, real_path};
use super::store::Store;
use crate::formats::File;
use crate::rules::sidecar;

pub(crate) const JOURNAL: &str = ".tilehit-journal";
pub(crate) const STAGED: &str = ".tilehit-staged";

/// The files that are a level's by their names. Any other has to be a level by its content.
const LEVEL_EXTENSIONS: [&str; 9] =
    ["tmx", "tmj", "tsx", "tsj", "world", "ldtk", "ldtkl", "ase", "aseprite"];

/// A journal that is whole, and that names only files which a save could have written.
#[derive(Debug)]
pub(crate) struct Journal {
    /// The real path of the folder that it is in.
    pub(crate) folder: PathBuf,
    /// These have real paths.
    pub(crate) entries: Vec<Entry>,
}

impl Journal {
    /// Finds the journal of a save that wrote to a folder. If there is none, that costs one `stat`.
    pub(crate) fn find(store: &dyn Store, folder: &Path) -> Option<Self> {
        let mut entries = entries_in(store, folder)?;
        let mut folder = real_folder(&real_path(store, &folder.join(JOURNAL)).ok()?).to_owned();
        if let [Entry { path, .. }] = entries.as_slice() {
            folder = store.canonical(&folder.join(path)).ok()?;
            entries = entries_in(store, &folder)?;
        }
        for entry in &mut entries {
            if entry.path.has_root() {
                return None;
            }
            entry.path = real_path(store, &folder.join(&entry.path)).ok()?;
            if !is_in_project(store, &folder, &entry.path) || !is_part_of_a_level(entry) {
                return None;
            }
        }
        Some(Self { folder, entries })
    }

    /// The files that someone else has changed since the save began, and that the save may not have reached.
    #[cfg(feature = "save-back")]
    pub(crate) fn overtaken(&self, store: &dyn Store) -> io::Result<Vec<&Entry>> {
        let mut overtaken = Vec::new();
        // The files are written in order, so all before one that has its new content were reached.
        for entry in self.entries.iter().skip(1).rev() {
            let content = content_of(store, &entry.path)?;
            if content == entry.content {
                break;
            }
            if fingerprint(content.as_deref()) != entry.replaces {
                overtaken.push(entry);
            }
        }
        let Some(first) = self.entries.first() else { return Ok(overtaken) };
        let is_first_old =
            fingerprint(content_of(store, &first.path)?.as_deref()) == first.replaces;
        if is_first_old || store.exists(&real_folder(&first.path).join(STAGED)) {
            overtaken.clear();
        }
        Ok(overtaken)
    }

    /// The files that have yet to be written for the level to be whole.
    pub(crate) fn unwritten(&self, store: &dyn Store) -> io::Result<Vec<Entry>> {
        let (mut has_begun, mut unwritten) = (false, Vec::new());
        for (index, entry) in self.entries.iter().enumerate() {
            let content = content_of(store, &entry.path)?;
            if fingerprint(content.as_deref()) == entry.replaces {
                unwritten.push(entry.clone());
            } else if content == entry.content {
                has_begun = true;
            } else if index == 0 && entry.content.is_some() {
                has_begun = !store.exists(&real_folder(&entry.path).join(STAGED));
            }
        }
        Ok(if has_begun { unwritten } else { Vec::new() })
    }
}

fn entries_in(store: &dyn Store, folder: &Path) -> Option<Vec<Entry>> {
    let path = folder.join(JOURNAL);
    if !store.stamp(&path)?.is_regular {
        return None;
    }
    bundle::decode(&store.read(&path).ok()?)
}

/// A journal can come with a download, so it may not touch a script or a setting.
fn is_part_of_a_level(entry: &Entry) -> bool {
    if is_sidecar(&entry.path) {
        return true;
    }
    let Some(bytes) = &entry.content else { return false };
    has_extension(&entry.path, &LEVEL_EXTENSIONS)
        || (entry.replaces != fingerprint(None) && File::parse(bytes, "", None).is_ok())
}

pub(crate) fn is_sidecar(path: &Path) -> bool {
    path.to_string_lossy().ends_with(sidecar::SUFFIX)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// What a store holds at a path, whatever any journal says.
pub(crate) fn content_of(store: &dyn Store, path: &Path) -> io::Result<Content> {
    match store.read_regular(path) {
        Ok(bytes) => Ok(Some(bytes.into())),
        Err(error) if is_absence(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Reads a level's files as they would be if a killed save had been finished. It writes nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct WholeSaves {
    searched_folders: BTreeSet<PathBuf>,
    unwritten: BTreeMap<PathBuf, Arc<Entry>>,
}

impl WholeSaves {
    /// Reads the level's own file, which may be a pipe. This comes before the others.
    pub(crate) fn read_own(&mut self, store: &dyn Store, path: &Path) -> io::Result<Vec<u8>> {
        self.search(store, folder_of(path));
        self.newest(store, path, store.read(path))
    }

    /// Reads a file that the level refers to, which may not be a pipe.
    pub(crate) fn read_other(&mut self, store: &dyn Store, path: &Path) -> io::Result<Vec<u8>> {
        // A world's map may have been saved by itself.
        if has_extension(path, &["tmx", "tmj", "json"]) {
            self.search(store, folder_of(path));
        }
        self.newest(store, path, store.read_regular(path))
    }

    pub(crate) fn search(&mut self, store: &dyn Store, folder: &Path) {
        if self.searched_folders.insert(folder.to_owned())
            && let Some(journal) = Journal::find(store, folder)
        {
            for entry in journal.unwritten(store).unwrap_or_default() {
                self.unwritten.insert(entry.path.clone(), entry.into());
            }
        }
    }

    fn newest(
        &self,
        store: &dyn Store,
        path: &Path,
        stored: io::Result<Vec<u8>>,
    ) -> io::Result<Vec<u8>> {
        if !self.unwritten.is_empty()
            && let Some(entry) = real_path(store, path).ok().and_then(|it| self.unwritten.get(&it))
            && fingerprint(stored.as_deref().ok()) == entry.replaces
        {
            let bytes = entry.content.as_deref().map(<[u8]>::to_vec);
            return bytes.ok_or(io::ErrorKind::NotFound.into());
        }
        stored
    }
}
