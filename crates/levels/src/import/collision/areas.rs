//! Objects as collision: each fills the cells that it covers.

use tilehit::{Aabb, Cell, Layout, Tile, Vec2};

use crate::error::Result;
use crate::import::Import;
use crate::vocabulary::unite;

/// An area that reaches less than this share of the way into a cell was not meant to.
const SLIVER: f32 = 0.125;
/// An area whose corners are this close to the grid's, in pixels, is on the grid.
const ON_GRID: f32 = 0.01;

/// The first cell that an area covers and the one after its last. A sliver doesn't count.
pub(super) fn covered(layout: &Layout, area: Aabb) -> ([i32; 2], [i32; 2]) {
    let in_tiles = |corner: Vec2| {
        let (offset, tile) = (corner - layout.origin(), layout.tile_size());
        [offset.x / tile.x, offset.y / tile.y]
    };
    let (min, max) = (in_tiles(area.min()), in_tiles(area.max()));
    let span = |axis: usize| {
        let (first, end) = ((min[axis] + SLIVER).floor(), (max[axis] - SLIVER).ceil());
        let middle = min[axis].midpoint(max[axis]).floor();
        if first < end {
            (first as i32, end as i32)
        } else {
            (middle as i32, (middle + 1.0) as i32)
        }
    };
    ([span(0).0, span(1).0], [span(0).1, span(1).1])
}

pub(super) fn fill_areas(
    areas: &[(Aabb, bool)],
    layout: &Layout,
    tiles: &mut [Tile],
    import: &mut Import,
) -> Result<()> {
    let mut inexact = Vec::new();
    for &(area, is_rectangle) in areas {
        let (first, end) = covered(layout, area);
        let error = (layout.cell_corner(first) - area.min()).length()
            + (layout.cell_corner(end) - area.max()).length();
        inexact.extend((!is_rectangle || error > ON_GRID).then_some(area.min()));
        let [columns, rows] =
            [0, 1].map(|axis| first[axis].max(0)..end[axis].min(layout.size()[axis] as i32));
        import.budgets.cells.spend(columns.len() as u64 * rows.len() as u64 / 8)?;
        for index in rows.flat_map(|row| {
            columns.clone().filter_map(move |column| layout.index_of(Cell::new(column, row)))
        }) {
            tiles[index] = unite(tiles[index], Tile::SOLID);
        }
    }
    if let Some(first) = inexact.first() {
        let count = inexact.len();
        import.warn(format_args!("collision objects that are off the grid or no rectangles fill the cells they cover: {count}, the first at {first}"));
    }
    Ok(())
}
