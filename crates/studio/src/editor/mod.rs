//! Painting a level, with undo.

mod collision;
mod history;
mod merge;

use std::collections::HashSet;

use collision::CellCollision;
pub use history::Damage;
use history::{Change, History};
pub use merge::{Merged, merge};
use tilehit::{Cell, Outline, Shape, Tile, Vec2};
use tilehit_levels::{ArtTile, Entity, EntityKind, Error, Level, Role};

/// How the pointer edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Paints the cells that it passes.
    #[default]
    Brush,
    /// Paints from where it went down to where it came up.
    Rectangle,
    /// Paints a cell and all like it that connect to it.
    Fill,
    /// Clears the cells that it passes, of the sort of paint that is chosen.
    Eraser,
    /// Takes the paint from a cell.
    Picker,
}

/// What the tools put down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// A kind of collision.
    Tile(Tile),
    /// An art tile on the layer with this index, with its collision if it has any.
    Art(usize, ArtTile),
    /// An entity, or none.
    Entity(Option<EntityKind>),
}

/// A stroke of the pointer that is still going on.
#[derive(Clone, Copy, Debug)]
struct Stroke {
    tool: Tool,
    first: Cell,
    last: Cell,
}

/// A level that is being edited.
#[derive(Debug)]
pub struct Editor {
    /// The tool in hand.
    pub tool: Tool,
    /// What it puts down.
    pub paint: Paint,
    level: Level,
    history: History,
    stroke: Option<Stroke>,
    damage: Damage,
}

impl Editor {
    /// Starts editing a level.
    pub fn new(level: Level) -> Self {
        let (tool, history, damage) = Default::default();
        Self { tool, paint: Paint::Tile(Tile::SOLID), level, history, stroke: None, damage }
    }

    /// The level as it is now.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The indices of the layers that can be painted on.
    pub fn art_layers(&self) -> impl DoubleEndedIterator<Item = usize> {
        let layers = self.level.layers.iter().enumerate();
        let fits = |layer: &tilehit_levels::Layer| {
            matches!(layer.role, Role::Art | Role::Generated)
                && layer.offset_from(self.level.grid.layout()).is_some()
        };
        layers.filter(move |(_, layer)| fits(layer)).map(|(index, _)| index)
    }

    /// Moves the pointer, held down, to a cell. The first call begins a stroke with `tool`.
    pub fn drag(&mut self, cell: Cell, tool: Tool) {
        let is_new = self.stroke.is_none();
        let stroke = *self.stroke.get_or_insert(Stroke { tool, first: cell, last: cell });
        self.stroke = Some(Stroke { last: cell, ..stroke });
        match stroke.tool {
            Tool::Brush => line(stroke.last, cell).for_each(|cell| self.put(cell, self.paint)),
            Tool::Eraser => line(stroke.last, cell).for_each(|cell| self.erase(cell)),
            Tool::Fill if is_new => self.fill(cell),
            Tool::Picker => self.paint = self.pick(cell),
            Tool::Fill | Tool::Rectangle => {}
        }
    }

    /// Lets go of the pointer, which ends the stroke.
    pub fn release(&mut self) {
        if let Some([first, last]) = self.rectangle() {
            let cells = self.level.grid.layout().cells();
            let is_inside = |cell: &Cell| {
                (first.column..=last.column).contains(&cell.column)
                    && (first.row..=last.row).contains(&cell.row)
            };
            self.put_area(cells.filter(is_inside).collect());
        }
        if self.stroke.take().is_some_and(|stroke| stroke.tool == Tool::Picker) {
            self.tool = Tool::Brush;
        }
        self.history.close_step();
    }

    /// Whether a stroke is going on.
    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    /// The top-left and bottom-right cells of a rectangle that is being dragged.
    pub fn rectangle(&self) -> Option<[Cell; 2]> {
        let Stroke { first, last, .. } =
            self.stroke.filter(|stroke| stroke.tool == Tool::Rectangle)?;
        Some(
            [i32::min, i32::max]
                .map(|pick| Cell::new(pick(first.column, last.column), pick(first.row, last.row))),
        )
    }

