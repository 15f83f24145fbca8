//! Works out how far their program has moved the content, by resizing the level or by moving the
//! rooms of a world. No file says so.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use tilehit::{Aabb, Cell, Tile, Vec2};

use crate::model::{CellRange, shifted};
use crate::{ArtTile, Layer, Level, RoomPlace};

/// This many places of the base are looked for in their version.
const MAX_SAMPLES: usize = 512;
/// An offset is taken if at least this share of the samples that it keeps inside are found by it.
const MIN_SHARE: f32 = 0.8;
/// A neighbourhood that their version has more often than this says little about the offset.
const MAX_PLACES: usize = 64;

/// A room of our world, and how far it has moved.
pub(super) struct RoomMove {
    pub(super) bounds: Aabb,
    /// `None` if the room is gone.
    pub(super) offset: Option<Vec2>,
    /// The room has another size, and its content doesn't tell on which side it has grown.
    pub(super) is_guess: bool,
}

/// Each room of our world, if any of them lies elsewhere in their version.
pub(super) fn room_moves(ours: &Level, theirs: &Level) -> Vec<RoomMove> {
    let mut moves = Vec::new();
    for room in ours.rooms() {
        let is_it = |other: &&RoomPlace| match room.id.best() {
            Some(id) => other.id.is(id),
            None => other.name == room.name,
        };
        let mut with_its_id = theirs.rooms().iter().filter(is_it);
        // A Tiled world can have one map in several places.
        let partner =
            with_its_id.clone().find(|other| other.bounds == room.bounds).or(with_its_id.next());
        let mut offset = partner.map(|other| other.bounds.min() - room.bounds.min());
        let mut is_guess = false;
        if let Some(other) = partner.filter(|other| other.bounds.size != room.bounds.size) {
            let by_content = offset_of_content(ours, room.bounds, theirs, other.bounds);
            is_guess = by_content.is_none();
            offset = by_content.or(offset);
        }
        moves.push(RoomMove { bounds: room.bounds, offset, is_guess });
    }
    if moves.iter().all(|it| it.offset == Some(Vec2::ZERO) && !it.is_guess) {
        Vec::new()
    } else {
        moves
    }
}

/// How far the content of a part of the base has moved, to lie in a part of their version. `None`
/// if no one offset is clearly the best.
///
/// Some cells of the base look for cells that have the same tiles around them, and each find is a
/// vote for an offset.
pub(super) fn offset_of_content(
    base: &Level,
    old: Aabb,
    theirs: &Level,
    new: Aabb,
) -> Option<Vec2> {
    let layers: Vec<(usize, usize)> = (0..base.layers.len())
        .filter_map(|it| Some((it, base.matching_layer(it, theirs)?)))
        .collect();
    let old_side = Side::new(base, old, layers.iter().map(|pair| pair.0));
    let new_side = Side::new(theirs, new, layers.iter().map(|pair| pair.1));

    let mut samples: Vec<Cell> =
        old_side.range.cells().filter(|&it| old_side.is_edge(it)).collect();
    let step = samples.len().div_ceil(MAX_SAMPLES).max(1);
    samples = samples.into_iter().step_by(step).collect();
    let mut places: HashMap<_, Vec<Cell>> =
        samples.iter().map(|&cell| (old_side.around(cell), Vec::new())).collect();
    for cell in new_side.range.cells().filter(|&cell| new_side.is_edge(cell)) {
        if let Some(known) = places.get_mut(&new_side.around(cell))
            && known.len() <= MAX_PLACES
        {
            known.push(cell);
        }
    }
    let mut votes: HashMap<[i32; 2], usize> = HashMap::new();
    for &cell in &samples {
        for place in &places[&old_side.around(cell)] {
            *votes.entry([place.column - cell.column, place.row - cell.row]).or_default() += 1;
        }
    }

    let most = *votes.values().max()?;
    let mut best = votes.into_iter().filter(|&(_, count)| count == most);
    let (Some((offset, _)), None) = (best.next(), best.next()) else { return None };
    samples.retain(|&cell| new_side.range.index_of(shifted(cell, offset)).is_some());
    let is_found = |&&cell: &&Cell| old_side.at(cell) == new_side.at(shifted(cell, offset));
    let found = samples.iter().filter(is_found).count();
    if (found as f32) < MIN_SHARE * samples.len() as f32 {
        return None;
    }
    Some(theirs.grid.layout().cell_corner(offset) - base.grid.layout().origin())
}

/// A part of one version, with the layers that both versions have.
struct Side<'a> {
    level: &'a Level,
    range: CellRange,
    /// Each layer, with what to add to a cell of the grid to get its own.
    layers: Vec<(&'a Layer, [i32; 2])>,
}

impl<'a> Side<'a> {
    fn new(level: &'a Level, part: Aabb, layers: impl Iterator<Item = usize>) -> Self {
        let layers = layers.map(|index| &level.layers[index]);
        let on_grid = |layer: &'a Layer| Some((layer, layer.offset_from(level.grid.layout())?));
        let range = CellRange::under(part, level.grid.layout());
        Self { level, range, layers: layers.filter_map(on_grid).collect() }
    }

    /// A number for all that is in a cell.
    fn at(&self, cell: Cell) -> u64 {
        let mut hasher = DefaultHasher::new();
        let is_inside = self.range.index_of(cell).is_some();
        (if is_inside { self.level.grid.tile(cell) } else { Tile::EMPTY }).hash(&mut hasher);
        for &(layer, offset) in &self.layers {
            let tile = if is_inside { layer.tile(shifted(cell, offset)) } else { ArtTile::NONE };
            tile.hash(&mut hasher);
        }
        hasher.finish()
    }

    /// A cell, and its neighbours to the left and above.
    fn around(&self, cell: Cell) -> [u64; 3] {
        [[0, 0], [-1, 0], [0, -1]].map(|step| self.at(shifted(cell, step)))
    }

    /// Whether a cell differs from a neighbour. An even area fits any offset.
    fn is_edge(&self, cell: Cell) -> bool {
        let [own, left, above] = self.around(cell);
        own != left || own != above
    }
}
