//! The bytes of a level's files, as they were at one time.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Saved;
use super::commit::{OldVersion, commit};
use crate::error::{Context, Result, fail};
use crate::formats::{File, Files, Home, check_file_size};
use crate::import::Import;
use crate::io::bundle::Content;
use crate::io::encoding::decode_text;
use crate::io::journal::WholeSaves;
use crate::io::paths::{self, Folder};
use crate::io::project_folder::real_path;
use crate::io::store::Store;
use crate::open::with_file;
use crate::project::chosen_level;
use crate::rules::sidecar;
use crate::{Level, Options, TileRules};

/// A level's file, with every other file that reading it has asked for. Copies share the bytes.
#[derive(Clone, Debug)]
pub(super) struct FileSet {
    store: Arc<dyn Store>,
    /// The level's own file.
    path: PathBuf,
    /// A rules file that takes the place of [`Options::rules`].
    rules_path: Option<PathBuf>,
    /// False for a level that is held in memory, and whose path is only a name.
    is_in_store: bool,
    /// `None` for a file that was asked for and is not there.
    contents: BTreeMap<PathBuf, Content>,
    whole_saves: WholeSaves,
    /// What to read in place of the store's files, by their real paths.
    stand_ins: BTreeMap<PathBuf, Content>,
}

impl FileSet {
    /// Each file is read from the store when it is first needed.
    pub(super) fn in_store(store: Arc<dyn Store>, path: &Path, rules_path: Option<&Path>) -> Self {
        Self {
            path: store.behind_links(path),
            store,
            rules_path: rules_path.map(Path::to_owned),
            is_in_store: true,
            contents: BTreeMap::new(),
            whole_saves: WholeSaves::default(),
            stand_ins: BTreeMap::new(),
        }
    }

    /// One file that has no place in the store.
    pub(super) fn in_memory(store: Arc<dyn Store>, name: &str, bytes: &[u8]) -> Self {
        let contents = [(name.into(), Some(bytes.into()))].into();
        let (whole_saves, stand_ins) = Default::default();
        Self {
            store,
            path: name.into(),
            rules_path: None,
            is_in_store: false,
            contents,
            whole_saves,
            stand_ins,
        }
    }

    /// The same level's files, to be read from the store afresh.
    pub(super) fn unread(&self) -> Self {
        let mut files = self.clone();
        if self.is_in_store {
            files.contents.clear();
            files.forget_stand_ins();
        }
        files
    }

    /// The same level's files as they would be if some, given by their real paths, were replaced.
    pub(super) fn unread_with(&self, contents: &BTreeMap<PathBuf, Content>) -> Self {
        Self { stand_ins: contents.clone(), ..self.unread() }
    }

    /// Makes any file that is yet to be read come from the store as it is then.
    pub(super) fn forget_stand_ins(&mut self) {
        (self.whole_saves, self.stand_ins) = Default::default();
    }

    pub(super) fn store(&self) -> &Arc<dyn Store> {
        &self.store
    }

    /// The level's own file, if it is in the store.
    pub(super) fn path(&self) -> Option<&Path> {
        self.is_in_store.then_some(&self.path)
    }

    /// The level's own file, whether it is in the store or not.
    pub(super) fn name(&self) -> &Path {
        &self.path
    }

    pub(super) fn rules_path(&self) -> Option<&Path> {
        self.rules_path.as_deref()
    }

