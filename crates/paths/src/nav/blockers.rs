//! All that blocks, cut up by the grid's rows and sorted from left to right in each.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use tilehit::{Layout, Shape, Vec2};

use super::shapes::{for_each_vertex, tile_edges};
use super::walls::Walls;
use crate::plane::{Point, Rect, along, minus, narrow, widen};

/// A run of solid tiles, or the part of an edge that lies in one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocker {
    /// The left and the right side of its cells. Along a row, neither ever decreases.
    pub(super) sides: [f32; 2],
    /// `None` for a run of solid tiles.
    pub(super) edge: Option<[Vec2; 2]>,
}

/// Fills some of `all`, which has a list for each of the grid's rows.
pub(super) fn fill_rows(all: &mut [Vec<Blocker>], walls: &Walls, rows: RangeInclusive<i32>) {
    let layout = walls.grid.layout();
    for row in rows.clone() {
        all[row as usize].clear();
        add_tiles(&mut all[row as usize], walls, row);
    }
    let band = Rect {
        min: layout.cell_corner([0, *rows.start()]),
        max: layout.cell_corner([layout.size()[0] as i32, rows.end() + 1]),
    };
    for_each_vertex(walls, band, |vertex| {
        if let Some(after) = vertex.after {
            add_edge(all, walls, &rows, [vertex.at, after]);
        }
    });
    for row in rows {
        all[row as usize].sort_by(|a, b| a.sides[0].total_cmp(&b.sides[0]));
        all[row as usize].shrink_to_fit();
    }
}

fn add_tiles(blockers: &mut Vec<Blocker>, walls: &Walls, row: i32) {
    let layout = walls.grid.layout();
    let shape_at = |column: i32| walls.grid.tile([column, row]).shape();
    let (mut column, columns) = (0, layout.size()[0] as i32);
    while column < columns {
        let (first, shape) = (column, shape_at(column));
        column += 1;
        if shape == Shape::Full {
            while column < columns && shape_at(column) == Shape::Full {
                column += 1;
            }
            blockers.push(Blocker { sides: sides_of(layout, first, column), edge: None });
        } else if shape != Shape::Empty {
            for edge in tile_edges(layout, [first, row], shape) {
                blockers.push(Blocker { sides: sides_of(layout, first, column), edge: Some(edge) });
            }
        }
    }
}

fn add_edge(all: &mut [Vec<Blocker>], walls: &Walls, rows: &RangeInclusive<i32>, edge: [Vec2; 2]) {
    let layout = walls.grid.layout();
    let [_, own_rows] = bounds_of(edge).cells(layout);
    for row in *own_rows.start().max(rows.start())..=*own_rows.end().min(rows.end()) {
        let top_and_bottom = [row, row + 1].map(|row| layout.cell_corner([0, row]).y);
        let Some(in_row) = clip(edge.map(widen), 1, top_and_bottom) else { continue };
        let [columns, _] = bounds_of(in_row.map(narrow)).cells(layout);
        for column in columns {
            let sides = sides_of(layout, column, column + 1);
            // A piece in a solid tile adds nothing, and would lie in the middle of that tile's run.
            if walls.grid.tile([column, row]).shape() != Shape::Full
                && let Some(piece) = clip(in_row, 0, sides)
            {
                all[row as usize].push(Blocker { sides, edge: Some(piece.map(narrow)) });
            }
        }
    }
}

fn bounds_of([from, to]: [Vec2; 2]) -> Rect {
    Rect::at(from).union(Rect::at(to))
}

fn sides_of(layout: &Layout, first: i32, after_last: i32) -> [f32; 2] {
    [first, after_last].map(|column| layout.cell_corner([column, 0]).x)
}

/// The part of an edge that lies between two coordinates on an axis.
fn clip([from, to]: [Point; 2], axis: usize, limits: [f32; 2]) -> Option<[Point; 2]> {
    let (step, [least, most]) = (minus(to, from), limits.map(f64::from));
    if step[axis] == 0.0 {
        return (least..=most).contains(&from[axis]).then_some([from, to]);
    }
    let times = [least, most].map(|limit| (limit - from[axis]) / step[axis]);
    let (enters, leaves) = (times[0].min(times[1]).max(0.0), times[0].max(times[1]).min(1.0));
    (enters < leaves).then(|| [along(from, step, enters), along(from, step, leaves)])
}
