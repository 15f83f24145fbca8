//! Finds the layers that only mark collision, and so are not drawn as art.

use std::collections::BTreeSet;

use super::choice::Choice;
use super::reading::Reading;
use crate::import::Document;
use crate::model::LayerRecord;
use crate::vocabulary::Sort;
use crate::{Layer, Meaning, Role, TileRules, vocabulary};

/// A layer that only marks collision seldom needs more different tiles than this.
const MAX_MARKER_TILES: usize = 4;

/// Tells the layers that only mark collision from those whose walls are the art as well.
pub(super) fn assign(document: &mut Document, choice: &Choice, rules: Option<&TileRules>) {
    let mut art_tilesets = BTreeSet::new();
    for (index, layer) in document.layers.iter().enumerate() {
        if layer.role == Role::Art && choice.tile_layers().all(|(chosen, _)| chosen != index) {
            art_tilesets.extend(tilesets_used_by(layer, document));
        }
    }
    for (index, reading) in choice.tile_layers() {
        let layer = &document.layers[index];
        let is_marker = layer.role == Role::Values
            || (is_for_collision(layer, reading, rules)
                && looks_like_markers(layer, document, &art_tilesets));
        if is_marker {
            document.layers[index].role = Role::Collision;
        }
    }
}

/// Makes markers of just those colliding layers that a record has as such. Returns whether that has
/// changed any.
pub(super) fn follow_record(
    document: &mut Document,
    choice: &Choice,
    record: &LayerRecord,
) -> bool {
    let mut has_changed = false;
    for (index, _) in choice.tile_layers() {
        let layer = &mut document.layers[index];
        // A layer that didn't collide then has been chosen since, and the record says nothing of its role.
        let mut namesakes = record.tiles.iter().filter(|(name, _)| *name == layer.name);
        let is_known = namesakes.next().is_some_and(|(_, meaning)| *meaning != Meaning::Art)
            && namesakes.next().is_none();
        if is_known && !layer.has_values() && matches!(layer.role, Role::Art | Role::Collision) {
            let role =
                if record.markers.contains(&layer.name) { Role::Collision } else { Role::Art };
            has_changed |= std::mem::replace(&mut layer.role, role) != role;
        }
    }
    has_changed
}

/// Identifies a tileset within a document.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TilesetKey {
    /// The index of the first of the layer's tilesets.
    start: usize,
    first_id: u32,
}

fn tilesets_used_by(layer: &Layer, document: &Document) -> BTreeSet<TilesetKey> {
    let mut used = BTreeSet::new();
    for id in layer.distinct_ids() {
        if let Some(tileset) = layer.tileset_of(&document.tilesets, id) {
            used.insert(TilesetKey { start: layer.tilesets.start, first_id: tileset.first_id });
        }
    }
    used
}

/// Whether the layer as a whole is meant as collision, and isn't art in which some tiles block.
fn is_for_collision(layer: &Layer, reading: Reading, rules: Option<&TileRules>) -> bool {
    match reading {
        Reading::WALLS => true,
        // A layer of ladders or spikes is their art, unless it is hidden.
        Reading::All(_) => !layer.visible,
        Reading::OwnWord | Reading::Told => false,
        Reading::Ruled => {
            layer.solid_mark == Some(true)
                || matches!(Sort::of(&layer.name), Sort::Collision | Sort::Walls)
                || rules.is_some_and(TileRules::is_uniform)
        }
    }
}

fn looks_like_markers(
    layer: &Layer,
    document: &Document,
    art_tilesets: &BTreeSet<TilesetKey>,
) -> bool {
    if !layer.visible || layer.opacity < 1.0 {
        return true;
    }
    // If the level has no other art, this layer is all that there is to draw.
    if art_tilesets.is_empty() || layer.distinct_ids().len() > MAX_MARKER_TILES {
        return false;
    }
    if vocabulary::is_marker_name(&layer.name) {
        return true;
    }
    // Any other visible layer shows its walls, whichever tileset it uses.
    Sort::of(&layer.name) == Sort::Collision
        && art_tilesets.is_disjoint(&tilesets_used_by(layer, document))
}
