//! Reading a level from a disk or from memory.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Result};
use crate::formats::File;
use crate::import::Import;
use crate::io::paths;
use crate::rules::beside;
use crate::{Level, Options};

impl Level {
    /// Reads a file of any format, with the files that it refers to. If there is a rules file beside
    /// it, such as `cave.tmx.tilehit.toml` for `cave.tmx`, that is applied too.
    ///
    /// # Errors
    ///
    /// If it can't be read, is damaged or beyond the limits, or has no collision to be found.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, &Options::default())
    }

    /// [`open`](Self::open), with options.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open), or if the options name something that the file lacks.
    pub fn open_with(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        with_file(path.as_ref(), options, |file, import, dependencies| {
            let mut level = file.chosen_level(import)?;
            level.source.dependencies = dependencies.take();
            Ok(level)
        })
    }

    /// Reads a level that needs no other file, such as `include_bytes!("level.thit")`.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(bytes, &Options::default(), |_| Err(io::ErrorKind::NotFound.into()))
    }

    /// Reads a level from memory. `resolve` supplies the files that it refers to, by their paths
    /// from the level's folder, with `/` between the parts. A rules file that goes with it must be
    /// given as [`Options::rules`].
    ///
    /// # Errors
    ///
    /// As [`open_with`](Self::open_with).
    pub fn read(
        bytes: &[u8],
        options: &Options,
        mut resolve: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        File::parse(bytes, None)?.chosen_level(&mut Import::new("tiles", options, &mut resolve))
    }
}

/// Parses a file once, and hands over each of its levels, with its name if it has one.
pub fn open_each(
    path: &Path,
    options: &Options,
    mut each: impl FnMut(Option<&str>, Level),
) -> Result<(), Error> {
    with_file(path, options, |file, import, dependencies| {
        let names = file.level_names();
        for index in 0..names.len().max(1) {
            let mut level = file.level(index, import)?;
            level.source.dependencies = dependencies.take();
            each(names.get(index).map(String::as_str), level);
        }
        Ok(())
    })
}

/// Calls `read` with a parsed file, an import that finds the files beside it, and a list of those
/// that it has found.
pub(crate) fn with_file<T>(
    path: &Path,
    options: &Options,
    read: impl FnOnce(&File, &mut Import, &RefCell<Vec<PathBuf>>) -> Result<T>,
) -> Result<T> {
    with_file_from(&mut paths::read, path, options, read)
}

/// [`with_file`], with every file got from `load`, which is also asked for those that are missing.
pub(crate) fn with_file_from<T>(
    load: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    path: &Path,
    options: &Options,
    read: impl FnOnce(&File, &mut Import, &RefCell<Vec<PathBuf>>) -> Result<T>,
) -> Result<T> {
    let bytes = load(path).at(path.display())?;
    let folder = paths::folder_of(path);
    let dependencies = RefCell::new(Vec::new());
    let mut load_found = |found: PathBuf| {
        let bytes = load(&found)?;
        dependencies.borrow_mut().push(found);
        Ok(bytes)
    };

    let rules_path = beside::path_beside(path);
    let rules = match paths::unless_special(rules_path.clone()).and_then(&mut load_found) {
        Ok(bytes) => Some(beside::parse(&bytes).at(rules_path.display())?),
        Err(error) if paths::is_absence(&error) => None,
        Err(error) => return Err(error).at(rules_path.display()),
    };
    let mut resolve = |reference: &str| {
        // Most maps have no rules file, and searching a large folder for each would take long.
        let is_rules = reference.ends_with(beside::SUFFIX);
        let found =
            if is_rules { folder.join(reference) } else { paths::locate(folder, reference) };
        load_found(paths::unless_special(found)?)
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let file = File::parse(&bytes, Some(folder)).at(path.display())?;
    let mut import = Import::new(&name, options, &mut resolve);
    import.beside = rules.as_ref();
    read(&file, &mut import, &dependencies).at(path.display())
}
