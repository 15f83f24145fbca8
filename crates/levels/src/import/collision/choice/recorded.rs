//! Keeps a level's layers as they were read when its edits were saved. A sidecar holds only what differs
//! from that reading, so another guess would change the level under those edits.

use super::decision::Decision;
use super::summary::LayerSummary;
use crate::model::LayerRecord;
use crate::{Meaning, Role};

/// The meaning that a record has for each layer. Layers of one name are told apart by their order.
pub(super) fn meanings_in(record: &LayerRecord, layers: &[LayerSummary]) -> Vec<Option<Meaning>> {
    let mut left = [record.tiles.clone(), record.objects.clone()];
    let mut meanings = Vec::new();
    for layer in layers {
        let left = &mut left[usize::from(layer.is_of_objects())];
        let place = left.iter().position(|(name, _)| *name == layer.name);
        let place = place.filter(|_| layer.role != Some(Role::Picture));
        meanings.push(place.map(|place| left.remove(place).1));
    }
    meanings
}

/// The meanings that release 2 gave to the layers. Its sidecars have no record, and rest on these.
pub(super) fn meanings_in_release_2(layers: &[LayerSummary]) -> Vec<Meaning> {
    let (is_marked, is_walls) = (LayerSummary::is_just_collision, LayerSummary::is_just_walls);
    let has_data = |layer: &LayerSummary| {
        let counts = layer.solid_mark.is_none() && !layer.has_parallax && !layer.has_only_entities;
        counts && layer.declares_collision()
    };
    let has_marked = layers.iter().any(is_marked);
    let uses_hidden = !layers.iter().any(|it| is_walls(it) || (it.visible && has_data(it)));
    let has_one_int_grid = layers.iter().filter(|it| it.role == Some(Role::Values)).count() == 1;
    let uses_int_grid = has_one_int_grid && uses_hidden && !layers.iter().any(has_data);
    let meaning = |layer: &LayerSummary| {
        if has_marked {
            if is_marked(layer) { Meaning::SOLID } else { Meaning::Art }
        } else if is_walls(layer) || (uses_int_grid && layer.role == Some(Role::Values)) {
            Meaning::SOLID
        } else if has_data(layer) && (layer.visible || uses_hidden) {
            Meaning::Marked
        } else {
            Meaning::Art
        }
    };
    layers.iter().map(meaning).collect()
}

/// The decision that a record has for a layer.
pub(super) fn decision_for(meaning: Meaning, layer: &LayerSummary) -> Decision {
    Decision::of(meaning, layer, "it was read so when the level's edits were saved")
}
