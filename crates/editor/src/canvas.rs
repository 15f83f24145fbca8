//! The level under the tools. Every change goes through here, and so into the history.

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Flags, Layout, Outline, Tile};
use tilehit_levels::internal::{
    CellCollision, CollisionUpdate, Derivation, EditNotes, LayerCell, LiveMarkers, Reach, Stack,
    StaleCollision, art_updates, have_other_objects, next_ids, note_cells_under_shapes, rooms_with,
    set_under_shapes, settle_entities, under_shapes,
};
use tilehit_levels::{ArtTile, Decal, Entity, Level, Role};

use crate::area::{Area, step};
use crate::changes::Changes;
use crate::history::History;
use crate::locks::{self, Lock};
use crate::patch::{DecalEdit, Edit, LayerTile, OutlineEdit, put_outline};

#[derive(Debug)]
pub(crate) struct Canvas {
    level: Level,
    pub(crate) history: History,
    /// What has changed since the game last asked.
    changes: Changes,
    derivation: Derivation,
    /// The collision that has yet to follow the edits to the art.
    stale: StaleCollision,
    /// `None` unless the level is from LDtk, whose values and generated art follow each edit.
    markers: Option<LiveMarkers>,
    /// The cells of the grid whose markers have yet to follow their collision.
    unmarked: Vec<Cell>,
    /// The changed cells of layers, which the generated art has yet to follow.
    ungenerated: Vec<LayerCell>,
    /// For each layer that can be painted, what to add to a cell of the grid to get its own.
    paint_offsets: Vec<Option<[i32; 2]>>,
    /// Why a tool has left something undone, until the game asks.
    pub(crate) notice: Option<String>,
}

impl Canvas {
    pub(crate) fn new(mut level: Level) -> Self {
        remember_cells_under_shapes(&mut level);
        Self {
            history: History::new(),
            changes: Changes::default(),
            derivation: Derivation::new(&level),
            stale: StaleCollision::default(),
            markers: LiveMarkers::of(&level),
            unmarked: Vec::new(),
            ungenerated: Vec::new(),
            paint_offsets: paint_offsets_of(&level),
            notice: None,
            level,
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

    /// Makes all changes since the last step one step to undo, with the collision that they bring.
    pub(crate) fn close_step(&mut self) {
        // An entity's collision follows only now, so that dragging it leaves no trail.
        if let Some(Edit { before, after }) = &mut self.history.open.entities {
            settle_entities(&mut self.level, before);
            after.clone_from(&self.level.entities);
            self.stale.note_entity_changes(&self.level, before, after);
        }
        self.follow_edits();
        self.history.close_step();
    }

    pub(crate) fn undo(&mut self) {
        self.close_step();
        let used_ids = next_ids(&mut self.level).clone();
        let changes = self.history.undo(&mut self.level);
        next_ids(&mut self.level).skip_those_of(&used_ids);
        self.catch_up(changes);
    }

    pub(crate) fn redo(&mut self) {
        self.close_step();
        let used_ids = next_ids(&mut self.level).clone();
        let changes = self.history.redo(&mut self.level);
        next_ids(&mut self.level).skip_those_of(&used_ids);
        self.catch_up(changes);
    }

    /// Puts another level in this one's place, as one step to undo.
    pub(crate) fn replace(&mut self, mut level: Level) {
        self.close_step();
        remember_cells_under_shapes(&mut level);
        let old = std::mem::replace(&mut self.level, level);
        self.history.record_replacing(old, &self.level);
        self.catch_up(Changes::EVERYTHING);
    }

    /// Goes on with a level that comes from another version of the file, or from another file. That
    /// is one step to undo, unless the level is the same.
    pub(crate) fn take_version(&mut self, level: Level) {
        self.close_step();
        // The new file already holds this much of the resizing, so no older level may repeat it.
        let saved_shift = EditNotes::shift_of(&self.level) - EditNotes::shift_of(&level);
        if level == self.level && !have_other_objects(&level.entities, &self.level.entities) {
            self.level = level;
            remember_cells_under_shapes(&mut self.level);
            self.catch_up(Changes::EVERYTHING);
        } else {
            self.replace(level);
        }
        for other in self.history.other_levels() {
            EditNotes::forget_shift(other, saved_shift);
        }
    }

    /// Takes the tilesets of another version of the level. That is not a step to undo.
    pub(crate) fn take_pictures_of(&mut self, other: Level) {
        self.level.tilesets = other.tilesets;
        self.level.source.warnings = other.source.warnings;
        self.catch_up(Changes::EVERYTHING);
    }

    /// Whether a cell is in the grid and, if the level is a world, in one of its rooms.
    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        if self.layout().index_of(cell).is_none() {
            return false;
        }
        self.level.rooms().is_empty() || rooms_with(&self.level, cell).next().is_some()
    }

    /// Whether the tools can change a cell.
    #[inline]
    pub(crate) fn can_edit(&self, cell: Cell) -> bool {
        self.has(cell) && locks::on_cell(&self.level, cell).is_none()
    }

    /// What keeps the tools from changing a cell of the grid in a movable layer.
    pub(crate) fn lock_on_art(&self, index: usize, cell: Cell) -> Option<Lock> {
        let own = self.offset_if_movable(index).map(|offset| step(cell, offset));
        locks::on_cell(&self.level, cell).or_else(|| locks::on_layer(&self.level, index, own))
    }

    /// Keeps the first reason for which the game has yet to ask.
    pub(crate) fn tell_of(&mut self, lock: Lock) {
        if self.notice.is_none() {
            self.notice = Some(lock.explanation(&self.level));
        }
    }

    /// The indices of the layers that can be painted.
    pub(crate) fn art_layers(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.paint_offsets.len()).filter(|&layer| self.paint_offsets[layer].is_some())
    }

