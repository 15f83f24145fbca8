//! The layers that only mark collision. The editor edits the grid, and they follow it on saving.

use std::collections::HashMap;

use tilehit::Tile;

use crate::error::Result;
use crate::formats::revision::{framed_like, layer_like};
use crate::model::{CellCollision, Like, cells_between, shifted};
use crate::{ArtTile, Flips, Format, Layer, Level, Role};

/// A layer of markers: its index, and what to add to a cell of the grid to get its own.
type Markers = (usize, [i32; 2]);

/// The edited level, with a fitting marker in each cell whose collision differs from `base`.
/// One that was moved there along with its collision stays.
pub(super) fn following_collision(base: &Level, edited: &Level) -> Result<Level> {
    let mut level = edited.clone();
    let layers = marker_layers(edited);
    if layers.is_empty() {
        return Ok(level);
    }
    let base = framed_like(base, edited)?;
    let in_base = cells_between(base.grid.layout(), edited.grid.layout()).unwrap_or_default();
    let usual = usual_markers(&base);
    let old_layers: Vec<_> =
        (0..edited.layers.len()).map(|index| layer_like(edited, index, &base)).collect();
    let mut chosen = HashMap::new();
    for cell in edited.grid.layout().cells() {
        let wanted = CellCollision::of(&edited.grid, cell);
        let own = |&(index, start): &Markers| edited.layers[index].tile(shifted(cell, start));
        let old = |&(index, _): &Markers| {
            let layer = old_layers[index].map(|it| &base.layers[it]);
            let start = layer.and_then(|it| it.offset_from(edited.grid.layout()));
            layer.zip(start).map_or(ArtTile::NONE, |(it, start)| it.tile(shifted(cell, start)))
        };
        let is_moved = layers
            .iter()
            .any(|it| edited.layers[it.0].role == Role::Collision && own(it) != old(it));
        if !is_moved && wanted.is_like(&CellCollision::of(&base.grid, shifted(cell, in_base))) {
            continue;
        }
        let kind = edited.grid.tile_with_stand_ins(cell);
        let fits = |it: &Markers| usual.contains_key(&(kind, &edited.layers[it.0].name, own(it)));
        if is_moved && layers.iter().any(fits) {
            continue;
        }
        let marker =
            *chosen.entry(kind).or_insert_with(|| marker_for(kind, edited, &layers, &usual));
        for it @ &(index, start) in &layers {
            let tile = match marker {
                Some((layer, tile)) if layer == index => tile,
                // With no marker for it the file's own stays, and the rules file overrules that.
                None if kind != Tile::EMPTY && is_moved => old(it),
                None if kind != Tile::EMPTY => continue,
                _ => ArtTile::NONE,
            };
            level.layers[index].set(shifted(cell, start), tile);
        }
    }
    Ok(level)
}

fn marker_layers(level: &Level) -> Vec<Markers> {
    let is_marker =
        |layer: &Layer| layer.role == Role::Collision || level.source.format == Some(Format::Csv);
    let markers = level.layers.iter().enumerate().filter(|(_, layer)| is_marker(layer));
    markers.filter_map(|(index, it)| Some((index, it.offset_from(level.grid.layout())?))).collect()
}

/// How often each tile of each layer, by its name, lies on each kind of collision.
type Usual<'a> = HashMap<(Tile, &'a str, ArtTile), usize>;

fn usual_markers(base: &Level) -> Usual<'_> {
    let mut counts = HashMap::new();
    for (index, start) in marker_layers(base) {
        let layer = &base.layers[index];
        for (cell, tile) in layer.painted() {
            let kind = base.grid.tile_with_stand_ins(shifted(cell, start.map(|index| -index)));
            // It may lie under something else that collides.
            if base.collision_of(layer, tile).is_none_or(|own| own == kind) {
                *counts.entry((kind, layer.name.as_str(), tile)).or_default() += 1;
            }
        }
    }
    counts
}

/// The one that is used most for a kind, or else any that says it is that kind.
fn marker_for(
    kind: Tile,
    level: &Level,
    layers: &[Markers],
    usual: &Usual,
) -> Option<(usize, ArtTile)> {
    if kind == Tile::EMPTY {
        return None;
    }
    let indices = || layers.iter().map(|&(index, _)| index);
    let used = usual.iter().filter(|((known, ..), _)| *known == kind);
    let used = used.filter_map(|(&(_, name, tile), &count)| {
        let index = indices().find(|&index| level.layers[index].name == name)?;
        let says_so = level.collision_of(&level.layers[index], tile).is_some();
        (says_so || kind == Tile::SOLID).then_some((count, index, tile))
    });
    let most_used = used.max_by_key(|&(count, index, tile)| (count, index, u32::MAX - tile.0));
    let unused = || indices().find_map(|index| Some((index, unused_marker(kind, level, index)?)));
    most_used.map(|(_, index, tile)| (index, tile)).or_else(unused)
}

fn unused_marker(kind: Tile, level: &Level, index: usize) -> Option<ArtTile> {
    let layer = &level.layers[index];
    let tiles = || level.tilesets[layer.tilesets()].iter().flat_map(|tileset| &tileset.tiles);
    let says_so =
        tiles().find(|(_, info)| info.collision == Some(kind) && info.outlines.is_empty());
    let says_nothing = || tiles().find(|(_, info)| info.collision.is_none()).map(|(&id, _)| id);
    let any_wall = || (kind == Tile::SOLID).then(|| says_nothing().unwrap_or(1));
    Some(ArtTile::new(says_so.map(|(&id, _)| id).or_else(any_wall)?, Flips::default()))
}
