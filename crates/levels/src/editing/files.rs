//! A level's files as they were at one time.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Context, Result, fail};
use crate::formats::File;
use crate::import::Import;
use crate::io::encoding::as_text;
use crate::io::paths;
use crate::io::store::store;
use crate::model::{cells_between, united};
use crate::open::with_file_from;
use crate::rules::beside::path_beside;
use crate::{Level, Options, TileRules};

/// A level's file, with every other that reading it has asked for. Copies share the bytes.
#[derive(Clone, Debug)]
pub struct Files {
    pub(super) path: PathBuf,
    /// A rules file that takes the place of [`Options::rules`].
    rules: Option<PathBuf>,
    is_on_disk: bool,
    /// `None` for one that isn't there.
    contents: BTreeMap<PathBuf, Option<Arc<[u8]>>>,
}

impl Files {
    /// Each is read when it is first needed.
    pub fn on_disk(path: &Path, rules: Option<&Path>) -> Self {
        let (path, rules) = (path.to_owned(), rules.map(Path::to_owned));
        Self { path, rules, is_on_disk: true, contents: BTreeMap::new() }
    }

    /// One file that has no place on a disk.
    pub fn in_memory(name: &str, bytes: &[u8]) -> Self {
        let contents = [(name.into(), Some(bytes.into()))].into();
        Self { path: name.into(), rules: None, is_on_disk: false, contents }
    }

    /// The level's own file, if it is on a disk.
    pub fn path(&self) -> Option<&Path> {
        self.is_on_disk.then_some(&self.path)
    }

    /// The rules file that it was opened with.
    pub fn rules_path(&self) -> Option<&Path> {
        self.rules.as_deref()
    }

