//! The tiles, and the tables that both solvers read them through.

mod blocks;
mod faces;
mod layout;
mod outline_set;
mod outlines;
mod outside;
mod pieces;
mod runs;
#[cfg(feature = "serde")]
mod saved;
mod stand_ins;
mod storage;
mod surfaces;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use blocks::BlockTable;
pub(crate) use faces::AxisFaces;
use faces::Faces;
pub use layout::Layout;
pub(crate) use outline_set::OutlineSet;
pub(crate) use outlines::Outlined;
pub use outside::Outside;
pub use pieces::Piece;
use runs::Runs;
pub(crate) use storage::filled;
use surfaces::Surfaces;

use crate::error::{Cause, Error};
use crate::{Cell, Flags, Tags, Tile};

/// A rectangle of tiles that can be edited at any time.
///
/// The [swept queries](crate::sweep) are its methods, and [`Grid::classic`] gives the classic ones.
///
/// For rollback, `clone_from` allocates nothing between grids of one size, once the grid has
/// held each of the other's outlines before.
pub struct Grid {
    layout: Layout,
    outside: Outside,
    /// What a classic view needs, if the layout allows one. Kept here so that a view costs a load.
    pub(crate) last_classic_pixel: Option<[f32; 4]>,
    /// Row by row. In a grid with outlines these include the stand-ins.
    pub(crate) tiles: Vec<Tile>,
    pub(crate) faces: Faces,
    /// The tiles other than [`Tile::EMPTY`].
    pub(crate) occupied: BlockTable,
    pub(crate) solid: BlockTable,
    /// The tiles that kill under the classic rules.
    pub(crate) deadly: BlockTable,
    pub(crate) solid_runs: Runs,
    pub(crate) outlined: Option<Box<Outlined>>,
    /// Copies share the surfaces, which seldom change.
    surfaces: Option<Arc<Surfaces>>,
    /// Every tag that a tile has, or has had. A search for any other tag can be skipped.
    tags_ever: Tags,
}

crate::__clone_by_field!(Grid {
    layout,
    outside,
    last_classic_pixel,
    tiles,
    faces,
    occupied,
    solid,
    deadly,
    solid_runs,
    outlined,
    surfaces,
    tags_ever
});

fn is_occupied(tile: Tile) -> bool {
    tile != Tile::EMPTY
}

fn is_solid(tile: Tile) -> bool {
    tile.flags().contains(Flags::SOLID)
}

fn is_deadly(tile: Tile) -> bool {
    tile.classic_flags().contains(Flags::DEATH)
}

impl Grid {
    /// Makes an empty grid of `[columns, rows]` tiles with its top-left corner at `(0, 0)`.
    ///
    /// # Errors
    ///
    /// As [`Layout::new`], or if memory runs out.
    pub fn new(size: impl Into<[u32; 2]>, tile_size: impl Into<[f32; 2]>) -> Result<Self, Error> {
        Self::from_fn(Layout::new(size, tile_size, [0.0, 0.0])?, |_| Tile::EMPTY)
    }

