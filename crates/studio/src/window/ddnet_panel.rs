//! The weapons and the state of a DDNet tee.

use eframe::egui::{Grid, RichText, Ui};
use tilehit_characters::ddnet::{Ability, Stage, Tee, Weapon};
use tilehit_characters::tee::TICKS_PER_SECOND;

use super::widgets::heading;
use crate::game::Game;

pub(super) fn show_ddnet_panel(ui: &mut Ui, game: &mut Game, tee: &Tee) {
    heading(ui, "Weapon");
    ui.horizontal_wrapped(|ui| {
        for &weapon in Weapon::ALL {
            let mut name = RichText::new(weapon.name());
            if !tee.owns(weapon) {
                name = name.weak();
            }
            let button = ui.selectable_label(tee.weapon == weapon, name);
            if button.on_hover_text("Take this weapon, whether the tee has it or not").clicked() {
                game.give(weapon);
                game.select(weapon);
            }
        }
    });

    heading(ui, "Tee");
    let jumps =
        if tee.jumps < 0 { "from the ground only".to_owned() } else { tee.jumps.to_string() };
    let rows = [
        ("race", race_time(game, tee)),
        ("freeze", in_seconds(tee.freeze)),
        ("jumps", jumps),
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
    for &ability in Ability::ALL {
        if tee.has(ability) {
            ui.label(ability.name().replace('-', " "));
        }
    }
}

fn race_time(game: &Game, tee: &Tee) -> String {
    let now = game.simulation().ddnet().map_or(0, |(_, world)| world.now());
    match tee.race.stage {
        Stage::Running => in_seconds(now.saturating_sub(tee.race.start)),
        Stage::Finished(ticks) => format!("finished in {}", in_seconds(ticks)),
        _ => "not started".to_owned(),
    }
}

fn in_seconds(ticks: i32) -> String {
    format!("{:.2} s", ticks as f32 / TICKS_PER_SECOND as f32)
}
