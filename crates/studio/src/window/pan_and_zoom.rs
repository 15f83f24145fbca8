//! Moving the camera with the mouse and the keys.

use eframe::egui::{self, InputState, Key, PointerButton};

use super::Window;

/// The zoom changes in steps, since each new zoom draws the whole picture again. So many steps
/// double it.
const STEPS_TO_DOUBLE: f32 = 3.0;
/// How far the wheel has to scroll for one step, in the toolkit's points.
const SCROLL_PER_STEP: f32 = 35.0;
/// How fast the arrows pan, in points a second.
const PAN_SPEED: f32 = 700.0;

#[derive(Default)]
pub(super) struct PanAndZoom {
    /// Whether the hand is the tool, so that the left button drags the view.
    pub(super) has_hand: bool,
    /// Whether the button that is down drags the view.
    pub(super) is_panning: bool,
    /// The fraction of a step that the wheel has turned, and that hasn't zoomed yet.
    unused_steps: f32,
}

impl Window {
    pub(super) fn pan_and_zoom(&mut self, state: &InputState, canvas: &egui::Response) {
        if self.session.is_editing && !canvas.ctx.text_edit_focused() {
            self.pan_with_arrows(state, &canvas.ctx);
        }
        self.pan_with_mouse(state, canvas);
        self.zoom(state);
    }

    fn pan_with_arrows(&mut self, state: &InputState, context: &egui::Context) {
        // The world moves against the arrow.
        let amount = |key| f32::from(state.key_down(key));
        let x = amount(Key::ArrowLeft) - amount(Key::ArrowRight);
        let y = amount(Key::ArrowUp) - amount(Key::ArrowDown);
        if x != 0.0 || y != 0.0 {
            let pixels = PAN_SPEED * state.stable_dt.min(0.1) * state.pixels_per_point;
            self.session.camera.pan([x * pixels, y * pixels]);
            context.request_repaint();
        }
    }

    fn pan_with_mouse(&mut self, state: &InputState, canvas: &egui::Response) {
        let controls = &mut self.pan_and_zoom;
        if state.pointer.any_pressed() {
            let uses_hand = self.session.is_editing && controls.has_hand;
            controls.is_panning = state.modifiers.alt || uses_hand;
        }
        if canvas.dragged_by(PointerButton::Middle) || (canvas.dragged() && controls.is_panning) {
            self.session.camera.pan((canvas.drag_delta() * state.pixels_per_point).into());
        }
    }

    /// Zooms with the wheel, a pinch, or the plus and minus keys.
    fn zoom(&mut self, state: &InputState) {
        let Some(pointer) = self.pointer else { return };
        let mut steps = self.pan_and_zoom.unused_steps;
        steps += state.smooth_scroll_delta.y / SCROLL_PER_STEP;
        steps += state.zoom_delta().log2() * STEPS_TO_DOUBLE;
        if state.key_pressed(Key::Plus) || state.key_pressed(Key::Equals) {
            steps += 1.0;
        }
        if state.key_pressed(Key::Minus) {
            steps -= 1.0;
        }
        self.pan_and_zoom.unused_steps = steps.fract();
        if steps.trunc() != 0.0 {
            self.session.camera.zoom_by((steps.trunc() / STEPS_TO_DOUBLE).exp2(), pointer);
        }
    }
}
