use tilehit::{Cell, Grid, Outline, Tile};

/// All the collision that belongs to one cell. A free outline over it doesn't.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CellCollision {
    pub(super) tile: Tile,
    pub(super) outlines: Vec<Outline>,
}

impl CellCollision {
    pub(super) fn plain(tile: Tile) -> Self {
        Self { tile, outlines: Vec::new() }
    }

    /// Nothing, outside the grid.
    pub(super) fn of(grid: &Grid, cell: Cell) -> Self {
        if grid.layout().index_of(cell).is_none() {
            return Self::default();
        }
        let outlines = grid.outlines_of(cell).map(|(_, outline)| outline.clone()).collect();
        Self { tile: grid.swept_tile(cell), outlines }
    }

    /// Puts it into a cell of the grid, and returns what was there.
    pub(super) fn put(self, grid: &mut Grid, cell: Cell) -> Self {
        let old = Self::of(grid, cell);
        _ = grid.set(cell, self.tile);
        for outline in self.outlines {
            let stand_in = outline.tile().map_or(outline.kind(), |(_, stand_in)| stand_in);
            _ = grid.add_outline(outline.on_tile(cell, stand_in));
        }
        old
    }
}
