//! The studio's way to the disk.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use tilehit_levels::{Error, Level, Options, TileRules, files};

/// Reads a level, with the rules file that goes with it.
pub(crate) fn open(path: &Path, rules: Option<&Path>, options: &Options) -> Result<Level, Error> {
    let mut options = options.clone();
    options.rules = rules.map(TileRules::open).transpose()?.or(options.rules);
    Level::open_with(path, &options)
}

/// Writes a file whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    files::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))
}

/// A number that changes when the content of any of the files does.
pub(crate) fn digest(paths: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    paths.iter().for_each(|path| files::read(path).ok().hash(&mut hasher));
    hasher.finish()
}
