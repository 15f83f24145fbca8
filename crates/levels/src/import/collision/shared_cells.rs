//! The collision of the cells where a world's rooms overlap. It is the sum of a part for each room,
//! and that part is what the room would have there if it were open alone.
//!
//! The tools don't paint in such a cell, but a large tile or an object can enter it or leave it.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use tilehit::Cell;

use super::derivation::{Derivation, Sources, in_squares};
use super::union::Layered;
use crate::Level;
use crate::error::Result;
use crate::model::{CellCollision, CellRange, Like, SharedCell};

/// The collision of one cell, or one room's part in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct CoveredCell {
    pub(crate) whole: CellCollision,
    /// What lies under the loose shapes.
    pub(crate) own: CellCollision,
    /// Whether any loose shape covers the cell.
    pub(crate) is_covered: bool,
}

impl CoveredCell {
    /// What the level has to remember of the cell.
    pub(crate) fn under_shapes(&self) -> Option<CellCollision> {
        self.is_covered.then(|| self.own.clone())
    }
}

/// Notes each room's part in the shared cells of a world that has just been stitched. `as_read` gives
/// the collision that a room, by its index, has in a cell of the world.
pub(crate) fn note_shared_cells(
    world: &mut Level,
    as_read: impl Fn(usize, Cell) -> CellCollision,
) -> Result<()> {
    let squares = in_squares(world.shared_cells());
    if squares.is_empty() {
        return Ok(());
    }
    let mut derivation = Derivation::new(world);
    let mut notes = vec![BTreeMap::new(); world.rooms().len()];
    for square in squares {
        for (room, window) in rooms_around(world, &square) {
            let mut derive = |sources| derivation.derive_room(world, room, window, sources);
            let (all, shapes) = (derive(Sources::ArtAndObjects)?, derive(Sources::LooseShapes)?);
            let art = derive(Sources::RestOfArt)?;
            let (file, rest) = (derive(Sources::WholeFile)?, derive(Sources::RestOfFile)?);
            for &cell in square.iter().filter(|&&cell| window.contains(cell)) {
                let (whole, of_shapes, of_art) =
                    (as_read(room, cell), shapes.at(cell), art.at(cell));
                let mut own = whole.clone();
                if shapes.covered.contains(&cell) {
                    let of_shapes = of_shapes.clone();
                    let layered = Layered { whole: file.at(cell), of_shapes, rest: rest.at(cell) };
                    own = layered.own_part(own, cell, world.grid.layout())?;
                }
                if !whole.is_like(&all.at(cell)) || !own.is_like(&of_art) {
                    notes[room].insert(cell, SharedCell { whole, own, of_shapes, of_art });
                }
            }
        }
    }
    for (room, notes) in world.source.rooms.iter_mut().zip(notes) {
        room.shared_cells = Arc::new(notes);
    }
    Ok(())
}

impl Derivation {
    /// The collision that some shared cells have now.
    pub(crate) fn sums_in(
        &mut self,
        world: &Level,
        cells: Vec<Cell>,
    ) -> Result<BTreeMap<Cell, CoveredCell>> {
        let layout = world.grid.layout();
        let mut sums: BTreeMap<Cell, CoveredCell> = BTreeMap::new();
        for (_, cell, part) in self.parts_in(world, cells)? {
            let sum = sums.entry(cell).or_default();
            sum.whole = take(&mut sum.whole).united_with(part.whole, cell, layout)?;
            sum.own = take(&mut sum.own).united_with(part.own, cell, layout)?;
            sum.is_covered |= part.is_covered;
        }
        Ok(sums)
    }

    /// The part that each room, by its index, now has in some shared cells. The parts of one cell are
    /// in the order of the rooms.
    pub(crate) fn parts_in(
        &mut self,
        world: &Level,
        cells: Vec<Cell>,
    ) -> Result<Vec<(usize, Cell, CoveredCell)>> {
        let mut parts = Vec::new();
        for square in in_squares(cells) {
            for (room, window) in rooms_around(world, &square) {
                let mut derive = |sources| self.derive_room(world, room, window, sources);
                let (all, shapes) =
                    (derive(Sources::ArtAndObjects)?, derive(Sources::LooseShapes)?);
                let art = derive(Sources::RestOfArt)?;
                for &cell in square.iter().filter(|&&cell| window.contains(cell)) {
                    let (of_shapes, of_art) = (shapes.at(cell), art.at(cell));
                    // Only a tile that is assigned a kind changes the art here, and that decides the cell.
                    let noted = world.rooms()[room].shared_cells.get(&cell);
                    let (whole, own) = match noted.filter(|it| it.of_art.is_like(&of_art)) {
                        None => (all.at(cell), of_art),
                        Some(it) if it.of_shapes.is_like(&of_shapes) => {
                            (it.whole.clone(), it.own.clone())
                        }
                        Some(it) => {
                            let whole =
                                it.own.clone().united_with(of_shapes, cell, world.grid.layout())?;
                            (whole, it.own.clone())
                        }
                    };
                    let is_covered = shapes.covered.contains(&cell);
                    parts.push((room, cell, CoveredCell { whole, own, is_covered }));
                }
            }
        }
        Ok(parts)
    }
}

/// Takes the shared cells out of a list, and returns them.
pub(super) fn take_shared(level: &Level, cells: &mut Vec<Cell>) -> Vec<Cell> {
    if !level.knows_its_rooms() {
        return Vec::new();
    }
    cells.extract_if(.., |&mut cell| level.is_shared(cell)).collect()
}

/// The index of each room that lies in the rectangle around some cells, with its part of that.
fn rooms_around(world: &Level, cells: &[Cell]) -> Vec<(usize, CellRange)> {
    let window = CellRange::around(cells);
    let mut found = Vec::new();
    for (index, room) in world.rooms().iter().enumerate() {
        let part = window.shared_with(room.cells(world.grid.layout()));
        if !part.is_empty() {
            found.push((index, part));
        }
    }
    found
}
