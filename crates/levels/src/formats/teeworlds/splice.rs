//! Putting edits into an existing map. A level carries the map that it came from, and writing the
//! level changes only what differs from that.

use tilehit::Grid;

use super::write::{id_of, write};
use crate::Entity;
use crate::error::Result;
use crate::formats::revision::Revision;
use crate::formats::shared::placing::held_in_cells;

/// An export would write the nearest thing for what a map can't hold: whole tiles for an outline,
/// or the middle of a cell for an entity. Here those are left out, and the rules file takes them.
/// Returns the map, and the entities that it holds.
pub(crate) fn splice(revision: &Revision) -> Result<(Vec<u8>, Vec<Entity>)> {
    let edited = revision.new;
    let mut level = edited.clone();
    level.grid = Grid::from_fn(*edited.grid.layout(), |cell| edited.grid.tile(cell))?;
    level.grid.set_outside(revision.old.grid.outside());
    level.entities = revision.entities_cut_down(|entity, _| {
        entity.name = entity.kind.name().to_owned();
        if let Some(cell) = edited.grid.layout().cell_at(entity.position) {
            entity.position = edited.grid.layout().cell_bounds(cell).center;
        }
    });
    // The game layer has one number for each cell.
    level.entities = held_in_cells(&level, |cell| {
        id_of(edited.grid.tile(cell)) == 0
            && edited.ddnet.as_ref().is_none_or(|layers| layers.get(cell).game == 0)
    });
    Ok((write(&level)?, level.entities))
}
