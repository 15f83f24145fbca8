//! A sidecar names layers and tiles. This makes it follow a new version in which the artist has renamed
//! those, or has numbered the tiles anew.

use std::collections::HashSet;

use super::file_set::FileSet;
use super::merge::renamed_layers;
use super::sidecar_file::{Sidecars, in_sidecar};
use crate::error::Result;
use crate::formats::Home;
use crate::model::{Chosen, Renumbering};
use crate::names::is_same_name;
use crate::rules::overrides::{AssignedTile, TilesetName};
use crate::{Level, Options, Topic};

/// The new version of the files with sidecars that fit it. `None` if they do already.
pub(super) fn with_fitting_sidecars(
    old: &FileSet,
    new: &FileSet,
    options: &Options,
) -> Result<Option<FileSet>> {
    let mut files = new.clone();
    files.read_paths_of(old);
    // If the sidecar has changed too, someone has seen to it.
    if !old.has_any_sidecar() || !files.has_sidecars_of(old) {
        return Ok(None);
    }
    let (mut bare_old, mut bare_new) = (old.without_sidecars(), files.without_sidecars());
    let homes = match options.stitch {
        true => bare_new.read(options, |file, _| Ok(file.homes()))?,
        false => vec![bare_new.home(options)?],
    };
    let old_homes = bare_old.read(options, |file, _| Ok(file.homes()))?;
    let (mut sidecars, mut seen, mut has_changed) = (Sidecars::default(), HashSet::new(), false);
    for home in homes.iter().filter(|home| seen.insert(&home.map)) {
        let overrides = &mut sidecars.of(home, &mut files)?.overrides;
        let is_it = |other: &&Home| match home.id.best() {
            Some(id) => other.id.is(id),
            None => other.index == home.index,
        };
        let has_names = overrides.has_edits() || overrides.chosen != Chosen::default();
        let Some(old_home) = old_homes.iter().find(is_it).filter(|_| has_names) else { continue };
        let (before, after) =
            (bare_old.level_at(options, old_home)?, bare_new.level_at(options, home)?);
        let unchanged = overrides.clone();
        overrides.chosen = following_renames(&overrides.chosen, &before, &after);
        overrides.tiles.retain_mut(|tile| follow_tile(tile, &before, &after));
        // The merge moves the changes along with the content, so they will fit the new size.
        for (_, record) in
            overrides.records.iter_mut().filter(|(level, _)| level.is(in_sidecar(home)))
        {
            if record.size == Some(before.grid.size()) {
                record.size = Some(after.grid.size());
            }
        }
        has_changed |= *overrides != unchanged;
    }
    sidecars.put_into(&mut files)?;
    Ok(has_changed.then_some(files))
}

/// A choice of collision, with the names that its layers have in another version of the level.
pub(super) fn following_renames(chosen: &Chosen, old: &Level, new: &Level) -> Chosen {
    let mut chosen = chosen.clone();
    if chosen == Chosen::default() {
        return chosen;
    }
    let renamed = renamed_layers(old, new);
    let of_topics = chosen.meanings.iter_mut().filter_map(|(topic, _)| match topic {
        Topic::Layer(name) | Topic::Objects(name) => Some(name),
        _ => None,
    });
    for name in of_topics.chain(&mut chosen.layer) {
        if let Some((_, new_name)) =
            renamed.iter().find(|(old_name, _)| is_same_name(old_name, name))
        {
            name.clone_from(new_name);
        }
    }
    chosen
}

/// Makes a table name the same tile in another version of the level. Returns false if the tile is gone.
fn follow_tile(tile: &mut AssignedTile, old: &Level, new: &Level) -> bool {
    // Another level of the file may be the one that uses the tileset.
    let Some(index) = TilesetName::of_all(&old.tilesets).iter().position(|it| *it == tile.tileset)
    else {
        return true;
    };
    let Some((new_index, id)) = tile
        .id_in(&old.tilesets[index])
        .and_then(|id| Renumbering::of_one_tile(old, index, id, new))
    else {
        return false;
    };
    let tileset = &new.tilesets[new_index];
    let (name, local_id) =
        (TilesetName::of_all(&new.tilesets).swap_remove(new_index), id - tileset.first_id);
    if name != tile.tileset || tile.id_in(tileset) != Some(id) {
        (tile.tileset, tile.local_id, tile.sheet_columns) = (name, local_id, tileset.columns());
    }
    true
}
