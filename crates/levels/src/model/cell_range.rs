//! A rectangle of cells.

use tilehit::{Aabb, Cell, Layout};

/// The cells from `first` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellRange {
    pub(crate) first: Cell,
    pub(crate) end: Cell,
}

impl CellRange {
    /// The cells of a layout that a box overlaps. Touching a cell's side doesn't count.
    pub(crate) fn under(area: Aabb, layout: &Layout) -> Self {
        let (origin, tile) = (layout.origin(), layout.tile_size());
        let (min, max) = (area.min() - origin, area.max() - origin);
        let first = Cell::new((min.x / tile.x).floor() as i32, (min.y / tile.y).floor() as i32);
        let end = Cell::new((max.x / tile.x).ceil() as i32, (max.y / tile.y).ceil() as i32);
        Self { first, end }.within(layout)
    }

    /// The part of the range that lies in a layout.
    pub(crate) fn within(self, layout: &Layout) -> Self {
        let [columns, rows] = layout.size().map(|side| side as i32);
        let clamped =
            |cell: Cell| Cell::new(cell.column.clamp(0, columns), cell.row.clamp(0, rows));
        Self { first: clamped(self.first), end: clamped(self.end) }
    }
}
