//! The six layers of a DDNet map, and its settings.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::{Tiles, ids};
use crate::classic::TILE_SIZE;
use crate::error::{Cause, Error};
use crate::grid::filled;
use crate::{Cell, Flags, Grid, Layout, Tile};

/// Real maps have a few hundred.
const MAX_KINDS_OF_CELL: usize = 1 << 20;

/// The [`Tiles`] of each cell of a DDNet map, and its settings. It takes 4 bytes a cell.
#[derive(Clone)]
pub struct Layers {
    /// The lines of commands that the server runs on loading the map.
    pub settings: Vec<String>,
    /// The map has a switch layer, even if there is nothing in it. Without one there are no doors.
    pub has_switch_layer: bool,
    layout: Layout,
    /// For each cell, its place in `kinds`.
    cells: Vec<u32>,
    kinds: Vec<Tiles>,
    places: BTreeMap<Tiles, u32>,
    /// The place that the last edit gave. The next is mostly the same.
    latest: u32,
}

impl Layers {
    /// Empty layers of so many columns and rows.
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    pub fn new(size: impl Into<[u32; 2]>) -> Result<Self, Error> {
        let layout = Layout::new(size, [TILE_SIZE; 2], [0.0; 2])?;
        Ok(Self {
            settings: Vec::new(),
            has_switch_layer: false,
            layout,
            cells: filled(layout.cell_count(), 0).ok_or(Cause::OutOfMemory(layout.size()))?,
            kinds: vec![Tiles::default()],
            places: [(Tiles::default(), 0)].into(),
            latest: 0,
        })
    }

    /// Layers with just the walls and the death tiles of a grid.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn from_grid(grid: &Grid) -> Result<Self, Error> {
        let mut layers = Self::new(grid.size())?;
        layers.put_grid(grid)?;
        Ok(layers)
    }

    /// Puts the walls and the death tiles of a grid into the game layer. An outline's stand-in
    /// gives way to what is there.
    pub(crate) fn put_grid(&mut self, grid: &Grid) -> Result<(), Error> {
        for (cell, tile) in grid.tiles_with_stand_ins() {
            let id = game_id(tile);
            if id == 0 {
                continue;
            }
            let is_stand_in = game_id(grid.tile(cell)) == 0;
            if !is_stand_in || self.get(cell).game == 0 {
                self.edit(cell, |tiles| (tiles.game, tiles.game_flags) = (id, 0))?;
            }
        }
        Ok(())
    }

    /// Where its cells are: 32 px each, from `(0, 0)`.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What a cell holds. Nothing, outside the map.
    #[inline]
    pub fn get(&self, cell: impl Into<[i32; 2]>) -> Tiles {
        self.layout.index_of(cell).map(|index| *self.at(index)).unwrap_or_default()
    }

    /// What the cell with a number holds, counted row by row.
    ///
    /// # Panics
    ///
    /// If the map has no such cell. [`Layout::index_of`] gives only numbers that exist.
    #[inline]
    pub fn at(&self, index: usize) -> &Tiles {
        &self.kinds[self.cells[index] as usize]
    }

    /// The cells that hold anything, row by row.
    pub fn painted(&self) -> impl Iterator<Item = (Cell, Tiles)> + '_ {
        let painted = self.layout.cells().zip(&self.cells).filter(|&(_, &place)| place != 0);
        painted.map(|(cell, &place)| (cell, self.kinds[place as usize]))
    }

    /// Changes what a cell holds.
    ///
    /// # Errors
    ///
    /// If the cell is outside the map, or would be the 2^20th kind of cell that it has held.
    pub fn edit(
        &mut self,
        cell: impl Into<[i32; 2]>,
        change: impl FnOnce(&mut Tiles),
    ) -> Result<(), Error> {
        let cell = Cell::from(cell.into());
        let size = self.layout.size();
        let index = self.layout.index_of(cell).ok_or(Cause::OffGrid { cell, size })?;
        let mut tiles = *self.at(index);
        change(&mut tiles);
        if self.kinds[self.latest as usize] != tiles {
            self.latest = self.place_of(tiles)?;
        }
        self.cells[index] = self.latest;
        self.has_switch_layer |= (tiles.switch | tiles.switch_number) != 0;
        Ok(())
    }

    fn place_of(&mut self, tiles: Tiles) -> Result<u32, Error> {
        if let Some(&place) = self.places.get(&tiles) {
            return Ok(place);
        }
        if self.kinds.len() == MAX_KINDS_OF_CELL {
            return Err(Cause::TooManyKindsOfCell { limit: MAX_KINDS_OF_CELL }.into());
        }
        let place = self.kinds.len() as u32;
        self.kinds.push(tiles);
        self.places.insert(tiles, place);
        Ok(place)
    }

    /// A copy with another number of columns and rows, and the same top-left corner.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn resized(&self, size: impl Into<[u32; 2]>) -> Result<Self, Error> {
        let mut copy = Self::new(size)?;
        copy.settings.clone_from(&self.settings);
        copy.has_switch_layer = self.has_switch_layer;
        let layout = copy.layout;
        for (cell, tiles) in self.painted().filter(|&(cell, _)| layout.index_of(cell).is_some()) {
            copy.edit(cell, |place| *place = tiles)?;
        }
        Ok(copy)
    }
}

/// The game layer's nearest tile.
fn game_id(tile: Tile) -> u8 {
    let has = |flags| tile.classic_flags().contains(flags);
    match (has(Flags::SOLID), has(Flags::NO_HOOK), has(Flags::DEATH)) {
        (true, true, _) => ids::NO_HOOK,
        (true, false, _) => ids::SOLID,
        (false, _, true) => ids::DEATH,
        (false, _, false) => 0,
    }
}

impl PartialEq for Layers {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout
            && self.settings == other.settings
            && self.has_switch_layer == other.has_switch_layer
            && self.painted().eq(other.painted())
    }
}

impl fmt::Debug for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers")
            .field("size", &self.layout.size())
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
