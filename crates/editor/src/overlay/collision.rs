//! Marks for a level's collision.

use tilehit::{Aabb, Cell, Shape, Tile, Vec2};
use tilehit_levels::Level;

use super::ink::{Ink, Weight};
use super::mark::{Figure, Mark};
use super::patterns;
use crate::area::Area;
use crate::outlines::edges;

/// The alpha of a filled tile, which lets the art show through.
const TILE_ALPHA: u8 = 110;

/// The collision within a view: tiles filled, and outlines as lines. Each kind has its colour.
pub fn collision(level: &Level, view: Aabb) -> Vec<Mark> {
    let grid = &level.grid;
    let mut marks = Vec::new();
    let mut cells = Area::under(view, grid.layout()).into_iter().flat_map(Area::cells).peekable();
    while let Some(first) = cells.next() {
        let tile = grid.tile(first);
        if tile == Tile::EMPTY {
            continue;
        }
        // Equal tiles in a row make one mark, unless they are slopes.
        let mut last = first;
        if tile.shape().slope_corner().is_none() {
            let continues_run = |cell: &Cell| cell.row == first.row && grid.tile(*cell) == tile;
            while let Some(next) = cells.next_if(continues_run) {
                last = next;
            }
        }
        let mut mark =
            ink_of(tile).mark(figure_of(tile, Area { first, last }.bounds(grid.layout())));
        mark.color[3] = TILE_ALPHA;
        marks.push(mark);
    }
    grid.for_each_outline_near(view, |_, outline| {
        for edge in edges(outline) {
            marks.push(ink_of(outline.kind()).mark(Figure::Line(edge)));
        }
    });
    marks
}

fn ink_of(kind: Tile) -> Ink {
    Ink::new("collision", patterns::plain_color(kind), Weight::Fine)
}

/// The figure for a run of equal tiles that covers `bounds`.
fn figure_of(tile: Tile, bounds: Aabb) -> Figure {
    let (min, max) = (bounds.min(), bounds.max());
    if let Some([right, bottom]) = tile.shape().slope_corner() {
        let corner = |right: bool, bottom: bool| {
            Vec2::new(if right { max.x } else { min.x }, if bottom { max.y } else { min.y })
        };
        Figure::Triangle([corner(right, bottom), corner(!right, bottom), corner(right, !bottom)])
    } else if tile.shape() == Shape::OneWay {
        Figure::Fill(Aabb::from_corners(min, [max.x, min.y + bounds.size.y / 4.0]))
    } else {
        Figure::Fill(bounds)
    }
}
