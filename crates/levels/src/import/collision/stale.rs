//! Keeps track of the collision that an edit to the art or the entities has made stale, and works
//! out what it must become.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use tilehit::{Cell, Outline};

use super::canvas::Canvas;
use super::derivation::{Derivation, Sources, in_squares};
use super::objects::ObjectOutline;
use super::painting::PaintedTile;
use super::placed::Placed;
use super::shared_cells::take_shared;
use super::under_shapes::own_collision;
use crate::error::Result;
use crate::import::budget::Budgets;
use crate::model::{CellCollision, CellRange, Like, center_of, shifted, without};
use crate::{Entity, Level, RoomPlace};

/// The cells and the free outlines that have to be derived again.
///
/// An editor notes a tile here twice: before changing it, for the collision that goes,
/// and afterwards, for the collision that comes.
#[derive(Debug, Default)]
pub struct StaleCollision {
    /// The cells whose own tile has changed.
    cells: Vec<Cell>,
    /// The cells that a large tile or a tile object has entered or left.
    covered_cells: Vec<Cell>,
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
    /// The cell has this collision under a loose shape, or no such shape covers it any more.
    UnderShapes(Cell, Option<CellCollision>),
    /// This free outline is added.
    AddOutline(Outline),
    /// This free outline is removed.
    RemoveOutline(Outline),
}

