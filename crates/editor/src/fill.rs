//! The fill tool: a scanline flood fill.

use tilehit::{Cell, Layout};

use crate::Editor;
use crate::area::Area;
use crate::locks;
use crate::paint::Paint;

impl Editor {
    /// Paints `start`, and the cells that connect to it and hold the same thing. Art compares the
    /// tiles of its layer. Other paints compare collision and DDNet's tiles.
    pub(crate) fn fill(&mut self, start: Cell) {
        if let Some(lock) = locks::on_cell(self.level(), start) {
            self.canvas.tell_of(lock);
        }
        let canvas = &self.canvas;
        let grid = &canvas.level().grid;
        let spans = if let Paint::Art(layer, _) = self.paint {
            let art = canvas.art(layer, start);
            connected_spans(grid.layout(), start, |cell| {
                canvas.art(layer, cell) == art && canvas.can_edit(cell)
            })
        } else {
            let collision = grid.tile_with_stand_ins(start);
            let ddnet = canvas.ddnet(start);
            connected_spans(grid.layout(), start, |cell| {
                grid.tile_with_stand_ins(cell) == collision
                    && canvas.ddnet(cell) == ddnet
                    && canvas.can_edit(cell)
            })
        };
        for span in spans {
            self.paint_area(span, start);
        }
    }
}

/// Finds the cells that match and that connect to `start` by their sides. Returns them as spans of
/// one row each, with the top row first.
fn connected_spans(layout: &Layout, start: Cell, matches: impl Fn(Cell) -> bool) -> Vec<Area> {
    let mut is_visited = vec![false; layout.cell_count()];
    let can_fill = |is_visited: &[bool], column: i32, row: i32| {
        layout.index_of([column, row]).is_some_and(|index| !is_visited[index])
            && matches(Cell::new(column, row))
    };
    let mut spans = Vec::new();
    let mut seeds = vec![start];
    while let Some(Cell { column, row }) = seeds.pop() {
        if !can_fill(&is_visited, column, row) {
            continue;
        }
        let mut left = column;
        while can_fill(&is_visited, left - 1, row) {
            left -= 1;
        }
        let mut right = column;
        while can_fill(&is_visited, right + 1, row) {
            right += 1;
        }
        let left_index = layout.index_of([left, row]).unwrap_or_default();
        is_visited[left_index..=left_index + (right - left) as usize].fill(true);
        spans.push(Area { first: Cell::new(left, row), last: Cell::new(right, row) });

        // One seed is enough for each run of fillable cells above and below the span.
        for next_row in [row - 1, row + 1] {
            let mut is_in_run = false;
            for column in left..=right {
                let is_fillable = can_fill(&is_visited, column, next_row);
                if is_fillable && !is_in_run {
                    seeds.push(Cell::new(column, next_row));
                }
                is_in_run = is_fillable;
            }
        }
    }
    spans.sort_unstable_by_key(|span| (span.first.row, span.first.column));
    spans
}
