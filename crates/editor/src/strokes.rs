//! From the pointer to the tools.

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Tile, Vec2};
use tilehit_levels::ArtTile;
use tilehit_levels::editing::CellCollision;

use crate::area::{Area, step, steps_between};
use crate::canvas::Canvas;
use crate::fill::connected;
use crate::paint::overlaid;
use crate::{Brush, Editor, Error, Paint, Tool};

/// A stroke of the pointer that is still going on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub(crate) tool: Tool,
    pub(crate) first: Cell,
    pub(crate) last: Cell,
    /// Where the pointer is.
    pub(crate) point: Vec2,
    /// It began on the selection, and moves that.
    pub(crate) is_moving: bool,
}

impl Stroke {
    pub(crate) fn area(&self) -> Area {
        Area::between(self.first, self.last)
    }

    pub(crate) fn steps(&self) -> [i32; 2] {
        steps_between(self.first, self.last)
    }
}

impl Editor {
    /// Moves the pointer, held down, to a point. The first call begins a stroke with `tool`.
    pub fn drag(&mut self, point: impl Into<[f32; 2]>, tool: Tool) {
        let point = Vec2::from(point.into());
        let Some(cell) = self.canvas.layout().cell_at(point) else { return };
        let is_new = self.stroke.is_none();
        let before = self.stroke.unwrap_or_else(|| {
            let is_moving = tool == Tool::Select && self.grab(point, cell);
            Stroke { tool, first: cell, last: cell, point, is_moving }
        });
        self.stroke = Some(Stroke { last: cell, point, ..before });
        if is_new && matches!(tool, Tool::Brush | Tool::Rectangle | Tool::Fill | Tool::Eraser) {
            self.selection = crate::selection::Selection::Nothing;
        }
        match (before.tool, &self.paint) {
            // A sea of entities is never meant, so they go down one at a time.
            (Tool::Brush | Tool::Rectangle | Tool::Fill, Paint::Entity(_)) if !is_new => {}
            (Tool::Brush | Tool::Rectangle | Tool::Fill, Paint::Entity(entity)) => {
                self.place_entity(entity.as_ref().clone(), cell);
            }
            (Tool::Brush, _) => {
                line(before.last, cell).for_each(|cell| self.stamp(cell, before.first))
            }
            (Tool::Eraser, _) => self.erase(line(before.last, cell), point),
            (Tool::Fill, _) if is_new => self.fill(cell),
            (Tool::Select, _) if before.is_moving => {
                self.move_selected_entity(steps_between(before.last, cell))
            }
            _ => {}
        }
    }

    /// Lets go of the pointer, which ends the stroke and makes it one step to undo.
    ///
    /// # Errors
    ///
    /// If it ends an outline that crosses itself. Its corners stay, to be undone or cancelled.
    pub fn release(&mut self) -> Result<(), Error> {
        let Some(stroke) = self.stroke.take() else { return Ok(()) };
        let area = stroke.area().within(self.canvas.layout());
        let mut result = Ok(());
        match stroke.tool {
            Tool::Rectangle => {
                let cells = area.into_iter().flat_map(Area::cells);
                cells
                    .for_each(|cell| put(&mut self.canvas, &self.paint, cell, stroke.area().first));
            }
            Tool::Picker => area.into_iter().for_each(|area| self.pick(area, stroke.point)),
            Tool::Select if stroke.is_moving => self.move_selected_cells(stroke.steps()),
            Tool::Select => area.into_iter().for_each(|area| self.select(area.first, area.last)),
            Tool::Outline => result = self.add_corner(stroke.point),
            Tool::Path => self.toggle_stop(stroke.last),
            Tool::Brush | Tool::Fill | Tool::Eraser => {}
        }
        self.end_step();
        result
    }

