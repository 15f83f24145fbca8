//! What each press of a key does. The editor's keys are in the table of `tilehit-editor`, and the
//! keys that steer the player are in `player_input`.

use eframe::egui::{Event, InputState, Key, Modifiers};
use tilehit_characters::simulation::Kind;
use tilehit_editor::{Action, Shortcut};

use super::Window;
use crate::game::Stunt;

const WEAPON_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

/// A key that has gone down.
#[derive(Clone, Copy)]
struct Press {
    key: Key,
    modifiers: Modifiers,
    /// Whether the key was down already, and the system repeats it.
    is_repeat: bool,
}

impl Window {
    pub(super) fn handle_keys(&mut self, state: &InputState) {
        for press in state.events.iter().filter_map(Press::of) {
            let Press { key, modifiers, .. } = press;
            if modifiers.command && modifiers.shift && key == Key::S {
                self.ask_where_to_save();
            } else if modifiers.command && key == Key::O {
                self.ask_what_to_open();
            } else if let Some(action) = press.shortcut().and_then(Shortcut::action) {
                self.handle_editor_key(action, press);
            } else if !modifiers.command {
                self.handle_game_key(press);
            }
        }
    }

    /// Carries out one of the editor's actions, for a key or a button.
    pub(super) fn act(&mut self, action: Action) {
        let session = &mut self.session;
        if !session.editor.can_act(action) {
            return;
        }
        match action {
            // These two may have to ask the user, and have more to report.
            Action::Save => self.save(),
            Action::Resolve(keep) => session.resolve(keep),
            _ => {
                let pointer = match self.pointer {
                    Some(pointer) => session.camera.to_world(pointer),
                    None => session.camera.center,
                };
                if let Err(error) = session.editor.act(action, Some(pointer)) {
                    session.report_problem(error);
                }
            }
        }
        if matches!(action, Action::ChooseTool(_) | Action::Paste) {
            self.pan_and_zoom.has_hand = false;
        }
    }

    fn handle_editor_key(&mut self, action: Action, press: Press) {
        let is_undo_or_redo = matches!(action, Action::Undo | Action::Redo);
        if press.is_repeat && !is_undo_or_redo {
            return;
        }
        let works_while_playing = is_undo_or_redo || action == Action::Save;
        if self.session.is_editing || works_while_playing {
            self.act(action);
        }
    }

    fn handle_game_key(&mut self, press: Press) {
        let session = &mut self.session;
        match press.key {
            Key::Period => self.single_step(),
            Key::Comma => session.game.rewind(if press.is_repeat { 3 } else { 1 }),
            Key::N => session.game.perform(Stunt::Gust),
            _ if press.is_repeat => {}
            Key::J => session.game.perform(Stunt::Dash),
            Key::K => session.game.perform(Stunt::Knock),
            Key::U => session.game.perform(Stunt::Spring),
            Key::E => session.set_editing(!session.is_editing),
            Key::P => session.game.paused = !session.game.paused,
            Key::R => session.game.respawn(),
            Key::F => session.camera.follows = !session.camera.follows,
            Key::C => {
                let next = (session.player_kind() as usize + 1) % Kind::ALL.len();
                session.play_as(Kind::ALL[next]);
            }
            Key::M => {
                if let Some(pointer) = self.pointer {
                    session.game.place(session.player_kind(), session.camera.to_world(pointer));
                }
            }
            key => {
                if let Some(index) = WEAPON_KEYS.iter().position(|&digit| digit == key) {
                    self.choose_weapon(index);
                }
            }
        }
    }
}

impl Press {
    /// The toolkit takes the clipboard's keys for itself, so those are pieced together again.
    fn of(event: &Event) -> Option<Self> {
        let with_command = |key| Self { key, modifiers: Modifiers::COMMAND, is_repeat: false };
        match *event {
            Event::Copy => Some(with_command(Key::C)),
            Event::Cut => Some(with_command(Key::X)),
            // A paste is reported only if the system's clipboard has text, but the release of its
            // key always is.
            Event::Key { key: Key::V, pressed: false, modifiers, .. } if modifiers.command => {
                Some(with_command(Key::V))
            }
            // A browser also reports the presses, which must not count a second time.
            Event::Key { key: Key::C | Key::X | Key::V, modifiers, .. } if modifiers.command => {
                None
            }
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                Some(Self { key, modifiers, is_repeat: repeat })
            }
            _ => None,
        }
    }

    /// Tab is left out, because in the window it moves the focus from one widget to the next.
    fn shortcut(self) -> Option<Shortcut> {
        let key = match self.key {
            Key::Delete => tilehit_editor::Key::Delete,
            Key::Backspace => tilehit_editor::Key::Backspace,
            Key::Escape => tilehit_editor::Key::Escape,
            // Only the name of a letter or a digit is a single character.
            other => tilehit_editor::Key::Letter(other.name().parse().ok()?),
        };
        Some(Shortcut { key, control: self.modifiers.command, shift: self.modifiers.shift })
    }
}
