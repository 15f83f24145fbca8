//! Keeps one room's collision out of another's file. A stitched world has the sum of all its rooms in a
//! cell, and a shape may cover a cell of a room that it isn't from.

use std::collections::HashSet;

use tilehit::{Cell, Grid, Vec2};

use crate::error::Result;
use crate::import::collision::{derive_as_on_reading, note_cells_under_shapes, own_collision};
use crate::model::{CellCollision, CellRange, Like, cells_between, moved, shifted};
use crate::{Level, RoomPlace};

/// What is known of the edits to a whole world.
pub(super) struct RoomCollision<'a> {
    world: &'a Level,
    /// The cells in which only a loose shape has come or gone.
    changed_by_shapes: Vec<Cell>,
}

impl<'a> RoomCollision<'a> {
    pub(super) fn between(base: &'a Level, edited: &Level) -> Result<Self> {
        let mut old = base.clone();
        note_cells_under_shapes(&mut old)?;
        let is_changed_by_a_shape = |&cell: &Cell| {
            let [before, after] = [&old, edited].map(|it| CellCollision::of(&it.grid, cell));
            !before.is_like(&after)
                && own_collision(&old, cell).is_like(&own_collision(edited, cell))
        };
        let mut changed_by_shapes: Vec<Cell> =
            old.under_shapes.0.keys().chain(edited.under_shapes.0.keys()).copied().collect();
        changed_by_shapes.retain(is_changed_by_a_shape);
        // A cell that was erased under a shape looks the same, but there the shape is as it was.
        let [before, after] = [&old, edited].map(|level| as_on_reading(level, &changed_by_shapes));
        changed_by_shapes
            .retain(|&it| !CellCollision::of(&before, it).is_like(&CellCollision::of(&after, it)));
        Ok(Self { world: base, changed_by_shapes })
    }

    /// Corrects a room that has been given the world's edits. Its own (0, 0) lies at `corner` in the
    /// world. Where the world's collision may be another room's, only this room's own art counts.
    pub(super) fn correct(
        &self,
        room: &mut Level,
        unedited: &Level,
        place: &RoomPlace,
        corner: Vec2,
    ) -> Result<()> {
        let layout = *room.grid.layout();
        let Some(to_room) = cells_between(&moved(&layout, corner)?, self.world.grid.layout())
        else {
            return Ok(());
        };
        let shared: HashSet<Cell> =
            self.shared_cells(place).map(|it| shifted(it, to_room)).collect();
        let mut cells: Vec<Cell> =
            self.changed_by_shapes.iter().map(|&it| shifted(it, to_room)).collect();
        cells.extend(&shared);
        cells.retain(|&cell| layout.index_of(cell).is_some());
        if cells.is_empty() {
            return Ok(());
        }
        let [before, after] = [unedited, room].map(|level| as_on_reading(level, &cells));
        for cell in cells {
            let derived = CellCollision::of(&after, cell);
            let wanted = if derived.is_like(&CellCollision::of(&before, cell)) {
                CellCollision::of(&unedited.grid, cell)
            } else if shared.contains(&cell) {
                derived
            } else {
                continue;
            };
            if !wanted.is_like(&CellCollision::of(&room.grid, cell)) {
                wanted.put(&mut room.grid, cell);
            }
        }
        Ok(())
    }

    /// The cells of the world that are in a room's grid, and in another's too.
    fn shared_cells(&self, room: &'a RoomPlace) -> impl Iterator<Item = Cell> + use<'a> {
        let layout = self.world.grid.layout();
        let own = CellRange::under(room.grid_bounds, layout);
        let others = self.world.rooms().iter().filter(move |other| !std::ptr::eq(*other, room));
        let shared =
            others.map(move |other| CellRange::under(other.grid_bounds, layout).shared_with(own));
        shared.filter(|range| !range.is_empty()).flat_map(CellRange::cells)
    }
}

/// A level's grid, in which some cells have what its layers and its entities give them.
fn as_on_reading(level: &Level, cells: &[Cell]) -> Grid {
    let mut derived = level.clone();
    derive_as_on_reading(&mut derived, cells.to_vec());
    derived.grid
}
