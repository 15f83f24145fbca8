//! The pointer and the keys, while editing.

use eframe::egui::{Event, InputState, Key};
use tilehit_editor::{Flip, Tool};

use super::TOOLS;
use crate::window::Window;

impl Window {
    pub(in crate::window) fn edit(&mut self, state: &InputState, paints: bool, erases: bool) {
        let session = &mut self.session;
        let tool = if erases { Tool::Eraser } else { session.tool };
        // In a quick stroke, the pointer has moved on by the frame in which its button went down.
        let pressed_at = state.events.iter().find_map(|event| match event {
            Event::PointerButton { pos, pressed: true, .. } if paints || erases => Some(*pos),
            _ => None,
        });
        let start =
            pressed_at.map(|position| (position - self.canvas.min) * state.pixels_per_point);
        let start = start.map(|offset| crate::session::Screen { x: offset.x, y: offset.y });
        if paints || erases || session.editor.is_drawing() {
            for place in start.into_iter().chain(self.pointer) {
                session.editor.drag(session.camera.to_world(place), tool);
            }
        }
        if state.pointer.any_down() || !session.editor.is_drawing() {
            return;
        }
        if let Err(error) = session.editor.release() {
            session.report(Err(error));
        }
        if session.tool == Tool::Picker {
            session.tool = Tool::Brush;
        }
    }

    pub(in crate::window) fn edit_keys(&mut self, state: &InputState) {
        let camera = self.session.camera;
        let place = self.pointer.map_or(camera.center, |pointer| camera.to_world(pointer));
        for event in &state.events {
            let editor = &mut self.session.editor;
            match *event {
                Event::Copy => editor.copy(),
                Event::Cut => {
                    editor.copy();
                    editor.delete();
                }
                // The toolkit reports a paste only if the system's clipboard has text.
                Event::Key { key: Key::V, pressed: false, modifiers, .. } if modifiers.command => {
                    editor.paste(place);
                    self.take_tool(Tool::Select);
                }
                Event::Key { key, pressed: true, repeat: false, modifiers, .. }
                    if !modifiers.command =>
                {
                    self.edit_key(key)
                }
                _ => {}
            }
        }
    }

    fn edit_key(&mut self, key: Key) {
        let editor = &mut self.session.editor;
        match key {
            Key::H => editor.flip(Flip::Horizontal),
            Key::V => editor.flip(Flip::Vertical),
            Key::Delete | Key::Backspace => editor.delete(),
            Key::Escape => editor.cancel(),
            _ => TOOLS.iter().filter(|it| it.2 == key).for_each(|&(tool, ..)| self.take_tool(tool)),
        }
    }
}
