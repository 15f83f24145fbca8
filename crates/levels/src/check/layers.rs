//! Layers that disagree with each other, or with their tilesets.

use std::collections::BTreeMap;

use tilehit::Cell;

use super::finding::{Finding, FindingKind, capped};
use crate::escape::quoted;
use crate::{ArtTile, Layer, Level, Role};

/// Describes how the cells of two layers differ, if they do.
fn difference(layer: &Layer, other: &Layer) -> Option<String> {
    let (ours, theirs) = (layer.layout(), other.layout());
    let describe = |what: &str, our_value: String, their_value: String| {
        let (our_name, their_name) = (quoted(&layer.name), quoted(&other.name));
        format!("layer {our_name} {what} {our_value}, but layer {their_name} {what} {their_value}")
    };
    let size_text = |[x, y]: [f32; 2]| format!("{x} x {y}");
    if ours.tile_size() != theirs.tile_size() {
        let tile_text = |layer: &Layer| size_text(layer.layout.tile_size().into());
        return Some(describe("has tiles of", tile_text(layer), tile_text(other)));
    }
    // The layers of an infinite map are cropped to their tiles, so their cells need only line up.
    let must_coincide = !layer.is_cropped && !other.is_cropped;
    let lines_up = layer.offset_from(theirs).is_some();
    if !lines_up || (must_coincide && ours.origin() != theirs.origin()) {
        let origin_text = |layer: &Layer| layer.layout.origin().to_string();
        return Some(describe("is offset to", origin_text(layer), origin_text(other)));
    }
    if must_coincide && ours.size() != theirs.size() {
        let cells_text = |layer: &Layer| size_text(layer.layout.size().map(|side| side as f32));
        return Some(describe("has a size of", cells_text(layer), cells_text(other)));
    }
    None
}

/// Finds layers whose cells should match and don't. Decoration may have a grid of its own, so not
/// every difference is a mistake.
pub(super) fn mismatches(level: &Level) -> Vec<Finding> {
    let is_painted = |layer: &Layer| layer.painted().next().is_some();
    let mut markers = Vec::new();
    let mut art = Vec::new();
    for layer in level.layers.iter().filter(|layer| is_painted(layer)) {
        match layer.role {
            Role::Collision => markers.push(layer),
            Role::Art | Role::Generated => art.push(layer),
            _ => {}
        }
    }
    let mut colliding = Vec::new();
    for &index in &level.source.collision_layers {
        if let Some(layer) = level.layers.get(index)
            && is_painted(layer)
        {
            colliding.push(layer);
        }
    }
    let Some(&first) = markers.first().or(colliding.first()) else { return Vec::new() };

    let mut messages = Vec::new();
    // The layers that collide must all agree with each other.
    for layer in &colliding {
        messages.extend(difference(layer, first));
    }
    // A layer that marks collision must agree with at least one layer of art.
    for marker in &markers {
        let matches_some_art = art.iter().any(|layer| difference(marker, layer).is_none());
        if !matches_some_art && let Some(layer) = art.first() {
            messages.extend(difference(marker, layer));
        }
    }
    // Art that differs from the collision in its size alone was not resized along with it.
    for layer in &art {
        if layer.layout.tile_size() == first.layout.tile_size()
            && layer.layout.origin() == first.layout.origin()
        {
            messages.extend(difference(first, layer));
        }
    }
    messages.sort();
    messages.dedup();
    messages
        .into_iter()
        .map(|message| Finding { kind: FindingKind::LayerMismatch, cell: None, message })
        .collect()
}

/// Finds ids that no tileset has or no rule covers. Each is reported once, at its first cell.
pub(super) fn unknown_tiles(level: &Level) -> Vec<Finding> {
    capped((0..level.layers.len()).flat_map(|index| unknown_in_layer(level, index)))
}

/// Where a layer first uses an id, and how often it does.
struct Usage {
    cell: Cell,
    tile: ArtTile,
    count: usize,
}

fn unknown_in_layer(level: &Level, index: usize) -> impl Iterator<Item = Finding> {
    let layer = &level.layers[index];
    let needs_rules =
        level.source.rules_should_cover && level.source.collision_layers.contains(&index);
    let mut usages = BTreeMap::new();
    for (cell, tile) in layer.painted() {
        let id = tile.id().unwrap_or_default();
        usages.entry(id).or_insert(Usage { cell, tile, count: 0 }).count += 1;
    }
    usages.into_iter().filter_map(move |(id, Usage { cell, tile, count })| {
        let (kind, fault) = match layer.tileset_of(&level.tilesets, id) {
            None => (FindingKind::UnknownTile, "belongs to no tileset".to_owned()),
            Some(tileset) if tileset.end_id.is_some_and(|end| id >= end) => {
                let fault = format!("is beyond the end of tileset {}", quoted(&tileset.name));
                (FindingKind::UnknownTile, fault)
            }
            Some(_) if needs_rules && level.collision_of(layer, tile).is_none() => {
                (FindingKind::UnmappedTile, "has no rule".to_owned())
            }
            Some(_) => return None,
        };
        let cells = if count == 1 { "1 cell".to_owned() } else { format!("{count} cells") };
        let message = format!("tile {id} of layer {} {fault} ({cells})", quoted(&layer.name));
        let cell = level.grid.layout().cell_at(layer.layout.cell_bounds(cell).center);
        Some(Finding { kind, cell, message })
    })
}
