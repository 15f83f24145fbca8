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
    // Each search marks its cells with its number, and ends at an opening or at an earlier search
    // that found one. So no cell is visited twice.
    let (mut searches, mut leaks, mut findings) =
        (vec![0_u16; layout.cell_count()], vec![false], Vec::new());
    for (spawn, number) in level.spawns().zip(1..u16::MAX) {
        let start = layout.cell_at(spawn).and_then(|cell| Some((cell, layout.index_of(cell)?)));
        let mut queue: VecDeque<_> =
            start.filter(|&(_, index)| searches[index] == 0).into_iter().collect();
        queue.iter().for_each(|&(_, index)| searches[index] = number);
        leaks.push(false);
        'search: while let Some((cell, _)) = queue.pop_front() {
            for (axis, far, [x, y]) in
                [(0, false, [-1, 0]), (0, true, [1, 0]), (1, true, [0, 1]), (1, false, [0, -1])]
            {
                let next = Cell::new(cell.column + x, cell.row + y);
                let place = layout.index_of(next).map(|index| (index, searches[index]));
                if place.is_some_and(|(_, search)| search == number)
                    || !can_leave(cell, axis, far)
                    || !can_leave(next, axis, !far)
                {
                    continue;
                }
                match place {
                    Some((index, 0)) => {
                        searches[index] = number;
                        queue.push_back((next, index));
                        continue;
                    }
                    Some((_, earlier)) if !leaks[usize::from(earlier)] => continue,
                    Some(_) => {}
                    None => {
                        let message =
                            format!("from the spawn at {spawn}, nothing closes the level here");
                        findings.push(Finding {
                            kind: FindingKind::OpenBorder,
                            cell: Some(cell),
                            message,
                        });
                    }
                }
                leaks[usize::from(number)] = true;
                break 'search;
            }
        }
    }
    findings
}
