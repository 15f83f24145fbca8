//! Makes the layers that only mark collision follow the grid. The editor edits the grid, and on
//! saving each changed cell gets a marker that stands for its new collision.

use std::collections::HashMap;

use tilehit::{Cell, Tile};

use crate::error::Result;
use crate::import::collision::{note_cells_under_shapes, own_collision, under_shapes};
use crate::model::{Like, cells_between, shifted};
use crate::{ArtTile, Flips, Level, Role};

/// A layer of markers whose cells line up with the grid's.
#[derive(Clone, Copy)]
struct MarkerLayer {
    index: usize,
    /// What to add to a cell of the grid to get the layer's own.
    offset: [i32; 2],
}

impl MarkerLayer {
    fn all_of(level: &Level) -> Vec<Self> {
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

    fn tile(self, level: &Level, cell: Cell) -> ArtTile {
        level.layers[self.index].tile(shifted(cell, self.offset))
    }

    /// The same layer in another version of the level. Its offset is from this version's grid.
    fn in_version(self, level: &Level, other: &Level) -> Option<Self> {
        let index = level.matching_layer(self.index, other)?;
        Some(Self { index, offset: other.layers[index].offset_from(level.grid.layout())? })
    }
}

/// A tile in one of the layers of markers.
#[derive(Clone, Copy)]
struct Marker {
    layer: usize,
    tile: ArtTile,
}

/// One way in which a file marks collision.
#[derive(PartialEq, Eq, Hash)]
struct Usage<'a> {
    /// The collision, or its stand-in if the marker has a shape.
    kind: Tile,
    layer_name: &'a str,
    marker: ArtTile,
}

/// How often a file uses each of its ways.
type UsageCounts<'a> = HashMap<Usage<'a>, usize>;

/// The edited level, with a fitting marker in each cell whose collision differs from `base`. A
/// marker that was moved along with its collision stays, since its value may mean more to a game.
pub(super) fn following_collision(base: &Level, edited: &Level) -> Result<Level> {
    let mut level = edited.clone();
    let layers = MarkerLayer::all_of(edited);
    if layers.is_empty() {
        return Ok(level);
    }
    // A marker stands for its cell's own collision, and not for that of a large tile or an object.
    let mut base = base.clone();
    note_cells_under_shapes(&mut base)?;
    note_cells_under_shapes(&mut level)?;
    let (base, edited) = (base.resized_like(edited)?, &level.clone());
    let in_base = cells_between(base.grid.layout(), edited.grid.layout()).unwrap_or_default();
    let old_layers: Vec<_> = layers.iter().map(|layer| layer.in_version(edited, &base)).collect();
    let old_tile =
        |place: usize, cell| old_layers[place].map_or(ArtTile::NONE, |it| it.tile(&base, cell));
    let usages = count_usages(&base);
    let mut markers_by_kind = HashMap::new();

    for cell in edited.grid.layout().cells() {
        let has_moved_marker = layers.iter().enumerate().any(|(place, layer)| {
            edited.layers[layer.index].role == Role::Collision
                && layer.tile(edited, cell) != old_tile(place, cell)
        });
        let collision = own_collision(edited, cell);
        let needs_marker = if has_moved_marker {
            !layers.iter().any(|layer| is_usual(*layer, edited, cell, &usages))
        } else {
            !collision.is_like(&own_collision(&base, shifted(cell, in_base)))
        };
        if !needs_marker {
            continue;
        }

        // The marker stands for the cell's true tile. Any outlines go into the sidecar.
        let kind = collision.tile;
        let marker = *markers_by_kind
            .entry(kind)
            .or_insert_with(|| marker_for(kind, edited, &layers, &usages));
        for (place, layer) in layers.iter().enumerate() {
            let tile = match marker {
                Some(marker) if marker.layer == layer.index => marker.tile,
                Some(_) => ArtTile::NONE,
                None if kind == Tile::EMPTY => ArtTile::NONE,
                // No marker stands for this kind. The file's own stays, and the sidecar overrules it.
                None if has_moved_marker => old_tile(place, cell),
                None => continue,
            };
            level.layers[layer.index].set(shifted(cell, layer.offset), tile);
        }
    }
    Ok(level)
}

/// Whether the file already uses a cell's marker for the collision that the cell has.
fn is_usual(layer: MarkerLayer, level: &Level, cell: Cell, usages: &UsageCounts) -> bool {
    usages.contains_key(&Usage {
        kind: kind_or_own_stand_in(level, cell),
        layer_name: &level.layers[layer.index].name,
        marker: layer.tile(level, cell),
    })
}

/// A cell's tile, with the stand-ins of its own outlines and not those of free outlines over it.
fn kind_or_own_stand_in(level: &Level, cell: Cell) -> Tile {
    let mut kind = under_shapes(level, cell).map_or(level.grid.tile(cell), |own| own.tile);
    for (_, outline) in level.grid.outlines_of(cell) {
        if let Some((_, stand_in)) = outline.stand_in() {
            kind = kind.union(stand_in);
        }
    }
    kind
}

fn count_usages(base: &Level) -> UsageCounts<'_> {
    let mut counts = UsageCounts::new();
    for MarkerLayer { index, offset: [columns, rows] } in MarkerLayer::all_of(base) {
        let layer = &base.layers[index];
        for (own_cell, marker) in layer.painted() {
            let kind = kind_or_own_stand_in(base, shifted(own_cell, [-columns, -rows]));
            // A marker that says it is something else lies under other collision here.
            if base.collision_of(layer, marker).is_none_or(|own| own == kind) {
                *counts.entry(Usage { kind, layer_name: &layer.name, marker }).or_default() += 1;
            }
        }
    }
    counts
}

/// The marker that is used most for a kind, or else any that says that it is this kind.
fn marker_for(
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
        let mut indices = layers.iter().map(|layer| layer.index);
        let Some(layer) = indices.find(|&index| level.layers[index].name == usage.layer_name)
        else {
            continue;
        };
        let info = level.info_of(&level.layers[layer], usage.marker);
        let says_what_it_is = info.is_some_and(|info| info.collision.is_some());
        // A marker with a shape would bring that shape, and not the whole tile.
        let has_shape = info.is_some_and(|info| !info.outlines.is_empty())
            && level.grid.outlines().next().is_some();
        if (says_what_it_is || kind == Tile::SOLID) && !has_shape {
            candidates.push((count, Marker { layer, tile: usage.marker }));
        }
    }
    // Between markers that are used equally often, the front layer and the lowest id win.
    let most_used = candidates
        .into_iter()
        .max_by_key(|(count, marker)| (*count, marker.layer, std::cmp::Reverse(marker.tile.0)));
    match most_used {
        Some((_, marker)) => Some(marker),
        None => layers.iter().find_map(|layer| unused_marker(kind, level, layer.index)),
    }
}

/// A tile of a layer's tilesets that could mark a kind, though the layer doesn't use it yet.
fn unused_marker(kind: Tile, level: &Level, layer: usize) -> Option<Marker> {
    let tilesets = &level.tilesets[level.layers[layer].tilesets()];
    let tiles = || tilesets.iter().flat_map(|tileset| &tileset.tiles);
    let id =
        match tiles().find(|(_, info)| info.collision == Some(kind) && info.outlines.is_empty()) {
            Some((&id, _)) => id,
            // In a layer of markers, a tile that says nothing is a wall.
            None if kind == Tile::SOLID => {
                tiles().find(|(_, info)| info.collision.is_none()).map_or(1, |(&id, _)| id)
            }
            None => return None,
        };
    Some(Marker { layer, tile: ArtTile::new(id, Flips::default()) })
}