    /// All that were asked for, found or not.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.contents.keys().map(PathBuf::as_path).filter(|_| self.is_on_disk)
    }

    /// Whether the disk holds the same.
    pub fn is_current(&self) -> bool {
        self.paths().all(|path| {
            let now = store().read_if_regular(path);
            now.as_deref() == self.contents[path].as_deref()
        })
    }

    /// Whether all in which they differ from others is pictures.
    pub fn differ_only_in_pictures(&self, other: &Self) -> bool {
        let is_picture =
            |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        self.contents
            .iter()
            .all(|(path, bytes)| is_picture(path) || other.contents.get(path) == Some(bytes))
    }

    /// Whether a later version still has every file but a rules file in which these differ from
    /// an earlier one.
    pub fn is_kept_in(&self, later: &Self, earlier: &Self) -> bool {
        self.written_since(earlier).all(|path| later.contents.get(path) == self.contents.get(path))
    }

    /// The files, other than rules files, that differ from an earlier version's.
    pub fn written_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a Path> {
        let differs = |path: &&Path| earlier.contents.get(*path) != self.contents.get(*path);
        self.paths().filter(|path| !self.is_amending(path)).filter(differs)
    }

    /// These, with an earlier version's rules files.
    pub fn with_amendments_of(&self, earlier: &Self) -> Self {
        let mut files = self.clone();
        for (path, bytes) in files.contents.iter_mut().filter(|(path, _)| self.is_amending(path)) {
            *bytes = earlier.contents.get(path).cloned().flatten();
        }
        files
    }

    pub(super) fn without_amendments(&self) -> Self {
        self.with_amendments_of(&Self::on_disk(&self.path, None))
    }

    fn is_amending(&self, path: &Path) -> bool {
        let level = path.with_extension("").with_extension("");
        path == path_beside(&level) && self.rules_path() != Some(path)
    }

    /// Reads the level from them. With `all_art`, all layers of an infinite map get one extent.
    pub fn level(&mut self, options: &Options) -> Result<Level> {
        let mut level = self.read(options, |file, import| file.chosen_level(import))?;
        let is_other = |path: &&Path| *path != self.path && self.contents[*path].is_some();
        level.source.dependencies = self.paths().filter(is_other).map(Path::to_owned).collect();
        if options.all_art && level.is_infinite() { uncropped(level) } else { Ok(level) }
    }

    /// The level's file and its rules file under another name. `original` is what they were
    /// revised from.
    pub fn copied_to(&self, path: &Path, original: &Self) -> Result<Self> {
        let own = [self.path.clone(), path_beside(&self.path)];
        let is_other = |other: &PathBuf| !own.contains(other) && Some(other) != self.rules.as_ref();
        let others: Vec<_> = self
            .contents
            .iter()
            .filter(|(other, bytes)| is_other(other) && bytes.is_some())
            .collect();
        if others
            .iter()
            .any(|&(other, bytes)| original.contents.get(other).is_some_and(|old| old != bytes))
        {
            fail!(
                Unsupported,
                "the edits are in files that a copy would share; save the level itself"
            );
        }
        if !others.is_empty()
            && !paths::is_same_file(paths::folder_of(path), paths::folder_of(&self.path))
        {
            fail!(Unsupported, "it refers to other files, so a copy has to stay in its folder");
        }
        let mut copy = Self::on_disk(path, self.rules.as_deref());
        for (from, to) in own.iter().zip([path.to_owned(), path_beside(path)]) {
            copy.contents.insert(to, self.contents.get(from).cloned().flatten());
        }
        Ok(copy)
    }

    /// Notes that the level's own file is gone, so that saving writes it again.
    pub fn note_absence(&mut self) {
        for path in [self.path.clone(), path_beside(&self.path)] {
            if !store().exists(&path) {
                self.contents.insert(path, None);
            }
        }
    }

    /// Writes those that differ from `on_disk`, which is kept true, and returns their paths.
    pub fn write_over(&self, on_disk: &mut Self) -> Result<Vec<PathBuf>> {
        let mut written = Vec::new();
        for (path, content) in &self.contents {
            if on_disk.bytes(path).ok() == *content {
                continue;
            }
            let result = match content {
                Some(bytes) => paths::write(path, bytes),
                None => store().remove(path),
            };
            result.at(path.display())?;
            on_disk.contents.insert(path.clone(), content.clone());
            written.push(path.clone());
        }
        Ok(written)
    }

    /// Calls `read` with the parsed file.
    pub(crate) fn read<T>(
        &mut self,
        options: &Options,
        read: impl FnOnce(&File, &mut Import) -> Result<T>,
    ) -> Result<T> {
        let mut options = options.clone();
        if let Some(path) = self.rules.clone() {
            let bytes = self.bytes(&path).at(path.display())?;
            let rules = as_text(&bytes).and_then(|text| text.parse::<TileRules>());
            options.rules = Some(rules.at(path.display())?);
        }
        let path = self.path.clone();
        let mut load = |path: &Path| self.bytes(path).map(|bytes| bytes.to_vec());
        with_file_from(&mut load, &path, &options, |file, import, _| read(file, import))
    }

    pub(crate) fn bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        if self.is_on_disk && !self.contents.contains_key(path) {
            let read = paths::read(path).map(Arc::<[u8]>::from);
            self.contents.insert(path.to_owned(), read.as_ref().ok().cloned());
            return read;
        }
        self.contents.get(path).cloned().flatten().ok_or(io::ErrorKind::NotFound.into())
    }

    /// Returns whether it was different.
    pub(crate) fn set(&mut self, path: &Path, bytes: Option<Vec<u8>>) -> bool {
        let bytes = bytes.map(Arc::from);
        self.contents.insert(path.to_owned(), bytes.clone()).flatten() != bytes
    }

    /// The level's own file, on a disk or not.
    pub fn name(&self) -> &Path {
        &self.path
    }

    /// The path of a file that the level's refers to.
    pub(crate) fn locate(&self, reference: &str) -> PathBuf {
        paths::locate(paths::folder_of(&self.path), &paths::join("", reference))
    }
}

/// Each layer of an infinite map ends where its paint does, which would leave no room to paint.
fn uncropped(level: Level) -> Result<Level> {
    let grid = *level.grid.layout();
    let mut whole = grid;
    let painted = level.layers.iter().filter(|it| it.is_cropped && it.painted().next().is_some());
    for layer in painted {
        whole = united(&whole, &layer.layout).unwrap_or(Ok(whole))?;
    }
    level.reframed(cells_between(&grid, &whole).unwrap_or_default(), whole.size())
}
