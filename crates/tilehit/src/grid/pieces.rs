//! A grid's walls as a few shapes, for a physics engine.

use alloc::vec::Vec;

use crate::{Aabb, Cell, Grid, Shape, Tile, Vec2};

/// A part of a grid's blocking area, from [`Grid::pieces`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The tile in each of its cells.
    pub tile: Tile,
    /// Its top-left cell.
    pub cell: Cell,
    /// Its `[columns, rows]`.
    pub size: [u32; 2],
    /// The rectangle that those cells cover.
    pub bounds: Aabb,
    /// For a slope, the corners of its triangle, the right angle first.
    pub triangle: Option<[Vec2; 3]>,
}

impl Grid {
    /// The blocking tiles as a few pieces that don't overlap, to feed a physics engine.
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
