//! Reading a level or a project, from a store or from memory.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Result};
use crate::formats::File;
use crate::import::Import;
use crate::io::disk::Disk;
use crate::io::journal::WholeSaves;
use crate::io::paths::{self, Folder};
use crate::io::store::Store;
use crate::project::{Project, chosen_level};
use crate::rules::{game_file, sidecar};
use crate::{Level, Options};

impl Level {
    /// Reads a file of any format, with the files that it refers to. If there is a rules file beside
    /// it, such as `cave.tmx.tilehit.toml` for `cave.tmx`, that is applied too, and so is the nearest
    /// `tilehit.toml` in its folder or above. A symbolic link stands
    /// for its target, and has that file's rules and neighbours.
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
        with_file_on_disk(path.as_ref(), options, |file, import, dependencies| {
            let mut level = chosen_level(file, import)?;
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
    /// given as [`Options::rules`], since bytes have no name to find one by. [`Gathered`](crate::Gathered)
    /// finds both the sidecar and the `tilehit.toml`.
    ///
    /// # Errors
    ///
    /// As [`open_with`](Self::open_with).
    pub fn read(
        bytes: &[u8],
        options: &Options,
        mut resolve: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        chosen_level(
            &File::parse(bytes, "", None)?,
            &mut Import::new("tiles", options, &mut resolve),
        )
    }
}

impl Project {
    /// Reads a file, with the files that it refers to.
    ///
    /// # Errors
    ///
    /// As [`Level::open`], for any of its levels.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, &Options::default())
    }

    /// [`open`](Self::open), with options for every level.
    ///
    /// # Errors
    ///
    /// As [`Level::open_with`], for any of its levels.
    pub fn open_with(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        with_file_on_disk(path.as_ref(), options, |file, import, _| Self::of_all(file, import))
    }

    /// Reads a project from memory, as [`Level::read`] does a level.
    ///
    /// # Errors
    ///
    /// As [`open_with`](Self::open_with), and for a Tiled world that finds its maps by patterns.
    pub fn read(
        bytes: &[u8],
        options: &Options,
        mut resolve: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        let mut import = Import::new("tiles", options, &mut resolve);
        Self::of_all(&File::parse(bytes, "", None)?, &mut import)
    }
}

/// Parses a file once, and hands over each of its levels, with its name if it has one.
pub fn open_each(
    path: &Path,
    options: &Options,
    mut each: impl FnMut(Option<&str>, Level),
) -> Result<(), Error> {
    with_file_on_disk(path, options, |file, import, dependencies| {
        let names = file.level_names();
        for index in 0..names.len().max(1) {
            let mut level = file.level(index, import)?;
            level.source.dependencies = dependencies.take();
            each(names.get(index).map(String::as_str), level);
        }
        Ok(())
    })
}

/// The other files that have been read for a level so far.
type Dependencies = RefCell<Vec<PathBuf>>;

fn with_file_on_disk<T>(
    path: &Path,
    options: &Options,
    read: impl FnOnce(&File, &mut Import, &Dependencies) -> Result<T>,
) -> Result<T> {
    let (path, mut files) = (&Disk.behind_links(path), WholeSaves::default());
    let bytes = files.read_own(&Disk, path).at(path.display())?;
    with_file(&Disk, path, &bytes, &mut |other| files.read_other(&Disk, other), options, read)
}

/// Parses the bytes of the file at `path`, and calls `read` with it and with an import that finds
/// the files that it refers to. Those are looked for in `store`, and are then read by `load`.
pub(crate) fn with_file<T>(
    store: &dyn Store,
    path: &Path,
    bytes: &[u8],
    load: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    options: &Options,
    read: impl FnOnce(&File, &mut Import, &Dependencies) -> Result<T>,
) -> Result<T> {
    let folder = Folder { store, path: paths::folder_of(path) };
    let dependencies = Dependencies::default();
    let mut load_dependency = |found: PathBuf| {
        let bytes = load(&found)?;
        dependencies.borrow_mut().push(found);
        Ok(bytes)
    };

    let sidecar_path = sidecar::path_of(path);
    let rules = match load_dependency(sidecar_path.clone()) {
        Ok(bytes) => Some(sidecar::parse(&bytes).at(sidecar_path.display())?),
        Err(error) if paths::is_absence(&error) => None,
        Err(error) => return Err(error).at(sidecar_path.display()),
    };
    // The folders above are those of the real one, which is where `..` leads on most systems.
    let real_folder = store.canonical(folder.path).unwrap_or_default();
    let folders_above = real_folder.ancestors().count().saturating_sub(1);
    let game_file = game_file::nearest(folders_above, |it| load_dependency(folder.path.join(it)))
        .at(path.display())?;
    let mut resolve = |reference: &str| {
        // Most maps have no rules file, and searching a large folder for each would take long.
        if reference.ends_with(game_file::NAME) {
            load_dependency(folder.path.join(reference))
        } else {
            load_dependency(folder.locate(reference))
        }
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let file = File::parse(bytes, &path.to_string_lossy(), Some(folder)).at(path.display())?;
    let mut import = Import::new(&name, options, &mut resolve);
    (import.sidecar, import.game_file) = (rules.as_ref(), game_file.as_ref());
    import.folder = Some(folder);
    read(&file, &mut import, &dependencies).at(path.display())
}
