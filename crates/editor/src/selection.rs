//! Selecting, and moving, copying, pasting, deleting and flipping what is selected.

use tilehit::{Cell, Vec2};

use crate::Editor;
use crate::area::{Area, steps_between};
use crate::clip::{Clip, Transfer, clear};
use crate::flip::Flip;
use crate::locks::Lock;
use crate::paint::Paint;

#[derive(Debug)]
pub(crate) enum Selection {
    Nothing,
    /// The entity with this index.
    Entity(usize),
    Cells(Area),
    /// Cells that were just pasted or moved. Moving them again brings back what they covered.
    Floating(Floating),
}

#[derive(Clone, Debug)]
pub(crate) struct Floating {
    clip: Clip,
    /// Where the clip lies now.
    area: Area,
    transfer: Transfer,
    /// The step of the history that put the clip down, or `None` if that changed nothing.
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
        let area = Area::between(first.into().into(), last.into().into());
        self.selection = match area.within(self.canvas.layout()) {
            Some(area) => Selection::Cells(area),
            None => Selection::Nothing,
        };
    }

    /// Keeps a copy of the selected rectangle, for [`paste`](Self::paste). A selected entity
    /// becomes the paint.
    pub fn copy(&mut self) {
        if let Some(index) = self.selected_entity() {
            self.paint = Paint::Entity(self.level().entities[index].clone().into());
            self.clipboard = None;
        } else if let Some(area) = self.selected_area_in_level() {
            self.clipboard = Some(Clip::of(&self.canvas, area));
        }
    }

    /// Puts down what was copied, with its top-left cell at a point, and selects it. Does nothing
    /// if all of the copy would be outside the level.
    pub fn paste(&mut self, point: impl Into<[f32; 2]>) {
        let Some(first) = self.canvas.layout().cell_at(point) else { return };
        self.end_step();
        if let Some(clip) = self.clipboard.clone() {
            let area = clip.area.moved(steps_between(clip.area.first, first));
            // A paste that misses the level would only leave its entities where nobody sees them.
            if area.within(self.canvas.layout()).is_some() {
                self.put_down(Floating { clip, area, transfer: Transfer::Copy, step: None });
            }
        } else if let Paint::Entity(entity) = &self.paint {
            self.place_entity((**entity).clone(), first);
            self.end_step();
        }
    }

    /// Removes what is selected.
    pub fn delete(&mut self) {
        self.end_step();
        if let Some(index) = self.selected_entity() {
            self.remove_entity(index);
        } else if let Some(area) = self.selected_area() {
            clear(&mut self.canvas, area);
        }
        self.cancel();
    }

    /// Mirrors the selected rectangle. If no rectangle is selected, mirrors the brush.
    pub fn flip(&mut self, flip: Flip) {
        self.end_step();
        if let Some(mut floating) = self.pick_up() {
            floating.clip.flip(flip);
            self.put_down(floating);
        } else if let Paint::Art(_, brush) = &mut self.paint {
            *brush = brush.flipped(flip);
        }
    }

    /// The selected rectangle. After a move or a paste, it may reach beyond the level.
    pub(crate) fn selected_area(&self) -> Option<Area> {
        match self.selection {
            Selection::Cells(area) | Selection::Floating(Floating { area, .. }) => Some(area),
            Selection::Nothing | Selection::Entity(_) => None,
        }
    }

    fn selected_area_in_level(&self) -> Option<Area> {
        self.selected_area()?.within(self.canvas.layout())
    }

    /// Begins a stroke of the select tool. Returns whether the pointer is on something to move.
    pub(crate) fn grab(&mut self, pointer: Vec2, cell: Cell) -> bool {
        if self.selected_area().is_some_and(|area| area.contains(cell)) {
            return true;
        }
        self.selection = match self.entity_at(pointer) {
            Some(index) => Selection::Entity(index),
            None => Selection::Nothing,
        };
        self.selected_entity().is_some()
    }

    pub(crate) fn move_selected_cells(&mut self, steps: [i32; 2]) {
        if steps == [0, 0] {
            // A click in a selected rectangle deselects it.
            if self.selected_area().is_some() {
                self.selection = Selection::Nothing;
            }
        } else if let Some(floating) = self.pick_up() {
            self.put_down(Floating { area: floating.area.moved(steps), ..floating });
        }
    }

    /// Takes the selected cells, to put them down again. If the last step put them down, that step
    /// is undone, so that the level gets back what they covered.
    fn pick_up(&mut self) -> Option<Floating> {
        if let Selection::Floating(floating) = &self.selection
            && floating.step == Some(self.canvas.history.current_step())
        {
            let floating = floating.clone();
            self.canvas.undo();
            return Some(floating);
        }
        let area = self.selected_area_in_level()?;
        let clip = Clip::of(&self.canvas, area);
        Some(Floating { clip, area, transfer: Transfer::Move, step: None })
    }

    /// Pastes floating cells as one step to undo, and selects them.
    fn put_down(&mut self, mut floating: Floating) {
        let step_before = self.canvas.history.current_step();
        if let Some(lock) = self.lock_against(&floating) {
            self.canvas.tell_of(lock);
            // The cells stay where they were before they were picked up.
            if floating.step.is_some() {
                self.canvas.redo();
            }
            return;
        }
        if floating.transfer == Transfer::Move {
            clear(&mut self.canvas, floating.clip.area);
        }
        floating.clip.paste(&mut self.canvas, floating.area.first, floating.transfer);
        self.end_step();
        let step = self.canvas.history.current_step();
        floating.step = if step == step_before { None } else { Some(step) };
        self.selection = Selection::Floating(floating);
    }

    fn lock_against(&self, floating: &Floating) -> Option<Lock> {
        match floating.transfer {
            Transfer::Copy => None,
            Transfer::Move => floating.clip.lock_against_move(&self.canvas, floating.area.first),
        }
    }
}
