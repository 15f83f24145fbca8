//! Turning the pointer's press, drag and release into the work of a tool.

use tilehit::{Cell, Vec2};

use crate::area::{Area, step, steps_between};
use crate::paint::Paint;
use crate::selection::Selection;
use crate::tools::Tool;
use crate::{Editor, Error};

/// A stroke of the pointer that is still going on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub(crate) tool: Tool,
    /// The cell in which the button went down.
    first: Cell,
    /// The cell that the pointer is in now.
    last: Cell,
    pointer: Vec2,
    /// Whether the stroke began on the selection, and so moves it.
    pub(crate) moves_selection: bool,
}

impl Stroke {
    /// The rectangle between the stroke's two ends.
    pub(crate) fn area(&self) -> Area {
        Area::between(self.first, self.last)
    }

    /// The columns and rows from the stroke's start to the pointer.
    pub(crate) fn steps(&self) -> [i32; 2] {
        steps_between(self.first, self.last)
    }
}

impl Editor {
    /// Moves the pointer to a point while its button is down. The first call begins a stroke with
    /// `tool`.
    pub fn drag(&mut self, point: impl Into<[f32; 2]>, tool: Tool) {
        let pointer = Vec2::from(point.into());
        let Some(cell) = self.canvas.layout().cell_at(pointer) else { return };
        let before = match self.stroke {
            Some(stroke) => stroke,
            None => self.begin_stroke(tool, pointer, cell),
        };
        self.stroke = Some(Stroke { last: cell, pointer, ..before });

        match before.tool {
            Tool::Brush => {
                for passed in cells_along(before.last, cell) {
                    self.paint_area(self.brush_area(passed), before.first);
                }
            }
            Tool::Eraser => self.erase(cells_along(before.last, cell), pointer),
            // An entity follows the pointer. Selected cells move only when the stroke ends.
            Tool::Select if before.moves_selection => {
                self.move_selected_entity(steps_between(before.last, cell));
            }
            _ => {}
        }
        self.canvas.follow_edits();
    }

    /// Lets go of the pointer, which ends the stroke and makes it one step to undo.
    ///
    /// # Errors
    ///
    /// If the stroke ends an outline that crosses itself. The outline's corners stay, so that they
    /// can be undone or cancelled.
    pub fn release(&mut self) -> Result<(), Error> {
        let Some(stroke) = self.stroke.take() else { return Ok(()) };
        let result = self.finish_stroke(stroke);
        self.end_step();
        result
    }

    /// Whether a stroke is going on.
    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    /// Does what a tool does once, when the button goes down.
    fn begin_stroke(&mut self, tool: Tool, pointer: Vec2, cell: Cell) -> Stroke {
        if tool.paints() || tool == Tool::Eraser {
            self.selection = Selection::Nothing;
        }
        match &self.paint {
            // Nobody wants an area full of entities, so each stroke places only one.
            Paint::Entity(entity) if tool.paints() => self.place_entity((**entity).clone(), cell),
            _ if tool == Tool::Fill => self.fill(cell),
            _ => {}
        }
        let moves_selection = tool == Tool::Select && self.grab(pointer, cell);
        Stroke { tool, first: cell, last: cell, pointer, moves_selection }
    }

    /// Does what a tool does when the button comes up.
    fn finish_stroke(&mut self, stroke: Stroke) -> Result<(), Error> {
        let area_in_level = stroke.area().within(self.canvas.layout());
        match (stroke.tool, area_in_level) {
            (Tool::Rectangle, Some(area)) => self.paint_area(area, stroke.area().first),
            (Tool::Picker, Some(area)) => self.pick(area, stroke.pointer),
            (Tool::Select, _) if stroke.moves_selection => self.move_selected_cells(stroke.steps()),
            (Tool::Select, Some(area)) => self.select(area.first, area.last),
            (Tool::Outline, _) => self.add_corner(stroke.pointer)?,
            (Tool::Path, _) => self.toggle_stop(stroke.last),
            _ => {}
        }
        Ok(())
    }
}

/// The cells on the line from one cell to another, so that a fast stroke leaves no gaps.
fn cells_along(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let [columns, rows] = steps_between(from, to);
    let count = columns.saturating_abs().max(rows.saturating_abs());
    (0..=count).map(move |index| {
        let fraction = f64::from(index) / f64::from(count.max(1));
        step(from, [columns, rows].map(|total| (f64::from(total) * fraction).round() as i32))
    })
}
