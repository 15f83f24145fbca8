//! The left panel while playing: the character, and a tee's rules and weapon.

use eframe::egui::Ui;
use tilehit_characters::simulation::{Kind, Rules};
use tilehit_characters::weapons::Weapon;

use super::Window;
use super::ddnet_panel::show_ddnet_panel;
use super::tuning_panel::show_tuning_panel;
use super::widgets::heading;

impl Window {
    pub(super) fn show_play_panel(&mut self, ui: &mut Ui) {
        self.show_characters(ui);
        if self.session.player_kind() == Kind::Tee {
            self.show_rules(ui);
            // A DDNet tee takes its tuning from the map, so it has no sliders.
            if let Some(tee) = self.session.ddnet_tee() {
                show_ddnet_panel(ui, &mut self.session.game, &tee);
                return;
            }
            self.show_weapons(ui);
        }
        show_tuning_panel(ui, &mut self.session);
    }

    fn show_characters(&mut self, ui: &mut Ui) {
        heading(ui, "Character");
        ui.horizontal(|ui| {
            for &kind in Kind::ALL {
                if ui.selectable_label(self.session.player_kind() == kind, kind.name()).clicked() {
                    self.session.play_as(kind);
                }
            }
        });
    }

    fn show_rules(&mut self, ui: &mut Ui) {
        heading(ui, "Rules");
        ui.horizontal(|ui| {
            for &rules in Rules::ALL {
                let is_chosen = self.session.game.simulation().rules() == rules;
                if ui.selectable_label(is_chosen, rules.name()).clicked() {
                    self.session.play_under(rules);
                }
            }
        });
    }

    fn show_weapons(&mut self, ui: &mut Ui) {
        heading(ui, "Weapon");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for &weapon in Weapon::ALL {
                ui.selectable_value(&mut self.weapon, weapon, weapon.name());
            }
        });
    }
}
