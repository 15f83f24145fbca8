//! Turns the tiles that rules place into the cells and the decals of a layer.

use std::collections::BTreeMap;

use tilehit::{Cell, Vec2};

use super::{RoomArt, Zone};
use crate::model::CellRange;
use crate::{ArtTile, Decal, Flips, Layer};

/// All that lies in one cell of a layer. The cell may be beyond the layer, and has only decals then.
#[derive(Clone, Debug)]
pub struct Stack {
    /// One of the layer's own cells.
    pub cell: Cell,
    /// The cell's own tile.
    pub tile: ArtTile,
    /// What is drawn over that.
    pub decals: Vec<Decal>,
}

impl Stack {
    fn empty(cell: Cell) -> Self {
        Self { cell, tile: ArtTile::NONE, decals: Vec::new() }
    }

    fn is_in(&self, layer: &Layer) -> bool {
        layer.tile(self.cell) == self.tile
            && layer.decals_in(self.cell).eq(self.decals.iter().copied())
    }
}

/// A tile that LDtk has put with its corner at a pixel, in a layer whose cells have a `side`.
pub(crate) fn decal_at(corner: [i32; 2], side: f32, id: u32, flips: u8, opacity: f32) -> Decal {
    let flips = Flips { horizontal: flips & 1 != 0, vertical: flips & 2 != 0, diagonal: false };
    let corner = Vec2::from(corner.map(|pixel| pixel as f32));
    let cell = corner.to_array().map(|pixel| (pixel / side + 0.5).floor() as i32);
    let offset = corner - Vec2::from(cell.map(|index| index as f32)) * side;
    let (tile, opacity) = (ArtTile::new(id, flips), opacity.clamp(0.0, 1.0));
    Decal { cell: cell.into(), offset, tile, opacity }
}

/// The stacks that the rules give to those cells of some zones that hold something else, row by row.
pub(super) fn changed_in(layers: &[Layer], index: usize, zones: &[Zone]) -> Vec<Stack> {
    let layer = &layers[index];
    let mut changed = Vec::new();
    for zone in zones {
        let stacks = by_the_rules(layers, layer, zone.bounds);
        for cell in filled_cells(layer, zone.bounds) {
            if !stacks.contains_key(&place(cell)) && zone.contains(cell) {
                changed.push(Stack::empty(cell));
            }
        }
        changed
            .extend(stacks.into_values().filter(|it| !it.is_in(layer) && zone.contains(it.cell)));
    }
    changed.sort_unstable_by_key(|stack| place(stack.cell));
    changed.dedup_by_key(|stack| stack.cell);
    changed
}

/// The stacks in a window that aren't empty. They are as if each room had been read, and the rooms
/// then stitched: a room's first tile in a cell is the cell's own if it is opaque and on the grid.
fn by_the_rules(layers: &[Layer], layer: &Layer, window: CellRange) -> BTreeMap<[i32; 2], Stack> {
    let mut stacks = BTreeMap::new();
    for part in &layer.parts.0 {
        let spread = part.generator.as_ref().map(|it| it.rules.spread).unwrap_or_default();
        if part.cells.grown_by(spread).shared_with(window).is_empty() {
            continue;
        }
        let Some(art) = RoomArt::of(layers, part) else { continue };
        let mut decals: Vec<_> = art.tiles_in(window).iter().map(|tile| art.decal(tile)).collect();
        decals.sort_by_key(|decal| place(decal.cell));
        for mut in_cell in decals.chunk_by(|a, b| a.cell == b.cell) {
            let first = in_cell[0];
            let stack = stacks.entry(place(first.cell)).or_insert(Stack::empty(first.cell));
            let has_cell =
                part.cells.contains(first.cell) && layer.layout.index_of(first.cell).is_some();
            if first.is_plain() && has_cell && stack.tile == ArtTile::NONE {
                stack.tile = first.tile;
                in_cell = &in_cell[1..];
            }
            stack.decals.extend_from_slice(in_cell);
        }
    }
    stacks
}

/// Puts stacks into a layer. They must come row by row.
pub(crate) fn put_stacks(layer: &mut Layer, stacks: &[Stack]) {
    let (Some(first), Some(last)) = (stacks.first(), stacks.last()) else { return };
    // The decals are moved only once, however many cells change.
    let start = layer.decals.partition_point(|it| place(it.cell) < place(first.cell));
    let end = layer.decals.partition_point(|it| place(it.cell) <= place(last.cell));
    let mut decals = layer.decals[start..end].to_vec();
    decals.retain(|decal| {
        stacks.binary_search_by_key(&place(decal.cell), |it| place(it.cell)).is_err()
    });
    for stack in stacks {
        layer.set(stack.cell, stack.tile);
        decals.extend_from_slice(&stack.decals);
    }
    decals.sort_by_key(|decal| place(decal.cell));
    layer.decals.splice(start..end, decals);
}

/// The cells of a window in which two layers with one layout differ, also by a decal beyond their
/// border. A cell may come several times.
pub(crate) fn differing_cells(first: &Layer, second: &Layer, window: CellRange) -> Vec<Cell> {
    let differs = |&cell: &Cell| {
        first.tile(cell) != second.tile(cell) || first.decals_in(cell).ne(second.decals_in(cell))
    };
    filled_cells(first, window).chain(filled_cells(second, window)).filter(differs).collect()
}

/// The cells of a window that have a tile, and then those that have a decal.
pub(super) fn filled_cells(layer: &Layer, window: CellRange) -> impl Iterator<Item = Cell> + '_ {
    let cells = window.within(&layer.layout).cells();
    let start = layer.decals.partition_point(|decal| decal.cell.row < window.first.row);
    let end = layer.decals.partition_point(|decal| decal.cell.row < window.end.row);
    let of_decals = layer.decals[start..end].chunk_by(|a, b| a.cell == b.cell).map(|it| it[0].cell);
    cells
        .filter(|&cell| layer.tile(cell) != ArtTile::NONE)
        .chain(of_decals.filter(move |&cell| window.contains(cell)))
}

/// Sorts cells row by row.
fn place(cell: Cell) -> [i32; 2] {
    [cell.row, cell.column]
}
