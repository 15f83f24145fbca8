//! Saving a map: the original with only its edited tiles changed, or the smallest new one.

use std::collections::HashMap;

use tilehit::classic::Rules;
use tilehit::{Flags, Outside, Tile};

use super::container::Container;
use super::ddnet::{PLANES, SETTINGS_WORD, info_item};
use super::new_items::smallest_map;
use super::sharing::blocks_off_limits;
use super::{
    FIRST_ENTITY, GameLayer, Record, TILES, entity_of, last_with_role, tile_of, word, write_ddnet,
};
use crate::error::{Result, fail};
use crate::formats::shared::bytes::reserved;
use crate::formats::shared::placing::{check_entity_count, counted, entities_by_cell, is_plain};
use crate::model::shifted;
use crate::{Entity, Level};

/// The id in the game layer that is most like a tile.
pub(super) fn id_of(tile: Tile) -> u8 {
    let has = |flags| tile.flags().contains(flags);
    match (has(Flags::SOLID), has(Flags::NO_HOOK), has(Flags::DEATH)) {
        (true, true, _) => 3,
        (true, false, _) => 1,
        (false, _, true) => 2,
        (false, _, false) => 0,
    }
}

/// The entities that fit into the layer, by their cell's index: one a cell, and not on a tile.
fn placed_entities(level: &Level) -> HashMap<usize, &Entity> {
    entities_by_cell(level, |tile| id_of(tile) == 0)
}

pub(crate) fn write(level: &Level) -> Result<Vec<u8>> {
    let mut container = level.original_map.as_deref().map_or_else(smallest_map, Container::read)?;
    container.off_limits = blocks_off_limits(&container);
    let layer = GameLayer::find(&container)?;
    let original = layer.records(&container, |record| record)?;
    let entities = placed_entities(level);
    check_entity_count(entities.len())?;
    let ddnet = level.fitted_ddnet()?;

    let to_original = level.shift_in_cells().map(|cells| -cells);

    // A record that still means the same stays, with its mod tile or its rotation.
    let record = |(index, (cell, tile))| {
        let entity = entities.get(&index).map(|entity| entity.kind);
        let old = layer
            .layout
            .index_of(shifted(cell, to_original))
            .map_or([0; 4], |index| original[index]);
        let id = entity.map_or(id_of(tile), |kind| FIRST_ENTITY + kind as u8);
        let [old_id, old_flags, ..] = old;
        // An outline's stand-in gives way to a tile of DDNet's, which has no other place.
        let is_stand_in = entity.is_none() && id_of(level.grid.tile(cell)) == 0;
        if let Some(tiles) = ddnet.as_ref().map(|layers| layers.get(cell))
            && (id == 0 || (is_stand_in && tiles.game != 0))
        {
            let is_unchanged =
                old_id == tiles.game && (old_id == 0 || old_flags == tiles.game_flags);
            return if is_unchanged { old } else { [tiles.game, tiles.game_flags, 0, 0] };
        }
        let is_unchanged = tile_of(old_id) == tile_of(id) && entity_of(old_id) == entity;
        if is_unchanged { old } else { [id, 0, 0, 0] }
    };
    let mut records: Vec<Record> = reserved(level.grid.layout().cell_count())?;
    records.extend(level.grid.tiles_with_stand_ins().enumerate().map(record));

    let is_resized = level.grid.size() != layer.layout.size();
    if is_resized {
        let any_plane = PLANES.iter().map(|plane| plane.role).sum();
        if ddnet.is_none() && last_with_role(&container, any_plane)?.is_some() {
            let [width, height] = layer.layout.size();
            fail!(
                Unsupported,
                "this map has DDNet layers of {width} x {height} tiles that couldn't be read, so it can't be resized; save it as .thit, or undo the resize"
            );
        }
        for (place, side) in [word::WIDTH, word::HEIGHT].into_iter().zip(level.grid.size()) {
            container.set_word(layer.item, place, side as i32);
        }
    }
    if is_resized || records != original {
        layer.store(&mut container, records)?;
    }
    #[cfg(feature = "save-back")]
    super::art::write(&mut container, level)?;
    if let Some(layers) = &ddnet {
        write_ddnet::write(&mut container, &layer, layers)?;
        if is_resized || to_original != [0; 2] {
            let (new, shift) = (level.grid.layout(), level.shift_in_cells());
            write_ddnet::resize_spare_layers(&mut container, &layer.layout, new, shift)?;
        }
    }
    Ok(container.to_bytes())
}

