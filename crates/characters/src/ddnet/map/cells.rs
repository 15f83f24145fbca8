//! From points to cells, which are numbered row by row.

use tilehit::Vec2;
use tilehit::ddnet::Tiles;

use super::Map;
use crate::ddnet::math::{pixel, trunc};
use crate::tee::SIZE;

/// Up, right, down and left: where a tile points after none to three turns.
pub(in crate::ddnet) const ARROWS: [Vec2; 4] =
    [Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0)];

impl Map {
    #[inline]
    pub(in crate::ddnet) fn tiles(&self, cell: usize) -> &Tiles {
        self.layers.at(cell)
    }

    /// Whether a tee at `center` touches a tile of the game or the front layer. The test is that
    /// for death tiles: the corners of a box of two thirds of its size.
    pub(in crate::ddnet) fn touches(&self, center: Vec2, id: u8) -> bool {
        let corners = [[1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [-1.0, 1.0]];
        corners
            .iter()
            .any(|&way| self.tiles(self.cell(center + Vec2::from(way) * (SIZE / 3.0))).has(id))
    }

    /// The cell of a point that is rounded to a pixel.
    #[inline]
    pub(in crate::ddnet) fn cell(&self, point: Vec2) -> usize {
        self.cell_of_pixel([pixel(point.x), pixel(point.y)])
    }

    /// The cell of a point whose fractions are cut off, not rounded. The server uses both ways, and
    /// near a cell's edge they differ.
    #[inline]
    pub(in crate::ddnet) fn low_cell(&self, point: Vec2) -> usize {
        self.cell_of_pixel([trunc(point.x), trunc(point.y)])
    }

    #[inline]
    pub(super) fn cell_of_pixel(&self, pixel: [i32; 2]) -> usize {
        let size = self.grid.size();
        let [column, row] = [0, 1].map(|axis| (pixel[axis].max(0) as u32 / 32).min(size[axis] - 1));
        (row * size[0] + column) as usize
    }
}