    /// Whether a stroke is going on.
    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    /// The cells that the brush covers with its top-left tile in one.
    pub(crate) fn brush_at(&self, first: Cell) -> Area {
        let size = if let Paint::Art(_, brush) = &self.paint { brush.size() } else { [1; 2] };
        Area { first, last: step(first, size.map(|side| side as i32 - 1)) }
    }

    fn stamp(&mut self, cell: Cell, anchor: Cell) {
        self.brush_at(cell)
            .cells()
            .for_each(|cell| put(&mut self.canvas, &self.paint, cell, anchor));
    }

    fn erase(&mut self, cells: impl Iterator<Item = Cell>, point: Vec2) {
        match self.paint {
            Paint::Collision(_) => {
                cells.for_each(|cell| {
                    self.canvas.set_collision(cell, CellCollision::plain(Tile::EMPTY))
                });
                self.erase_outlines_at(point);
            }
            Paint::Art(layer, _) => {
                cells.for_each(|cell| self.canvas.paint_art(layer, cell, ArtTile::NONE))
            }
            Paint::Ddnet(_) => cells.for_each(|cell| self.canvas.set_ddnet(cell, Tiles::default())),
            Paint::Entity(_) => self.erase_entity_at(point),
        }
    }

    fn fill(&mut self, start: Cell) {
        let (canvas, grid) = (&self.canvas, &self.canvas.level().grid);
        let (tile, tiles) = (grid.tile_with_stand_ins(start), canvas.ddnet(start));
        let runs = match self.paint {
            Paint::Art(layer, _) => {
                let art = canvas.art(layer, start);
                connected(grid.layout(), start, |cell| {
                    canvas.art(layer, cell) == art && canvas.has(cell)
                })
            }
            _ => connected(grid.layout(), start, |cell| {
                grid.tile_with_stand_ins(cell) == tile
                    && canvas.ddnet(cell) == tiles
                    && canvas.has(cell)
            }),
        };
        runs.into_iter()
            .flat_map(Area::cells)
            .for_each(|cell| put(&mut self.canvas, &self.paint, cell, start));
    }

    fn pick(&mut self, area: Area, point: Vec2) {
        let (cell, level) = (area.first, self.canvas.level());
        let entity = self.entity_at(point).map(|index| level.entities[index].clone());
        self.paint = match (&self.paint, entity) {
            (&Paint::Art(layer, _), _) => {
                let columns = (area.last.column - cell.column + 1) as usize;
                Paint::Art(
                    layer,
                    Brush::new(columns, area.cells().map(|cell| self.canvas.art(layer, cell))),
                )
            }
            (_, Some(entity)) => Paint::Entity(entity.into()),
            _ if self.canvas.ddnet(cell) != Tiles::default() => {
                Paint::Ddnet(self.canvas.ddnet(cell))
            }
            _ => Paint::Collision(level.grid.tile_with_stand_ins(cell)),
        };
    }
}

/// A brush's pattern starts at `anchor`, so that it joins up along a stroke.
#[inline]
fn put(canvas: &mut Canvas, paint: &Paint, cell: Cell, anchor: Cell) {
    match paint {
        Paint::Collision(tile) => canvas.set_collision(cell, CellCollision::plain(*tile)),
        Paint::Art(layer, brush) => {
            let tile = brush.repeated(steps_between(anchor, cell));
            if tile != ArtTile::NONE || brush.tiles().len() == 1 {
                canvas.paint_art(*layer, cell, tile);
            }
        }
        Paint::Ddnet(brush) => canvas.set_ddnet(cell, overlaid(canvas.ddnet(cell), *brush)),
        Paint::Entity(_) => {}
    }
}

/// The cells from one to another, so that a fast stroke leaves no gaps.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let whole = steps_between(from, to);
    let count = whole[0].saturating_abs().max(whole[1].saturating_abs());
    (0..=count).map(move |index| {
        let share = f64::from(index) / f64::from(count.max(1));
        step(from, whole.map(|total| (f64::from(total) * share).round() as i32))
    })
}
