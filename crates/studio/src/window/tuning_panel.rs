//! The sliders for the settings of the player's character.

use eframe::egui::{RichText, Slider, SliderClamping, Ui};
use tilehit::{Grid, Vec2};
use tilehit_characters::simulation::{Character, Kind, Setting, Simulation};
use tilehit_characters::tee::Tune;

use super::widgets::heading;
use crate::session::Session;

/// Tunings that make no difference to a tee who plays alone.
const WITHOUT_EFFECT: [Tune; 4] =
    [Tune::ShotgunSpeeddiff, Tune::LaserDamage, Tune::PlayerCollision, Tune::PlayerHooking];

pub(super) fn show_tuning_panel(ui: &mut Ui, session: &mut Session) {
    heading(ui, "Tuning");
    let kind = session.player_kind();
    let tile_size = session.level().grid.layout().tile_size();
    let Some(defaults) = simulation_with_defaults(tile_size) else { return };
    if let Character::Platformer(platformer) = session.game.player().character {
        let floor = match platformer.surface(session.game.simulation().grid()) {
            Some(surface) => format!(", on {}", surface.name),
            None => String::new(),
        };
        ui.label(format!("State: {}{floor}", platformer.state()));
    }
    let is_reset = ui.small_button("Reset to defaults").clicked();
    for setting in Setting::all() {
        if setting.kind() != kind || WITHOUT_EFFECT.map(Setting::from).contains(&setting) {
            continue;
        }
        let current = session.game.simulation().setting(setting);
        let default = defaults.setting(setting);
        let slider_end = if default > 0.0 { default * 3.0 } else { tile_size.x / 2.0 };
        let mut value = current;
        show_setting(ui, setting, &mut value, slider_end);
        if is_reset {
            value = default;
        }
        if value == current {
            continue;
        }
        // A tee's tunings are cut down to hundredths, so aim at the middle of a hundredth.
        if kind == Kind::Tee {
            value += 0.005;
        }
        if let Err(error) = session.game.tune(setting, value) {
            session.report_problem(error);
        }
    }
}

/// A simulation that has the default settings. Those depend only on the size of a tile.
fn simulation_with_defaults(tile_size: Vec2) -> Option<Simulation> {
    Simulation::new(Grid::new([1, 1], tile_size).ok()?).ok()
}

/// Shows a setting's name, and a button for each of its choices or else a slider.
fn show_setting(ui: &mut Ui, setting: Setting, value: &mut f32, slider_end: f32) {
    let full_name = setting.to_string();
    let name = full_name.rsplit('.').next().unwrap_or_default().replace('_', " ");
    ui.label(RichText::new(name).size(11.5));
    ui.add_space(-4.0);
    ui.horizontal(|ui| {
        if setting.choices().next().is_none() {
            ui.spacing_mut().slider_width = 140.0;
            ui.add(Slider::new(value, 0.0..=slider_end).clamping(SliderClamping::Never));
        }
        for (index, choice) in setting.choices().enumerate() {
            ui.selectable_value(value, index as f32, choice);
        }
    });
}
