//! Putting edits into an existing map. A level carries the map that it came from, and writing the
//! level changes only what differs from that.

use tilehit::Grid;

use super::write;
use crate::error::Result;
use crate::formats::revision::Revision;
use crate::formats::shared::placing::is_plain;
use crate::{Entity, Level};

/// An export would write the nearest thing for what a map can't hold: whole tiles for an outline,
/// or the middle of a cell for an entity. Here those are left out, and the rules file takes them.
pub(crate) fn splice(revision: &Revision) -> Result<Vec<u8>> {
    let edited = revision.new;
    let mut level = edited.clone();
    level.grid = Grid::from_fn(*edited.grid.layout(), |cell| edited.grid.tile(cell))?;
    level.grid.set_outside(revision.old.grid.outside());
    level.entities.retain(|entity| fits_game_layer(entity, edited));
    write(&level)
}

/// Whether the game layer can hold an entity exactly. The entity must have only a kind, and stand in
/// the middle of a cell that holds no DDNet tile.
fn fits_game_layer(entity: &Entity, level: &Level) -> bool {
    let layout = level.grid.layout();
    if let (Some(layers), Some(cell)) = (&level.ddnet, layout.cell_at(entity.position))
        && layers.get(cell).game != 0
    {
        return false;
    }
    is_plain(layout, entity) && !entity.has_details()
}
