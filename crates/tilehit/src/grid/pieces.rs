//! A grid's walls as a few shapes, for a physics engine.

use alloc::vec::Vec;

use super::stand_ins::cells_under;
use crate::{Aabb, Cell, Grid, OutlineId, Shape, Tile, Vec2};

/// A part of a grid's blocking area, from [`Grid::pieces`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The tile in each of its cells, or the kind of its outline.
    pub tile: Tile,
    /// Its top-left cell.
    pub cell: Cell,
    /// Its `[columns, rows]`.
    pub size: [u32; 2],
    /// The rectangle that those cells cover, or the box around its outline.
    pub bounds: Aabb,
    /// For a slope, the corners of its triangle, the right angle first.
    pub triangle: Option<[Vec2; 3]>,
    /// Set if the piece is an outline. [`Grid::outline`] gives its corners.
    pub outline: Option<OutlineId>,
}

impl Grid {
    /// All that blocks as a few pieces, to feed a physics engine: first the tiles, whose pieces
    /// don't overlap, and then each outline.
    ///
    /// Equal full tiles merge into rectangles, equal one-way tiles into strips one row high, and
    /// each slope is a triangle. The merging is greedy, so the count is small but not always the
    /// least. Unlike the queries, this allocates: one number a column.
    ///
    /// ```
    /// # use tilehit::{Grid, Tile};
    /// let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
    /// grid.fill([0, 8], [20, 2], Tile::SOLID)?;
    /// let sizes: Vec<_> = grid.pieces().map(|piece| piece.bounds.size.to_array()).collect();
    /// assert_eq!(sizes, [[320.0, 32.0]]);
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        self.swept_tiles().pieces_of_tiles().chain(self.pieces_of_outlines())
    }

    fn pieces_of_outlines(&self) -> impl Iterator<Item = Piece> + '_ {
        let blocking =
            self.outlines().filter(|(_, outline)| outline.kind().shape() != Shape::Empty);
        blocking.map(|(id, outline)| {
            let cells = cells_under(&self.layout, outline);
            Piece {
                tile: outline.kind(),
                cell: cells.first.into(),
                size: cells.size().map(i32::unsigned_abs),
                bounds: outline.bounds(),
                triangle: None,
                outline: Some(id),
            }
        })
    }

    fn pieces_of_tiles(&self) -> impl Iterator<Item = Piece> + '_ {
        // For each column, the first row that no piece has taken yet.
        let mut free_from: Vec<i32> = alloc::vec![0; self.size()[0] as usize];
        self.tiles().filter_map(move |(cell, tile)| {
            if tile.shape() == Shape::Empty || free_from[cell.column as usize] > cell.row {
                return None;
            }
            let end = self.grow(cell, tile, &free_from);
            free_from[cell.column as usize..end.column as usize].fill(end.row);
            let (min, max) = (self.layout.cell_corner(cell), self.layout.cell_corner(end));
            let corner = |right, bottom| {
                Vec2::new(if right { max.x } else { min.x }, if bottom { max.y } else { min.y })
            };
            Some(Piece {
                tile,
                cell,
                size: [(end.column - cell.column) as u32, (end.row - cell.row) as u32],
                bounds: Aabb::from_corners(min, max),
                triangle: tile.shape().slope_corner().map(|[right, bottom]| {
                    [corner(right, bottom), corner(!right, bottom), corner(right, !bottom)]
                }),
                outline: None,
            })
        })
    }

    /// Grows a piece to the right and then down. Returns the cell diagonally past its last.
    fn grow(&self, first: Cell, tile: Tile, free_from: &[i32]) -> Cell {
        let matches = |column, row| {
            self.layout.index_of([column, row]).is_some_and(|index| self.tiles[index] == tile)
        };
        let mut end = Cell::new(first.column + 1, first.row + 1);
        if tile.shape().slope_corner().is_none() {
            while matches(end.column, first.row) && free_from[end.column as usize] <= first.row {
                end.column += 1;
            }
        }
        if tile.shape() == Shape::Full {
            while (first.column..end.column).all(|column| matches(column, end.row)) {
                end.row += 1;
            }
        }
        end
    }
}
