//! The middle of the window, which shows the level and takes the keyboard and the pointer.

use eframe::egui::{self, Align2, Color32, FontId, InputState, PointerButton, Pos2, Sense};

use super::Window;
use super::key_help::key_help;
use super::marks::MarkPainter;
use super::player_input::MouseButtons;
use crate::game::Overlay;
use crate::session::Screen;

impl Window {
    pub(super) fn show_canvas(&mut self, ui: &mut egui::Ui) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let pixels_per_point = ui.pixels_per_point();
        self.canvas = response.rect;
        self.session.camera.size = (self.canvas.size() * pixels_per_point).into();
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        self.pointer = pointer.map(|position| self.on_canvas(position, pixels_per_point));
        if !self.is_asking() {
            self.handle_input(&response);
        }

        self.level_picture.paint(&painter, &mut self.session);
        let mark_painter = MarkPainter::new(&painter, self.canvas.min, &self.session);
        for mark in self.session.marks(self.pointer) {
            mark_painter.paint(mark);
        }
        self.paint_captions(&painter);
    }

    /// The place on the canvas of a position in the window.
    pub(super) fn on_canvas(&self, position: Pos2, pixels_per_point: f32) -> Screen {
        let offset = (position - self.canvas.min) * pixels_per_point;
        Screen { x: offset.x, y: offset.y }
    }

    /// Handles one frame's keys and pointer, and lets the game run for that frame.
    fn handle_input(&mut self, canvas: &egui::Response) {
        let context = &canvas.ctx;
        let state = context.input(InputState::clone);
        if !context.text_edit_focused() {
            self.handle_keys(&state);
        }
        self.pan_and_zoom(&state, canvas);

        let buttons = self.mouse_buttons(&state, canvas);
        if self.session.is_editing {
            self.use_tool(&state, buttons);
            self.run_game(context, &state, MouseButtons::default());
        } else {
            self.fire(&state, buttons);
            self.run_game(context, &state, buttons);
        }
    }

    /// The buttons that went down on the canvas, and that are not panning the view.
    fn mouse_buttons(&self, state: &InputState, canvas: &egui::Response) -> MouseButtons {
        // A quick click is over by the time that a frame sees it, so a press counts as well.
        let was_clicked = canvas.contains_pointer() && state.pointer.any_pressed();
        let is_on_canvas = canvas.is_pointer_button_down_on() || was_clicked;
        if !is_on_canvas || self.pan_and_zoom.is_panning {
            return MouseButtons::default();
        }
        let is_down =
            |button| state.pointer.button_down(button) || state.pointer.button_pressed(button);
        MouseButtons {
            left: is_down(PointerButton::Primary),
            right: is_down(PointerButton::Secondary),
        }
    }

    fn paint_captions(&self, painter: &egui::Painter) {
        if self.session.shown.has(Overlay::Keys) {
            paint_caption(painter, Align2::LEFT_BOTTOM, key_help(&self.session));
        }
        let game = &self.session.game;
        let tick = game.simulation().tick();
        if let Some(ticks) = game.watched_ticks() {
            paint_caption(painter, Align2::CENTER_TOP, format!("Replay: tick {tick} of {ticks}"));
        } else if game.paused {
            paint_caption(painter, Align2::CENTER_TOP, format!("Paused at tick {tick}"));
        }
    }
}

/// Paints text on a dark plate at an edge of the canvas.
fn paint_caption(painter: &egui::Painter, anchor: Align2, text: String) {
    let room = painter.clip_rect().shrink(14.0);
    let galley =
        painter.layout(text, FontId::proportional(13.0), Color32::from_gray(235), room.width());
    let area = anchor.align_size_within_rect(galley.size(), room);
    painter.rect_filled(area.expand(6.0), 5.0, Color32::from_black_alpha(200));
    painter.galley(area.min, galley, Color32::WHITE);
}