impl StaleCollision {
    /// Whether nothing has been noted.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.covered_cells.is_empty() && self.free_outlines.is_empty()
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
        let Some(offset) = source.offset else { return };
        let gives_own_collision = reach == Reach::Everywhere && !source.has_markers;
        let layer = &level.layers[layer_index];
        let (on_grid, is_all_loose) = (source.on_grid(level), source.is_all_loose);
        let own_cell = shifted(cell, offset);
        let on_cell = PaintedTile::on_cell(own_cell, layer.tile(own_cell));
        for painted in [on_cell].into_iter().chain(layer.decals_in(own_cell).map(Into::into)) {
            let Some(stamp) = painted.tile.id().and_then(|id| source.stamp(level, id)) else {
                continue;
            };
            if on_grid.is_loose(painted, stamp, is_all_loose, level) {
                if stamp.is_traced {
                    self.covered_cells.extend(traced_neighbours(level, cell));
                }
                let bounds = layer.layout.cell_bounds(own_cell);
                let room = level.rooms_with_layer_at(layer_index, bounds).next();
                self.note_footprint(level, room, |canvas, budgets| {
                    on_grid.paint_tile(painted, stamp, canvas, budgets)
                });
            } else if gives_own_collision {
                self.cells.push(cell);
                if stamp.is_traced {
                    self.cells.extend(traced_neighbours(level, cell));
                }
            }
        }
    }

    /// Notes a cell whose own collision has changed under a large tile or a tile object.
    pub fn note_covered_cell(&mut self, cell: Cell) {
        self.covered_cells.push(cell);
    }

    /// Notes the collision of the entities that differ between two lists. Few entities have any: a
    /// tile object with a shape does.
    pub fn note_entity_changes(&mut self, level: &Level, before: &[Entity], after: &[Entity]) {
        let [before, after] = [before, after].map(|it| ObjectOutline::all_of(it, level));
        let center = |object: &ObjectOutline| center_of(&object.outline);
        for ObjectOutline { outline, room } in
            [without(&before, &after, center), without(&after, &before, center)].concat()
        {
            self.note_footprint(level, level.rooms().get(room), |canvas, budgets| {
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
        let (mut cells, mut covered_cells) = (take(&mut self.cells), take(&mut self.covered_cells));
        let shared = [&mut cells, &mut covered_cells].map(|cells| take_shared(level, cells));
        for (cell, sum) in derivation.sums_in(level, shared.concat())? {
            updates.push(CollisionUpdate::UnderShapes(cell, sum.under_shapes()));
            updates.push(CollisionUpdate::Cell(cell, sum.whole));
        }
        if covered_cells.is_empty() && level.under_shapes.0.is_empty() {
            update_uncovered_cells(cells, derivation, level, &mut updates)?;
        } else {
            update_cells_among_shapes(cells, covered_cells, derivation, level, &mut updates)?;
        }

        let outlines_by_cell = self.outlines_by_cell(level);
        for square in in_squares(outlines_by_cell.keys().copied().collect()) {
            let derived =
                derivation.derive(level, CellRange::around(&square), Sources::ArtAndObjects)?;
            for outline in square.iter().flat_map(|cell| &outlines_by_cell[cell]) {
                // Two layers may have the same tile in one place, and then each brings an outline.
                let wanted = derived.free_outlines.iter().filter(|it| outline.is_like(it)).count();
                let present = free_outlines_like(level, outline);
                for _ in present.len()..wanted {
                    updates.push(CollisionUpdate::AddOutline(outline.clone()));
                }
                for surplus in present.into_iter().skip(wanted) {
                    updates.push(CollisionUpdate::RemoveOutline(surplus.clone()));
                }
            }
        }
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
        room: Option<&RoomPlace>,
        paint: impl FnOnce(&mut Canvas, &mut Budgets) -> Result<()>,
    ) {
        let mut canvas = Canvas::for_footprint(*level.grid.layout()).in_room(room);
        // A shape that is beyond the limits brings no collision, so nothing of it goes stale.
        if paint(&mut canvas, &mut Budgets::default()).is_ok() {
            let (cells, free_outlines) = canvas.into_footprint();
            self.covered_cells.extend(cells);
            self.free_outlines.extend(free_outlines);
        }
    }
}

/// A traced slope bends to meet its neighbours, so it changes when one of those does.
fn traced_neighbours(level: &Level, cell: Cell) -> impl Iterator<Item = Cell> {
    let neighbours = [[-1, 0], [1, 0], [0, -1], [0, 1]].map(|step| shifted(cell, step));
    neighbours.into_iter().filter(|&it| level.grid.outlines_of(it).next().is_some())
}

/// Gives cells whose own tile has changed the collision of their art, in a level where no loose
/// shape covers any cell.
fn update_uncovered_cells(
    cells: Vec<Cell>,
    derivation: &mut Derivation,
    level: &Level,
    updates: &mut Vec<CollisionUpdate>,
) -> Result<()> {
    for square in in_squares(cells) {
        let derived =
            derivation.derive(level, CellRange::around(&square), Sources::ArtAndObjects)?;
        for cell in square {
            let collision = derived.at(cell);
            if collision != CellCollision::of(&level.grid, cell) {
                updates.push(CollisionUpdate::Cell(cell, collision));
            }
        }
    }
    Ok(())
}

/// Gives each cell its own collision, with that of the loose shapes over it. The own collision of
/// `cells` comes from their art, and that of `covered_cells` stays what it was.
fn update_cells_among_shapes(
    cells: Vec<Cell>,
    covered_cells: Vec<Cell>,
    derivation: &mut Derivation,
    level: &Level,
    updates: &mut Vec<CollisionUpdate>,
) -> Result<()> {
    let repainted: HashSet<Cell> = cells.iter().copied().collect();
    for square in in_squares([cells, covered_cells].concat()) {
        let window = CellRange::around(&square);
        let all = derivation.derive(level, window, Sources::ArtAndObjects)?;
        let shapes = derivation.derive(level, window, Sources::LooseShapes)?;
        let rest = derivation.derive(level, window, Sources::RestOfArt)?;
        for cell in square {
            let from_art = rest.at(cell);
            let own = if repainted.contains(&cell) {
                from_art.clone()
            } else {
                own_collision(level, cell)
            };
            let collision = if own.is_like(&from_art) {
                all.at(cell)
            } else {
                own.clone().united_with(shapes.at(cell), cell, level.grid.layout())?
            };
            let under = if shapes.covered.contains(&cell) { Some(own) } else { None };
            updates.push(CollisionUpdate::Cell(cell, collision));
            updates.push(CollisionUpdate::UnderShapes(cell, under));
        }
    }
    Ok(())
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