impl GameLayer {
    pub(super) fn store(&self, container: &mut Container, records: Vec<Record>) -> Result<()> {
        let bytes = if self.has_runs { as_runs(&records) } else { without_repeats(records) };
        container.rewrite(self.item, word::BLOCK, bytes)
    }
}

fn without_repeats(mut records: Vec<Record>) -> Vec<u8> {
    for record in &mut records {
        record[2..].fill(0);
    }
    records.into_flattened()
}

fn as_runs(records: &[Record]) -> Vec<u8> {
    let runs = records.chunk_by(|a, b| a[..2] == b[..2]).flat_map(|run| run.chunks(256));
    runs.flat_map(|run| [run[0][0], run[0][1], (run.len() - 1) as u8, 0]).collect()
}

pub(crate) fn losses(level: &Level) -> Vec<String> {
    let (grid, entities) = (&level.grid, placed_entities(level));
    let changed = grid.tiles_with_stand_ins().filter(|(_, tile)| !TILES.contains(tile)).count();
    let moved = entities.values().filter(|entity| !is_plain(grid.layout(), entity)).count();
    let mut losses = Vec::new();
    losses.extend(counted(changed, "slopes and one-way tiles become empty, and tags are left out"));
    losses.extend(counted(
        level.entities.len() - entities.len(),
        "entities that Teeworlds lacks, or that share a cell with a tile or each other, are left out",
    ));
    losses.extend(counted(moved, "spawns lose their names and move to the middle of their tile"));
    if grid.classic(Rules::V06).is_err() {
        losses.push("tiles become 32 px, starting at (0, 0)".to_owned());
    }
    if grid.size().contains(&1) {
        losses.push("DDNet will refuse the map, since it needs 2 x 2 tiles".to_owned());
    }
    if grid.outside() != Outside::Clamp {
        losses.push("the border tiles will extend for ever".to_owned());
    }
    losses
}

/// Whether `file` is a map with art that the level doesn't carry, which saving over it would lose.
pub(crate) fn has_other_art(file: &[u8], level: &Level) -> bool {
    let Ok(old) = Container::read(file) else { return false };
    let Ok(game) = GameLayer::find(&old) else { return false };
    let played = played_blocks(&old, &game);
    let is_kept = |ours: Container| {
        let is_same =
            |index| played.contains(&index) || ours.blocks.get(index) == old.blocks.get(index);
        (0..old.blocks.len()).all(is_same)
    };
    let ours = level.original_map.as_deref().and_then(|map| Container::read(map).ok());
    (0..old.blocks.len()).any(|index| !played.contains(&index)) && !ours.is_some_and(is_kept)
}

/// The blocks that saving rewrites.
fn played_blocks(container: &Container, game: &GameLayer) -> Vec<usize> {
    let mut blocks = vec![game.block];
    for plane in &PLANES {
        if let Ok(Some(item)) = last_with_role(container, plane.role) {
            blocks.extend(container.block_named_by(item, word::BLOCK));
            blocks.extend(container.block_named_by(item, plane.block_word(container, item)));
        }
    }
    if let Ok(Some(item)) = info_item(container) {
        blocks.extend(container.block_named_by(item, SETTINGS_WORD));
    }
    blocks
}

/// A copy of the level with its art written into the map that it keeps, and with no layers of its
/// own. `None` if the level has no art from a map.
#[cfg(feature = "save-back")]
pub(crate) fn with_art_in_its_map(level: &Level) -> Result<Option<Level>> {
    if level.layers.iter().all(|layer| layer.scenery.is_none()) {
        return Ok(None);
    }
    let mut packed = Level { layers: Vec::new(), tilesets: Vec::new(), ..level.clone() };
    packed.original_map = Some(write(level)?.into());
    Ok(Some(packed))
}
