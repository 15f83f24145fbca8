//! Selecting, and moving, copying and flipping what is selected.

use tilehit::{Cell, Vec2};

use crate::area::{Area, steps_between};
use crate::clip::{Clip, clear};
use crate::{Editor, Flip, Paint};

#[derive(Debug)]
pub(crate) enum Selection {
    Nothing,
    Entity(usize),
    Cells(Area),
    /// What was just pasted or moved. Moving it on brings back what it had covered.
    Floating(Floating),
}

#[derive(Clone, Debug)]
pub(crate) struct Floating {
    clip: Clip,
    area: Area,
    /// It was taken out of the level, and not copied.
    is_moved: bool,
    /// The step that put it down. `None` if that changed nothing.
    step: Option<u64>,
}

impl Editor {
    /// The top-left and bottom-right cells of the selected rectangle.
    pub fn selection(&self) -> Option<[Cell; 2]> {
        self.selected_area().map(|area| [area.first, area.last])
    }

    /// The index of the selected entity.
    pub fn selected_entity(&self) -> Option<usize> {
        match self.selection {
            Selection::Entity(index) if index < self.level().entities.len() => Some(index),
            _ => None,
        }
    }

    /// Selects the rectangle between two cells: its art in all layers, its collision, and the
    /// entities and outlines in it.
    pub fn select(&mut self, first: impl Into<[i32; 2]>, last: impl Into<[i32; 2]>) {
        let area =
            Area::between(first.into().into(), last.into().into()).within(self.canvas.layout());
        self.selection = area.map_or(Selection::Nothing, Selection::Cells);
    }

    /// Keeps a copy of the selected rectangle, for [`paste`](Self::paste). A selected entity
    /// becomes the paint.
    pub fn copy(&mut self) {
        if let Some(index) = self.selected_entity() {
            self.paint = Paint::Entity(self.level().entities[index].clone().into());
            self.clipboard = None;
        } else if let Some(area) =
            self.selected_area().and_then(|area| area.within(self.canvas.layout()))
        {
            self.clipboard = Some(Clip::of(&self.canvas, area));
        }
    }

    /// Puts down what was copied, with its top-left cell at a point, and selects it.
    pub fn paste(&mut self, point: impl Into<[f32; 2]>) {
        let Some(first) = self.canvas.layout().cell_at(point) else { return };
        self.end_step();
        if let Some(clip) = self.clipboard.clone() {
            let area = clip.area.moved(steps_between(clip.area.first, first));
            self.put_down(Floating { clip, area, is_moved: false, step: None });
        } else if let Paint::Entity(entity) = &self.paint {
            self.place_entity(entity.as_ref().clone(), first);
            self.end_step();
        }
    }

    /// Removes what is selected.
    pub fn delete(&mut self) {
        self.end_step();
        if let Some(index) = self.selected_entity() {
            self.canvas.edit_entities(|entities| _ = entities.remove(index));
        } else if let Some(area) = self.selected_area() {
            clear(&mut self.canvas, area);
        }
        self.cancel();
    }

    /// Mirrors the selected rectangle or, with none, the brush.
    pub fn flip(&mut self, flip: Flip) {
        self.end_step();
        if let Some(mut floating) = self.lift() {
            floating.clip.flip(flip);
            self.put_down(floating);
        } else if let Paint::Art(_, brush) = &mut self.paint {
            *brush = brush.flipped(flip);
        }
    }

    pub(crate) fn selected_area(&self) -> Option<Area> {
        match self.selection {
            Selection::Cells(area) | Selection::Floating(Floating { area, .. }) => Some(area),
            Selection::Nothing | Selection::Entity(_) => None,
        }
    }

    /// Begins a stroke of the selecting tool. Returns whether that has something to move.
    pub(crate) fn grab(&mut self, point: Vec2, cell: Cell) -> bool {
        if self.selected_area().is_some_and(|area| area.contains(cell)) {
            return true;
        }
        self.selection = self.entity_at(point).map_or(Selection::Nothing, Selection::Entity);
        self.selected_entity().is_some()
    }

    pub(crate) fn move_selected_cells(&mut self, steps: [i32; 2]) {
        if steps == [0; 2] {
            // A click in a selection ends it.
            if self.selected_area().is_some() {
                self.selection = Selection::Nothing;
            }
        } else if let Some(floating) = self.lift() {
            self.put_down(Floating { area: floating.area.moved(steps), ..floating });
        }
    }

    /// The selected cells, with the level as it was before they were last put down.
    fn lift(&mut self) -> Option<Floating> {
        let current = self.canvas.history.current_step();
        if let Selection::Floating(floating) = &self.selection
            && floating.step == Some(current)
        {
            let floating = floating.clone();
            self.canvas.undo();
            return Some(floating);
        }
        let area = self.selected_area()?.within(self.canvas.layout())?;
        Some(Floating { clip: Clip::of(&self.canvas, area), area, is_moved: true, step: None })
    }

    fn put_down(&mut self, floating: Floating) {
        let before = self.canvas.history.current_step();
        if floating.is_moved {
            clear(&mut self.canvas, floating.clip.area);
        }
        floating.clip.paste(&mut self.canvas, floating.area.first, floating.is_moved);
        self.end_step();
        let step = Some(self.canvas.history.current_step()).filter(|&step| step != before);
        self.selection = Selection::Floating(Floating { step, ..floating });
    }
}
