//! The game's file: the `tilehit.toml` that applies to every level in its folder and below.

use std::io;

use super::{TileRules, sidecar};
use crate::error::{Context, Result};
use crate::io::paths::{is_absence, join};

/// The name of a game's file.
pub const NAME: &str = "tilehit.toml";

/// The paths at which a level's folder and some folders above it would have one, the nearest first.
pub(crate) fn paths(folders_above: usize) -> impl Iterator<Item = String> {
    (0..=folders_above).map(|count| "../".repeat(count) + NAME)
}

/// Reads the nearest game's file. `read` is given each path from the level's folder.
pub(crate) fn nearest(
    folders_above: usize,
    mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Option<TileRules>> {
    for path in paths(folders_above) {
        let bytes = match read(&path) {
            Err(error) if is_absence(&error) => continue,
            read => read.at(&path)?,
        };
        let mut rules = sidecar::parse(&bytes).at(&path)?;
        rules.is_for_game = true;
        rules.tiled_project = rules.tiled_project.map(|project| join(&path, &project));
        return Ok(Some(rules));
    }
    Ok(None)
}
