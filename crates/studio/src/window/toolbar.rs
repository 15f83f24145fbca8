//! The row of buttons at the top of the window.

use eframe::egui::{Button, ComboBox, Ui};
use tilehit_editor::Action;
use tilehit_levels::internal::printable;

use super::Window;
use super::widgets::with_key_tooltip;
use crate::bundled;
use crate::session::{Origin, Request};

/// The Rewind button goes back one second.
const REWIND_TICKS: usize = 50;

impl Window {
    pub(super) fn show_toolbar(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            self.show_file_buttons(ui);
            ui.separator();
            self.show_action_button(ui, Action::Undo);
            self.show_action_button(ui, Action::Redo);
            ui.separator();
            self.show_time_buttons(ui);
            ui.separator();
            ui.toggle_value(&mut self.session.camera.follows, "Follow");
        });
        ui.add_space(1.0);
    }

    fn show_action_button(&mut self, ui: &mut Ui, action: Action) {
        let button =
            ui.add_enabled(self.session.editor.can_act(action), Button::new(action.name()));
        if with_key_tooltip(button, action).clicked() {
            self.act(action);
        }
    }

    fn show_file_buttons(&mut self, ui: &mut Ui) {
        if ui.button("New").clicked() {
            self.ask_for_new_level("".as_ref());
        }
        if ui.button("Open").clicked() {
            self.ask_what_to_open();
        }
        ui.menu_button("Samples", |ui| {
            for (name, _) in bundled::LEVELS {
                if ui.button(name).clicked() {
                    self.session.request(Request::Open(Origin::Bundled(name.to_owned())));
                }
            }
        });
        self.show_level_chooser(ui);
        self.show_action_button(ui, Action::Save);
        if ui.button("Save as").clicked() {
            self.ask_where_to_save();
        }
        ui.menu_button("Restore", |ui| self.show_versions(ui));
    }

    /// Lists the versions from before the last saves.
    fn show_versions(&mut self, ui: &mut Ui) {
        match self.session.editor.versions() {
            Err(error) => _ = ui.label(error.to_string()),
            Ok(versions) if versions.is_empty() => _ = ui.label("No earlier version is kept"),
            Ok(versions) => {
                for version in versions {
                    if ui.button(version.to_string()).clicked() {
                        self.session.restore(version.number);
                    }
                }
            }
        }
    }

    /// Lists the levels of a file that has several.
    fn show_level_chooser(&mut self, ui: &mut Ui) {
        let Some(chosen) = self.session.chosen_level().map(str::to_owned) else { return };
        let stitch = self.session.is_whole_world();
        ComboBox::from_id_salt("level").selected_text(printable(&chosen)).show_ui(ui, |ui| {
            for name in self.session.level().source.levels.clone() {
                if ui.selectable_label(name == chosen, printable(&name)).clicked() {
                    self.session.request(Request::ChooseLevel { name, stitch });
                }
            }
        });
        // The levels of an Aseprite file are its frames, which don't lie side by side.
        if self.session.level().abilities().has_world {
            let button = ui.selectable_label(stitch, "Whole world");
            if button.on_hover_text("Show all the levels of this file, side by side").clicked() {
                self.session.request(Request::ChooseLevel { name: chosen, stitch: !stitch });
            }
        }
    }

    fn show_time_buttons(&mut self, ui: &mut Ui) {
        if ui.button("Rewind").on_hover_text("Go back a second").clicked() {
            self.session.game.rewind(REWIND_TICKS);
        }
        ui.toggle_value(&mut self.session.game.paused, "Pause");
        if ui.button("Step").clicked() {
            self.single_step();
        }
        if ui.button("Save replay").clicked() {
            self.ask_where_to_save_replay();
        }
    }
}
