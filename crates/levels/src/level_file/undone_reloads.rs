//! Refuses a level that a splice can't make of the one in the file. Edits never rename a layer, or change
//! a tileset, an enum or an object that is only a wall, but undoing a reload does. The sidecar must not
//! make up for that, since its walls would stay when the artist erases their art.

use super::verify::first_unpaired;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::model::{Like, Renumbering, center_of};
use crate::{ArtTile, Flips, Layer, Level, Meaning, TileInfo};

/// `in_file` is the level that the save starts from.
pub(super) fn refuse_if_beyond_saving(in_file: &Level, edited: &Level) -> Result<()> {
    // A file with a grid of its own is written anew from the level.
    if in_file.source.abilities.has_own_grid {
        return Ok(());
    }
    match first_change(in_file, edited) {
        Some(change) => fail!(
            Unsupported,
            "{change}, and only the file's own editor can take that back; redo the reload that brought it, or save the level as .thit"
        ),
        None => Ok(()),
    }
}

/// Describes the first change to the file that the edited level lacks, and that a save can't take back.
fn first_change(in_file: &Level, edited: &Level) -> Option<String> {
    for (old, new) in edited.rooms().iter().zip(in_file.rooms()) {
        if old.id_prefix != new.id_prefix && old.bounds == new.bounds {
            return Some(format!(
                "the world has {} in place of {}",
                quoted(&new.name),
                quoted(&old.name)
            ));
        }
    }
    if let Some(&index) = in_file.layers_beyond(edited).first()
        && in_file.abilities().change_layers.require().is_err()
    {
        return Some(format!("the file has a new layer {}", quoted(&in_file.layers[index].name)));
    }
    for index in (0..edited.layers.len()).filter(|&index| edited.layers[index].has_cells()) {
        let change = change_to_layer(in_file, edited, index)
            .or_else(|| change_to_tiles(in_file, edited, index));
        if change.is_some() {
            return change;
        }
    }
    if let Some(value) = edited.lost_choice(in_file) {
        return Some(format!("the project's enums no longer have {}", quoted(&value)));
    }
    change_to_objects(in_file, edited)
}

/// If the user has chosen other collision, that explains why layers and tiles collide otherwise.
fn has_same_choice(in_file: &Level, edited: &Level) -> bool {
    in_file.source.chosen == edited.source.chosen
}

fn change_to_layer(in_file: &Level, edited: &Level, index: usize) -> Option<String> {
    let (own, new) =
        (&edited.layers[index], &in_file.layers[edited.matching_layer(index, in_file)?]);
    let name = quoted(&own.name);
    if new.name != own.name {
        Some(format!("layer {name} has been renamed to {}", quoted(&new.name)))
    } else if new.layout.tile_size() != own.layout.tile_size() && !own.is_backdrop() {
        Some("the file has another size of tiles".to_owned())
    } else if new.solid_mark != own.solid_mark {
        Some(format!("the file says otherwise whether layer {name} collides"))
    } else {
        None
    }
}

fn change_to_tiles(in_file: &Level, edited: &Level, index: usize) -> Option<String> {
    let own = &edited.layers[index];
    let like = layer_with_same_tilesets(in_file, edited, index)?;
    let collides = edited.source.collision_layers.contains(&index);
    let mut renumbering = Renumbering::between((edited, own), (in_file, like));
    let unknown = TileInfo::default();
    for id in own.distinct_ids() {
        let tile = ArtTile::new(id, Flips::default());
        let old = edited.info_of(own, tile).unwrap_or(&unknown);
        let new = in_file.info_of(like, tile).unwrap_or(&unknown);
        let is_assigned = old.is_assigned || new.is_assigned;
        let collides_otherwise = !is_assigned
            && (old.collision != new.collision || !old.outlines.is_like(&new.outlines));
        if renumbering.of(tile) != Some(tile)
            || (collides && collides_otherwise && has_same_choice(in_file, edited))
        {
            let name = quoted(own.tileset_of(&edited.tilesets, id).map_or("", |it| &it.name));
            return Some(format!("the file has another version of tileset {name}"));
        }
    }
    None
}

/// The file's version of an edited layer or, for a new layer, of another one with its tilesets.
fn layer_with_same_tilesets<'a>(
    in_file: &'a Level,
    edited: &Level,
    index: usize,
) -> Option<&'a Layer> {
    let tilesets = &edited.layers[index].tilesets;
    let others = (0..edited.layers.len()).filter(|&it| edited.layers[it].tilesets == *tilesets);
    let place =
        [index].into_iter().chain(others).find_map(|it| edited.matching_layer(it, in_file))?;
    Some(&in_file.layers[place])
}

fn change_to_objects(in_file: &Level, edited: &Level) -> Option<String> {
    if !has_same_choice(in_file, edited) {
        return None;
    }
    let (old, new) = (&edited.source, &in_file.source);
    // A layer that the reload took away comes back with its walls.
    if old.object_layers.len() > new.object_layers.len() {
        return None;
    }
    let count_walls = |layers: &[(String, Meaning)]| {
        layers.iter().filter(|(_, meaning)| *meaning == Meaning::SOLID).count()
    };
    let has_other_walls = old.shift == new.shift
        && first_unpaired(&old.fixed_outlines, &new.fixed_outlines, center_of).is_some();
    if has_other_walls || count_walls(&old.object_layers) != count_walls(&new.object_layers) {
        return Some("the file has other walls among its objects".to_owned());
    }
    None
}