    /// Changes the size of the level, as one step to undo.
    ///
    /// # Errors
    ///
    /// If the size is beyond the limits.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Error> {
        if size != self.level.grid.size() {
            let mut resized = self.level.clone();
            resized.resize(size)?;
            self.replace(resized);
        }
        Ok(())
    }

    /// Puts another level in its place, as one step to undo.
    pub fn replace(&mut self, level: Level) {
        self.change(Change::Whole(Box::new(level)));
        self.history.close_step();
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        self.history.undo(&mut self.level, &mut self.damage);
    }

    /// Makes the last undone step again.
    pub fn redo(&mut self) {
        self.history.redo(&mut self.level, &mut self.damage);
    }

    /// Whether there is something to undo, and something to redo.
    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        self.history.can_undo_and_redo()
    }

    /// Whether the level differs from the one that was opened or last saved.
    pub fn has_unsaved_changes(&self) -> bool {
        self.history.has_unsaved_changes()
    }

    /// Notes that the level has been saved as it is.
    pub fn mark_saved(&mut self) {
        self.history.mark_saved();
    }

    /// What has changed since the last call.
    pub fn take_damage(&mut self) -> Damage {
        std::mem::take(&mut self.damage)
    }

    fn change(&mut self, mut change: Change) {
        change.swap(&mut self.level, &mut self.damage);
        self.history.record(change);
    }

    /// The cell of a layer that lies on a cell of the grid.
    fn on_layer(&self, layer: usize, cell: Cell) -> Cell {
        let [columns, rows] =
            self.level.layers[layer].offset_from(self.level.grid.layout()).unwrap_or_default();
        Cell::new(cell.column + columns, cell.row + rows)
    }

    fn is_in(&self, entity: &Entity, cell: Cell) -> bool {
        self.level.grid.layout().cell_at(entity.position) == Some(cell)
    }

    /// What a cell holds of the sort of paint that is chosen.
    fn paint_at(&self, cell: Cell) -> Paint {
        match self.paint {
            Paint::Tile(_) => Paint::Tile(self.level.grid.tile(cell)),
            Paint::Art(layer, _) => {
                Paint::Art(layer, self.level.layers[layer].tile(self.on_layer(layer, cell)))
            }
            Paint::Entity(_) => Paint::Entity(
                self.level
                    .entities
                    .iter()
                    .find(|entity| self.is_in(entity, cell))
                    .map(|entity| entity.kind),
            ),
        }
    }

    /// An entity if there is one, and else art or collision, whichever is being painted.
    fn pick(&self, cell: Cell) -> Paint {
        let entity = self
            .level
            .entities
            .iter()
            .find(|entity| self.is_in(entity, cell) && entity.kind != EntityKind::Other);
        match (entity, self.paint) {
            (_, Paint::Art(..)) => self.paint_at(cell),
            (Some(entity), _) => Paint::Entity(Some(entity.kind)),
            (None, _) => Paint::Tile(self.level.grid.tile(cell)),
        }
    }

    fn erase(&mut self, cell: Cell) {
        match self.paint {
            Paint::Art(layer, _) => self.put(cell, Paint::Art(layer, ArtTile::NONE)),
            Paint::Tile(_) => self.put(cell, Paint::Tile(Tile::EMPTY)),
            Paint::Entity(_) => self.put(cell, Paint::Entity(None)),
        }
    }

    fn put(&mut self, cell: Cell, paint: Paint) {
        if self.level.grid.layout().index_of(cell).is_none() {
            return;
        }
        match paint {
            Paint::Tile(tile) => self.set_collision(cell, CellCollision::plain(tile)),
            _ if self.paint_at(cell) == paint => {}
            Paint::Art(layer, art) => {
                let had_collision = self.collision_from_art(cell).is_some();
                self.change(Change::Art(layer, self.on_layer(layer, cell), art));
                if let Some(collision) =
                    self.collision_from_art(cell).or(had_collision.then(CellCollision::default))
                {
                    self.set_collision(cell, collision);
                }
            }
            Paint::Entity(kind) => {
                let mut entities: Vec<_> = self
                    .level
                    .entities
                    .iter()
                    .filter(|entity| !self.is_in(entity, cell))
                    .cloned()
                    .collect();
                entities.extend(kind.map(|kind| {
                    Entity::new(kind, self.level.grid.layout().cell_bounds(cell).center)
                }));
                self.change(Change::Entities(entities));
            }
        }
    }

    fn set_collision(&mut self, cell: Cell, collision: CellCollision) {
        if collision != CellCollision::of(&self.level.grid, cell) {
            self.change(Change::Tile(cell, collision));
        }
    }

    /// What the rules say of a cell's art: the frontmost tile that blocks, or else the frontmost.
    fn collision_from_art(&self, cell: Cell) -> Option<CellCollision> {
        let art_in = |index: usize| {
            let layer = &self.level.layers[index];
            let place = self.on_layer(index, cell);
            Some((layer, place, self.level.collision_of(layer, layer.tile(place))?))
        };
        let arts = self.art_layers().rev().filter_map(art_in);
        let (layer, place, tile) =
            arts.min_by_key(|&(.., tile)| (tile.shape() == Shape::Empty, tile == Tile::EMPTY))?;
        let outlines = self.level.outlines_of(layer, place, layer.tile(place));
        let is_whole = |outline: &Outline| {
            let bounds = self.level.grid.layout().cell_bounds(cell);
            let is_corner = |corner: Vec2| {
                (corner - bounds.center).to_array().map(f32::abs) == (bounds.size * 0.5).to_array()
            };
            let count = if tile.shape().slope_corner().is_some() { 3 } else { 4 };
            outline.has_inside()
                && outline.corners().len() == count
                && outline.corners().all(is_corner)
        };
        Some(match &outlines[..] {
            [] => CellCollision::plain(tile),
            [only] if is_whole(only) => CellCollision::plain(tile),
            _ => CellCollision {
                tile: Tile::EMPTY,
                outlines: outlines.into_iter().map(|outline| outline.on_tile(cell, tile)).collect(),
            },
        })
    }

    /// Entities go down one at a time, since a sea of them is never meant.
    fn put_area(&mut self, cells: Vec<Cell>) {
        let count = if matches!(self.paint, Paint::Entity(_)) { 1 } else { cells.len() };
        cells.into_iter().take(count).for_each(|cell| self.put(cell, self.paint));
    }

    fn fill(&mut self, start: Cell) {
        let (old, layout) = (self.paint_at(start), self.level.grid.layout());
        let (mut cells, mut seen) = (vec![start], HashSet::from([start]));
        let mut next =
            usize::from(layout.index_of(start).is_none() || matches!(old, Paint::Entity(_)));
        while let Some(&Cell { column, row }) = cells.get(next) {
            let neighbors =
                [[column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]]
                    .map(Cell::from);
            cells.extend(neighbors.into_iter().filter(|&cell| {
                layout.index_of(cell).is_some() && self.paint_at(cell) == old && seen.insert(cell)
            }));
            next += 1;
        }
        self.put_area(cells);
    }
}

/// The cells from one to another, so that a fast stroke leaves no gaps.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (columns, rows) = (to.column - from.column, to.row - from.row);
    let steps = columns.abs().max(rows.abs());
    let part = move |total: i32, step: i32| {
        (total as f32 * step as f32 / steps.max(1) as f32).round() as i32
    };
    (0..=steps)
        .map(move |step| Cell::new(from.column + part(columns, step), from.row + part(rows, step)))
}
