//! The keyboard and the pointer.

use eframe::egui::{self, InputState, Key, Modifiers, PointerButton};
use tilehit_characters::simulation::{Character, Kind};
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Input, ddnet};

use super::Window;

/// What must outlive a frame.
#[derive(Default)]
pub(super) struct Controls {
    /// The keys that are held, with any that came and went before a tick could see them.
    pub(super) input: Input,
    /// The part of a wheel's notch that hasn't zoomed yet.
    scroll: f32,
    /// The hand is the tool: the left button drags the view.
    pub(super) has_hand: bool,
    is_panning: bool,
}

impl Window {
    pub(super) fn control(&mut self, ui: &egui::Ui, canvas: &egui::Response) {
        let is_typing = ui.ctx().text_edit_focused();
        let state = ui.input(InputState::clone);
        if !is_typing {
            self.shortcuts(ui);
            self.game_keys(&state);
            if self.session.is_editing {
                self.edit_keys(&state);
            }
        }
        self.move_camera(&state, canvas, is_typing);
        let is_on_canvas = canvas.is_pointer_button_down_on()
            || canvas.contains_pointer() && state.pointer.any_pressed();
        let is_down = |button| {
            is_on_canvas
                && (state.pointer.button_down(button) || state.pointer.button_pressed(button))
        };
        let is_down = |button| is_down(button) && !self.controls.is_panning;
        let [primary, secondary] = [PointerButton::Primary, PointerButton::Secondary].map(is_down);
        if self.session.is_editing {
            self.edit(&state, primary, secondary);
        } else if self.ddnet_tee().is_some() {
            self.session.game.set_fire_key(primary);
        } else if primary && state.pointer.primary_pressed() {
            self.session.game.fire(self.weapon);
        }

        let can_move = !is_typing && !state.modifiers.command;
        let is_held = |keys: &[Key]| {
            can_move && keys.iter().any(|&key| state.key_down(key) || state.key_pressed(key))
        };
        // While editing, the arrows move the camera.
        let count = if self.session.is_editing { 1 } else { 2 };
        let axis = |less: [Key; 2], more: [Key; 2]| {
            i32::from(is_held(&more[..count])) - i32::from(is_held(&less[..count]))
        };
        let (is_tee, input) = (self.kind() == Kind::Tee, &mut self.controls.input);
        input.direction = axis([Key::A, Key::ArrowLeft], [Key::D, Key::ArrowRight]);
        input.vertical = axis([Key::W, Key::ArrowUp], [Key::S, Key::ArrowDown]);
        let (jump, hook) = (is_held(&[Key::Space]), !self.session.is_editing && secondary);
        let unseen = if self.session.game.paused { Input::NONE } else { *input };
        (input.jump, input.hook) = (unseen.jump || jump, unseen.hook || hook);
        if let Some(pointer) = self.pointer.filter(|_| is_tee && !self.session.is_editing) {
            input.aim = self.session.aim_at(self.session.camera.to_world(pointer));
        }

        let before = self.session.camera.center;
        if self.session.advance(state.stable_dt.min(0.25), *input) {
            (input.jump, input.hook) = (false, false);
        }
        if (self.session.camera.center - before).length() * self.session.camera.zoom() > 0.1 {
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn kind(&self) -> Kind {
        self.session.game.player().character.kind()
    }

    pub(super) fn ddnet_tee(&self) -> Option<ddnet::Tee> {
        match self.session.game.player().character {
            Character::DdnetTee(tee) => Some(tee),
            _ => None,
        }
    }

    fn choose_weapon(&mut self, number: usize) {
        if self.ddnet_tee().is_some() {
            self.session.game.select(ddnet::Weapon::ALL[number]);
        } else if let Some(&weapon) = Weapon::ALL.get(number) {
            self.weapon = weapon;
        }
    }

    fn shortcuts(&mut self, ui: &egui::Ui) {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let with_shift = Modifiers::COMMAND | Modifiers::SHIFT;
        if pressed(with_shift, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
            self.session.editor.redo();
        } else if pressed(Modifiers::COMMAND, Key::Z) {
            self.session.editor.undo();
        } else if pressed(with_shift, Key::S) {
            self.ask_where_to_save();
        } else if pressed(Modifiers::COMMAND, Key::S) {
            self.save();
        } else if pressed(Modifiers::COMMAND, Key::O) {
            self.ask_what_to_open();
        }
    }

    fn game_keys(&mut self, state: &InputState) {
        let presses = state.events.iter().filter_map(|event| match event {
            egui::Event::Key { key, pressed: true, repeat, modifiers, .. }
                if !modifiers.command =>
            {
                Some((*key, *repeat))
            }
            _ => None,
        });
        for (key, is_repeat) in presses {
            let weapon = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6]
                .into_iter()
                .position(|digit| digit == key);
            match key {
                Key::Period => self.single_step(),
                Key::Comma => self.session.game.rewind(if is_repeat { 3 } else { 1 }),
                _ if is_repeat => {}
                Key::E => self.session.set_editing(!self.session.is_editing),
                Key::P => self.session.game.paused = !self.session.game.paused,
                Key::R => self.session.game.respawn(),
                Key::F => self.session.camera.follows = !self.session.camera.follows,
                Key::C => {
                    self.session.play_as(Kind::ALL[(self.kind() as usize + 1) % Kind::ALL.len()])
                }
                Key::M => {
                    if let Some(pointer) = self.pointer {
                        self.session.game.place(self.kind(), self.session.camera.to_world(pointer));
                    }
                }
                _ => {
                    weapon.into_iter().for_each(|number| self.choose_weapon(number));
                }
            }
        }
    }

    pub(super) fn single_step(&mut self) {
        self.session.game.paused = true;
        self.session.game.step(self.controls.input);
    }

    /// Zooms in steps, since each new zoom draws the whole picture again.
    fn move_camera(&mut self, state: &InputState, canvas: &egui::Response, is_typing: bool) {
        const POINTS_A_STEP: f32 = 35.0;
        const POINTS_A_SECOND: f32 = 700.0;
        let is_editing = self.session.is_editing;
        let arrows = [[Key::ArrowLeft, Key::ArrowRight], [Key::ArrowUp, Key::ArrowDown]];
        let way = arrows
            .map(|[less, more]| f32::from(state.key_down(less)) - f32::from(state.key_down(more)));
        if is_editing && !is_typing && way != [0.0; 2] {
            let pixels = POINTS_A_SECOND * state.stable_dt.min(0.1) * state.pixels_per_point;
            self.session.camera.pan(way.map(|part| part * pixels));
            canvas.ctx.request_repaint();
        }
        if state.pointer.any_pressed() {
            self.controls.is_panning = state.modifiers.alt || is_editing && self.controls.has_hand;
        }
        if canvas.dragged_by(PointerButton::Middle) || canvas.dragged() && self.controls.is_panning
        {
            self.session.camera.pan((canvas.drag_delta() * state.pixels_per_point).into());
        }
        let Some(pointer) = self.pointer else { return };
        let keys = i32::from(state.key_pressed(Key::Plus) || state.key_pressed(Key::Equals))
            - i32::from(state.key_pressed(Key::Minus));
        self.controls.scroll += state.smooth_scroll_delta.y / POINTS_A_STEP
            + state.zoom_delta().log2() * 3.0
            + keys as f32;
        let steps = self.controls.scroll.trunc();
        if steps != 0.0 {
            self.controls.scroll -= steps;
            self.session.camera.zoom_by((steps / 3.0).exp2(), pointer);
        }
    }

    pub(super) fn key_help(&self) -> String {
        if self.session.is_editing {
            return format!(
                "{}\nArrows or Alt+drag: pan  ·  Wheel: zoom  ·  Ctrl+Z: undo  ·  Ctrl+S: save  ·  E: play",
                self.tool_help()
            );
        }
        let moves = match self.kind() {
            Kind::Tee => {
                "A/D: run  ·  Space: jump  ·  Right mouse: hook  ·  Left mouse: fire  ·  Digits: weapon"
            }
            Kind::Platformer => "A/D: run  ·  Space: jump  ·  W/S: climb or drop",
            _ => "WASD: walk",
        };
        format!(
            "{moves}  ·  E: edit\nC: character  ·  R: respawn  ·  M: move here  ·  P: pause  ·  Period: step  ·  Comma: rewind  ·  Wheel: zoom  ·  Alt+drag: pan  ·  F: follow"
        )
    }
}
