//! Entities in the formats that keep them as a kind of cell.

use std::collections::{HashMap, HashSet};

use tilehit::{Cell, Layout, Tile};

use crate::error::{Result, fail};
use crate::import::budget::MAX_ENTITIES;
use crate::{Entity, EntityKind, Level};

pub(crate) fn check_entity_count(count: usize) -> Result<()> {
    if count > MAX_ENTITIES {
        fail!(TooLarge, "there are more entities than this format's limit of {MAX_ENTITIES}");
    }
    Ok(())
}

/// A line for a list of losses, with how many things it affects. `None` if that is 0.
pub(crate) fn counted(count: usize, what: &str) -> Option<String> {
    if count == 0 { None } else { Some(format!("{what} ({count})")) }
}

/// The index of the cell that an entity is in, if that is in the grid.
pub(crate) fn cell_index(layout: &Layout, entity: &Entity) -> Option<usize> {
    layout.index_of(layout.cell_at(entity.position)?)
}

/// The entities that can take their cell's place in a file, by the cell's index: the first of a
/// known kind in each cell whose tile `has_room`.
pub(crate) fn entities_by_cell(
    level: &Level,
    has_room: impl Fn(Tile) -> bool,
) -> HashMap<usize, &Entity> {
    let fits = |entity: &&Entity| {
        let cell = level.grid.layout().cell_at(entity.position);
        let tile = cell.map_or(Tile::EMPTY, |cell| level.grid.tile_with_stand_ins(cell));
        entity.kind != EntityKind::Other && has_room(tile)
    };
    // Backwards, so that the first entity in a cell is the one that stays.
    let entities = level.entities.iter().rev().filter(fits);
    entities.filter_map(|entity| Some((cell_index(level.grid.layout(), entity)?, entity))).collect()
}

/// Whether an entity's name and position are those that its kind and its cell give.
pub(crate) fn is_plain(layout: &Layout, entity: &Entity) -> bool {
    let center = layout.cell_at(entity.position).map(|cell| layout.cell_bounds(cell).center);
    entity.name == entity.kind.name() && center == Some(entity.position)
}

/// The entities that a file holds if it keeps them as a kind of cell, and has nothing else of them.
pub(crate) fn held_in_cells(level: &Level, has_room: impl Fn(Cell) -> bool) -> Vec<Entity> {
    let layout = level.grid.layout();
    let mut taken = HashSet::new();
    let mut held = Vec::new();
    for entity in &level.entities {
        if let Some(cell) = layout.cell_at(entity.position)
            && layout.index_of(cell).is_some()
            && entity.kind != EntityKind::Other
            && is_plain(layout, entity)
            && !entity.has_details()
            && has_room(cell)
            && taken.insert(cell)
        {
            held.push(entity.clone());
        }
    }
    held
}
