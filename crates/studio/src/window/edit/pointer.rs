//! Using the tool with the mouse.

use eframe::egui::{Event, InputState};
use tilehit_editor::Tool;

use crate::session::Screen;
use crate::window::Window;
use crate::window::player_input::MouseButtons;

impl Window {
    /// The left button uses the tool in hand, and the right button erases.
    pub(in crate::window) fn use_tool(&mut self, state: &InputState, buttons: MouseButtons) {
        let tool = if buttons.right { Tool::Eraser } else { self.session.editor.tool };
        let is_down = buttons.left || buttons.right;
        // In a quick stroke, the pointer has moved on by the frame in which its button went down.
        if is_down && let Some(start) = self.place_of_press(state) {
            self.session.editor.drag(self.session.camera.to_world(start), tool);
        }
        let session = &mut self.session;
        if (is_down || session.editor.is_drawing())
            && let Some(pointer) = self.pointer
        {
            session.editor.drag(session.camera.to_world(pointer), tool);
        }
        if !state.pointer.any_down()
            && let Err(error) = session.editor.release()
        {
            session.report_problem(error);
        }
    }

    /// Where a button went down in this frame, if one did.
    fn place_of_press(&self, state: &InputState) -> Option<Screen> {
        for event in &state.events {
            if let Event::PointerButton { pos, pressed: true, .. } = *event {
                return Some(self.on_canvas(pos, state.pixels_per_point));
            }
        }
        None
    }
}
