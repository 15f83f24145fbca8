//! Keeping what a save replaces, and bringing it back.
//!
//! A version is one bundle of the files that a save changed. The versions of all levels share a
//! folder, and a version's name says which level it is of, its place in the order, and its size.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::commit::{OldVersion, Replacement, commit, lock_and_settle, relative};
use super::file_set::FileSet;
use super::level_listing::refuse_if_levels_have_moved;
use super::{LevelFile, Saved};
use crate::error::{Context, Error, Result, fail};
use crate::io::bundle::{self, Content, Entry, fingerprint};
use crate::io::journal::{content_of, is_sidecar};
use crate::io::project_folder::{real_folder, real_path};
use crate::io::store::Store;
use crate::rules::sidecar;

const MAX_VERSIONS_OF_A_LEVEL: usize = 10;
/// These two limits are for all levels together.
const MAX_VERSIONS: usize = 5000;
const MAX_BYTES: u64 = 256 << 20;

/// A level's files as they were before one of its saves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeptVersion {
    /// What to [restore](LevelFile::restore) it by. The version from before the last save is 1.
    pub number: usize,
    /// When the save replaced it, if the store tells.
    pub replaced_at: Option<SystemTime>,
    /// How much room it takes.
    pub bytes: u64,
}

impl KeptVersion {
    /// The versions of the level at a path, from the newest to the oldest. The level needn't be
    /// readable, or even there.
    ///
    /// # Errors
    ///
    /// If the level's folder or that of the versions can't be reached.
    pub fn list(store: &dyn Store, level: &Path) -> Result<Vec<Self>, Error> {
        let level = real_path(store, level).at(level.display())?;
        let mut versions = Vec::new();
        for file in files_of(store, &level)? {
            let written = store.stamp(&file.path).and_then(|stamp| stamp.written);
            let replaced_at = written.and_then(|time| UNIX_EPOCH.checked_add(time));
            versions.push(Self { number: versions.len() + 1, replaced_at, bytes: file.bytes });
        }
        Ok(versions)
    }

    /// Puts a version's files back, all or none. What they replace becomes version 1.
    ///
    /// # Errors
    ///
    /// If there is no such version, it is damaged, or writing fails.
    pub fn restore(store: &dyn Store, level: &Path, number: usize) -> Result<Saved, Error> {
        let mut warnings = Vec::new();
        let contents = contents_of_version(store, level, number, &mut warnings)?;
        let mut saved =
            commit(store, level, contents.into_iter().collect(), OldVersion::MustBeKept)?;
        saved.warnings.append(&mut warnings);
        Ok(saved)
    }
}

impl fmt::Display for KeptVersion {
    /// Its number and its age, such as `2: until 5 min ago`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number;
        // A web page has no clock to ask.
        let time = self.replaced_at.filter(|_| !cfg!(target_family = "wasm"));
        match time.map(|time| time.elapsed().unwrap_or_default().as_secs()) {
            None if number == 1 => write!(f, "1: before the last save"),
            None => write!(f, "{number}: before the last {number} saves"),
            Some(seconds @ 0..120) => write!(f, "{number}: until {seconds} s ago"),
            Some(seconds @ 120..7200) => write!(f, "{number}: until {} min ago", seconds / 60),
            Some(seconds @ 7200..172_800) => write!(f, "{number}: until {} h ago", seconds / 3600),
            Some(seconds) => write!(f, "{number}: until {} days ago", seconds / 86_400),
        }
    }
}

impl LevelFile {
    /// The versions from before the last saves, from the newest to the oldest. The last ten of a level
    /// are kept outside its project, and at most 256 MiB for all levels together.
    ///
    /// # Errors
    ///
    /// As [`KeptVersion::list`].
    pub fn versions(&self) -> Result<Vec<KeptVersion>, Error> {
        self.path().map_or(Ok(Vec::new()), |path| KeptVersion::list(&**self.store(), path))
    }
}

/// The file of a version.
struct VersionFile {
    path: PathBuf,
    level: u64,
    serial: u64,
    bytes: u64,
}

fn key_of(level: &Path) -> u64 {
    fingerprint(Some(level.as_os_str().as_encoded_bytes()))
}

/// The versions in a folder, from the newest to the oldest. Any other file there is left alone.
fn files_in(store: &dyn Store, folder: &Path) -> Vec<VersionFile> {
    let parse = |name: &str| {
        let mut numbers = name.strip_suffix(".version")?.split('-').map(|it| it.parse().ok());
        let (level, serial, bytes) = (numbers.next()??, numbers.next()??, numbers.next()??);
        Some(VersionFile { path: folder.join(name), level, serial, bytes })
    };
    let names = store.names_in(folder).unwrap_or_default();
    let mut files: Vec<_> = names.iter().filter_map(|name| parse(name.to_str()?)).collect();
    files.sort_by_key(|file| std::cmp::Reverse(file.serial));
    files
}

fn files_of(store: &dyn Store, level: &Path) -> Result<Vec<VersionFile>> {
    let folder = store.versions_folder(level).at("the folder of versions")?;
    let mut files = folder.map(|folder| files_in(store, &folder)).unwrap_or_default();
    let key = key_of(level);
    files.retain(|file| file.level == key);
    Ok(files)
}

