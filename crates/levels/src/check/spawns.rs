//! Spawns that are stuck, and spawns that aren't shut in.

use std::collections::VecDeque;

use tilehit::{Cell, Filter, Flags, Grid, MAX_COORDINATE, Shape};

use super::finding::{Finding, FindingKind};
use crate::Level;
use crate::escape::quoted;

pub(super) fn in_walls(level: &Level) -> impl Iterator<Item = Finding> {
    let spawns = level.entities.iter().filter(|entity| entity.kind.is_spawn());
    // A ray of no length hits only from strictly inside, so a spawn right on a floor passes.
    spawns.filter_map(|spawn| {
        let wall = level.grid.cast_ray(spawn.position, [0.0; 2], Filter::default())?;
        let message =
            format!("spawn {} at {} is inside a wall", quoted(&spawn.name), spawn.position);
        Some(Finding { kind: FindingKind::SpawnInWall, cell: Some(wall.cell), message })
    })
}

/// For each enclosed area that has a spawn, finds the nearest opening in the level's border.
pub(super) fn ways_out(level: &Level) -> Vec<Finding> {
    let mut rooms = Rooms {
        grid: &level.grid,
        searches: vec![0; level.grid.layout().cell_count()],
        leaks: vec![false],
    };
    let mut findings = Vec::new();
    for (spawn, number) in level.spawns().zip(1..u16::MAX) {
        let outcome = match level.grid.layout().cell_at(spawn) {
            Some(start) => rooms.search(start, number),
            None => Outcome::Closed,
        };
        rooms.leaks.push(outcome != Outcome::Closed);
        if let Outcome::Opening(cell) = outcome {
            let message = format!("from the spawn at {spawn}, nothing closes the level here");
            findings.push(Finding { kind: FindingKind::OpenBorder, cell: Some(cell), message });
        }
    }
    findings
}

#[derive(PartialEq)]
enum Outcome {
    Closed,
    Opening(Cell),
    /// The search met an earlier one that had found an opening.
    KnownOpening,
}

/// One of the four sides of a cell.
#[derive(Clone, Copy)]
struct Side {
    /// 0 for left and right, and 1 for top and bottom.
    axis: usize,
    /// Whether this is the right or the bottom side.
    is_far: bool,
}

impl Side {
    const LEFT: Self = Self { axis: 0, is_far: false };
    const RIGHT: Self = Self { axis: 0, is_far: true };
    const TOP: Self = Self { axis: 1, is_far: false };
    const BOTTOM: Self = Self { axis: 1, is_far: true };

    fn opposite(self) -> Self {
        Self { is_far: !self.is_far, ..self }
    }

    /// The cell beyond this side of `cell`.
    fn neighbour_of(self, cell: Cell) -> Cell {
        let step = if self.is_far { 1 } else { -1 };
        if self.axis == 0 {
            Cell::new(cell.column + step, cell.row)
        } else {
            Cell::new(cell.column, cell.row + step)
        }
    }
}

/// Flood fills from the spawns. They share their marks, so that no cell is visited twice.
struct Rooms<'a> {
    grid: &'a Grid,
    /// For each cell, the number of the search that reached it, or 0.
    searches: Vec<u16>,
    /// For each search's number, whether that search got out of the level.
    leaks: Vec<bool>,
}

impl Rooms<'_> {
    fn search(&mut self, start: Cell, number: u16) -> Outcome {
        let layout = self.grid.layout();
        let Some(index) = layout.index_of(start) else { return Outcome::Closed };
        if self.searches[index] != 0 {
            return Outcome::Closed; // An earlier search has covered this area.
        }
        self.searches[index] = number;
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for side in [Side::LEFT, Side::RIGHT, Side::BOTTOM, Side::TOP] {
                let next = side.neighbour_of(cell);
                if !self.is_open(cell, side) || !self.is_open(next, side.opposite()) {
                    continue;
                }
                let Some(index) = layout.index_of(next) else {
                    if self.has_outline_beyond(cell, next) {
                        continue;
                    }
                    return Outcome::Opening(cell);
                };
                let earlier = self.searches[index];
                if earlier == 0 {
                    self.searches[index] = number;
                    queue.push_back(next);
                } else if earlier != number && self.leaks[usize::from(earlier)] {
                    return Outcome::KnownOpening;
                }
            }
        }
        Outcome::Closed
    }

    /// An outline can close a level from outside, where it has no stand-in.
    fn has_outline_beyond(&self, border: Cell, outside: Cell) -> bool {
        let [from, to] = [border, outside].map(|cell| self.grid.layout().cell_bounds(cell).center);
        let hit = self.grid.cast_ray(from, (to - from) * MAX_COORDINATE, Filter::default());
        hit.is_some_and(|hit| hit.outline.is_some())
    }

    /// Whether a character can cross a side of a cell alive. A slope is open on two of its sides.
    fn is_open(&self, cell: Cell, side: Side) -> bool {
        let tile = self.grid.tile_with_stand_ins(cell);
        tile.shape() != Shape::Full
            && !tile.flags().contains(Flags::DEATH)
            && tile.shape().slope_corner().is_none_or(|corner| corner[side.axis] != side.is_far)
    }
}
