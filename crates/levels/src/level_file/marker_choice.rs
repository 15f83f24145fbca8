//! Which marker stands for a kind of collision, by how a file uses its markers.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use tilehit::{Cell, Tile};

use crate::import::collision::{
    collision_of_marker, footprint_of_marker, is_loose_marker, under_shapes,
};
use crate::model::{CellCollision, Like, shifted};
use crate::{ArtTile, Flips, Layer, Level, Meaning, Role};

/// A layer of markers whose cells line up with the grid's.
#[derive(Clone, Copy, Debug)]
pub(super) struct MarkerLayer {
    pub(super) index: usize,
    /// What to add to a cell of the grid to get the layer's own.
    pub(super) offset: [i32; 2],
}

impl MarkerLayer {
    pub(super) fn all_of(level: &Level) -> Vec<Self> {
        let mut layers = Vec::new();
        for (index, layer) in level.layers.iter().enumerate() {
            if (layer.role == Role::Collision || !level.source.abilities.art)
                && let Some(offset) = layer.offset_from(level.grid.layout())
            {
                layers.push(Self { index, offset });
            }
        }
        layers
    }

    pub(super) fn tile(self, level: &Level, cell: Cell) -> ArtTile {
        level.layers[self.index].tile(shifted(cell, self.offset))
    }

    /// Whether a marker of this layer would give a cell just this collision.
    pub(super) fn gives(
        self,
        level: &Level,
        cell: Cell,
        marker: ArtTile,
        collision: &CellCollision,
    ) -> bool {
        collision_of_marker(level, (self.index, self.offset), cell, marker)
            .is_some_and(|given| given.is_like(collision))
    }

    /// Whether a cell has a marker that is a loose shape, and the user hasn't erased all of its collision.
    pub(super) fn still_has_large_marker(self, level: &Level, cell: Cell) -> bool {
        let marker = self.tile(level, cell);
        if !is_loose_marker(level, self.index, marker) {
            return false;
        }
        let (cells, outlines) = footprint_of_marker(level, (self.index, self.offset), cell, marker);
        // Free outlines can't be erased apart from the tile that brings them.
        !outlines.is_empty()
            || cells.is_empty()
            || cells.into_iter().any(|cell| level.grid.tile_with_stand_ins(cell) != Tile::EMPTY)
    }

    /// The same layer in another version of the level. Its offset is from this version's grid.
    pub(super) fn in_version(self, level: &Level, other: &Level) -> Option<Self> {
        let index = level.matching_layer(self.index, other)?;
        Some(Self { index, offset: other.layers[index].offset_from(level.grid.layout())? })
    }
}

/// A tile in one of the layers of markers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marker {
    pub(super) layer: usize,
    pub(super) tile: ArtTile,
}

/// One way in which a file marks collision.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Usage {
    /// The collision, or its stand-in if the marker has a shape.
    kind: Tile,
    layer_name: Arc<str>,
    marker: ArtTile,
}

/// How often a file uses each of its ways.
pub(super) type UsageCounts = HashMap<Usage, usize>;

/// Whether the file already uses a cell's marker for the collision that the cell has.
pub(super) fn is_usual(
    layer: MarkerLayer,
    level: &Level,
    cell: Cell,
    usages: &UsageCounts,
) -> bool {
    usages.contains_key(&Usage {
        kind: kind_or_own_stand_in(level, cell),
        layer_name: level.layers[layer.index].name.as_str().into(),
        marker: layer.tile(level, cell),
    })
}

/// A cell's tile, with the stand-ins of its own outlines and not those of free outlines over it.
pub(super) fn kind_or_own_stand_in(level: &Level, cell: Cell) -> Tile {
    let mut kind = under_shapes(level, cell).map_or(level.grid.tile(cell), |own| own.tile);
    for (_, outline) in level.grid.outlines_of(cell) {
        if let Some((_, stand_in)) = outline.stand_in() {
            kind = kind.union(stand_in);
        }
    }
    kind
}

pub(super) fn count_usages(base: &Level) -> UsageCounts {
    let mut counts = UsageCounts::new();
    for MarkerLayer { index, offset: [columns, rows] } in MarkerLayer::all_of(base) {
        let layer = &base.layers[index];
        let name: Arc<str> = layer.name.as_str().into();
        for (own_cell, marker) in layer.painted() {
            let kind = kind_or_own_stand_in(base, shifted(own_cell, [-columns, -rows]));
            // A marker that says it is something else lies under other collision here.
            if base.collision_of(layer, marker).is_none_or(|own| own == kind) {
                *counts.entry(Usage { kind, layer_name: name.clone(), marker }).or_default() += 1;
            }
        }
    }
    counts
}

