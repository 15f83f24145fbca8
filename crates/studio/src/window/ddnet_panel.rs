//! The state of a DDNet tee.

use eframe::egui::{Grid, RichText, Ui};
use tilehit_characters::ddnet::{Ability, Stage, Tee, Weapon};
use tilehit_characters::tee::TICKS_PER_SECOND;

use super::Window;
use super::panels::heading;

impl Window {
    pub(super) fn ddnet_panel(&mut self, ui: &mut Ui, tee: &Tee) {
        heading(ui, "Weapon");
        ui.horizontal_wrapped(|ui| {
            for &weapon in Weapon::ALL {
                let name = RichText::new(weapon.name());
                let button = ui.selectable_label(
                    tee.weapon == weapon,
                    if tee.owns(weapon) { name } else { name.weak() },
                );
                if button.on_hover_text("Take it, whether the tee has it or not").clicked() {
                    self.session.game.give(weapon);
                    self.session.game.select(weapon);
                }
            }
        });

        heading(ui, "Tee");
        let seconds = |ticks: i32| format!("{:.2} s", ticks as f32 / TICKS_PER_SECOND as f32);
        let now = self.session.game.simulation().ddnet().map_or(0, |(_, world)| world.now());
        let race = match tee.race.stage {
            Stage::Running => seconds(now.saturating_sub(tee.race.start)),
            Stage::Finished(ticks) => format!("finished in {}", seconds(ticks)),
            _ => "not started".to_owned(),
        };
        let rows = [
            ("race", race),
            ("freeze", seconds(tee.freeze)),
            (
                "jumps",
                if tee.jumps < 0 {
                    "from the ground only".to_owned()
                } else {
                    tee.jumps.to_string()
                },
            ),
            ("checkpoint", tee.checkpoint.to_string()),
            ("tune zone", tee.zone.to_string()),
        ];
        Grid::new("ddnet tee").show(ui, |ui| {
            for (name, value) in rows {
                ui.weak(name);
                ui.label(value);
                ui.end_row();
            }
        });
        for ability in Ability::ALL.iter().filter(|&&ability| tee.has(ability)) {
            ui.label(ability.name().replace('-', " "));
        }
    }
}
