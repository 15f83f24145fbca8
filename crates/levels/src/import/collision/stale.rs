//! Keeps track of the collision that an edit to the art or the entities has made stale, and works
//! out what it must become.

use std::collections::HashMap;

use tilehit::{Cell, Outline};

use super::canvas::Canvas;
use super::derivation::Derivation;
use super::painting::PaintedTile;
use super::placed::Placed;
use crate::error::Result;
use crate::import::budget::Budgets;
use crate::model::{CellCollision, CellRange, Like, center_of, shifted, without};
use crate::{Entity, Level};

/// The cells and the free outlines that have to be derived again.
///
/// An editor notes a tile here twice: before changing it, for the collision that goes,
/// and afterwards, for the collision that comes.
#[derive(Debug, Default)]
pub struct StaleCollision {
    cells: Vec<Cell>,
    free_outlines: Vec<Outline>,
}

/// Which part of a tile's collision goes stale when the tile changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// All of it, as when the tile is painted or erased.
    Everywhere,
    /// Only that of a tile that doesn't fill its cell. A selection that is moved or pasted takes
    /// the collision of its cells along by itself.
    BeyondItsCell,
}

/// A change to the grid that brings it in line with the art.
#[derive(Debug)]
pub enum CollisionUpdate {
    /// The cell gets this collision.
    Cell(Cell, CellCollision),
    /// This free outline is added.
    AddOutline(Outline),
    /// This free outline is removed.
    RemoveOutline(Outline),
}

impl StaleCollision {
    /// Whether nothing has been noted.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.free_outlines.is_empty()
    }

    /// Notes the collision that a layer's tiles in a cell of the grid bring.
    pub fn note_art(
        &mut self,
        derivation: &mut Derivation,
        level: &Level,
        layer_index: usize,
        cell: Cell,
        reach: Reach,
    ) {
        let mut sources = derivation.layers.iter_mut();
        let Some(source) = sources.find(|source| source.index == layer_index) else { return };
        let layer = &level.layers[layer_index];
        let on_grid = source.on_grid(level);
        let own_cell = shifted(cell, source.offset);
        let on_cell = PaintedTile::on_cell(own_cell, layer.tile(own_cell));
        for painted in [on_cell].into_iter().chain(layer.decals_in(own_cell).map(Into::into)) {
            let Some(stamp) = painted.tile.id().and_then(|id| source.stamp(level, id)) else {
                continue;
            };
            if !painted.fills_cell(layer, &level.tilesets, stamp) {
                self.note_footprint(level, |canvas, budgets| {
                    on_grid.paint_tile(painted, stamp, canvas, budgets)
                });
            } else if reach == Reach::Everywhere {
                self.cells.push(cell);
                if stamp.is_traced {
                    self.note_traced_neighbours(level, cell);
                }
            }
        }
    }

    /// Notes the collision of the entities that differ between two lists. Few entities have any: a
    /// tile object with a shape does.
    pub fn note_entity_changes(&mut self, level: &Level, before: &[Entity], after: &[Entity]) {
        let [before, after]: [Vec<Outline>; 2] =
            [before, after].map(|entities| entities.iter().flat_map(Entity::outlines).collect());
        let gone = without(&before, &after, center_of);
        for outline in gone.into_iter().chain(without(&after, &before, center_of)) {
            self.note_footprint(level, |canvas, budgets| {
                canvas.put(Placed::free(outline), budgets)
            });
        }
    }

    /// Derives all that was noted, and lists how the grid has to change.
    ///
    /// # Errors
    ///
    /// If the collision would be beyond the limits of a level.
    pub fn into_updates(
        mut self,
        derivation: &mut Derivation,
        level: &Level,
    ) -> Result<Vec<CollisionUpdate>> {
        let mut updates = Vec::new();
        derivation.for_each_square(level, std::mem::take(&mut self.cells), |square, derived| {
            for &cell in square {
                let collision = derived.at(cell);
                if collision != CellCollision::of(&level.grid, cell) {
                    updates.push(CollisionUpdate::Cell(cell, collision));
                }
            }
        })?;

        let outlines_by_cell = self.outlines_by_cell(level);
        let cells = outlines_by_cell.keys().copied().collect();
        derivation.for_each_square(level, cells, |square, derived| {
            for outline in square.iter().flat_map(|cell| &outlines_by_cell[cell]) {
                // Two layers may have the same tile in one place, and then each brings an outline.
                let wanted = derived.free_outlines.iter().filter(|it| it.is_like(outline)).count();
                let present = free_outlines_like(level, outline);
                for _ in present.len()..wanted {
                    updates.push(CollisionUpdate::AddOutline(outline.clone()));
                }
                for surplus in present.into_iter().skip(wanted) {
                    updates.push(CollisionUpdate::RemoveOutline(surplus.clone()));
                }
            }
        })?;
        Ok(updates)
    }

    /// Each stale outline once, under the cell that is nearest to its centre.
    fn outlines_by_cell(self, level: &Level) -> HashMap<Cell, Vec<Outline>> {
        let mut by_cell: HashMap<Cell, Vec<Outline>> = HashMap::new();
        for outline in self.free_outlines {
            let cell = CellRange::nearest_cell(center_of(&outline), level.grid.layout());
            let known = by_cell.entry(cell).or_default();
            if !known.iter().any(|other| other.is_like(&outline)) {
                known.push(outline);
            }
        }
        by_cell
    }

    /// Notes all that `paint` puts on a canvas.
    fn note_footprint(
        &mut self,
        level: &Level,
        paint: impl FnOnce(&mut Canvas, &mut Budgets) -> Result<()>,
    ) {
        let mut canvas = Canvas::for_footprint(*level.grid.layout());
        // A shape that is beyond the limits brings no collision, so nothing of it goes stale.
        if paint(&mut canvas, &mut Budgets::default()).is_ok() {
            let (cells, free_outlines) = canvas.into_footprint();
            self.cells.extend(cells);
            self.free_outlines.extend(free_outlines);
        }
    }

    /// A traced slope bends to meet its neighbours, so it changes when one of those does.
    fn note_traced_neighbours(&mut self, level: &Level, cell: Cell) {
        for step in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
            let neighbour = shifted(cell, step);
            if level.grid.outlines_of(neighbour).next().is_some() {
                self.cells.push(neighbour);
            }
        }
    }
}

/// The grid's free outlines that are the same as one, but for rounding.
fn free_outlines_like<'a>(level: &'a Level, outline: &Outline) -> Vec<&'a Outline> {
    let mut found = Vec::new();
    level.grid.for_each_outline_near(outline.bounds(), |_, other| {
        if other.stand_in().is_none() && other.is_like(outline) {
            found.push(other);
        }
    });
    found
}
