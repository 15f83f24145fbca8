//! Where a grid's cells lie.

use crate::error::{Cause, Error};
use crate::float::FLOATS_A_TILE;
use crate::geometry::{Aabb, CLASSIC_TILE_SIZE, Cell, Vec2};
use crate::limits::{self, MAX_COORDINATE};

/// Where a grid's cells lie in the world: how many, how large, and from which corner.
///
/// ```
/// use tilehit::{Cell, Layout};
///
/// let layout = Layout::new([10, 10], [16.0, 8.0], [-32.0, 0.0])?;
/// assert_eq!(layout.cell_at([-33.0, 8.0]), Some(Cell::new(-1, 1)));
/// assert_eq!(layout.cell_bounds([2, 0]).min(), [0.0, 0.0].into());
/// # Ok::<(), tilehit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    size: [u32; 2],
    tile_size: [f32; 2],
    origin: [f32; 2],
}

impl Layout {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: u32 = limits::MAX_SIDE;
    /// The most cells.
    pub const MAX_TILES: u32 = limits::MAX_TILES;

    /// Lays out `[columns, rows]` cells, the top-left corner of the first at `origin`.
    ///
    /// # Errors
    ///
    /// If there are no cells or too many, if they reach beyond [`MAX_COORDINATE`], or if `f32`
    /// can't resolve an eighth of a tile at their far end.
    pub fn new(
        size: impl Into<[u32; 2]>,
        tile_size: impl Into<[f32; 2]>,
        origin: impl Into<[f32; 2]>,
    ) -> Result<Self, Error> {
        let size = size.into();
        let layout = Self { size, tile_size: tile_size.into(), origin: origin.into() };
        let sides_fit = size.iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        if !sides_fit || u64::from(size[0]) * u64::from(size[1]) > Self::MAX_TILES.into() {
            return Err(Cause::GridSize(size).into());
        }
        if !layout.tile_size.iter().all(|side| side.is_normal() && *side > 0.0) {
            return Err(Cause::TileSize(layout.tile_size()).into());
        }
        for (axis, count) in size.into_iter().enumerate() {
            let ends = Vec2::new(layout.face(axis, 0), layout.face(axis, count as i32));
            if !ends.is_within(MAX_COORDINATE) {
                return Err(Cause::Extent.into());
            }
            if !(ends * (FLOATS_A_TILE * f32::EPSILON)).is_within(layout.tile_size[axis]) {
                return Err(Cause::TilesTooFine.into());
            }
        }
        Ok(layout)
    }

    /// `[columns, rows]`.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The width and height of a cell.
    #[inline]
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size.into()
    }

    /// The top-left corner of cell `(0, 0)`.
    #[inline]
    pub fn origin(&self) -> Vec2 {
        self.origin.into()
    }

    /// The area that the cells cover.
    pub fn bounds(&self) -> Aabb {
        Aabb::from_corners(self.origin, self.cell_corner(self.size.map(|side| side as i32)))
    }

    /// The top-left corner of a cell, which may lie outside the grid.
    #[inline]
    pub fn cell_corner(&self, cell: impl Into<[i32; 2]>) -> Vec2 {
        let [column, row] = cell.into();
        Vec2::new(self.face(0, column), self.face(1, row))
    }

    /// The area of a cell, which may lie outside the grid.
    pub fn cell_bounds(&self, cell: impl Into<[i32; 2]>) -> Aabb {
        Aabb::new(self.cell_corner(cell) + self.tile_size() * 0.5, self.tile_size)
    }

    /// The cell that a point is on, inside the grid or not. A cell owns its left and top edges.
    ///
    /// `None` for NaN and beyond [`MAX_COORDINATE`].
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<Cell> {
        let point = Vec2::of(point);
        let cell = Cell::new(self.index_at(0, point.x), self.index_at(1, point.y));
        point.is_within(MAX_COORDINATE).then_some(cell)
    }

    /// The place of a cell in [`cells`](Self::cells), or `None` if it is outside.
    #[inline]
    pub fn index_of(&self, cell: impl Into<[i32; 2]>) -> Option<usize> {
        let [column, row] = cell.into().map(|index| index as u32);
        (column < self.size[0] && row < self.size[1])
            .then(|| (row * self.size[0] + column) as usize)
    }

    /// Every cell, left to right, top row first.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [columns, rows] = self.size.map(|side| side as i32);
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(column, row)))
    }

    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        (self.size[0] * self.size[1]) as usize
    }

    /// The bottom-right pixel, twice, if the classic rules can have this layout.
    pub(super) fn last_classic_pixel(&self) -> Option<[f32; 4]> {
        if self.tile_size().to_array() != [CLASSIC_TILE_SIZE; 2] || self.origin() != Vec2::ZERO {
            return None;
        }
        let [x, y] = self.size().map(|side| side as f32 * CLASSIC_TILE_SIZE - 1.0);
        Some([x, y, x, y])
    }

    /// Where column or row `index` begins. Rounded once, so that errors don't add up.
    #[inline]
    pub(crate) fn face(&self, axis: usize, index: i32) -> f32 {
        unrounded_face(self.origin[axis], self.tile_size[axis], index) as f32
    }

    /// The column or row at a coordinate, in agreement with the rounded faces.
    pub(crate) fn index_at(&self, axis: usize, coordinate: f32) -> i32 {
        let offset = f64::from(coordinate) - f64::from(self.origin[axis]);
        let index = libm::floor(offset / f64::from(self.tile_size[axis])) as i32;
        let next = index.saturating_add(1);
        if coordinate >= self.face(axis, next) {
            return next;
        }
        index.saturating_sub((coordinate < self.face(axis, index)).into())
    }
}

/// Where column or row `index` begins, before it is rounded to `f32`.
#[inline(always)]
pub(super) fn unrounded_face(origin: f32, tile_size: f32, index: i32) -> f64 {
    f64::from(origin) + f64::from(index) * f64::from(tile_size)
}