/// The files as they were before a save, by their real paths. Those that only later saves changed go
/// back too, or the result would be a level that never was.
pub(super) fn contents_of_version(
    store: &dyn Store,
    name: &Path,
    number: usize,
    warnings: &mut Vec<String>,
) -> Result<BTreeMap<PathBuf, Content>> {
    let level = real_path(store, name).at(name.display())?;
    let (home, name) = (real_folder(&level), name.display());
    let files = files_of(store, &level)?;
    if files.is_empty() {
        fail!(NotFound, "{name}: no earlier version of it is kept");
    }
    if !(1..=files.len()).contains(&number) {
        fail!(NotFound, "{name}: there is no version {number}; the oldest is {}", files.len());
    }
    drop(lock_and_settle(store, &BTreeSet::from([home.to_owned()]), warnings)?);
    let mut contents = BTreeMap::new();
    for file in &files[..number] {
        let bytes = store.read_regular(&file.path).at(file.path.display())?;
        let Some(entries) = bundle::decode(&bytes) else {
            fail!("{}: this kept version is damaged", file.path.display());
        };
        for Entry { path, content, .. } in entries {
            contents.insert(real_path(store, &home.join(&path)).at(path.display())?, content);
        }
    }
    refuse_if_levels_have_moved(store, &level, &contents).at(&name)?;
    Ok(contents)
}

/// Whether the newest version shows that tilehit itself has turned the files `old` into `new`, by a
/// save or a restore in another program. Unlike an art program, it knows what it replaces.
pub(super) fn was_replaced_knowingly(old: &FileSet, new: &FileSet) -> bool {
    let store = &**old.store();
    let newest = || {
        let level = real_path(store, old.path()?).ok()?;
        let bytes = store.read_regular(&files_of(store, &level).ok()?.first()?.path).ok()?;
        Some((real_folder(&level).to_owned(), bundle::decode(&bytes)?))
    };
    let Some((home, entries)) = newest() else { return false };
    let entries: HashMap<_, _> = entries
        .iter()
        .filter_map(|it| Some((real_path(store, &home.join(&it.path)).ok()?, it)))
        .collect();
    let mut changed = old.changed_since(new).peekable();
    changed.peek().is_some()
        && changed.all(|path| {
            let entry = real_path(store, path).ok().and_then(|path| entries.get(&path));
            entry.is_some_and(|entry| {
                entry.content == old.content(path)
                    && entry.replaces == fingerprint(new.content(path).as_deref())
            })
        })
}

/// Keeps the old contents of files as a version of the level with a real path. Returns the version's
/// file, unless there was nothing to keep or the store keeps nothing.
pub(super) fn keep(
    store: &dyn Store,
    level: &Path,
    files: &[Replacement],
) -> Result<Option<PathBuf>> {
    let is_new_level = files.iter().all(|file| file.old.is_none())
        && files.iter().any(|file| !is_sidecar(&file.path));
    if files.is_empty() || is_new_level {
        return Ok(None);
    }
    let Some(folder) = store.versions_folder(level).at("the folder of versions")? else {
        return Ok(None);
    };
    let mut contents = BTreeMap::new();
    for Replacement { path, old, .. } in files {
        if is_sidecar(path) {
            contents.insert(path.clone(), old.clone());
        } else if old.is_some() {
            contents.insert(path.clone(), old.clone());
            // A file and its sidecar are right only together.
            let sidecar = sidecar::path_of(path);
            contents.insert(sidecar.clone(), content_of(store, &sidecar).unwrap_or_default());
        }
    }
    let successors: HashMap<_, _> =
        files.iter().map(|file| (&file.path, fingerprint(file.new.as_deref()))).collect();
    let mut entries = Vec::new();
    for (path, content) in contents {
        let replaces = successors.get(&path).copied().unwrap_or(0);
        entries.push(Entry { path: relative(&path, real_folder(level)), content, replaces });
    }
    let bytes = bundle::encode(&entries);
    if bytes.len() as u64 > MAX_BYTES {
        fail!(TooLarge, "it is larger than the limit of {} MiB", MAX_BYTES >> 20);
    }
    store.remove_abandoned_files(&folder);
    let serial = files_in(store, &folder).first().map_or(0, |it| it.serial.saturating_add(1));
    let path = folder.join(format!("{}-{serial}-{}.version", key_of(level), bytes.len()));
    store.write(&path, &bytes).at(folder.display())?;
    Ok(Some(path))
}

/// Removes the oldest versions in a folder, until the rest are within the limits.
pub(super) fn drop_oldest(store: &dyn Store, folder: &Path) {
    let mut counts: HashMap<u64, usize> = HashMap::new();
    let (mut count, mut bytes) = (0, 0_u64);
    for file in files_in(store, folder) {
        let count_of_level = counts.entry(file.level).or_default();
        *count_of_level += 1;
        if *count_of_level <= MAX_VERSIONS_OF_A_LEVEL {
            count += 1;
            bytes = bytes.saturating_add(file.bytes);
        }
        if *count_of_level > MAX_VERSIONS_OF_A_LEVEL || count > MAX_VERSIONS || bytes > MAX_BYTES {
            _ = store.remove(&file.path);
        }
    }
}