    /// Every file that was asked of the store, whether it was found or not.
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        let count = if self.is_in_store { self.contents.len() } else { 0 };
        self.contents.keys().take(count).map(PathBuf::as_path)
    }

    /// The path of a file that the level's own file refers to, or for `None` of that file itself.
    pub(super) fn locate(&self, reference: Option<&str>) -> PathBuf {
        let Some(reference) = reference else { return self.path.clone() };
        let folder = Folder { store: &*self.store, path: paths::folder_of(&self.path) };
        folder.locate(&paths::join("", reference))
    }

    pub(super) fn bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        if !self.stand_ins.is_empty()
            && let Ok(real) = real_path(&*self.store, path)
            && let Some(content) = self.stand_ins.get(&real)
        {
            self.contents.insert(path.to_owned(), content.clone());
        }
        if self.is_in_store && !self.contents.contains_key(path) {
            let read = if path == self.path {
                self.whole_saves.read_own(&*self.store, path)
            } else {
                self.whole_saves.read_other(&*self.store, path)
            };
            let read = read.map(Arc::<[u8]>::from);
            self.contents.insert(path.to_owned(), read.as_ref().ok().cloned());
            return read;
        }
        self.contents.get(path).cloned().flatten().ok_or(io::ErrorKind::NotFound.into())
    }

    /// Whether a file has been read, and was there.
    pub(super) fn has(&self, path: &Path) -> bool {
        self.contents.get(path).is_some_and(Option::is_some)
    }

    /// The bytes of a file that has been read, and was there.
    pub(super) fn content(&self, path: &Path) -> Content {
        self.contents.get(path).cloned().flatten()
    }

    /// Those of some UUIDs that stand in any of the files, whichever level they belong to.
    pub(super) fn find_uuids<'a>(&self, uuids: HashSet<&'a str>) -> HashSet<&'a str> {
        let mut found = HashSet::new();
        for path in self.paths().filter(|path| !uuids.is_empty() && !self.is_sidecar(path)) {
            let bytes = self.content(path).filter(|_| !is_picture(path)).unwrap_or_default();
            found.extend(decode_text(&bytes).split('"').filter_map(|it| uuids.get(it).copied()));
        }
        found
    }

    /// Changes a file of the set, or removes it.
    pub(super) fn set(&mut self, path: &Path, bytes: Option<Vec<u8>>) {
        self.contents.insert(path.to_owned(), bytes.map(Arc::from));
    }

    /// Reads the level from the files.
    pub(super) fn level(&mut self, options: &Options) -> Result<Level> {
        let mut level = self.read(options, chosen_level)?;
        let is_dependency = |path: &&Path| *path != self.path && self.contents[*path].is_some();
        level.source.dependencies =
            self.paths().filter(is_dependency).map(Path::to_owned).collect();
        level.with_one_extent()
    }

    /// Reads several of the levels, each by itself, from one parse.
    pub(super) fn levels<'a>(
        &mut self,
        options: &Options,
        homes: impl Iterator<Item = &'a Home>,
    ) -> Result<Vec<Level>> {
        self.read(options, |file, import| {
            homes.map(|home| file.level(home.index, import)?.with_one_extent()).collect()
        })
    }

    /// Reads one of the levels by itself.
    pub(super) fn level_at(&mut self, options: &Options, home: &Home) -> Result<Level> {
        self.read(options, |file, import| file.level(home.index, import)?.with_one_extent())
    }

    /// Where the level is that the options choose.
    pub(super) fn home(&mut self, options: &Options) -> Result<Home> {
        self.read(options, |file, _| Ok(file.home(file.chosen_index(options)?)))
    }

    /// Reads from the store those files of another set that this one has not asked for yet.
    pub(super) fn read_paths_of(&mut self, other: &Self) {
        for path in other.paths() {
            // A file that can't be read is noted as missing.
            _ = self.bytes(path);
        }
    }

    /// Calls `read` with the level's own file, parsed.
    pub(super) fn read<T>(
        &mut self,
        options: &Options,
        read: impl FnOnce(&File, &mut Import) -> Result<T>,
    ) -> Result<T> {
        let mut options = options.clone();
        if let Some(path) = self.rules_path.clone() {
            let bytes = self.bytes(&path).at(path.display())?;
            options.rules = Some(decode_text(&bytes).parse::<TileRules>().at(path.display())?);
        }
        let (store, path) = (self.store.clone(), self.path.clone());
        let bytes = self.bytes(&path).at(path.display())?;
        let mut load = |other: &Path| self.bytes(other).map(|bytes| bytes.to_vec());
        with_file(&*store, &path, &bytes, &mut load, &options, |file, import, _| read(file, import))
    }

    /// Whether the store still holds exactly these files.
    pub(super) fn is_current(&self) -> bool {
        self.outdated_paths().next().is_none()
    }

    /// The files that the store holds otherwise by now, or no longer.
    pub(super) fn outdated_paths(&self) -> impl Iterator<Item = &Path> {
        let mut whole_saves = WholeSaves::default();
        whole_saves.search(&*self.store, paths::folder_of(&self.path));
        self.paths().filter(move |&path| {
            whole_saves.read_other(&*self.store, path).ok().as_deref()
                != self.contents[path].as_deref()
        })
    }

    /// Whether these files differ from another version's only in their PNG images.
    pub(super) fn differ_only_in_pictures(&self, other: &Self) -> bool {
        self.contents
            .iter()
            .all(|(path, bytes)| is_picture(path) || other.contents.get(path) == Some(bytes))
    }

    /// The files that differ from those of an earlier version. Sidecars are left out, since no other
    /// program reads or writes them.
    pub(super) fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a Path> {
        self.paths().filter(|path| {
            !self.is_sidecar(path) && earlier.contents.get(*path) != self.contents.get(*path)
        })
    }

    /// How many bytes those of the files have that differ in another version.
    pub(super) fn bytes_beyond(&self, other: &Self) -> usize {
        let differing =
            self.contents.iter().filter(|(path, it)| other.contents.get(*path) != Some(it));
        differing.filter_map(|(_, bytes)| bytes.as_ref()).map(|bytes| bytes.len()).sum()
    }

    /// Whether a later version still has each file that [changed](Self::changed_since) from an
    /// earlier version to this one.
    pub(super) fn changes_are_kept_in(&self, later: &Self, earlier: &Self) -> bool {
        self.changed_since(earlier).all(|path| later.contents.get(path) == self.contents.get(path))
    }

    /// These files, with the sidecars of another version.
    pub(super) fn with_sidecars_of(&self, other: &Self) -> Self {
        let mut files = self.clone();
        for (path, bytes) in &mut files.contents {
            if self.is_sidecar(path) {
                *bytes = other.contents.get(path).cloned().flatten();
            }
        }
        files
    }

    /// These files, with an `older` version of the sidecars, and of the files that differ from that
    /// version in a `saved` one, and are still as they are there.
    pub(super) fn with_files_of(&self, older: &Self, saved: &Self) -> Self {
        let mut files = self.with_sidecars_of(older);
        for path in saved.changed_since(older) {
            if self.contents.get(path) == saved.contents.get(path) {
                files.contents.insert(path.to_owned(), older.content(path));
            }
        }
        files
    }

    /// These files, with some of another version in place of their own.
    pub(super) fn with_paths_of(&self, other: &Self, paths: &[&Path]) -> Self {
        let mut files = self.clone();
        for &path in paths {
            if let Some(content) = other.contents.get(path) {
                files.contents.insert(path.to_owned(), content.clone());
            }
        }
        files
    }

    /// Whether another version has the same sidecars.
    pub(super) fn has_sidecars_of(&self, other: &Self) -> bool {
        self.with_sidecars_of(other).contents == self.contents
    }

    pub(super) fn has_any_sidecar(&self) -> bool {
        self.paths().any(|path| self.is_sidecar(path) && self.has(path))
    }

    pub(super) fn without_sidecars(&self) -> Self {
        self.with_sidecars_of(&Self::in_store(self.store.clone(), &self.path, None))
    }

    fn is_sidecar(&self, path: &Path) -> bool {
        let level = path.with_extension("").with_extension("");
        path == sidecar::path_of(&level) && self.rules_path() != Some(path)
    }

    /// The level's own file and its sidecar under another name. `original` is the version from
    /// before the edits were put in.
    pub(super) fn copied_to(&self, path: &Path, original: &Self) -> Result<Self> {
        let own_sidecar = sidecar::path_of(&self.path);
        for (other, bytes) in &self.contents {
            let is_copied = *other == self.path || *other == own_sidecar;
            if is_copied || bytes.is_none() || Some(other) == self.rules_path.as_ref() {
                continue;
            }
            if original.contents.get(other).is_some_and(|old| old != bytes) {
                fail!(
                    Unsupported,
                    "the edits are in files that a copy would share; save the level itself"
                );
            }
            if !self.store.is_same_file(paths::folder_of(path), paths::folder_of(&self.path)) {
                fail!(Unsupported, "it refers to other files, so a copy has to stay in its folder");
            }
        }
        let mut copy = Self::in_store(self.store.clone(), path, self.rules_path());
        copy.contents.insert(path.to_owned(), self.content(&self.path));
        copy.contents.insert(sidecar::path_of(path), self.content(&own_sidecar));
        Ok(copy)
    }

    /// Notes if the level's own file or its sidecar has been deleted, so that saving writes it again.
    pub(super) fn note_deletions(&mut self) {
        for path in [self.path.clone(), sidecar::path_of(&self.path)] {
            if !self.store.exists(&path) {
                self.contents.insert(path, None);
            }
        }
    }

    /// Writes the files that differ from `stored`, all or none. `stored` is what the store holds,
    /// and is kept true.
    pub(super) fn write_over(&self, stored: &mut Self) -> Result<Saved> {
        let mut changed = Vec::new();
        for (path, content) in &self.contents {
            if stored.bytes(path).ok() != *content {
                changed.push((path.clone(), content.clone()));
            }
        }
        let saved = commit(&*self.store, &self.path, changed.clone(), OldVersion::MayBeLost)?;
        stored.contents.extend(changed);
        Ok(saved)
    }
}

pub(super) fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"))
}

impl Files for FileSet {
    fn read(&mut self, path: Option<&str>) -> Result<Arc<[u8]>> {
        let path = self.locate(path);
        self.bytes(&path).at(path.display())
    }

    fn write(&mut self, path: Option<&str>, bytes: Vec<u8>) -> Result<()> {
        check_file_size(bytes.len() as u64)?;
        self.set(&self.locate(path), Some(bytes));
        Ok(())
    }
}
