//! Finds the layers that only mark collision, and so are not drawn as art.

use std::collections::BTreeSet;

use super::choice::Choice;
use super::reading::Reading;
use crate::import::Document;
use crate::{Layer, Role, TileRules, vocabulary};

/// A layer that only marks collision seldom needs more different tiles than this.
const MAX_MARKER_TILES: usize = 4;

/// Tells the layers that only mark collision from those whose walls are the art as well.
pub(super) fn assign(document: &mut Document, choice: &Choice, rules: Option<&TileRules>) {
    let mut art_tilesets = BTreeSet::new();
    for (index, layer) in document.layers.iter().enumerate() {
        if layer.role == Role::Art && choice.tiles[index].reading.is_none() {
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
        Reading::AllBlocks => true,
        Reading::OwnWord => false,
        Reading::Ruled => {
            layer.solid_mark == Some(true)
                || vocabulary::is_collision_name(&layer.name)
                || vocabulary::is_wall_name(&layer.name)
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
    // A visible layer that is named for walls shows those walls, whichever tileset it uses.
    !vocabulary::is_wall_name(&layer.name)
        && art_tilesets.is_disjoint(&tilesets_used_by(layer, document))
}
