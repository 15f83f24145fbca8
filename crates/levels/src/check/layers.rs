//! Layers that disagree with each other, or with their tilesets.

use std::collections::BTreeMap;

use super::finding::{Finding, FindingKind, capped};
use crate::escape::quoted;
use crate::{Layer, Level, Role};

/// How two layers differ, if they do.
fn difference(layer: &Layer, other: &Layer) -> Option<String> {
    let (own, others) = (layer.layout(), other.layout());
    let pair = |[x, y]: [f32; 2]| format!("{x} x {y}");
    let is_cropped = layer.is_cropped || other.is_cropped;
    let (what, own, others) = if own.tile_size() != others.tile_size() {
        ("has tiles of", pair(own.tile_size().into()), pair(others.tile_size().into()))
    } else if layer.offset_from(others).is_none() || !is_cropped && own.origin() != others.origin()
    {
        ("is offset to", own.origin().to_string(), others.origin().to_string())
    } else if !is_cropped && own.size() != others.size() {
        let size = |size: [u32; 2]| pair(size.map(|side| side as f32));
        ("has a size of", size(own.size()), size(others.size()))
    } else {
        return None;
    };
    Some(format!(
        "layer {} {what} {own}, but layer {} {what} {others}",
        quoted(&layer.name),
        quoted(&other.name)
    ))
}

/// Decoration may well have a grid of its own. But collision layers must agree with each other and
/// with some of the art, and no one means two layers to differ in size alone.
pub(super) fn mismatches(level: &Level) -> Vec<Finding> {
    let is_painted = |layer: &&Layer| layer.painted().next().is_some();
    let markers: Vec<_> = level
        .layers
        .iter()
        .filter(|layer| layer.role == Role::Collision)
        .filter(is_painted)
        .collect();
    let colliding = level
        .source
        .collision_layers
        .iter()
        .filter_map(|&index| level.layers.get(index))
        .filter(is_painted);
    let art = || {
        level
            .layers
            .iter()
            .filter(|layer| matches!(layer.role, Role::Art | Role::Generated))
            .filter(is_painted)
    };
    let Some(first) = markers.first().copied().or(colliding.clone().next()) else {
        return Vec::new();
    };

    let mut messages: Vec<_> = colliding.filter_map(|layer| difference(layer, first)).collect();
    for marker in markers {
        let differences: Option<Vec<_>> = art().map(|layer| difference(marker, layer)).collect();
        messages.extend(differences.and_then(|all| all.into_iter().next()));
    }
    let has_same_cells = |layer: &&Layer| {
        (layer.layout.tile_size(), layer.layout.origin())
            == (first.layout.tile_size(), first.layout.origin())
    };
    messages.extend(art().filter(has_same_cells).filter_map(|layer| difference(first, layer)));
    messages.sort();
    messages.dedup();
    messages
        .into_iter()
        .map(|message| Finding { kind: FindingKind::LayerMismatch, cell: None, message })
        .collect()
}

/// One finding for each id, at its first place.
pub(super) fn unknown_tiles(level: &Level) -> Vec<Finding> {
    capped((0..level.layers.len()).flat_map(|index| unknown_in_layer(level, index)))
}

fn unknown_in_layer(level: &Level, index: usize) -> impl Iterator<Item = Finding> {
    let layer = &level.layers[index];
    let needs_rules =
        level.source.rules_should_cover && level.source.collision_layers.contains(&index);
    let mut places = BTreeMap::new();
    for (cell, tile) in layer.painted() {
        places.entry(tile.id().unwrap_or_default()).or_insert((cell, tile, 0_usize)).2 += 1;
    }
    places.into_iter().filter_map(move |(id, (cell, tile, count))| {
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
