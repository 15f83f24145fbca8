//! Rectangles of cells, and steps from one cell to another.

use tilehit::{Aabb, Cell, Layout, Vec2};

/// A rectangle of cells. Both corners belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    /// The top-left cell.
    pub(crate) first: Cell,
    /// The bottom-right cell.
    pub(crate) last: Cell,
}

impl Area {
    /// The rectangle that has two cells as opposite corners, in either order.
    pub(crate) fn between(a: Cell, b: Cell) -> Self {
        Self {
            first: Cell::new(a.column.min(b.column), a.row.min(b.row)),
            last: Cell::new(a.column.max(b.column), a.row.max(b.row)),
        }
    }

    /// The cells of a layout that a part of the world touches. Returns `None` if there are none.
    pub(crate) fn under(view: Aabb, layout: &Layout) -> Option<Self> {
        let cell_at = |point: Vec2| {
            let offset = point - layout.origin();
            let tile = layout.tile_size();
            Cell::new((offset.x / tile.x).floor() as i32, (offset.y / tile.y).floor() as i32)
        };
        Self::between(cell_at(view.min()), cell_at(view.max())).within(layout)
    }

    /// The smallest rectangle that holds both rectangles.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            first: Self::between(self.first, other.first).first,
            last: Self::between(self.last, other.last).last,
        }
    }

    /// The part of the rectangle that is inside a layout. Returns `None` if no cell is inside.
    pub(crate) fn within(self, layout: &Layout) -> Option<Self> {
        let [columns, rows] = layout.size().map(|side| side as i32);
        let first = Cell::new(self.first.column.max(0), self.first.row.max(0));
        let last = Cell::new(self.last.column.min(columns - 1), self.last.row.min(rows - 1));
        if first.column > last.column || first.row > last.row {
            return None;
        }
        Some(Self { first, last })
    }

    pub(crate) fn contains(self, Cell { column, row }: Cell) -> bool {
        (self.first.column..=self.last.column).contains(&column)
            && (self.first.row..=self.last.row).contains(&row)
    }

    pub(crate) fn moved(self, by: [i32; 2]) -> Self {
        Self { first: step(self.first, by), last: step(self.last, by) }
    }

    /// Every cell of the rectangle, from left to right and with the top row first.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Cell::new(column, row))
        })
    }

    /// The rectangle in the level's pixels.
    pub(crate) fn bounds(self, layout: &Layout) -> Aabb {
        Aabb::from_corners(
            layout.cell_corner(self.first),
            layout.cell_corner(step(self.last, [1, 1])),
        )
    }
}

/// The cell that is so many columns to the right of `cell`, and so many rows below it.
#[inline]
pub(crate) fn step(cell: Cell, [columns, rows]: [i32; 2]) -> Cell {
    Cell::new(cell.column.saturating_add(columns), cell.row.saturating_add(rows))
}

/// The columns and rows that lead from one cell to another.
pub(crate) fn steps_between(from: Cell, to: Cell) -> [i32; 2] {
    [to.column.saturating_sub(from.column), to.row.saturating_sub(from.row)]
}
