//! Grids of art tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use tilehit::{Cell, Layout, Vec2};

use super::{ArtTile, CellRange, Frame, LayerId, LayerPart, Meaning, Scenery, Tileset, Uncompared};

/// Two grids line up if they are a whole number of cells apart, to within this share of a cell.
const ALIGNMENT: f32 = 1e-3;

/// What a layer is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Tiles that someone painted.
    #[default]
    Art,
    /// Tiles that only mark collision. They are not drawn as art.
    Collision,
    /// Numbers with no pictures, such as an LDtk IntGrid that collision doesn't come from.
    Values,
    /// Tiles that the editor derives from another layer, so that they can't drift from it.
    Generated,
    /// One picture, held as a single tile.
    Picture,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A tile that lies on top of a cell's own, or off the grid, or is translucent. LDtk makes these.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decal {
    /// The nearest cell.
    pub cell: Cell,
    /// From that cell, in pixels.
    pub offset: Vec2,
    /// The tile.
    pub tile: ArtTile,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Decal {
    /// Whether it could be a cell's own tile, since it is opaque and on the grid.
    pub(crate) fn is_plain(&self) -> bool {
        self.offset == Vec2::ZERO && self.opacity == 1.0
    }
}

/// A grid of tile ids.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name in the editor.
    pub name: String,
    /// What it is for.
    pub role: Role,
    /// False if it, or a group around it, is hidden.
    pub visible: bool,
    /// From 0 to 1, with its groups'.
    pub opacity: f32,
    pub(crate) id: Uncompared<LayerId>,
    /// A number that the layers of one group share, or 0 for a layer that is in no group.
    pub(crate) group: Uncompared<usize>,
    pub(crate) layout: Layout,
    /// The world's pixels for each pixel of a tile's picture.
    pub(crate) scale: Vec2,
    /// Copies of a level share the layers that they haven't changed.
    pub(crate) cells: Arc<Vec<ArtTile>>,
    /// In the order of their rows, then columns.
    pub(crate) decals: Vec<Decal>,
    /// Its places in the level's tilesets, whose first ids rise.
    pub(crate) tilesets: Range<usize>,
    /// It is from an infinite map, and its layout is just what is painted.
    pub(crate) is_cropped: bool,
    pub(crate) draws_backwards: [bool; 2],
    /// What the editor says of whether it collides, by its class, its group or a property.
    pub(crate) solid_mark: Option<bool>,
    /// How it was read. Under rules that decide for each tile, its tiles are marked.
    pub(crate) meaning: Uncompared<Meaning>,
    /// It scrolls at a speed of its own, and so has no fixed place.
    pub(crate) has_parallax: bool,
    /// What only the art of a `.map` has.
    pub(crate) scenery: Option<Arc<Scenery>>,
    /// What only the layers of an LDtk level have.
    pub(crate) parts: Uncompared<Vec<LayerPart>>,
}

impl Layer {
    /// Where its cells lie. It can differ from the grid's.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The world's pixels for each pixel of a tile's picture: 1, unless the tile size was changed.
    pub fn scale(&self) -> Vec2 {
        self.scale
    }

    /// Whether its columns are drawn from the right, and its rows from the bottom. That shows where
    /// pictures are larger than their cells.
    pub fn draws_backwards(&self) -> [bool; 2] {
        self.draws_backwards
    }

    /// The tile in a cell. Nothing, outside the layer.
    #[inline]
    pub fn tile(&self, cell: impl Into<[i32; 2]>) -> ArtTile {
        self.layout.index_of(cell).map_or(ArtTile::NONE, |index| self.cells[index])
    }

