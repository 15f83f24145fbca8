//! Spawns that are stuck, and spawns that aren't shut in.

use std::collections::VecDeque;

use tilehit::{Cell, Filter, Flags, Shape, Tile};

use super::{Finding, FindingKind};
use crate::Level;

pub(super) fn in_walls(level: &Level) -> impl Iterator<Item = Finding> {
    let spawns = level.entities.iter().filter(|entity| entity.kind.is_spawn());
    // A ray of no length hits only from strictly inside, so a spawn right on a floor passes.
    spawns.filter_map(|spawn| {
        let wall = level.grid.cast_ray(spawn.position, [0.0; 2], Filter::default())?;
        let message = format!("spawn {:?} at {} is inside a wall", spawn.name, spawn.position);
        Some(Finding { kind: FindingKind::SpawnInWall, cell: Some(wall.cell), message })
    })
}

/// For each room with a spawn, its nearest opening in the border.
pub(super) fn ways_out(level: &Level) -> Vec<Finding> {
    let (grid, layout) = (&level.grid, level.grid.layout());
    let is_open = |tile: Tile| tile.shape() != Shape::Full && !tile.flags().contains(Flags::DEATH);
    // A slope is open on two of its sides.
    let can_leave = |cell: Cell, axis: usize, far: bool| {
        is_open(grid.tile(cell))
            && grid.tile(cell).shape().slope_corner().is_none_or(|corner| corner[axis] != far)
    };
    let (mut seen, mut findings) = (vec![false; layout.cell_count()], Vec::new());
    for spawn in level.spawns() {
        let mut visit = |cell| {
            layout.index_of(cell).is_some_and(|index| !std::mem::replace(&mut seen[index], true))
        };
        let mut queue: VecDeque<_> =
            layout.cell_at(spawn).into_iter().filter(|&cell| visit(cell)).collect();
        let mut opening = None;
        while let Some(cell) = queue.pop_front() {
            for (axis, far, [x, y]) in
                [(0, false, [-1, 0]), (0, true, [1, 0]), (1, true, [0, 1]), (1, false, [0, -1])]
            {
                let next = Cell::new(cell.column + x, cell.row + y);
                if can_leave(cell, axis, far) && can_leave(next, axis, !far) {
                    opening = opening.or(layout.index_of(next).is_none().then_some(cell));
                    queue.extend(visit(next).then_some(next));
                }
            }
        }
        findings.extend(opening.map(|cell| {
            let message = format!("from the spawn at {spawn}, nothing closes the level here");
            Finding { kind: FindingKind::OpenBorder, cell: Some(cell), message }
        }));
    }
    findings
}
