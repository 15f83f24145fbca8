//! In a Teeworlds map, one number says whether a cell is a wall, an entity or one of DDNet's tiles.
//! Those are merged apart, so a change to one of them may have met their change to another.

use std::collections::HashMap;

use tilehit::{Cell, Tile};

use super::merger::{Keep, Merger};
use crate::model::CellCollision;
use crate::{Entity, EntityKind, Format, Level};

/// All that the game layer has in a cell.
#[derive(PartialEq)]
struct GameCell {
    tile: Tile,
    /// DDNet's tile, and its flags.
    ddnet: (u8, u8),
    entities: Vec<EntityKind>,
}

/// A version of a map, with its entities by their cells.
struct GameLayer<'a> {
    level: &'a Level,
    entities: HashMap<Cell, Vec<&'a Entity>>,
}

impl<'a> GameLayer<'a> {
    fn of(level: &'a Level) -> Self {
        let mut entities: HashMap<Cell, Vec<&Entity>> = HashMap::new();
        for entity in &level.entities {
            if let Some(cell) = level.grid.layout().cell_at(entity.position) {
                entities.entry(cell).or_default().push(entity);
            }
        }
        Self { level, entities }
    }

    fn entities_in(&self, cell: Cell) -> &[&'a Entity] {
        self.entities.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn at(&self, cell: Cell) -> GameCell {
        let tiles = self.level.ddnet.as_ref().map(|layers| layers.get(cell)).unwrap_or_default();
        GameCell {
            tile: self.level.grid.tile(cell),
            ddnet: (tiles.game, tiles.game_flags),
            entities: self.entities_in(cell).iter().map(|entity| entity.kind).collect(),
        }
    }
}

impl Merger<'_> {
    /// Gives each cell that both sides have changed all that one side has there. `theirs` is their
    /// version from before the merge.
    pub(super) fn settle_game_cells(&mut self, theirs: &Level) {
        if theirs.source.format != Some(Format::Teeworlds) {
            return;
        }
        let (our_layout, their_layout) = (self.ours.grid.layout(), theirs.grid.layout());
        let [ours, theirs] = [self.ours, theirs].map(GameLayer::of);
        let bases = self.bases.both().map(GameLayer::of);
        for cell in our_layout.cells() {
            let (old, own) = (bases.each_ref().map(|base| base.at(cell)), ours.at(cell));
            if old.iter().all(|old| *old == own) {
                continue;
            }
            let Some(their_cell) = self.their_cell(cell, our_layout, their_layout) else {
                continue;
            };
            let others = theirs.at(their_cell);
            if others == own || old.contains(&others) {
                continue;
            }
            self.merged.conflicts += 1;
            match self.keep {
                Keep::Mine => self.put_game_cell(&ours, cell, their_cell),
                Keep::Theirs => self.put_game_cell(&theirs, their_cell, their_cell),
            }
        }
    }

    fn put_game_cell(&mut self, source: &GameLayer, from: Cell, to: Cell) {
        let level = &mut self.merged.level;
        let layout = *level.grid.layout();
        let offset = layout.cell_corner(to) - source.level.grid.layout().cell_corner(from);
        CellCollision::of(&source.level.grid, from).moved(offset).put(&mut level.grid, to);
        if let Some(layers) = &mut level.ddnet {
            // The cell is in the grid, so it is in these layers too.
            _ = layers.edit(to, |tiles| (tiles.game, tiles.game_flags) = source.at(from).ddnet);
        }
        level.entities.retain(|entity| layout.cell_at(entity.position) != Some(to));
        for &entity in source.entities_in(from) {
            let mut entity = entity.clone();
            entity.map_points(|point| point + offset);
            level.entities.push(entity);
        }
    }
}