    /// Changes a cell, and returns what it held. `None` outside the layer.
    pub fn set(&mut self, cell: impl Into<[i32; 2]>, tile: ArtTile) -> Option<ArtTile> {
        self.layout
            .index_of(cell)
            .map(|index| std::mem::replace(&mut self.cells_mut()[index], tile))
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [ArtTile] {
        Arc::make_mut(&mut self.cells).as_mut_slice()
    }

    /// The same layer with other cells. `first` is the old cell that becomes the top-left one.
    pub(crate) fn recut(&self, layout: Layout, first: [i32; 2]) -> Self {
        let old_tile = |cell: Cell| self.tile([cell.column + first[0], cell.row + first[1]]);
        let moved = |decal: &Decal| {
            let column = decal.cell.column.saturating_sub(first[0]);
            Decal { cell: Cell::new(column, decal.cell.row.saturating_sub(first[1])), ..*decal }
        };
        let back = first.map(i32::saturating_neg);
        let is_inside = |decal: &Decal| layout.index_of(decal.cell).is_some();
        Self {
            layout,
            cells: Arc::new(layout.cells().map(old_tile).collect()),
            decals: self.decals.iter().map(moved).filter(is_inside).collect(),
            parts: Uncompared(self.parts.0.iter().map(|part| part.shifted(back)).collect()),
            ..self.clone()
        }
    }

    /// The decals of one cell.
    pub(crate) fn decals_in(&self, cell: Cell) -> impl Iterator<Item = Decal> + '_ {
        self.decals(cell.row, cell.column..cell.column.saturating_add(1))
    }

    /// Puts decals into a cell, and returns those that the cell had.
    pub fn replace_decals(&mut self, cell: impl Into<[i32; 2]>, decals: &[Decal]) -> Vec<Decal> {
        let cell = Cell::from(cell.into());
        let old = self.decals_in(cell).collect();
        self.set_decals(cell, decals.iter().copied());
        old
    }

    /// How the layer is drawn, if it is part of the art of a `.map`.
    pub fn scenery(&self) -> Option<&Scenery> {
        self.scenery.as_deref()
    }

    /// Whether it is a layer of a `.map` that scrolls with parallax. That lies on no fixed cells, and
    /// is stretched behind the level on reading.
    pub(crate) fn is_backdrop(&self) -> bool {
        self.scenery.is_some() && self.has_parallax
    }

    /// The cells whose tiles differ from those in the same places of an older version of the layer.
    /// Without an older version, or if its cells don't line up, these are all the painted cells.
    pub(crate) fn cells_changed_since(&self, old: Option<&Self>) -> Vec<Cell> {
        self.cells_changed_within(CellRange::all(&self.layout), old)
    }

    /// Those of the [changed cells](Self::cells_changed_since) that are in a range.
    pub(crate) fn cells_changed_within(&self, range: CellRange, old: Option<&Self>) -> Vec<Cell> {
        if !self.has_cells() {
            return Vec::new();
        }
        let offset = old.and_then(|old| old.offset_from(&self.layout));
        let (Some(old), Some(offset)) = (old, offset) else {
            return self.painted().map(|(cell, _)| cell).collect();
        };
        let has_same_decals = old.decals == self.decals;
        if has_same_decals && offset == [0; 2] && Arc::ptr_eq(&old.cells, &self.cells) {
            return Vec::new();
        }
        let differs = |&cell: &Cell| {
            let old_cell = shifted(cell, offset);
            let old_decals = || old.decals_in(old_cell).map(|decal| decal.tile);
            let new_decals = || self.decals_in(cell).map(|decal| decal.tile);
            old.tile(old_cell) != self.tile(cell)
                || (!has_same_decals && old_decals().ne(new_decals()))
        };
        range.cells().filter(differs).collect()
    }

    /// Puts decals into a cell, in place of those that it has.
    pub(crate) fn set_decals(&mut self, cell: Cell, decals: impl Iterator<Item = Decal>) {
        let place = |decal: &Decal| (decal.cell.row, decal.cell.column);
        let start = self.decals.partition_point(|decal| place(decal) < (cell.row, cell.column));
        let end = start + self.decals_in(cell).count();
        self.decals.splice(start..end, decals.map(|decal| Decal { cell, ..decal }));
    }

    /// Whether it is a grid of tiles, and not one picture or a map's quads.
    pub(crate) fn has_cells(&self) -> bool {
        self.role != Role::Picture
    }

