//! Steering the player with the keys that are held and with the mouse.

use eframe::egui::{self, InputState, Key};
use tilehit_characters::ddnet;
use tilehit_characters::simulation::Kind;
use tilehit_characters::weapons::Weapon;

use super::Window;

/// After a longer frame, the game doesn't try to catch up.
const MAX_FRAME_SECONDS: f32 = 0.25;

/// The mouse buttons that are down on the canvas.
#[derive(Clone, Copy, Default)]
pub(super) struct MouseButtons {
    pub(super) left: bool,
    pub(super) right: bool,
}

impl Window {
    /// Reads the player's input, and lets the game run for the time of one frame.
    pub(super) fn run_game(
        &mut self,
        context: &egui::Context,
        state: &InputState,
        buttons: MouseButtons,
    ) {
        let can_steer = !context.text_edit_focused() && !state.modifiers.command;
        let is_held = |key| can_steer && (state.key_down(key) || state.key_pressed(key));
        // While editing, the arrows pan the view.
        let arrows_steer = !self.session.is_editing;
        let amount = |letter, arrow| i32::from(is_held(letter) || (arrows_steer && is_held(arrow)));
        self.input.direction = amount(Key::D, Key::ArrowRight) - amount(Key::A, Key::ArrowLeft);
        self.input.vertical = amount(Key::S, Key::ArrowDown) - amount(Key::W, Key::ArrowUp);

        // A frame may have no tick, so a short press is kept until a tick has seen it. During a
        // pause, a single step takes only what is held at that moment.
        if self.session.game.paused {
            self.forget_presses();
        }
        self.input.jump |= is_held(Key::Space);
        self.input.hook |= buttons.right;
        if self.session.player_kind() == Kind::Tee
            && !self.session.is_editing
            && let Some(pointer) = self.pointer
        {
            self.input.aim = self.session.aim_at(self.session.camera.to_world(pointer));
        }

        let camera_before = self.session.camera.center;
        if self.session.advance(state.stable_dt.min(MAX_FRAME_SECONDS), self.input) {
            self.forget_presses();
        }
        // The camera goes on easing toward the player during a pause.
        let camera = self.session.camera;
        if (camera.center - camera_before).length() * camera.zoom() > 0.1 {
            context.request_repaint();
        }
    }

    fn forget_presses(&mut self) {
        self.input.jump = false;
        self.input.hook = false;
    }

    /// A DDNet tee is told whether the button is down, and a Teeworlds tee fires once for each click.
    pub(super) fn fire(&mut self, state: &InputState, buttons: MouseButtons) {
        if self.session.ddnet_tee().is_some() {
            self.session.game.set_fire_key(buttons.left);
        } else if buttons.left && state.pointer.primary_pressed() {
            self.session.game.fire(self.weapon);
        }
    }

    /// Takes the weapon with this index in its game's list, if there is one.
    pub(super) fn choose_weapon(&mut self, index: usize) {
        if self.session.ddnet_tee().is_some() {
            if let Some(&weapon) = ddnet::Weapon::ALL.get(index) {
                self.session.game.select(weapon);
            }
        } else if let Some(&weapon) = Weapon::ALL.get(index) {
            self.weapon = weapon;
        }
    }

    /// Pauses the game, and runs one tick.
    pub(super) fn single_step(&mut self) {
        self.session.game.paused = true;
        self.session.game.step(self.input);
    }
}
