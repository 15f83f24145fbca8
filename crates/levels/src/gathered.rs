//! Reading a level whose files have to be waited for.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use crate::error::{Context, Error, Result};
use crate::formats::File;
use crate::import::Import;
use crate::io::paths::normalized;
use crate::project::chosen_level;
use crate::rules::{game_file, sidecar};
use crate::{Level, Options, Project};

/// A level's file, and the others that have been fetched for it so far.
///
/// [`Level::read`] wants each file at once, which a browser or an asset server can't give. This
/// says which are still needed, among them the level's own rules file and the game's.
///
/// ```
/// use tilehit_levels::{Attempt, Gathered, Options};
///
/// # let download = |_: &str| None;
/// let mut files = Gathered::new("room.txt", b"S..\n###".to_vec());
/// let level = loop {
///     match files.level(&Options::default())? {
///         Attempt::Done(level) => break level,
///         Attempt::Needs(paths) => paths.iter().for_each(|path| files.add(path, download(path))),
///     }
/// };
/// assert_eq!(level.grid.size(), [3, 2]);
/// # Ok::<(), tilehit_levels::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gathered {
    name: String,
    bytes: Vec<u8>,
    /// How many folders above the level's are searched for a `tilehit.toml`.
    folders_above: usize,
    /// `None` for one that isn't there.
    others: BTreeMap<String, Option<Vec<u8>>>,
}

/// What came of reading from [`Gathered`] files.
#[derive(Clone, Debug, PartialEq)]
pub enum Attempt<T> {
    /// Nothing more is needed.
    Done(T),
    /// [Add](Gathered::add) each of these, and try again: they may refer to others. The paths are
    /// from the level's folder, with `/` between the parts, and may start with `../`.
    Needs(Vec<String>),
}

impl Gathered {
    /// Starts with the level's own file. `name` has no folder.
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.to_owned(), bytes, folders_above: 0, others: BTreeMap::new() }
    }

    /// Looks for the game's `tilehit.toml` in this many folders above the level's own too. That is the
    /// number of folders in the level's path from the top of the assets.
    #[must_use]
    pub fn with_folders_above(self, folders_above: usize) -> Self {
        Self { folders_above, ..self }
    }

    /// Gives a file that is needed, or `None` to say that there is no such file.
    pub fn add(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.others.insert(normalized(path), bytes);
    }

    /// Tries to read the level.
    ///
    /// # Errors
    ///
    /// As [`Level::read`], once no further file could help.
    pub fn level(&self, options: &Options) -> Result<Attempt<Level>, Error> {
        self.attempt(options, chosen_level)
    }

    /// Tries to read all the levels.
    ///
    /// # Errors
    ///
    /// As [`Project::read`], once no further file could help.
    pub fn project(&self, options: &Options) -> Result<Attempt<Project>, Error> {
        self.attempt(options, |file, import| Project::of(file, |_| true, import))
    }

    fn attempt<T>(
        &self,
        options: &Options,
        read: impl FnOnce(&File, &mut Import) -> Result<T>,
    ) -> Result<Attempt<T>> {
        let rules_name = normalized(&format!("{}{}", self.name, sidecar::SUFFIX));
        let mut paths = vec![rules_name.clone()];
        paths.extend(game_file::paths(self.folders_above));
        paths.retain(|path| !self.others.contains_key(path));
        if !paths.is_empty() {
            return Ok(Attempt::Needs(paths));
        }
        let rules = self.others[&rules_name].as_deref().map(sidecar::parse);
        let rules = rules.transpose().at(&rules_name)?;
        let known = |path: &str| self.others[path].clone().ok_or(io::ErrorKind::NotFound.into());
        let game_file = game_file::nearest(self.folders_above, known)?;

        let mut needed = BTreeSet::new();
        let mut resolve = |reference: &str| {
            let path = normalized(reference);
            let known = self.others.get(&path);
            if known.is_none() && is_relative(&path) {
                needed.insert(path);
            }
            known.cloned().flatten().ok_or(io::ErrorKind::NotFound.into())
        };
        let stem = self.name.rsplit_once('.').map_or(&*self.name, |(stem, _)| stem);
        let mut import = Import::new(stem, options, &mut resolve);
        (import.sidecar, import.game_file) = (rules.as_ref(), game_file.as_ref());
        let result =
            File::parse(&self.bytes, &self.name, None).and_then(|file| read(&file, &mut import));
        if needed.is_empty() {
            result.map(Attempt::Done).at(&self.name)
        } else {
            Ok(Attempt::Needs(needed.into_iter().collect()))
        }
    }
}

/// A path from a root, a drive or a scheme means nothing where the files are fetched from.
fn is_relative(path: &str) -> bool {
    !path.starts_with('/') && !path.contains(':')
}
