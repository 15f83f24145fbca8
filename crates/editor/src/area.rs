use tilehit::{Aabb, Cell, Layout};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Area {
    pub(crate) fn between(a: Cell, b: Cell) -> Self {
        let [first, last] = [i32::min, i32::max]
            .map(|pick| Cell::new(pick(a.column, b.column), pick(a.row, b.row)));
        Self { first, last }
    }

    /// The cells of a layout that a part of the world touches. `None` if there are none.
    pub(crate) fn under(view: Aabb, layout: &Layout) -> Option<Self> {
        let index = |point: tilehit::Vec2| {
            let (offset, tile) = (point - layout.origin(), layout.tile_size());
            Cell::new((offset.x / tile.x).floor() as i32, (offset.y / tile.y).floor() as i32)
        };
        Self::between(index(view.min()), index(view.max())).within(layout)
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            first: Self::between(self.first, other.first).first,
            last: Self::between(self.last, other.last).last,
        }
    }

    pub(crate) fn within(self, layout: &Layout) -> Option<Self> {
        let [columns, rows] = layout.size().map(|side| side as i32);
        let first = Cell::new(self.first.column.max(0), self.first.row.max(0));
        let last = Cell::new(self.last.column.min(columns - 1), self.last.row.min(rows - 1));
        (first.column <= last.column && first.row <= last.row).then_some(Self { first, last })
    }

    pub(crate) fn contains(self, Cell { column, row }: Cell) -> bool {
        (self.first.column..=self.last.column).contains(&column)
            && (self.first.row..=self.last.row).contains(&row)
    }

    pub(crate) fn moved(self, by: [i32; 2]) -> Self {
        Self { first: step(self.first, by), last: step(self.last, by) }
    }

    /// Left to right, top row first.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Cell::new(column, row))
        })
    }

    pub(crate) fn bounds(self, layout: &Layout) -> Aabb {
        Aabb::from_corners(
            layout.cell_corner(self.first),
            layout.cell_corner(step(self.last, [1, 1])),
        )
    }
}

#[inline]
pub(crate) fn step(cell: Cell, [columns, rows]: [i32; 2]) -> Cell {
    Cell::new(cell.column.saturating_add(columns), cell.row.saturating_add(rows))
}

pub(crate) fn steps_between(from: Cell, to: Cell) -> [i32; 2] {
    [to.column.saturating_sub(from.column), to.row.saturating_sub(from.row)]
}