    /// The layers that move with a selection: those of art, and those of markers, whose values may
    /// mean more to a game than collision.
    pub(crate) fn movable_layers(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.paint_offsets.len()).filter(|&layer| self.offset_if_movable(layer).is_some())
    }

    #[inline]
    fn offset_if_movable(&self, index: usize) -> Option<[i32; 2]> {
        let layer = self.level.layers.get(index)?;
        if layer.role == Role::Collision {
            layer.offset_from(self.layout())
        } else {
            self.paint_offsets[index]
        }
    }

    /// The layer's own cell that lies on a cell of the grid. `None` if the layer can't be painted.
    #[inline]
    pub(crate) fn on_layer(&self, layer: usize, cell: Cell) -> Option<Cell> {
        let offset = (*self.paint_offsets.get(layer)?)?;
        Some(step(cell, offset))
    }

    #[inline]
    pub(crate) fn art(&self, layer: usize, cell: Cell) -> ArtTile {
        self.on_layer(layer, cell).map_or(ArtTile::NONE, |own| self.level.layers[layer].tile(own))
    }

    pub(crate) fn ddnet(&self, cell: Cell) -> Tiles {
        self.level.ddnet.as_ref().map(|layers| layers.get(cell)).unwrap_or_default()
    }

    /// Paints a cell's collision. It stays the cell's own if a shape that covers the cell goes.
    pub(crate) fn set_collision(&mut self, cell: Cell, after: CellCollision) {
        if let Some(lock) = locks::on_cell(&self.level, cell) {
            if after != CellCollision::of(&self.level.grid, cell) {
                self.tell_of(lock);
            }
            return;
        }
        if under_shapes(&self.level, cell).is_some() {
            self.set_under_shapes(cell, Some(after.clone()));
        }
        self.set_in_grid(cell, after);
    }

    /// Changes a cell's own collision for a selection. A shape that covers the cell keeps its own.
    pub(crate) fn set_own_collision(&mut self, cell: Cell, after: CellCollision) {
        if under_shapes(&self.level, cell).is_some() {
            self.stale.note_covered_cell(cell);
        }
        self.set_collision(cell, after);
    }

    fn set_under_shapes(&mut self, cell: Cell, after: Option<CellCollision>) {
        let before = under_shapes(&self.level, cell).cloned();
        if before != after {
            set_under_shapes(&mut self.level, cell, after.clone());
            self.history.open.under_shapes.push(cell, Edit { before, after });
            self.note(Changes::of_cell(cell));
        }
    }

    fn set_in_grid(&mut self, cell: Cell, after: CellCollision) {
        let before = CellCollision::of(&self.level.grid, cell);
        if before == after || !self.has(cell) {
            return;
        }
        // DDNet's game layer holds one thing in a cell, so a wall or a death tile replaces it.
        let flags = after.tile.flags();
        if self.level.ddnet.is_some()
            && (flags.contains(Flags::SOLID) || flags.contains(Flags::DEATH))
        {
            self.clear_game_tile(cell);
        }
        let outlines = !before.outlines.is_empty() || !after.outlines.is_empty();
        after.clone().put(&mut self.level.grid, cell);
        if self.markers.is_some() {
            self.unmarked.push(cell);
        }
        self.history.open.collision.push(cell, Edit { before, after });
        self.note(Changes { outlines, ..Changes::of_cell(cell) });
    }

    /// Paints a cell's art. The collision that comes or goes with it follows at the next call of
    /// [`follow_edits`](Self::follow_edits).
    pub(crate) fn paint_art(&mut self, layer: usize, cell: Cell, tile: ArtTile) {
        let is_known = tile.id().is_none_or(|id| self.level.has_tile(layer, id));
        if is_known && self.on_layer(layer, cell).is_some() {
            self.change_art(layer, cell, tile, &[], Reach::Everywhere);
        }
    }

    /// Changes a cell's art for a selection, which brings the cell's own collision along by itself.
    pub(crate) fn set_art(&mut self, layer: usize, cell: Cell, tile: ArtTile, decals: &[Decal]) {
        self.change_art(layer, cell, tile, decals, Reach::BeyondItsCell);
    }

    fn change_art(
        &mut self,
        index: usize,
        cell: Cell,
        tile: ArtTile,
        decals: &[Decal],
        reach: Reach,
    ) {
        let Some(offset) = self.offset_if_movable(index) else { return };
        let (own, layer) = (step(cell, offset), &self.level.layers[index]);
        let had_decals = layer.decals(own.row, own.column..own.column + 1).next().is_some();
        let has_decals = had_decals || !decals.is_empty();
        let old = layer.tile(own);
        if (old == tile && !has_decals) || self.layout().index_of(cell).is_none() {
            return;
        }
        if let Some(lock) = self.lock_on_art(index, cell) {
            self.tell_of(lock);
            return;
        }

        self.stale.note_art(&mut self.derivation, &self.level, index, cell, reach);
        if self.markers.is_some() {
            self.ungenerated.push((index, own));
            if self.level.layers[index].role == Role::Collision {
                self.unmarked.push(cell);
            }
        }
        let layer = &mut self.level.layers[index];
        layer.set(own, tile);
        let [before, after] = [old, tile].map(|tile| LayerTile { layer: index, tile });
        self.history.open.art.push(own, Edit { before, after });
        if has_decals {
            let decals = Edit { before: layer.replace_decals(own, decals), after: decals.to_vec() };
            self.history.open.decals.push(DecalEdit { layer: index, cell: own, decals });
        }
        self.stale.note_art(&mut self.derivation, &self.level, index, cell, reach);
        self.note(Changes::of_cell(cell));
    }

    /// Makes all that is derived follow the edits since the last call: the collision follows the art,
    /// LDtk's values follow the collision, and the generated art follows the values.
    pub(crate) fn follow_edits(&mut self) {
        self.derive_stale_collision();
        let Some(mut markers) = self.markers.take() else { return };
        for cell in std::mem::take(&mut self.unmarked) {
            for ((layer, own), tile) in markers.changes_for(&self.level, cell) {
                self.put_derived(layer, Stack { cell: own, tile, decals: Vec::new() });
                self.ungenerated.push((layer, own));
            }
        }
        self.markers = Some(markers);
        for (layer, stacks) in art_updates(&self.level, &std::mem::take(&mut self.ungenerated)) {
            for stack in stacks {
                let cell = stack.cell;
                self.note_generated(layer, cell);
                self.put_derived(layer, stack);
                self.note_generated(layer, cell);
            }
        }
        // Generated tiles may collide. They are loose shapes beside the values, so no value follows them.
        self.derive_stale_collision();
        self.unmarked.clear();
    }

    fn note_generated(&mut self, index: usize, own: Cell) {
        if let Some(offset) = self.level.layers[index].offset_from(self.layout()) {
            let cell = step(own, offset.map(i32::saturating_neg));
            self.stale.note_art(&mut self.derivation, &self.level, index, cell, Reach::Everywhere);
        }
    }

    /// Changes one of the own cells of a layer of markers or of generated art.
    fn put_derived(&mut self, index: usize, Stack { cell, tile, decals }: Stack) {
        let layer = &mut self.level.layers[index];
        if let Some(old) = layer.set(cell, tile).filter(|&old| old != tile) {
            let [before, after] = [old, tile].map(|tile| LayerTile { layer: index, tile });
            self.history.open.art.push(cell, Edit { before, after });
        }
        let before = layer.replace_decals(cell, &decals);
        if before != decals {
            let decals = Edit { before, after: decals };
            self.history.open.decals.push(DecalEdit { layer: index, cell, decals });
        }
        // The layer's cells need not be the grid's, and a decal may lie beyond both.
        let bounds = layer.layout().cell_bounds(cell);
        let layout = self.level.grid.layout();
        let [columns, rows] = layout.size().map(|side| side as i32);
        for corner in [bounds.center - bounds.size * 0.49, bounds.center + bounds.size * 0.49] {
            let Some(Cell { column, row }) = self.layout().cell_at(corner) else { continue };
            let nearest = Cell::new(column.clamp(0, columns - 1), row.clamp(0, rows - 1));
            self.note(Changes::of_cell(nearest));
        }
    }

    fn derive_stale_collision(&mut self) {
        if self.stale.is_empty() {
            return;
        }
        let updates =
            std::mem::take(&mut self.stale).into_updates(&mut self.derivation, &self.level);
        // Collision that would be beyond a level's limits is left out. Saving then names the limit.
        for update in updates.unwrap_or_default() {
            match update {
                CollisionUpdate::Cell(cell, collision) => self.set_in_grid(cell, collision),
                CollisionUpdate::UnderShapes(cell, own) => self.set_under_shapes(cell, own),
                CollisionUpdate::AddOutline(outline) => self.set_outline(outline, true),
                CollisionUpdate::RemoveOutline(outline) => self.set_outline(outline, false),
            }
        }
    }

    pub(crate) fn set_ddnet(&mut self, cell: Cell, after: Tiles) {
        let before = self.ddnet(cell);
        let Some(layers) = &mut self.level.ddnet else { return };
        if before == after || layers.edit(cell, |tiles| *tiles = after).is_err() {
            return;
        }
        self.history.open.ddnet.push(cell, Edit { before, after });
        self.note(Changes::of_cell(cell));
        if after.game != 0 {
            self.set_collision(cell, CellCollision::plain(Tile::EMPTY));
        }
    }

    pub(crate) fn clear_game_tile(&mut self, cell: Cell) {
        let mut tiles = self.ddnet(cell);
        (tiles.game, tiles.game_flags) = (0, 0);
        self.set_ddnet(cell, tiles);
    }

    pub(crate) fn edit_entities(&mut self, change: impl FnOnce(&mut Vec<Entity>)) {
        self.change_entities_of_level(|level| change(&mut level.entities));
    }

    /// Adds entities as new ones, with ids of their own.
    pub(crate) fn add_entities(&mut self, entities: Vec<Entity>) {
        self.change_entities_of_level(|level| level.add_entities(entities));
    }

    fn change_entities_of_level(&mut self, change: impl FnOnce(&mut Level)) {
        let mut before = self.level.entities.clone();
        change(&mut self.level);
        if before == self.level.entities {
            return;
        }
        // A step keeps only the list from before its first change.
        if let Some(earlier) = self.history.open.entities.take() {
            before = earlier.before;
        }
        self.history.open.entities = Some(Edit { before, after: self.level.entities.clone() });
        self.note(Changes { entities: true, ..Changes::default() });
    }

    /// Adds or removes a free outline.
    pub(crate) fn set_outline(&mut self, outline: Outline, is_there: bool) {
        put_outline(&mut self.level.grid, &outline, is_there);
        let area = Area::under(outline.bounds(), self.layout());
        let cells = area.map(|area| [area.first, area.last]);
        let is_there = Edit { before: !is_there, after: is_there };
        self.history.open.outlines.push(OutlineEdit { outline, is_there });
        self.note(Changes { cells, outlines: true, ..Changes::default() });
    }

    #[inline]
    fn note(&mut self, changes: Changes) {
        self.history.open.changes.add(changes);
        self.changes.add(changes);
    }

    /// Tells the game of changes that the history has made, and renews what depends on the layers.
    fn catch_up(&mut self, changes: Changes) {
        self.changes.add(changes);
        if changes.everything {
            self.derivation = Derivation::new(&self.level);
            self.markers = LiveMarkers::of(&self.level);
            self.paint_offsets = paint_offsets_of(&self.level);
        }
    }
}

fn remember_cells_under_shapes(level: &mut Level) {
    // Collision that is beyond a level's limits is not derived at all. Saving then names the limit.
    _ = note_cells_under_shapes(level);
}

fn paint_offsets_of(level: &Level) -> Vec<Option<[i32; 2]>> {
    let mut offsets = Vec::new();
    for (index, layer) in level.layers.iter().enumerate() {
        let offset = layer.offset_from(level.grid.layout());
        offsets.push(if level.can_paint(index) { offset } else { None });
    }
    offsets
}
