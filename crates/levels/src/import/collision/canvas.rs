//! Gathers collision, and makes tiles of the outlines that are exactly tiles. Those are faster,
//! and every solver and format has them.

use std::collections::{HashMap, HashSet};

use tilehit::{Cell, Grid, Layout, Outline, Shape, Tile, Vec2};

use super::placed::Placed;
use super::union::second_shape;
use super::weld::weld;
use crate::error::Result;
use crate::import::budget::Budgets;
use crate::model::{CellCollision, CellRange, RoomPlace};

/// A corner this close to the grid's, in pixels, is on it.
const ON_GRID: f32 = 0.01;

pub(super) struct Canvas {
    pub(super) layout: Layout,
    /// The cells whose tiles are kept. Outlines are kept wherever they are.
    window: CellRange,
    tiles: Vec<Tile>,
    outlines: Vec<Placed>,
    /// Every cell that a tile was put into, if the canvas notes those.
    footprint: Option<Vec<Cell>>,
    /// The cells that can get a tile. Those are all of the grid's, or those of one room of a world. A
    /// shape that hangs over their edge stays an outline.
    own_cells: CellRange,
}

/// The collision that was derived for a window of a grid.
pub(crate) struct Derived {
    window: CellRange,
    tiles: Vec<Tile>,
    outlines_by_cell: HashMap<Cell, Vec<Outline>>,
    /// All the free outlines that were met, also those that lie beside the window.
    pub(crate) free_outlines: Vec<Outline>,
    /// The cells in the window that got a tile, if the canvas [notes those](Canvas::noting_cells).
    pub(super) covered: HashSet<Cell>,
}

impl Derived {
    pub(super) fn empty(window: CellRange) -> Self {
        let (outlines_by_cell, free_outlines, covered) = Default::default();
        let tiles = vec![Tile::EMPTY; window.count()];
        Self { window, tiles, outlines_by_cell, free_outlines, covered }
    }

    /// Adds what was derived for one room of a world, in a part of the window.
    pub(super) fn add_room(&mut self, room: Self, layout: &Layout) -> Result<()> {
        for cell in room.window.cells() {
            let (part, Some(index)) = (room.at(cell), self.window.index_of(cell)) else { continue };
            if part == CellCollision::default() {
                continue;
            }
            let sum = self.at(cell).united_with(part, cell, layout)?;
            self.tiles[index] = sum.tile;
            if !sum.outlines.is_empty() {
                self.outlines_by_cell.insert(cell, sum.outlines);
            }
        }
        self.free_outlines.extend(room.free_outlines);
        self.covered.extend(room.covered);
        Ok(())
    }

    /// The collision of a cell. A cell outside the window has none.
    pub(crate) fn at(&self, cell: Cell) -> CellCollision {
        let Some(index) = self.window.index_of(cell) else { return CellCollision::default() };
        let outlines = self.outlines_by_cell.get(&cell).cloned().unwrap_or_default();
        CellCollision { tile: self.tiles[index], outlines }
    }
}

impl Canvas {
    /// A canvas for a whole grid.
    pub(super) fn new(layout: Layout) -> Self {
        Self::for_window(layout, CellRange::all(&layout))
    }

    /// A canvas for some cells of a grid.
    pub(super) fn for_window(layout: Layout, window: CellRange) -> Self {
        let tiles = vec![Tile::EMPTY; window.count()];
        Self {
            layout,
            window,
            tiles,
            outlines: Vec::new(),
            footprint: None,
            own_cells: CellRange::all(&layout),
        }
    }

    /// A canvas that only notes where the collision that is put on it goes.
    pub(super) fn for_footprint(layout: Layout) -> Self {
        let no_cells = CellRange { first: Cell::default(), end: Cell::default() };
        Self::for_window(layout, no_cells).noting_cells()
    }

    /// Makes the canvas note each cell that a tile is put into.
    pub(super) fn noting_cells(self) -> Self {
        Self { footprint: Some(Vec::new()), ..self }
    }

    /// Makes the canvas one for a room of a world, if there is such a room.
    pub(super) fn in_room(self, room: Option<&RoomPlace>) -> Self {
        Self { own_cells: room.map_or(self.own_cells, |room| room.cells(&self.layout)), ..self }
    }

    #[inline]
    pub(super) fn has(&self, cell: Cell) -> bool {
        self.own_cells.contains(cell)
    }

    /// Where two shapes meet in a cell and neither is whole, the second becomes an outline.
    pub(super) fn put_tile(&mut self, cell: Cell, tile: Tile, budgets: &mut Budgets) -> Result<()> {
        if let Some(footprint) = &mut self.footprint {
            footprint.push(cell);
        }
        let Some(index) = self.window.index_of(cell) else { return Ok(()) };
        let both = self.tiles[index].union(tile);
        self.tiles[index] = both;
        if tile.shape() == both.shape() {
            return Ok(());
        }
        let Some(outline) = second_shape(&self.layout, cell, both, tile)? else { return Ok(()) };
        let home = outline.stand_in();
        self.keep(Placed { outline, home, pixel: None }, budgets)
    }

