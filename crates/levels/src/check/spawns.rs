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

/// For each room with a spawn, its nearest opening in the border.
pub(super) fn ways_out(level: &Level) -> Vec<Finding> {
    let mut rooms = Rooms {
        grid: &level.grid,
        searches: vec![0; level.grid.layout().cell_count()],
        leaks: vec![false],
    };
    let mut findings = Vec::new();
    for (spawn, number) in level.spawns().zip(1..u16::MAX) {
        let outcome = level
            .grid
            .layout()
            .cell_at(spawn)
            .map_or(Outcome::Closed, |start| rooms.search(start, number));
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
    /// It met an earlier search that had found an opening.
    KnownOpening,
}

/// Each search marks its cells with its number, so that no cell is visited twice.
struct Rooms<'a> {
    grid: &'a Grid,
    searches: Vec<u16>,
    /// By the number of a search, whether it got out.
    leaks: Vec<bool>,
}

impl Rooms<'_> {
    fn search(&mut self, start: Cell, number: u16) -> Outcome {
        const SIDES: [(usize, bool, [i32; 2]); 4] =
            [(0, false, [-1, 0]), (0, true, [1, 0]), (1, true, [0, 1]), (1, false, [0, -1])];
        let layout = self.grid.layout();
        let Some(index) = layout.index_of(start).filter(|&index| self.searches[index] == 0) else {
            return Outcome::Closed;
        };
        self.searches[index] = number;
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for (axis, far, [x, y]) in SIDES {
                let next = Cell::new(cell.column + x, cell.row + y);
                if !self.is_open(cell, axis, far) || !self.is_open(next, axis, !far) {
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

    /// Whether one can pass a side of a cell, and live. A slope is open on two of its sides.
    fn is_open(&self, cell: Cell, axis: usize, far: bool) -> bool {
        let tile = self.grid.tile_with_stand_ins(cell);
        tile.shape() != Shape::Full
            && !tile.flags().contains(Flags::DEATH)
            && tile.shape().slope_corner().is_none_or(|corner| corner[axis] != far)
    }
}
