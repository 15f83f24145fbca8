//! The level under the tools. Every change goes through here, and so into the history.

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Flags, Layout, Outline, Tile};
use tilehit_levels::editing::{self, ArtCollision, CellCollision, replace_decals};
use tilehit_levels::{ArtTile, Decal, Entity, Level, Role};

use crate::area::{Area, step};
use crate::history::{History, put_outline};

/// What has changed in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// The top-left and bottom-right corners of the cells whose collision, art or DDNet tiles did.
    pub cells: Option<[Cell; 2]>,
    /// Entities came, went or changed.
    pub entities: bool,
    /// Outlines came or went.
    pub outlines: bool,
    /// Anything may have, also its size, layers and tilesets.
    pub everything: bool,
}

impl Changes {
    pub(crate) const EVERYTHING: Self =
        Self { cells: None, entities: true, outlines: true, everything: true };

    /// Whether nothing has.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    #[inline]
    fn add(&mut self, other: Self) {
        if let Some([first, last]) = other.cells {
            let area = Area { first, last };
            let Area { first, last } =
                self.cells.map_or(area, |[first, last]| area.with(Area { first, last }));
            self.cells = Some([first, last]);
        }
        self.entities |= other.entities;
        self.outlines |= other.outlines;
        self.everything |= other.everything;
    }
}

#[derive(Debug)]
pub(crate) struct Canvas {
    level: Level,
    pub(crate) history: History,
    changes: Changes,
    art_collision: ArtCollision,
    /// For each layer that can be painted, what to add to a cell of the grid to get its own.
    starts: Vec<Option<[i32; 2]>>,
}

impl Canvas {
    pub(crate) fn new(level: Level) -> Self {
        let (art_collision, starts) = (ArtCollision::new(&level), starts_of(&level));
        Self {
            level,
            history: History::default(),
            changes: Changes::default(),
            art_collision,
            starts,
        }
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.level.grid.layout()
    }

    pub(crate) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    pub(crate) fn undo(&mut self) {
        let changes = self.history.undo(&mut self.level);
        self.catch_up(changes);
    }

    pub(crate) fn redo(&mut self) {
        let changes = self.history.redo(&mut self.level);
        self.catch_up(changes);
    }

    /// Puts another level in its place, as one step to undo.
    pub(crate) fn replace(&mut self, level: Level) {
        let old = std::mem::replace(&mut self.level, level);
        self.history.record_replacing(old);
        self.catch_up(Changes::EVERYTHING);
    }

    /// Goes on with another level, and no history.
    pub(crate) fn restart(&mut self, level: Level) {
        *self = Self { changes: Changes::EVERYTHING, ..Self::new(level) };
    }

    /// Takes the tilesets of another version of the level, which is no step to undo.
    pub(crate) fn take_pictures_of(&mut self, other: Level) {
        self.level.tilesets = other.tilesets;
        self.level.source.warnings = other.source.warnings;
        self.catch_up(Changes::EVERYTHING);
    }

