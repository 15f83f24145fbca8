//! The levels that the tests of saving go through: our own, or those in the folder `TILEHIT_CORPUS`.

use std::path::{Path, PathBuf};

use tilehit_levels::{Level, Options};

use super::{files_in, root};

const EXTENSIONS: [&str; 11] =
    ["ase", "aseprite", "tmx", "tmj", "json", "world", "ldtk", "map", "csv", "txt", "thit"];

pub fn folders() -> Vec<PathBuf> {
    let own = [
        "conformance/levels",
        "conformance/shapes",
        "crates/levels/tests/samples",
        "crates/editor/tests/samples",
        "crates/studio/assets",
        "examples/keep/assets",
    ];
    let corpus = std::env::var_os("TILEHIT_CORPUS").map(|folder| vec![PathBuf::from(folder)]);
    corpus.unwrap_or(own.map(root).into())
}

/// The files in a folder that may be levels.
pub fn levels_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = files_in(folder);
    paths.retain(|path| EXTENSIONS.iter().any(|it| path.extension() == Some(it.as_ref())));
    paths
}

/// The options that open each of a file's levels, and its world.
pub fn ways_to_open(path: &Path) -> Vec<Options> {
    let mut lenient = Options::default();
    lenient.allow_no_collision = true;
    let Ok(level) = Level::open_with(path, &lenient) else { return Vec::new() };
    let names = &level.source.levels;
    let mut ways = vec![lenient.clone(); names.len().max(1)];
    ways.iter_mut().zip(names).for_each(|(options, name)| options.level = Some(name.clone()));
    if names.len() > 1 {
        ways.push(lenient);
        ways[names.len()].stitch = true;
    }
    ways.retain(|options| Level::open_with(path, options).is_ok());
    ways
}
