//! The bars and panels around the canvas.

use eframe::egui::{self, Button, Color32, RichText, Slider, Ui};
use tilehit_characters::simulation::{Command, Kind, Rules, Setting, Simulation};
use tilehit_characters::tee::Tune;
use tilehit_characters::weapons::Weapon;
use tilehit_levels::{Format, files};

use super::Window;
use crate::bundled;
use crate::draw::ddnet::looks;
use crate::game::{self, Overlay};
use crate::session::{Origin, Request};

pub(super) const PROBLEM: Color32 = Color32::from_rgb(255, 170, 90);

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.0).color(Color32::from_rgb(255, 130, 200)));
}

impl Window {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            self.file_buttons(ui);
            ui.separator();
            let (can_undo, can_redo) =
                (self.session.editor.can_undo(), self.session.editor.can_redo());
            if ui.add_enabled(can_undo, Button::new("Undo")).clicked() {
                self.session.editor.undo();
            }
            if ui.add_enabled(can_redo, Button::new("Redo")).clicked() {
                self.session.editor.redo();
            }
            ui.separator();
            self.time_buttons(ui);
        });
        ui.add_space(1.0);
    }

    fn file_buttons(&mut self, ui: &mut Ui) {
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
        self.level_chooser(ui);
        if ui.button("Save").clicked() {
            self.save();
        }
        if ui.button("Save as").clicked() {
            self.ask_where_to_save();
        }
    }

    fn level_chooser(&mut self, ui: &mut Ui) {
        let Some((chosen, stitch)) = self.session.chosen_level() else { return };
        let chosen = chosen.to_owned();
        egui::ComboBox::from_id_salt("level").selected_text(files::printable(&chosen)).show_ui(
            ui,
            |ui| {
                for name in self.session.level().source.levels.clone() {
                    if ui.selectable_label(name == chosen, files::printable(&name)).clicked() {
                        self.session.request(Request::ChooseLevel { name, stitch });
                    }
                }
            },
        );
        let has_world = self.session.level().source.format != Some(Format::Aseprite);
        if has_world
            && ui
                .selectable_label(stitch, "Whole world")
                .on_hover_text("All its levels, side by side")
                .clicked()
        {
            self.session.request(Request::ChooseLevel { name: chosen, stitch: !stitch });
        }
    }

    fn time_buttons(&mut self, ui: &mut Ui) {
        if ui.button("Rewind").on_hover_text("Go back a second").clicked() {
            self.session.game.rewind(50);
        }
        ui.toggle_value(&mut self.session.game.paused, "Pause");
        if ui.button("Step").clicked() {
            self.single_step();
        }
        if ui.button("Save replay").clicked() {
            self.ask_where_to_save_replay();
        }
        ui.separator();
        ui.toggle_value(&mut self.session.camera.follows, "Follow");
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        ui.add_space(2.0);
        let grid = &self.session.level().grid;
        let readout = self.pointer.and_then(|screen| {
            let world = self.session.camera.to_world(screen);
            let cell = grid.layout().cell_at(world)?;
            let tiles = self.session.level().ddnet.as_ref().map(|layers| layers.get(cell));
            let more: String =
                looks(&tiles.unwrap_or_default()).map(|look| format!(", {look}")).collect();
            Some(format!(
                "screen ({:.0}, {:.0})   world ({:.1}, {:.1})   tile {cell} {}{more}",
                screen.x,
                screen.y,
                world.x,
                world.y,
                grid.tile(cell)
            ))
        });
        let player = self.session.game.player();
        let (position, velocity) = (player.character.position(), player.velocity);
        ui.horizontal(|ui| {
            ui.monospace(format!(
                "player ({:7.2}, {:7.2})   velocity ({:6.2}, {:6.2})",
                position.x, position.y, velocity.x, velocity.y
            ));
            ui.separator();
            ui.monospace(readout.unwrap_or_default());
        });
        let message = &self.session.message;
        let text = RichText::new(&message.text);
        ui.add(
            egui::Label::new(if message.is_problem { text.color(PROBLEM) } else { text }).wrap(),
        );
    }

    pub(super) fn left_panel(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        ui.columns(2, |columns| {
            for (ui, (is_editing, label)) in
                columns.iter_mut().zip([(false, "Play"), (true, "Edit")])
            {
                ui.vertical_centered_justified(|ui| {
                    let is_chosen = self.session.is_editing == is_editing;
                    if ui.selectable_label(is_chosen, RichText::new(label).size(15.0)).clicked() {
                        self.session.set_editing(is_editing);
                    }
                });
            }
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if self.session.is_editing { self.show_edit_panel(ui) } else { self.play_panel(ui) }
        });
    }

    fn play_panel(&mut self, ui: &mut Ui) {
        heading(ui, "Character");
        ui.horizontal(|ui| {
            for &kind in Kind::ALL {
                if ui.selectable_label(self.kind() == kind, kind.name()).clicked() {
                    self.session.play_as(kind);
                }
            }
        });
        let kind = self.kind();
        if kind == Kind::Tee {
            heading(ui, "Rules");
            ui.horizontal(|ui| {
                for &rules in Rules::ALL {
                    if ui
                        .selectable_label(
                            self.session.game.simulation().rules() == rules,
                            rules.name(),
                        )
                        .clicked()
                    {
                        self.session.play_under(rules);
                    }
                }
            });
            if let Some(tee) = self.ddnet_tee() {
                return self.ddnet_panel(ui, &tee);
            }
            heading(ui, "Weapon");
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                Weapon::ALL.iter().for_each(|&weapon| {
                    _ = ui.selectable_value(&mut self.weapon, weapon, weapon.name())
                });
            });
        }
        heading(ui, "Tuning");
        // The defaults depend only on the size of the tiles.
        let one_tile = tilehit::Grid::new([1, 1], self.session.level().grid.layout().tile_size());
        let Some(mut defaults) = one_tile.ok().and_then(|grid| Simulation::new(grid).ok()) else {
            return;
        };
        for (setting, value) in game::usual_settings() {
            _ = defaults.apply(Command::Tune(setting, value));
        }
        let unused =
            [Tune::ShotgunSpeeddiff, Tune::LaserDamage, Tune::PlayerCollision, Tune::PlayerHooking]
                .map(Setting::from);
        let resets = ui.small_button("Reset to defaults").clicked();
        for setting in
            Setting::all().filter(|setting| setting.kind() == kind && !unused.contains(setting))
        {
            let (current, default) =
                (self.session.game.simulation().setting(setting), defaults.setting(setting));
            let chosen = setting_widget(
                ui,
                setting,
                current,
                default,
                defaults.grid().layout().tile_size().x,
            );
            let value = if resets { default } else { chosen };
            // Tunings are cut to hundredths, so aim at the middle of one.
            let nudge = if kind == Kind::Tee { 0.005 } else { 0.0 };
            if value != current
                && let Err(error) = self.session.game.tune(setting, value + nudge)
            {
                self.session.report(Err(error));
            }
        }
    }

    pub(super) fn right_panel(&mut self, ui: &mut Ui) {
        heading(ui, "See");
        for (overlay, label) in Overlay::ALL {
            let mut is_on = self.session.shown.has(overlay);
            if ui.checkbox(&mut is_on, label).changed() {
                self.session.shown.set(overlay, is_on);
            }
            if overlay == Overlay::Collision {
                ui.add_enabled(
                    is_on,
                    Slider::new(&mut self.session.opacity, 0.0..=1.0)
                        .show_value(false)
                        .text("opacity"),
                );
            }
        }
        if self.session.shown.has(Overlay::Findings) {
            self.findings_panel(ui);
        }
    }
}

/// Shows a setting, and returns its value afterwards.
fn setting_widget(
    ui: &mut Ui,
    setting: Setting,
    mut value: f32,
    default: f32,
    tile_size: f32,
) -> f32 {
    let name = setting.to_string();
    ui.label(
        RichText::new(name.rsplit('.').next().unwrap_or_default().replace('_', " ")).size(11.5),
    );
    ui.add_space(-4.0);
    ui.horizontal(|ui| {
        for (index, choice) in setting.choices().enumerate() {
            ui.selectable_value(&mut value, index as f32, choice);
        }
        if setting.choices().next().is_none() {
            let most = if default > 0.0 { default * 3.0 } else { tile_size / 2.0 };
            ui.spacing_mut().slider_width = 140.0;
            ui.add(Slider::new(&mut value, 0.0..=most).clamping(egui::SliderClamping::Never));
        }
    });
    value
}
