//! Keeps generated layers in step with the values that their rules read.
//!
//! After an edit, each cell within the rules' reach gets all that the rules put there now, from
//! whichever cell they matched in. All other cells stay as they are, even if they are out of date.

mod room_art;
mod set_value;
mod stacks;

pub(crate) use room_art::RoomArt;
pub use stacks::Stack;
pub(crate) use stacks::{decal_at, differing_cells, put_stacks};
use tilehit::Cell;

use crate::auto_rules::Margins;
use crate::model::CellRange;
use crate::{Layer, Level};

/// Cells are worked out in squares with this many cells a side, so that a long stroke costs what its
/// own cells do, and not what the rectangle around it does.
const SQUARE_SIDE: i32 = 16;

/// A cell of a layer, with the index of that layer.
pub type LayerCell = (usize, Cell);

/// What the generated layers must get after some cells of other layers have changed. Each layer
/// that changes is listed with its index, and with its new stacks row by row.
pub fn art_updates(level: &Level, changed: &[LayerCell]) -> Vec<(usize, Vec<Stack>)> {
    let mut updates = Vec::new();
    for (index, layer) in level.layers.iter().enumerate() {
        if !layer.has_rules() {
            continue;
        }
        let zones = zones_around(&level.layers, index, changed);
        let stacks = stacks::changed_in(&level.layers, index, &zones);
        if !stacks.is_empty() {
            updates.push((index, stacks));
        }
    }
    updates
}

/// Makes the generated layers of a level follow all that differs from an older version of it.
pub(crate) fn follow_values(old: &Level, level: &mut Level) {
    for (index, stacks) in art_updates(level, &changed_sources(old, level)) {
        put_stacks(&mut level.layers[index], &stacks);
    }
}

/// Works out some cells of a generated layer again. Returns whether any has changed.
pub(crate) fn redo_cells(level: &mut Level, index: usize, cells: Vec<Cell>) -> bool {
    let stacks =
        stacks::changed_in(&level.layers, index, &Zone::all_around(cells, Margins::default()));
    put_stacks(&mut level.layers[index], &stacks);
    !stacks.is_empty()
}

/// The cells that rules may read, and that differ from those in an older version of a level.
pub(crate) fn changed_sources(old: &Level, level: &Level) -> Vec<LayerCell> {
    let mut changed = Vec::new();
    for (index, layer) in level.layers.iter().enumerate() {
        if layer.parts.0.is_empty() || layer.has_rules() {
            continue;
        }
        let old_layer = level.matching_layer(index, old).map(|it| &old.layers[it]);
        changed.extend(layer.cells_changed_since(old_layer).into_iter().map(|cell| (index, cell)));
    }
    changed
}

/// The cells of a generated layer that are within its rules' reach of some changed cells.
pub(crate) fn zones_around(layers: &[Layer], index: usize, changed: &[LayerCell]) -> Vec<Zone> {
    let mut zones = Vec::new();
    for part in &layers[index].parts.0 {
        let Some(art) = RoomArt::of(layers, part) else { continue };
        let cells = changed.iter().filter_map(|&cell| art.cell_that_reads(cell));
        zones.extend(Zone::all_around(cells.collect(), art.rules.reach));
    }
    zones
}

/// The cells that are within reach of a few that lie close together.
pub(crate) struct Zone {
    centers: Vec<Cell>,
    reach: Margins,
    /// A rectangle that has all of the zone.
    pub(crate) bounds: CellRange,
}

impl Zone {
    pub(crate) fn all_around(mut cells: Vec<Cell>, reach: Margins) -> Vec<Self> {
        let square_of = |cell: &Cell| [cell.row, cell.column].map(|it| it.div_euclid(SQUARE_SIDE));
        cells.sort_unstable_by_key(|cell| (square_of(cell), cell.row, cell.column));
        cells.dedup();
        let mut zones = Vec::new();
        for square in cells.chunk_by(|a, b| square_of(a) == square_of(b)) {
            let bounds = CellRange::around(square).grown_by(reach);
            zones.push(Self { centers: square.to_vec(), reach, bounds });
        }
        zones
    }

    /// Its cells in which a layer has a tile or a decal.
    pub(crate) fn filled_cells(&self, layer: &Layer) -> impl Iterator<Item = Cell> {
        stacks::filled_cells(layer, self.bounds).filter(|&cell| self.contains(cell))
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let is_near = |center: &Cell| {
            self.reach.hold([
                cell.column.saturating_sub(center.column),
                cell.row.saturating_sub(center.row),
            ])
        };
        self.bounds.contains(cell) && self.centers.iter().any(is_near)
    }
}
