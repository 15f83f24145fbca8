//! Which of the colliding layers are to be drawn.

use std::collections::BTreeSet;

use super::choice::Choice;
use crate::import::Document;
use crate::{Layer, Role, vocabulary};

/// A layer that only marks collision seldom needs more different tiles than this.
const MAX_MARKER_TILES: usize = 4;

/// Tells the layers that only mark collision from those whose walls are the art as well.
pub(super) fn assign_roles(document: &mut Document, choice: &Choice) {
    let is_other_art = |(index, layer): &(usize, &Layer)| {
        layer.role == Role::Art && !choice.layers.contains(index)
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
    let is_marker = |layer: &Layer| {
        let is_faint = !layer.visible || layer.opacity < 1.0;
        let stands_apart =
            || vocabulary::is_marker_name(&layer.name) || art.is_disjoint(&tilesets_of(layer));
        let is_plain = || layer.distinct_ids().len() <= MAX_MARKER_TILES && stands_apart();
        layer.role == Role::Values
            || choice.layers_are_collision && (is_faint || !art.is_empty() && is_plain())
    };
    let markers: Vec<_> =
        choice.layers.iter().copied().filter(|&index| is_marker(&document.layers[index])).collect();
    markers.into_iter().for_each(|index| document.layers[index].role = Role::Collision);
}
