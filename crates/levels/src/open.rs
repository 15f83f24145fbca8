//! Reading a level from a disk or from memory.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Result};
use crate::formats::File;
use crate::import::Import;
use crate::io::paths;
use crate::{Level, Options};

impl Level {
    /// Reads a file of any format, with the files that it refers to.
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
    /// from the level's folder, with `/` between the parts.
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
    let bytes = paths::read(path).at(path.display())?;
    let dependencies = RefCell::new(Vec::new());
    let mut resolve = |reference: &str| {
        let found = paths::locate(paths::folder_of(path), reference)?;
        dependencies.borrow_mut().push(found.clone());
        paths::read(&found)
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let file = File::parse(&bytes, Some(paths::folder_of(path))).at(path.display())?;
    read(&file, &mut Import::new(&name, options, &mut resolve), &dependencies).at(path.display())
}
