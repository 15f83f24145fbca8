//! Grid lines, and the borders of rooms.

use tilehit::{Aabb, Vec2};
use tilehit_levels::Level;

use super::ink::Ink;
use super::mark::{Figure, Mark};
use crate::area::{Area, step};

/// The lines between the cells within a view.
pub fn grid_lines(level: &Level, view: Aabb) -> Vec<Mark> {
    let layout = level.grid.layout();
    let Some(Area { first, last }) = Area::under(view, layout) else { return Vec::new() };
    let end = step(last, [1, 1]);
    let line = |from: [i32; 2], to: [i32; 2]| {
        Ink::GRID.mark(Figure::Line([layout.cell_corner(from), layout.cell_corner(to)]))
    };
    let mut marks = Vec::new();
    for column in first.column..=end.column {
        marks.push(line([column, first.row], [column, end.row]));
    }
    for row in first.row..=end.row {
        marks.push(line([first.column, row], [end.column, row]));
    }
    marks
}

/// The border and the name of each room of a [stitched](tilehit_levels::Options::stitch) level.
pub fn rooms(level: &Level) -> Vec<Mark> {
    let tile = level.grid.layout().tile_size();
    let mut marks = Vec::new();
    for room in level.rooms() {
        let below_top = Vec2::new(room.bounds.center.x, room.bounds.min().y + tile.y);
        marks.push(Ink::ROOM.mark(Figure::Frame(room.bounds)));
        marks.push(Ink::ROOM.mark(Figure::name_label(below_top, &room.name)));
    }
    marks
}