/// The marker that is used most for a kind, or else any that says that it is this kind.
pub(super) fn marker_for(
    kind: Tile,
    level: &Level,
    layers: &[MarkerLayer],
    usages: &UsageCounts,
) -> Option<Marker> {
    if kind == Tile::EMPTY {
        return None;
    }
    let mut candidates = Vec::new();
    for (usage, &count) in usages.iter().filter(|(usage, _)| usage.kind == kind) {
        let has_the_name =
            |layer: &&MarkerLayer| level.layers[layer.index].name == *usage.layer_name;
        let Some(&layer) = layers.iter().find(has_the_name) else { continue };
        let info = level.info_of(&level.layers[layer.index], usage.marker);
        let says_what_it_is = info.is_some_and(|info| info.collision.is_some());
        if (says_what_it_is || kind == plain_kind(&level.layers[layer.index]))
            && is_a_whole_tile(level, layer, usage.marker, kind)
        {
            candidates.push((count, Marker { layer: layer.index, tile: usage.marker }));
        }
    }
    // Between markers that are used equally often, the front layer and the lowest id win.
    let most_used = candidates
        .into_iter()
        .max_by_key(|(count, marker)| (*count, marker.layer, Reverse(marker.tile.0)));
    match most_used {
        Some((_, marker)) => Some(marker),
        None => layers.iter().find_map(|&layer| unused_marker(kind, level, layer)),
    }
}

/// Whether a marker's size and drawn shapes, if it has any, make it just one tile of a kind.
fn is_a_whole_tile(level: &Level, layer: MarkerLayer, marker: ArtTile, kind: Tile) -> bool {
    let info = level.info_of(&level.layers[layer.index], marker);
    if info.is_none_or(|info| info.outlines.is_empty()) {
        return !is_loose_marker(level, layer.index, marker);
    }
    layer.gives(level, Cell::default(), marker, &CellCollision::plain(kind))
}

/// The most used marker whose drawn shape is a cell's collision, in some flip.
pub(super) fn shaped_marker_for(
    collision: &CellCollision,
    cell: Cell,
    level: &Level,
    layers: &[MarkerLayer],
    usages: &UsageCounts,
) -> Option<Marker> {
    if *collision == CellCollision::default() {
        return None;
    }
    let mut used: Vec<_> = usages.iter().collect();
    used.sort_by_key(|&(usage, &count)| (Reverse(count), usage.marker.0));
    for flips in (0..8).map(Flips::from_bits) {
        for (usage, _) in &used {
            let tile = ArtTile::new(usage.marker.id()?, flips);
            for layer in layers.iter().filter(|it| level.layers[it.index].name == *usage.layer_name)
            {
                let info = level.info_of(&level.layers[layer.index], tile);
                if info.is_some_and(|info| !info.outlines.is_empty())
                    && layer.gives(level, cell, tile, collision)
                {
                    return Some(Marker { layer: layer.index, tile });
                }
            }
        }
    }
    None
}

/// A tile of a layer's tilesets that could mark a kind, though the layer doesn't use it yet.
fn unused_marker(kind: Tile, level: &Level, markers: MarkerLayer) -> Option<Marker> {
    let layer = &level.layers[markers.index];
    // The tilesets that the layer has markers from come first, since the others are likely art.
    let mut tilesets: Vec<_> = level.tilesets[layer.tilesets()].iter().collect();
    let used_ids = layer.distinct_ids();
    let used: Vec<_> =
        used_ids.iter().filter_map(|&id| layer.tileset_of(&level.tilesets, id)).collect();
    tilesets.sort_by_key(|tileset| !used.iter().any(|it| it.first_id == tileset.first_id));
    if layer.visible && layer.opacity == 1.0 && !used.is_empty() {
        // Here a tile of the art would show in the level's picture.
        tilesets.retain(|tileset| used.iter().any(|it| it.first_id == tileset.first_id));
    }
    let tiles = || tilesets.iter().flat_map(|tileset| &tileset.tiles);
    let tile_of = |id| ArtTile::new(id, Flips::default());

    let keeps_its_word = plain_kind(layer) == Tile::SOLID;
    let says_it = tiles().find(|&(&id, info)| {
        keeps_its_word
            && info.collision == Some(kind)
            && is_a_whole_tile(level, markers, tile_of(id), kind)
    });
    let id = match says_it {
        Some((&id, _)) => id,
        None if kind == plain_kind(layer) => {
            tiles().find(|(_, info)| info.collision.is_none()).map_or(1, |(&id, _)| id)
        }
        None => return None,
    };
    let tile = tile_of(id);
    is_a_whole_tile(level, markers, tile, kind).then_some(Marker { layer: markers.index, tile })
}

/// What a marker that says nothing stands for in a layer.
fn plain_kind(layer: &Layer) -> Tile {
    match layer.meaning.0 {
        Meaning::Tile(kind) => kind,
        Meaning::Art | Meaning::Marked => Tile::SOLID,
    }
}
