//! Which of the colliding layers are to be drawn.

use std::collections::BTreeSet;

use super::choice::Choice;
use super::reading::Reading;
use crate::import::Document;
use crate::{Layer, Role, TileRules, vocabulary};

/// A layer that only marks collision seldom needs more different tiles than this.
const MAX_MARKER_TILES: usize = 4;

/// Tells the layers that only mark collision from those whose walls are the art as well.
pub(super) fn assign(document: &mut Document, choice: &Choice, rules: Option<&TileRules>) {
    let is_other_art = |(index, layer): &(usize, &Layer)| {
        layer.role == Role::Art && choice.tiles[*index].reading.is_none()
    };
    let tilesets_of = |layer: &Layer| -> BTreeSet<_> {
        let place =
            |id| Some((layer.tilesets.start, layer.tileset_of(&document.tilesets, id)?.first_id));
        layer.distinct_ids().into_iter().filter_map(place).collect()
    };
    let art: BTreeSet<_> = document
        .layers
        .iter()
        .enumerate()
        .filter(is_other_art)
        .flat_map(|(_, layer)| tilesets_of(layer))
        .collect();
    let is_marker = |layer: &Layer, reading| {
        let is_named = layer.solid_mark == Some(true)
            || vocabulary::is_collision_name(&layer.name)
            || vocabulary::is_wall_name(&layer.name);
        let is_for_collision = match reading {
            Reading::AllBlocks => true,
            Reading::OwnWord => false,
            Reading::Ruled => is_named || rules.is_some_and(TileRules::is_uniform),
        };
        let is_faint = !layer.visible || layer.opacity < 1.0;
        // A visible layer that is named for walls shows those walls, whichever tileset it uses.
        let stands_apart = || {
            vocabulary::is_marker_name(&layer.name)
                || art.is_disjoint(&tilesets_of(layer)) && !vocabulary::is_wall_name(&layer.name)
        };
        let is_plain = || layer.distinct_ids().len() <= MAX_MARKER_TILES && stands_apart();
        layer.role == Role::Values
            || is_for_collision && (is_faint || !art.is_empty() && is_plain())
    };
    let markers = choice
        .tile_layers()
        .filter(|&(index, reading)| is_marker(&document.layers[index], reading));
    let markers: Vec<_> = markers.map(|(index, _)| index).collect();
    markers.into_iter().for_each(|index| document.layers[index].role = Role::Collision);
}
