//! The DDNet tab: the commonest tiles as buttons, and the numbers of the chosen tile.

use eframe::egui::{DragValue, Grid, Ui};
use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::{self, speedup, switch, tele, tune};
use tilehit_editor::{Editor, Paint};

use super::swatches::{SWATCH_PIXELS, Swatches};
use crate::draw::ddnet::looks;
use crate::draw::raster::Raster;

const GAME_TILES: [u8; 13] = [
    ids::FREEZE,
    ids::THAW,
    ids::DEEP_FREEZE_ON,
    ids::DEEP_FREEZE_OFF,
    ids::START,
    ids::FINISH,
    ids::STOP_ONE_WAY,
    ids::STOP_ALL_WAYS,
    ids::REFILL_JUMPS,
    ids::ENDLESS_HOOK_ON,
    ids::ENDLESS_HOOK_OFF,
    ids::JETPACK_ON,
    ids::JETPACK_OFF,
];
const TELE_TILES: [u8; 5] =
    [tele::ENTRY, tele::EXIT, tele::CHECKPOINT, tele::CHECKPOINT_EXIT, tele::TO_CHECKPOINT];
const SWITCH_TILES: [u8; 4] = [switch::ON, switch::OFF, ids::DOOR_HUB, ids::SHORT_ARM];
/// The flags of a tile after no, one, two and three quarter turns.
const TURNED_FLAGS: [u8; 4] = [0, 8, 3, 11];

/// The tiles that have a button. The user types the id of any other, or takes it with the picker.
pub(super) fn common_brushes() -> Vec<Tiles> {
    let mut brushes = Vec::new();
    let mut add = |set: &dyn Fn(&mut Tiles)| {
        let mut brush = Tiles::default();
        set(&mut brush);
        brushes.push(brush);
    };
    for id in GAME_TILES {
        add(&|brush| brush.game = id);
    }
    for id in TELE_TILES {
        add(&|brush| (brush.tele, brush.tele_number) = (id, 1));
    }
    for id in SWITCH_TILES {
        add(&|brush| (brush.switch, brush.switch_number) = (id, 1));
    }
    add(&|brush| brush.front = ids::THROUGH_WALL);
    add(&|brush| (brush.speedup, brush.speedup_force) = (speedup::NEW, 10));
    add(&|brush| (brush.tune, brush.tune_zone) = (tune::ZONE, 1));
    brushes
}

pub(super) fn show_ddnet_tab(
    ui: &mut Ui,
    editor: &mut Editor,
    swatches: &mut Swatches,
    mut chosen: Tiles,
) {
    if let Some(brush) = show_common_brushes(ui, swatches, chosen) {
        editor.choose_paint(Paint::Ddnet(brush));
        return;
    }
    let names: Vec<_> = looks(&chosen).map(|look| look.to_string()).collect();
    ui.label(names.join(", "));
    Grid::new("ddnet brush").show(ui, |ui| show_numbers(ui, &mut chosen));
    skip_walls_and_entities(&mut chosen);
    editor.paint = Paint::Ddnet(chosen);
}

/// Returns the brush whose button was clicked.
fn show_common_brushes(ui: &mut Ui, swatches: &mut Swatches, chosen: Tiles) -> Option<Tiles> {
    let ids_of = |tiles: Tiles| {
        [tiles.game, tiles.front, tiles.tele, tiles.speedup, tiles.switch, tiles.tune]
    };
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for brush in common_brushes() {
            let Some(look) = looks(&brush).next() else { continue };
            let draw = || Raster::of_look(look, 0.5, SWATCH_PIXELS).pixels;
            let is_chosen = ids_of(brush) == ids_of(chosen);
            if swatches.button(ui, format!("{brush:?}"), &look.to_string(), is_chosen, draw) {
                clicked = Some(brush);
            }
        }
    });
    clicked
}

/// A row with the id of each layer whose id can be typed, and rows for the numbers of each tile.
fn show_numbers(ui: &mut Ui, tiles: &mut Tiles) {
    show_id_row(ui, "Game", &mut tiles.game, &mut tiles.game_flags);
    show_id_row(ui, "Front", &mut tiles.front, &mut tiles.front_flags);
    show_id_row(ui, "Switch", &mut tiles.switch, &mut tiles.switch_flags);
    if tiles.switch != 0 {
        let fields = [("number ", &mut tiles.switch_number), ("delay ", &mut tiles.switch_delay)];
        show_number_row(ui, fields);
    }
    if tiles.tele != 0 {
        show_number_row(ui, [("number ", &mut tiles.tele_number)]);
    }
    if tiles.speedup != 0 {
        show_number_row(
            ui,
            [("force ", &mut tiles.speedup_force), ("cap ", &mut tiles.speedup_cap)],
        );
        ui.label("");
        ui.add(DragValue::new(&mut tiles.speedup_angle).range(0..=359).suffix("°"));
        ui.end_row();
    }
    if tiles.tune != 0 {
        show_number_row(ui, [("zone ", &mut tiles.tune_zone)]);
    }
}

fn show_id_row(ui: &mut Ui, layer_name: &str, id: &mut u8, flags: &mut u8) {
    ui.label(layer_name);
    ui.add(DragValue::new(id));
    if *id != 0 && ui.button("Turn").clicked() {
        // Flags that are not a turn, such as a flip, start again from the upright tile.
        let quarter_turns =
            tilehit::internal::quarter_turns(*flags).map_or(0, |turns| (turns + 1) % 4);
        *flags = TURNED_FLAGS[quarter_turns];
    }
    ui.end_row();
}

fn show_number_row<const N: usize>(ui: &mut Ui, fields: [(&str, &mut u8); N]) {
    ui.label("");
    for (prefix, value) in fields {
        ui.add(DragValue::new(value).speed(0.1).prefix(prefix));
    }
    ui.end_row();
}

/// Walls and entities are painted in other tabs, so the id in the game layer jumps over theirs.
fn skip_walls_and_entities(tiles: &mut Tiles) {
    match tiles.game {
        ids::SOLID..=ids::NO_HOOK => tiles.game = ids::NO_LASER,
        ids::SPAWN..=ids::LASER => tiles.game = ids::FIRST_RAY_HUB,
        _ => {}
    }
}