    /// Makes a grid with any layout, asking for each tile from left to right, top row first.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn from_fn(layout: Layout, mut tile: impl FnMut(Cell) -> Tile) -> Result<Self, Error> {
        let size = layout.size().map(|side| side as i32);
        let mut build = || {
            let mut tiles = filled(layout.cell_count(), Tile::EMPTY)?;
            for (row, line) in (0..).zip(tiles.chunks_exact_mut(size[0] as usize)) {
                for (column, slot) in (0..).zip(line) {
                    *slot = tile(Cell::new(column, row));
                }
            }
            Some(Self {
                layout,
                outside: Outside::Empty,
                last_classic_pixel: layout.last_classic_pixel(),
                faces: Faces::new(&layout),
                occupied: BlockTable::new(size, &tiles, is_occupied)?,
                solid: BlockTable::new(size, &tiles, is_solid)?,
                deadly: BlockTable::new(size, &tiles, is_deadly)?,
                solid_runs: Runs::new(size, &tiles, is_solid)?,
                tags_ever: tiles.iter().fold(Tags::NONE, |tags, tile| tags | tile.tags()),
                tiles,
                outlined: None,
                surfaces: None,
            })
        };
        build().ok_or_else(|| Cause::OutOfMemory(layout.size()).into())
    }

    /// A copy of the same tiles, outlines and surfaces with another tile size and origin.
    ///
    /// `grid.scaled([32.0, 32.0], [0.0, 0.0])` suits the classic solver.
    ///
    /// # Errors
    ///
    /// As [`Layout::new`], or if memory runs out.
    pub fn scaled(
        &self,
        tile_size: impl Into<[f32; 2]>,
        origin: impl Into<[f32; 2]>,
    ) -> Result<Self, Error> {
        let layout = Layout::new(self.size(), tile_size, origin)?;
        let mut scaled = Self::from_fn(layout, |cell| self.tile(cell))?;
        scaled.outside = self.outside;
        self.copy_outlines_to(&mut scaled)?;
        self.copy_surfaces_to(&mut scaled)?;
        Ok(scaled)
    }

    /// Where the cells lie, with conversions between cells and world positions.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// `[columns, rows]`.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.layout.size()
    }

    /// What lies beyond the border.
    #[inline]
    pub fn outside(&self) -> Outside {
        self.outside
    }

    /// Sets what lies beyond the border.
    pub fn set_outside(&mut self, outside: Outside) {
        self.outside = outside;
        if let Some(outlined) = &mut self.outlined {
            outlined.tiles.outside = outside;
        }
    }

    /// The tile in a cell. Beyond the border, it is what [`outside`](Self::outside) says.
    ///
    /// [Outlines](Self::outlines) are not tiles, so a cell that has only an outline is empty.
    #[inline]
    pub fn tile(&self, cell: impl Into<[i32; 2]>) -> Tile {
        self.swept_tiles().stored_tile(cell)
    }

    /// What is at a point: the tile of its cell, [united](Tile::union) with the kind of each
    /// outline that the point is inside. Empty for NaN and beyond the limits.
    pub fn tile_at(&self, point: impl Into<[f32; 2]>) -> Tile {
        let point = point.into();
        match self.layout.cell_at(point) {
            Some(cell) => self.tile(cell).union(self.kind_of_outlines_at(point)),
            None => Tile::EMPTY,
        }
    }

    /// Every cell with its [tile](Self::tile), left to right, top row first.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.swept_tiles().tiles_with_stand_ins()
    }

    /// The tile in a cell, united with the [stand-ins](Self::add_outline) of the outlines over it.
    /// This is what the classic solver sees, and suits any other code that knows only tiles.
    #[inline]
    pub fn tile_with_stand_ins(&self, cell: impl Into<[i32; 2]>) -> Tile {
        self.stored_tile(cell)
    }

    /// Every cell with its [tile and stand-ins](Self::tile_with_stand_ins), in the order of
    /// [`tiles`](Self::tiles).
    pub fn tiles_with_stand_ins(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.layout.cells().zip(self.tiles.iter().copied())
    }

    /// Changes one tile, in constant time. Any outlines that are part of the old one go with it.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid.
    pub fn set(&mut self, cell: impl Into<[i32; 2]>, tile: Tile) -> Result<(), Error> {
        let cell = cell.into();
        self.index_of(cell)?;
        match self.outlined {
            None => self.store(cell, tile),
            Some(_) => self.set_among_outlines(cell, tile),
        }
        Ok(())
    }

    /// Changes a rectangle of `[columns, rows]` tiles whose top-left cell is `first`.
    ///
    /// # Errors
    ///
    /// If part of the rectangle is outside the grid. Nothing changes then.
    pub fn fill(
        &mut self,
        first: impl Into<[i32; 2]>,
        size: impl Into<[u32; 2]>,
        tile: Tile,
    ) -> Result<(), Error> {
        let size = size.into();
        if size.contains(&0) {
            return Ok(());
        }
        let first = first.into();
        let last = [0, 1].map(|axis| first[axis].saturating_add_unsigned(size[axis] - 1));
        self.index_of(first).and(self.index_of(last))?;
        for row in first[1]..=last[1] {
            for column in first[0]..=last[0] {
                self.set([column, row], tile)?;
            }
        }
        Ok(())
    }

    /// The memory that the tiles, their tables and the outlines take, in bytes.
    pub(crate) fn heap_bytes(&self) -> usize {
        let tables = [&self.occupied, &self.solid, &self.deadly].map(BlockTable::heap_bytes);
        size_of_val(self.tiles.as_slice())
            + self.solid_runs.heap_bytes()
            + self.faces.heap_bytes()
            + tables.iter().sum::<usize>()
            + self
                .outlined
                .as_ref()
                .map_or(0, |part| part.tiles.heap_bytes() + part.outlines.heap_bytes())
    }

    /// The tile in this grid's own array. The swept solver calls this on the grid that
    /// [`swept_tiles`](Self::swept_tiles) gave it, which has no stand-ins.
    #[inline]
    pub(crate) fn stored_tile(&self, cell: impl Into<[i32; 2]>) -> Tile {
        let cell = cell.into();
        match self.layout.index_of(cell) {
            Some(index) => self.tiles[index],
            None => self.tile_outside(cell),
        }
    }

    /// At least the tags that the tiles and the outlines have.
    #[inline]
    pub(crate) fn possible_tags(&self) -> Tags {
        match &self.outlined {
            Some(outlined) => outlined.tiles.tags_ever | outlined.outlines.tags_ever,
            None => self.tags_ever,
        }
    }

    /// For a cell that is known to be in the grid. It spares a fast path the call for the outside.
    #[inline(always)]
    pub(crate) fn tile_inside(&self, column: i32, row: i32) -> Tile {
        self.tiles[(row as u32 * self.size()[0] + column as u32) as usize]
    }

    /// Puts a tile into a cell of the grid, and into the tables.
    #[inline(always)]
    fn store(&mut self, cell: [i32; 2], tile: Tile) {
        let index = (cell[1] as u32 * self.size()[0] + cell[0] as u32) as usize;
        let old = core::mem::replace(&mut self.tiles[index], tile);
        self.tags_ever |= tile.tags();
        if is_occupied(old) != is_occupied(tile) {
            self.occupied.toggle(cell);
        }
        if is_deadly(old) != is_deadly(tile) {
            self.deadly.toggle(cell);
        }
        if is_solid(old) != is_solid(tile) {
            self.solid.toggle(cell);
            self.solid_runs.toggle(cell);
        }
    }

    #[inline]
    fn index_of(&self, cell: [i32; 2]) -> Result<usize, Error> {
        let off_grid = || Cause::OffGrid { cell: cell.into(), size: self.size() }.into();
        self.layout.index_of(cell).ok_or_else(off_grid)
    }

    #[cold]
    fn tile_outside(&self, cell: [i32; 2]) -> Tile {
        let border = [0, 1].map(|axis| cell[axis].clamp(0, self.faces[axis].count - 1));
        self.outside.tile(cell, border, self.tile_inside(border[0], border[1]))
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.layout, self.outside) == (other.layout, other.outside)
            && self.surfaces == other.surfaces
            && self.swept_tiles().tiles == other.swept_tiles().tiles
            && self
                .outlines()
                .map(|(_, outline)| outline)
                .eq(other.outlines().map(|(_, outline)| outline))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("layout", &self.layout)
            .field("outside", &self.outside)
            .finish_non_exhaustive()
    }
}
