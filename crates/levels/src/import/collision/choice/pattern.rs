//! How the open cells of a layer lie among the walls. Ladders, ledges and hazards are each painted in
//! a way of their own, whatever their layer is called.

use super::evidence::{Cover, Evidence};
use crate::model::shifted;
use crate::{ArtTile, Layer};

/// Counts of the painted cells of a layer that the collision leaves open.
#[derive(Clone, Copy, Default)]
pub(super) struct Pattern {
    pub(super) cells: usize,
    /// The painted cells that the collision has already. The other counts leave these out.
    covered: usize,
    /// The cells with another to their left or right.
    in_rows: usize,
    /// The cells with another above or below.
    in_columns: usize,
    /// The cells with another on any side.
    joined: usize,
    /// The cells with no other below.
    feet: usize,
    /// The feet that are on a wall, or as low as the lowest wall.
    resting: usize,
}

impl Pattern {
    /// `bottom` is where the lowest walls end.
    pub(super) fn of(layer: &Layer, evidence: Evidence, bottom: f32) -> Self {
        let blocks = |cell| evidence.blocks_at(layer.layout.cell_bounds(cell).center);
        let mut pattern = Self::default();
        for (cell, _) in layer.painted() {
            if blocks(cell) {
                pattern.covered += 1;
                continue;
            }
            let has = |step| layer.tile(shifted(cell, step)) != ArtTile::NONE;
            let (is_in_row, is_in_column) =
                (has([-1, 0]) || has([1, 0]), has([0, -1]) || has([0, 1]));
            pattern.cells += 1;
            if is_in_row {
                pattern.in_rows += 1;
            }
            if is_in_column {
                pattern.in_columns += 1;
            }
            if is_in_row || is_in_column {
                pattern.joined += 1;
            }
            if !has([0, 1]) {
                pattern.feet += 1;
                if layer.layout.cell_bounds(cell).max().y >= bottom || blocks(shifted(cell, [0, 1]))
                {
                    pattern.resting += 1;
                }
            }
        }
        pattern
    }

    pub(super) fn cover(self) -> Cover {
        Cover { cells: self.cells + self.covered, covered: self.covered }
    }

    /// Whether the layer mostly keeps clear of the walls. A backdrop or a floor runs on behind them.
    pub(super) fn is_apart_from_walls(self) -> bool {
        3 * self.covered <= self.cells
    }

    /// Whether the cells make tall columns that are one cell wide, and stand on the walls.
    pub(super) fn is_like_ladders(self) -> bool {
        self.in_columns == self.cells
            && 4 * self.in_rows <= self.cells
            && self.cells >= 3 * self.feet
            && 2 * self.resting >= self.feet
            && self.resting > 0
    }

    /// Whether the cells make rows or pools that lie on the walls, or at the bottom of the level.
    pub(super) fn is_like_hazards(self) -> bool {
        self.cells >= 3 && 3 * self.in_rows >= 2 * self.cells && 3 * self.resting >= 2 * self.feet
    }

    /// Whether the cells make rows that are one cell thick, and hang in the air.
    pub(super) fn is_like_ledges(self) -> bool {
        self.cells >= 2 && self.in_columns == 0 && self.resting == 0 && self.in_rows == self.cells
    }

    /// Whether the cells hang together, where things to pick up are scattered.
    pub(super) fn is_built(self) -> bool {
        self.cells >= 8 && 5 * self.joined >= 4 * self.cells
    }
}