    pub(super) fn put(&mut self, placed: Placed, budgets: &mut Budgets) -> Result<()> {
        let Some(([first, end], tile)) = self.as_tiles(&placed.outline) else {
            return self.keep(placed, budgets);
        };
        let count = [0, 1].map(|axis| u64::from(end[axis].abs_diff(first[axis])));
        budgets.covered_cells.spend(count[0] * count[1])?;
        for row in first[1]..end[1] {
            for column in first[0]..end[0] {
                self.put_tile(Cell::new(column, row), tile, budgets)?;
            }
        }
        Ok(())
    }

    pub(super) fn into_grid(mut self) -> Result<Grid> {
        let mut tiles = self.tiles.into_iter();
        let mut grid = Grid::from_fn(self.layout, |_| tiles.next().unwrap_or_default())?;
        drop(tiles);
        weld(&mut self.outlines, &self.layout);
        for placed in self.outlines {
            grid.add_outline(placed.into_outline())?;
        }
        Ok(grid)
    }

    pub(super) fn into_derived(mut self) -> Derived {
        weld(&mut self.outlines, &self.layout);
        let mut outlines_by_cell: HashMap<Cell, Vec<Outline>> = HashMap::new();
        let mut free_outlines = Vec::new();
        for placed in self.outlines {
            match placed.home {
                Some((cell, _)) => {
                    outlines_by_cell.entry(cell).or_default().push(placed.into_outline())
                }
                None => free_outlines.push(placed.outline),
            }
        }
        let noted = self.footprint.into_iter().flatten();
        let covered = noted.filter(|&cell| self.window.index_of(cell).is_some()).collect();
        Derived { window: self.window, tiles: self.tiles, outlines_by_cell, free_outlines, covered }
    }

    /// The cells that got a tile or an outline of their own, and the free outlines.
    pub(super) fn into_footprint(self) -> (Vec<Cell>, Vec<Outline>) {
        let free = self.outlines.into_iter().filter(|placed| placed.home.is_none());
        let outlines = free.map(|placed| placed.outline).collect();
        (self.footprint.unwrap_or_default(), outlines)
    }

    fn keep(&mut self, placed: Placed, budgets: &mut Budgets) -> Result<()> {
        budgets.spend_on_placing(&placed.outline, &self.layout)?;
        if let (Some(footprint), Some((cell, _))) = (&mut self.footprint, placed.home) {
            footprint.push(cell);
        }
        self.outlines.push(placed);
        Ok(())
    }

    /// The first cell, the one after the last, and the tile, if those are all that an outline is.
    fn as_tiles(&self, outline: &Outline) -> Option<([[i32; 2]; 2], Tile)> {
        let kind = outline.kind();
        let corners = outline.corners().take(5).map(|corner| self.grid_corner(corner));
        let corners: Vec<[i32; 2]> = corners.collect::<Option<_>>()?;
        let bound = |pick: fn(i32, i32) -> i32| {
            [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).reduce(pick).unwrap_or(0))
        };
        let [first, end] = [bound(i32::min), bound(i32::max)];
        let size = [end[0] - first[0], end[1] - first[1]];
        let all = [first, [end[0], first[1]], end, [first[0], end[1]]];
        let missing: Vec<_> = all.into_iter().filter(|corner| !corners.contains(corner)).collect();
        let is_bare = kind == Tile::new(kind.shape());
        let top_row = [first, [end[0], first[1] + 1]];
        match (outline.has_inside(), corners.len(), &missing[..]) {
            (true, 4, []) if size.contains(&0) => None,
            (true, 4, []) if kind.shape() != Shape::OneWay => Some(([first, end], kind)),
            (true, 4, []) if is_bare || size[1] == 1 => Some((top_row, kind)),
            (true, 3, &[open]) if size == [1, 1] && kind == Tile::SOLID => Some((
                [first, end],
                Tile::new(Shape::slope(open[0] == first[0], open[1] == first[1])),
            )),
            (false, 2, []) if size[1] == 0 && size[0] > 0 && kind == Tile::ONE_WAY => {
                self.has(first.into()).then_some((top_row, kind))
            }
            _ => None,
        }
    }

    /// The column and the row whose faces a point is on, if those are the grid's own.
    fn grid_corner(&self, point: Vec2) -> Option<[i32; 2]> {
        let cell = self.layout.cell_at(point + self.layout.tile_size() * 0.5)?;
        let CellRange { first, end } = self.own_cells;
        let is_own = (first.column..=end.column).contains(&cell.column)
            && (first.row..=end.row).contains(&cell.row);
        (is_own && (self.layout.cell_corner(cell) - point).length() <= ON_GRID)
            .then_some(cell.into())
    }
}
