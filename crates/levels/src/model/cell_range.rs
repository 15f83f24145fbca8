//! A rectangle of cells.

use tilehit::{Aabb, Cell, Layout, Vec2};

use super::shifted;
use crate::auto_rules::Margins;

/// The cells from `first` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellRange {
    pub(crate) first: Cell,
    pub(crate) end: Cell,
}

impl CellRange {
    /// Far too many cells to go through, or to count.
    pub(crate) const EVERYWHERE: Self = Self {
        first: Cell { column: i32::MIN, row: i32::MIN },
        end: Cell { column: i32::MAX, row: i32::MAX },
    };

    /// All the cells of a layout.
    pub(crate) fn all(layout: &Layout) -> Self {
        Self { first: Cell::new(0, 0), end: layout.size().map(|side| side as i32).into() }
    }

    /// The smallest range that has all of some cells.
    pub(crate) fn around(cells: &[Cell]) -> Self {
        let start = cells.first().copied().unwrap_or_default();
        let (mut first, mut last) = (start, start);
        for cell in cells {
            first = Cell::new(first.column.min(cell.column), first.row.min(cell.row));
            last = Cell::new(last.column.max(cell.column), last.row.max(cell.row));
        }
        Self { first, end: shifted(last, [1, 1]) }
    }

    /// The cell of a layout that a point is in, or else the nearest one.
    pub(crate) fn nearest_cell(point: Vec2, layout: &Layout) -> Cell {
        let Cell { column, row } = Self::under(Aabb::new(point, Vec2::ZERO), layout).first;
        let end = Self::all(layout).end;
        Cell::new(column.min(end.column - 1), row.min(end.row - 1))
    }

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
        let limit = Self::all(layout).end;
        let clamped = |cell: Cell| {
            Cell::new(cell.column.clamp(0, limit.column), cell.row.clamp(0, limit.row))
        };
        Self { first: clamped(self.first), end: clamped(self.end) }
    }

    /// The range with so many more cells on every side.
    pub(crate) fn grown(self, cells: i32) -> Self {
        Self { first: shifted(self.first, [-cells; 2]), end: shifted(self.end, [cells; 2]) }
    }

    pub(crate) fn grown_by(self, Margins { before, after }: Margins) -> Self {
        Self { first: shifted(self.first, before.map(|it| -it)), end: shifted(self.end, after) }
    }

    /// The cells that are in both ranges.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        let first = Cell::new(
            self.first.column.max(other.first.column),
            self.first.row.max(other.first.row),
        );
        let end = Cell::new(
            self.end.column.min(other.end.column).max(first.column),
            self.end.row.min(other.end.row).max(first.row),
        );
        Self { first, end }
    }

    /// The cells that are in more than one of some ranges, row by row.
    pub(crate) fn shared_by(ranges: impl Iterator<Item = Self>) -> Vec<Cell> {
        // Each span is a row, its first column, and the column after its last.
        let mut spans = Vec::new();
        for Self { first, end } in ranges {
            spans.extend((first.row..end.row).map(|row| (row, first.column, end.column)));
        }
        spans.sort_unstable();
        let mut cells = Vec::new();
        for of_row in spans.chunk_by(|a, b| a.0 == b.0) {
            let (mut covered_to, mut listed_to) = (i32::MIN, i32::MIN);
            for &(row, first, end) in of_row {
                let shared = first.max(listed_to)..end.min(covered_to);
                listed_to = listed_to.max(shared.end);
                cells.extend(shared.map(|column| Cell::new(column, row)));
                covered_to = covered_to.max(end);
            }
        }
        cells
    }

    pub(crate) fn is_empty(self) -> bool {
        self.first.column >= self.end.column || self.first.row >= self.end.row
    }

    #[inline]
    pub(crate) fn contains(self, Cell { column, row }: Cell) -> bool {
        let Self { first, end } = self;
        (first.column..end.column).contains(&column) && (first.row..end.row).contains(&row)
    }

    /// The columns and rows from a cell to the nearest one of the range.
    #[inline]
    pub(crate) fn step_from(self, Cell { column, row }: Cell) -> [i32; 2] {
        let along = |index: i32, first: i32, end: i32| {
            index.min(end.saturating_sub(1)).max(first).saturating_sub(index)
        };
        let Self { first, end } = self;
        [along(column, first.column, end.column), along(row, first.row, end.row)]
    }

    pub(crate) fn shifted(self, offset: [i32; 2]) -> Self {
        Self { first: shifted(self.first, offset), end: shifted(self.end, offset) }
    }

    /// The part of the world that the cells cover.
    pub(crate) fn bounds(self, layout: &Layout) -> Aabb {
        Aabb::from_corners(layout.cell_corner(self.first), layout.cell_corner(self.end))
    }

    pub(crate) fn count(self) -> usize {
        self.columns() * (self.end.row - self.first.row) as usize
    }

    /// The place of a cell among those of the range, counted row by row.
    pub(crate) fn index_of(self, Cell { column, row }: Cell) -> Option<usize> {
        let Self { first, end } = self;
        if !(first.column..end.column).contains(&column) || !(first.row..end.row).contains(&row) {
            return None;
        }
        Some((row - first.row) as usize * self.columns() + (column - first.column) as usize)
    }

    /// Every cell, from left to right, top row first.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, end } = self;
        (first.row..end.row).flat_map(move |row| {
            (first.column..end.column).map(move |column| Cell::new(column, row))
        })
    }

    fn columns(self) -> usize {
        (self.end.column - self.first.column) as usize
    }
}
