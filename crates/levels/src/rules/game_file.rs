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
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Option<TileRules>> {
    first_of(paths(folders_above), read)
}

/// Reads the game's file that is nearer to a map of a world than any that the world itself finds. The
/// map's path is from the world's folder.
pub(crate) fn nearest_to_map(
    map: &str,
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Option<TileRules>> {
    let folders = map.rmatch_indices('/').map(|(end, _)| &map[..=end]);
    let own_folders = folders.take_while(|folder| !folder.ends_with("../"));
    first_of(own_folders.map(|folder| format!("{folder}{NAME}")), read)
}

fn first_of(
    paths: impl Iterator<Item = String>,
    mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Option<TileRules>> {
    for path in paths {
        let bytes = match read(&path) {
            Err(error) if is_absence(&error) => continue,
            read => read.at(&path)?,
        };
        let mut rules = sidecar::parse(&bytes).at(&path)?;
        rules.is_for_game = true;
        for setting in &mut rules.game.hero {
            setting.file = Some(path.clone());
        }
        rules.tiled_project = rules.tiled_project.map(|project| join(&path, &project));
        return Ok(Some(rules));
    }
    Ok(None)
}
