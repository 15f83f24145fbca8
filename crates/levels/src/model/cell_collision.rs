//! One cell's tile and outlines, as a value that can be compared and moved.

use std::sync::Arc;

use tilehit::{Cell, Grid, Outline, OutlineId, Tile, Vec2};

/// All the collision that belongs to one cell. A free outline over it doesn't.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellCollision {
    /// What lies under the outlines.
    pub tile: Tile,
    /// In the world's coordinates.
    pub outlines: Vec<Outline>,
}

impl CellCollision {
    /// A tile with no outlines.
    pub fn plain(tile: Tile) -> Self {
        Self { tile, outlines: Vec::new() }
    }

    /// The collision of a cell. A cell outside the grid has none.
    #[inline]
    pub fn of(grid: &Grid, cell: Cell) -> Self {
        if grid.layout().index_of(cell).is_none() {
            return Self::default();
        }
        let mut collision = Self::plain(grid.tile(cell));
        for (_, outline) in grid.outlines_of(cell) {
            collision.outlines.push(outline.clone());
        }
        collision
    }

    /// Puts it into a cell, in place of what was there. Nothing happens outside the grid.
    pub fn put(self, grid: &mut Grid, cell: Cell) {
        if grid.set(cell, self.tile).is_err() {
            return;
        }
        for outline in self.outlines {
            let stand_in = outline.stand_in().map_or(outline.kind(), |(_, stand_in)| stand_in);
            _ = grid.add_outline(outline.on_tile(cell, stand_in));
        }
    }

    /// The same collision for a cell that lies `offset` away.
    #[must_use]
    pub fn moved(mut self, offset: Vec2) -> Self {
        for outline in &mut self.outlines {
            *outline = moved_outline(outline, offset);
        }
        self
    }
}

/// Moves an outline, unless it would leave the limits.
pub(crate) fn moved_outline(outline: &Outline, offset: Vec2) -> Outline {
    let moved = outline.transformed(offset.to_array().map(f64::from), [[1.0, 0.0], [0.0, 1.0]]);
    moved.unwrap_or_else(|_| outline.clone())
}

pub(crate) fn moved_outlines(outlines: &[Outline], offset: Vec2) -> Arc<[Outline]> {
    outlines.iter().map(|outline| moved_outline(outline, offset)).collect()
}

/// The outlines of a grid that belong to no cell.
pub(crate) fn free_outlines(grid: &Grid) -> impl Iterator<Item = (OutlineId, &Outline)> {
    grid.outlines().filter(|(_, outline)| outline.stand_in().is_none())
}

/// The centre of the box around an outline, by which outlines are [paired](super::pair_up).
pub(crate) fn center_of(outline: &Outline) -> Vec2 {
    outline.bounds().center
}