    /// Whether a cell is in the grid and, in a world, in a room.
    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        let rooms = editing::rooms(&self.level);
        let is_in_room =
            || rooms.iter().any(|room| room.contains(self.layout().cell_bounds(cell).center));
        self.layout().index_of(cell).is_some() && (rooms.is_empty() || is_in_room())
    }

    pub(crate) fn art_layers(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.starts.len()).filter(|&layer| self.starts[layer].is_some())
    }

    /// Those of art, and those of markers, whose values may mean more to a game than collision.
    pub(crate) fn movable_layers(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.starts.len()).filter(|&layer| self.start_of_movable(layer).is_some())
    }

    #[inline]
    fn start_of_movable(&self, index: usize) -> Option<[i32; 2]> {
        let markers = self.level.layers.get(index).filter(|layer| layer.role == Role::Collision);
        (*self.starts.get(index)?).or_else(|| markers?.offset_from(self.layout()))
    }

    /// The cell of a layer that lies on a cell of the grid. `None` if it can't be painted.
    #[inline]
    pub(crate) fn on_layer(&self, layer: usize, cell: Cell) -> Option<Cell> {
        Some(step(cell, (*self.starts.get(layer)?)?))
    }

    #[inline]
    pub(crate) fn art(&self, layer: usize, cell: Cell) -> ArtTile {
        self.on_layer(layer, cell).map_or(ArtTile::NONE, |own| self.level.layers[layer].tile(own))
    }

    pub(crate) fn ddnet(&self, cell: Cell) -> Tiles {
        self.level.ddnet.as_ref().map(|layers| layers.get(cell)).unwrap_or_default()
    }

    pub(crate) fn set_collision(&mut self, cell: Cell, new: CellCollision) {
        let old = CellCollision::of(&self.level.grid, cell);
        if old == new || !self.has(cell) {
            return;
        }
        // DDNet's game layer holds one thing in a cell.
        if self.level.ddnet.is_some()
            && [Flags::SOLID, Flags::DEATH].iter().any(|&it| new.tile.flags().contains(it))
        {
            self.clear_game_tile(cell);
        }
        let outlines = !old.outlines.is_empty() || !new.outlines.is_empty();
        new.clone().put(&mut self.level.grid, cell);
        self.history.open.collision.push(cell, [old, new]);
        self.note(Changes { cells: Some([cell; 2]), outlines, ..Changes::default() });
    }

    /// Paints a cell's art, and the collision that comes or goes with it.
    pub(crate) fn paint_art(&mut self, layer: usize, cell: Cell, tile: ArtTile) {
        let is_known = |id| editing::has_tile(&self.level, layer, id);
        if self.on_layer(layer, cell).is_none() || !tile.id().is_none_or(is_known) {
            return;
        }
        let old = self.art(layer, cell);
        let is_changed = self.set_art(layer, cell, tile, &[]);
        if is_changed
            && [tile, old].iter().any(|&it| self.art_collision.counts(&self.level, layer, it))
        {
            let collision = self.art_collision.at(&self.level, cell).unwrap_or_default();
            self.set_collision(cell, collision);
        }
    }

    /// Changes only the art. Returns whether it was different.
    pub(crate) fn set_art(
        &mut self,
        index: usize,
        cell: Cell,
        tile: ArtTile,
        decals: &[Decal],
    ) -> bool {
        let own = self.start_of_movable(index).map(|start| step(cell, start));
        let Some(own) = own.filter(|_| self.has(cell)) else { return false };
        let layer = &mut self.level.layers[index];
        let has_decals = !decals.is_empty()
            || layer.decals(own.row, own.column..own.column + 1).next().is_some();
        if layer.tile(own) == tile && !has_decals {
            return false;
        }
        let Some(old) = layer.set(own, tile) else { return false };
        self.history.open.art.push(own, [(index, old), (index, tile)]);
        if has_decals {
            let old = replace_decals(layer, own, decals);
            self.history.open.decals.push((index, own, [old, decals.to_vec()]));
        }
        self.note(Changes { cells: Some([cell; 2]), ..Changes::default() });
        true
    }

    pub(crate) fn set_ddnet(&mut self, cell: Cell, new: Tiles) {
        let old = self.ddnet(cell);
        let Some(layers) = self.level.ddnet.as_mut().filter(|_| old != new) else { return };
        if layers.edit(cell, |tiles| *tiles = new).is_err() {
            return;
        }
        self.history.open.ddnet.push(cell, [old, new]);
        self.note(Changes { cells: Some([cell; 2]), ..Changes::default() });
        if new.game != 0 {
            self.set_collision(cell, CellCollision::plain(Tile::EMPTY));
        }
    }

    pub(crate) fn clear_game_tile(&mut self, cell: Cell) {
        let mut tiles = self.ddnet(cell);
        (tiles.game, tiles.game_flags) = (0, 0);
        self.set_ddnet(cell, tiles);
    }

    pub(crate) fn edit_entities(&mut self, change: impl FnOnce(&mut Vec<Entity>)) {
        let before = self.level.entities.clone();
        change(&mut self.level.entities);
        if before != self.level.entities {
            let first = self.history.open.entities.take().map_or(before, |[first, _]| first);
            self.history.open.entities = Some([first, self.level.entities.clone()]);
            self.note(Changes { entities: true, ..Changes::default() });
        }
    }

    /// Adds or removes a free outline.
    pub(crate) fn set_outline(&mut self, outline: Outline, is_there: bool) {
        put_outline(&mut self.level, &outline, is_there);
        let cells =
            Area::under(outline.bounds(), self.layout()).map(|area| [area.first, area.last]);
        self.history.open.outlines.push((outline, [!is_there, is_there]));
        self.note(Changes { cells, outlines: true, ..Changes::default() });
    }

    #[inline]
    fn note(&mut self, changes: Changes) {
        self.history.open.changes.add(changes);
        self.changes.add(changes);
    }

    fn catch_up(&mut self, changes: Changes) {
        self.changes.add(changes);
        if changes.everything {
            (self.art_collision, self.starts) =
                (ArtCollision::new(&self.level), starts_of(&self.level));
        }
    }
}

fn starts_of(level: &Level) -> Vec<Option<[i32; 2]>> {
    let start = |index: usize| level.layers[index].offset_from(level.grid.layout());
    (0..level.layers.len())
        .map(|index| start(index).filter(|_| editing::can_paint(level, index)))
        .collect()
}
