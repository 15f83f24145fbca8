//! A scanline flood fill.

use tilehit::{Cell, Layout};

use crate::area::Area;

/// The runs of cells that are `alike` and connect to `start` by their sides, top row first.
pub(crate) fn connected(layout: &Layout, start: Cell, alike: impl Fn(Cell) -> bool) -> Vec<Area> {
    let mut is_taken = vec![false; layout.cell_count()];
    let mut spans = Vec::new();
    let mut seeds = vec![start];
    while let Some(Cell { column, row }) = seeds.pop() {
        let is_open = |is_taken: &[bool], column: i32, row: i32| {
            layout.index_of([column, row]).is_some_and(|index| !is_taken[index])
                && alike(Cell::new(column, row))
        };
        if !is_open(&is_taken, column, row) {
            continue;
        }
        let is_open_here = |column: &i32| is_open(&is_taken, *column, row);
        let left = (0..column).rev().take_while(is_open_here).last().unwrap_or(column);
        let right = (column..).take_while(is_open_here).last().unwrap_or(column);
        let first = layout.index_of([left, row]).unwrap_or_default();
        is_taken[first..=first + (right - left) as usize].fill(true);
        spans.push(Area { first: Cell::new(left, row), last: Cell::new(right, row) });

        for row in [row - 1, row + 1] {
            let mut was_open = false;
            for column in left..=right {
                let is_open = is_open(&is_taken, column, row);
                seeds.extend((is_open && !was_open).then_some(Cell::new(column, row)));
                was_open = is_open;
            }
        }
    }
    spans.sort_unstable_by_key(|span| (span.first.row, span.first.column));
    spans
}
