//! How far each cell is from a set of goals, round walls and through teleporters.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use tilehit::ddnet::{Layers, Tiles, ids};

/// The costs of a step, in pixels.
const STRAIGHT: u32 = 32;
const DIAGONAL: u32 = 45;
/// A tee can fly through freeze, but the way round it is usually the one that is meant.
const FREEZE_FACTOR: u32 = 6;

pub(crate) const UNREACHABLE: u32 = u32::MAX;

/// The way from one cell to the nearest goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub(crate) distance: u32,
    /// The columns and rows to the next cell. Both are 0 on a goal and on a teleporter.
    pub(crate) step: [i8; 2],
}

/// For each cell, the way to the nearest goal, by Dijkstra's algorithm. Each goal is a cell's
/// index, with the distance that is still left from there. The ways ignore gravity, doors and
/// stoppers.
pub(crate) fn ways_to(layers: &Layers, goals: impl IntoIterator<Item = (usize, u32)>) -> Vec<Way> {
    let layout = layers.layout();
    let columns = layout.size()[0] as usize;
    let mut entries = entries_by_number(layers);
    let mut ways = vec![Way { distance: UNREACHABLE, step: [0; 2] }; layout.cell_count()];
    let mut queue: BinaryHeap<_> =
        goals.into_iter().map(|(index, left)| Reverse((left, index, [0; 2]))).collect();
    while let Some(Reverse((distance, index, step))) = queue.pop() {
        if distance >= ways[index].distance {
            continue;
        }
        ways[index] = Way { distance, step };
        let tiles = layers.at(index);
        if tiles.tele == ids::tele::EXIT {
            let own = entries.remove(&tiles.tele_number).into_iter().flatten();
            queue.extend(
                own.map(|entry| Reverse((distance.saturating_add(STRAIGHT), entry, [0; 2]))),
            );
        }
        let [column, row] = [index % columns, index / columns].map(|place| place as i32);
        let open = |right: i8, down: i8| {
            let found = layout.index_of([column + i32::from(right), row + i32::from(down)]);
            found.filter(|&index| is_open(layers.at(index)))
        };
        let factor = if freezes(tiles) { FREEZE_FACTOR } else { 1 };
        for [right, down] in [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]]
        {
            let is_diagonal = right != 0 && down != 0;
            let cuts_corner = is_diagonal && open(right, 0).and(open(0, down)).is_none();
            let further =
                distance.saturating_add(factor * if is_diagonal { DIAGONAL } else { STRAIGHT });
            if let Some(from) =
                open(right, down).filter(|&from| !cuts_corner && further < ways[from].distance)
            {
                queue.push(Reverse((further, from, [-right, -down])));
            }
        }
    }
    ways
}

/// The open cell that has the longest way to the cell `index`.
pub(crate) fn furthest_from(layers: &Layers, index: usize) -> usize {
    let ways = ways_to(layers, [(index, 0)]);
    let reachable = (0..ways.len()).filter(|&index| ways[index].distance != UNREACHABLE);
    reachable
        .filter(|&it| is_open(layers.at(it)))
        .max_by_key(|&index| ways[index].distance)
        .unwrap_or(index)
}

fn entries_by_number(layers: &Layers) -> HashMap<u8, Vec<usize>> {
    let mut entries: HashMap<_, Vec<_>> = HashMap::new();
    for index in (0..layers.layout().cell_count()).filter(|&index| is_entry(layers.at(index))) {
        entries.entry(layers.at(index).tele_number).or_default().push(index);
    }
    entries
}

/// Whether a tee can be in the cell, and go on to its neighbours.
pub(crate) fn is_open(tiles: &Tiles) -> bool {
    let sends_back =
        matches!(tiles.tele, ids::tele::TO_CHECKPOINT | ids::tele::STOPPING_TO_CHECKPOINT);
    !(is_wall(tiles) || tiles.has(ids::DEATH) || is_entry(tiles) || sends_back)
}

pub(crate) fn is_wall(tiles: &Tiles) -> bool {
    matches!(tiles.game, ids::SOLID | ids::NO_HOOK)
}

pub(crate) fn is_entry(tiles: &Tiles) -> bool {
    matches!(tiles.tele, ids::tele::ENTRY | ids::tele::STOPPING_ENTRY)
}

pub(crate) fn freezes(tiles: &Tiles) -> bool {
    tiles.has(ids::FREEZE) || tiles.has(ids::DEEP_FREEZE_ON)
}
