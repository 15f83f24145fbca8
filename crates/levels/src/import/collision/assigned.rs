//! The cells that are decided by a tile which was assigned a kind in the editor.

use std::collections::HashSet;

use tilehit::{Cell, Tile, Vec2};

use super::derivation::{Derivation, Sources, in_squares};
use super::painting::PaintedTile;
use super::shared_cells::take_shared;
use crate::error::Result;
use crate::model::{CellCollision, CellRange, shifted};
use crate::{ArtTile, Flips, Level};

/// The collision of each cell in which such a tile is painted. `is_wanted` chooses among those tiles,
/// by the index of their layer and their id.
pub(crate) fn cells_with_assigned_tiles(
    level: &Level,
    is_wanted: impl Fn(usize, u32) -> bool,
) -> Result<Vec<(Cell, CellCollision)>> {
    let mut derivation = Derivation::new(level);
    let mut cells = Vec::new();
    for source in derivation.layers.iter().filter(|source| !source.has_markers) {
        let (layer, Some([columns, rows])) = (&level.layers[source.index], source.offset) else {
            continue;
        };
        // Where rooms overlap, one room's tile may lie over another's.
        let parts = level.rooms().iter().flat_map(|room| &room.layers);
        let of_rooms = parts.filter(|part| part.index == source.index);
        let of_rooms =
            of_rooms.flat_map(|part| part.own_tiles.iter().map(|(&cell, it)| (cell, it.0)));
        for (own_cell, tile) in layer.painted().chain(of_rooms) {
            let cell = shifted(own_cell, [-columns, -rows]);
            if level.info_of(layer, tile).is_some_and(|info| info.is_assigned)
                && tile.id().is_some_and(|id| is_wanted(source.index, id))
                && level.grid.layout().index_of(cell).is_some()
            {
                cells.push(cell);
            }
        }
    }
    let shared = derivation.sums_in(level, take_shared(level, &mut cells))?;
    let mut collisions: Vec<_> = shared.into_iter().map(|(cell, sum)| (cell, sum.whole)).collect();
    for square in in_squares(cells) {
        let derived =
            derivation.derive(level, CellRange::around(&square), Sources::ArtAndObjects)?;
        collisions.extend(square.iter().map(|&cell| (cell, derived.at(cell))));
    }
    // Row by row, which is the order in which reading a file adds outlines.
    collisions.sort_by_key(|(cell, _)| (cell.row, cell.column));
    Ok(collisions)
}

/// Those of some tiles that collide beyond the cell that they are painted in. `is_meant` says
/// whether an id in the layer with an index is one of the tiles that are asked about.
pub(crate) fn large_tiles(
    level: &Level,
    ids: &[u32],
    is_meant: impl Fn(usize, u32) -> bool,
) -> HashSet<u32> {
    let mut found = HashSet::new();
    for source in Derivation::new(level).layers.iter_mut().filter(|it| it.offset.is_some()) {
        let on_grid = source.on_grid(level);
        for &id in ids {
            let painted = PaintedTile::on_cell(Cell::default(), ArtTile::new(id, Flips::default()));
            if is_meant(source.index, id)
                && let Some(stamp) = source.stamp(level, id)
                && stamp.tile != Tile::EMPTY
                && on_grid.is_loose(painted, stamp, false, level)
            {
                found.insert(id);
            }
        }
    }
    found
}

/// Those of a layer's tiles that can't be given a kind, since their collision would not be their
/// cell's: the large ones, and those that are painted beside the cells of the grid.
pub(crate) fn tiles_beyond_their_cells(level: &Level, layer: usize, ids: &[u32]) -> HashSet<u32> {
    let is_meant = |other, id| level.tileset_index(other, id) == level.tileset_index(layer, id);
    let mut found = large_tiles(level, ids, is_meant);
    for source in Derivation::new(level).layers {
        let layer = &level.layers[source.index];
        let mut beside_cells = Vec::new();
        if source.offset.is_some() {
            let shifted_decals = layer.decals.iter().filter(|decal| decal.offset != Vec2::ZERO);
            beside_cells.extend(shifted_decals.filter_map(|decal| decal.tile.id()));
        } else {
            beside_cells.extend(layer.distinct_ids());
        }
        found.extend(beside_cells.into_iter().filter(|&id| is_meant(source.index, id)));
    }
    found
}