    /// The painted cells, top row first.
    pub fn painted(&self) -> impl Iterator<Item = (Cell, ArtTile)> + '_ {
        // Most cells of most layers are empty, so only a painted one gets its column and row.
        let columns = self.layout.size()[0] as usize;
        let painted = self.cells.iter().enumerate().filter(|(_, tile)| tile.id().is_some());
        painted.map(move |(index, &tile)| {
            (Cell::new((index % columns) as i32, (index / columns) as i32), tile)
        })
    }

    /// The size of a cell in the pixels of its tiles.
    pub(crate) fn cell_in_pixels(&self) -> Vec2 {
        let cell = self.layout.tile_size();
        Vec2::new(cell.x / self.scale.x, cell.y / self.scale.y)
    }

    /// Where the pixels of a tile lie, if it is painted in a cell. It stands on the cell's
    /// bottom-left corner, moved by its tileset's offset.
    pub(crate) fn frame_of(
        &self,
        [column, row]: [i32; 2],
        tile: ArtTile,
        tileset: Option<&Tileset>,
        size: Option<Vec2>,
    ) -> Frame {
        let wide = |vector: Vec2| vector.to_array().map(f64::from);
        let in_cells = Frame::at(wide(self.layout.origin())).scaled(wide(self.layout.tile_size()));
        let foot = in_cells.point([column.into(), f64::from(row) + 1.0]);
        let [width, height] = wide(size.unwrap_or(self.cell_in_pixels()));
        let offset = wide(tileset.map_or(Vec2::ZERO, |tileset| tileset.offset));
        let frame = Frame::at(foot).scaled(wide(self.scale)).moved(offset);
        match (tile.flips().diagonal, size) {
            // With no size of its own it fills its cell, also if that isn't square.
            (true, None) => frame.moved([0.0, -height]).scaled([width / height, height / width]),
            (true, Some(_)) => frame.moved([0.0, -width]),
            (false, _) => frame.moved([0.0, -height]),
        }
        .flipped(tile.flips(), [width, height])
    }

    /// The ids that it uses, with the number of cells and decals that have each.
    pub(crate) fn id_counts(&self) -> BTreeMap<u32, usize> {
        let mut counts = BTreeMap::new();
        let runs = self.cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()));
        for (tile, count) in runs.chain(self.decals.iter().map(|decal| (decal.tile, 1))) {
            if let Some(id) = tile.id() {
                *counts.entry(id).or_default() += count;
            }
        }
        counts
    }

    /// The ids that it uses.
    pub(crate) fn distinct_ids(&self) -> BTreeSet<u32> {
        // Collecting would first make a list of all the runs.
        let mut ids = BTreeSet::new();
        ids.extend(self.cells.chunk_by(|a, b| a == b).filter_map(|run| run[0].id()));
        ids.extend(self.decals.iter().filter_map(|decal| decal.tile.id()));
        ids
    }

    /// The decals in some columns of a row, in the order in which they are drawn.
    pub fn decals(&self, row: i32, columns: Range<i32>) -> impl Iterator<Item = Decal> + '_ {
        let before = |column| {
            self.decals.partition_point(|decal| (decal.cell.row, decal.cell.column) < (row, column))
        };
        self.decals[before(columns.start)..before(columns.end.max(columns.start))].iter().copied()
    }

    /// The places of its tilesets in [`Level::tilesets`](crate::Level::tilesets).
    pub fn tilesets(&self) -> Range<usize> {
        self.tilesets.clone()
    }

    /// The tileset that an id belongs to, out of the level's.
    pub fn tileset_of<'a>(&self, tilesets: &'a [Tileset], id: u32) -> Option<&'a Tileset> {
        let own = tilesets.get(self.tilesets())?;
        own[..own.partition_point(|tileset| tileset.first_id <= id)].last()
    }

    /// What to add to a cell of `other` to get the cell of this layer in the same place. `None` if
    /// their cells don't line up.
    pub fn offset_from(&self, other: &Layout) -> Option<[i32; 2]> {
        cells_between(&self.layout, other)
    }
}

/// The cell of `layout` that is the first of `other`. `None` if their cells don't line up.
pub(crate) fn cells_between(layout: &Layout, other: &Layout) -> Option<[i32; 2]> {
    let shift = (other.origin() - layout.origin()).to_array();
    let tile = other.tile_size().to_array();
    let cells = [0, 1].map(|axis| shift[axis] / tile[axis]);
    let lines_up = layout.tile_size() == other.tile_size()
        && cells.iter().all(|count| (count - count.round()).abs() < ALIGNMENT);
    lines_up.then(|| cells.map(|count| count.round() as i32))
}

/// A cell of a part of a layout, as a cell of the whole. `start` is where the part begins.
#[inline]
pub(crate) fn shifted(cell: Cell, start: [i32; 2]) -> Cell {
    Cell::new(cell.column.saturating_add(start[0]), cell.row.saturating_add(start[1]))
}
