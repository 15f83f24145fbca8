//! A block as something that moves sees it, so that one piece of code serves all four directions.

use super::masks;
use crate::grid::BlockTable;
use crate::simd::{Lanes, Quad};

/// A block that has a mover in its first cell, mirrored so that the mover goes right and down.
#[derive(Clone, Copy)]
pub(crate) struct MirroredBlock {
    /// The grid's `[column, row]` of the first cell, twice.
    pub(crate) corner: Quad,
    /// A mask of the axes that are mirrored.
    pub(crate) backward: Quad,
}

impl MirroredBlock {
    /// The block for a motion within the cells `[left, top, right, bottom]`.
    #[inline(always)]
    pub(crate) fn new(cells: Quad, motion: Quad) -> Self {
        let backward = motion.is_negative();
        let corner = backward.select(cells.swap_halves(), cells);
        Self { corner: corner.join(corner), backward }
    }

    /// The block's bits in a table.
    #[inline(always)]
    pub(crate) fn read(&self, table: &BlockTable) -> u64 {
        let top_left = self.corner.int_sub(self.backward & Quad::int_splat(masks::LAST));
        let [column, row, ..] = top_left.ints();
        let signs = self.backward.signs();
        masks::mirrored(table.at(column, row), signs & 1 != 0, signs & 2 != 0)
    }

    /// The block's bits, from those of its `cells` as the grid has them.
    #[inline(always)]
    pub(crate) fn mirror(&self, bits: u64, cells: Quad) -> u64 {
        let spare = Quad::int_splat(masks::LAST).int_sub(cells.swap_halves().int_sub(cells));
        let [columns, rows, ..] = (spare & self.backward).ints();
        let signs = self.backward.signs();
        // Moved to the far side of the block first, the cells end up at its near side.
        masks::mirrored(bits << (columns * 8 + rows), signs & 1 != 0, signs & 2 != 0)
    }

    /// The grid's cells for cells of the block.
    #[inline(always)]
    pub(crate) fn to_grid(self, cells: Quad) -> Quad {
        // A set mask is -1, and `(n ^ -1) + 1` is `-n`.
        self.corner.int_sub(self.backward).int_add(cells ^ self.backward)
    }
}
