//! Gathers collision, and makes tiles of the outlines that are exactly tiles. Those are faster,
//! and every solver and format has them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tilehit::{Aabb, Cell, Grid, Layout, Outline, Shape, Tile, Vec2};

use super::placed::Placed;
use super::weld::weld;
use crate::error::Result;
use crate::import::budget::Budgets;
use crate::model::{CellCollision, CellRange, Frame, Like, RoomPlace};
use crate::shapes::Figure;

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
    /// Where the grids of a stitched world's rooms lie. Empty for any other level.
    rooms: Vec<Aabb>,
    /// The outlines that were read as hanging over their rooms' edges. Where such a one
    /// lies doesn't tell its room, since rooms may overlap, and an entity may lie outside its own.
    overhangs: Vec<Arc<[Outline]>>,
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

/// Whether a box lies within a room's grid, but for rounding.
pub(crate) fn is_in_room(inner: Aabb, room: Aabb) -> bool {
    let (before, after) = (inner.min() - room.min(), room.max() - inner.max());
    before.x.min(before.y).min(after.x).min(after.y) >= -ON_GRID
}

/// The outline that a cell needs for a tile whose shape its own tile, `both`, doesn't cover.
pub(crate) fn second_shape(
    layout: &Layout,
    cell: Cell,
    both: Tile,
    tile: Tile,
) -> Result<Option<Outline>> {
    if [Shape::Empty, both.shape()].contains(&tile.shape()) || both.shape() == Shape::Full {
        return Ok(None);
    }
    let [min, max] = [0, 1].map(|step| {
        layout.cell_corner([cell.column + step, cell.row + step]).to_array().map(f64::from)
    });
    let bare = Tile::new(tile.shape());
    let figure = Figure::of_tile(bare, [max[0] - min[0], max[1] - min[1]]).placed(&Frame::at(min));
    Ok(Some(figure.to_outline()?.with_kind(bare).on_tile(cell, bare)))
}

impl Derived {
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
            rooms: Vec::new(),
            overhangs: Vec::new(),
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

    /// Keeps a shape that hangs over the edge of a room an outline, as reading that room does.
    pub(super) fn in_rooms(self, rooms: &[RoomPlace]) -> Self {
        let overhangs = rooms.iter().map(|room| room.overhangs.clone()).collect();
        Self { rooms: rooms.iter().map(|room| room.grid_bounds).collect(), overhangs, ..self }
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

    /// `owner` is a point in the room that the outline is from.
    pub(super) fn put(&mut self, placed: Placed, owner: Vec2, budgets: &mut Budgets) -> Result<()> {
        let as_tiles = self.as_tiles(&placed.outline);
        let Some(([first, end], tile)) =
            as_tiles.filter(|_| self.is_in_its_room(&placed.outline, owner))
        else {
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

    fn is_in_its_room(&self, outline: &Outline, owner: Vec2) -> bool {
        let has_both = |room: &Aabb| {
            is_in_room(outline.bounds(), *room) && is_in_room(Aabb::new(owner, Vec2::ZERO), *room)
        };
        let mut overhangs = self.overhangs.iter().flat_map(|of_room| of_room.iter());
        self.rooms.is_empty()
            || (self.rooms.iter().any(has_both) && !overhangs.any(|it| it.is_like(outline)))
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
                self.layout.index_of(first).map(|_| (top_row, kind))
            }
            _ => None,
        }
    }

    /// The column and the row whose faces a point is on, if those are the grid's own.
    fn grid_corner(&self, point: Vec2) -> Option<[i32; 2]> {
        let cell = self.layout.cell_at(point + self.layout.tile_size() * 0.5)?;
        let [columns, rows] = self.layout.size().map(|side| side as i32);
        let is_own = (0..=columns).contains(&cell.column) && (0..=rows).contains(&cell.row);
        (is_own && (self.layout.cell_corner(cell) - point).length() <= ON_GRID)
            .then_some(cell.into())
    }
}
