//! DDNet's tiles.

use eframe::egui::{DragValue, Grid, Ui};
use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::{self, speedup, switch, tele, tune};
use tilehit_editor::Paint;

use super::{EditPanel, choose};
use crate::draw::ddnet::looks;
use crate::draw::raster::Raster;
use crate::session::Session;

/// The commonest tiles. Any other is had by its number, or with the picker.
pub(super) fn brushes() -> impl Iterator<Item = Tiles> {
    fn with(set: impl FnOnce(&mut Tiles)) -> Tiles {
        let mut tiles = Tiles::default();
        set(&mut tiles);
        tiles
    }
    let game = [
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
    let teles =
        [tele::ENTRY, tele::EXIT, tele::CHECKPOINT, tele::CHECKPOINT_EXIT, tele::TO_CHECKPOINT];
    let switches = [switch::ON, switch::OFF, ids::DOOR_HUB, ids::SHORT_ARM];
    let others = [
        with(|it| it.front = ids::THROUGH_WALL),
        with(|it| (it.speedup, it.speedup_force) = (speedup::NEW, 10)),
        with(|it| (it.tune, it.tune_zone) = (tune::ZONE, 1)),
    ];
    (game.into_iter().map(|id| with(|it| it.game = id)))
        .chain(teles.map(|id| with(|it| (it.tele, it.tele_number) = (id, 1))))
        .chain(switches.map(|id| with(|it| (it.switch, it.switch_number) = (id, 1))))
        .chain(others)
}

impl EditPanel {
    pub(super) fn ddnet(&mut self, ui: &mut Ui, session: &mut Session) {
        let Paint::Ddnet(mut tiles) = session.editor.paint else { return };
        let ids = |it: Tiles| [it.game, it.front, it.tele, it.speedup, it.switch, it.tune];
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            for (brush, look) in brushes().filter_map(|brush| Some((brush, looks(&brush).next()?)))
            {
                let pixels = |side| Raster::of_look(look, 0.5, side).pixels;
                if self.swatch(
                    ui,
                    format!("{brush:?}"),
                    &look.to_string(),
                    ids(brush) == ids(tiles),
                    pixels,
                ) {
                    clicked = Some(brush);
                }
            }
        });
        if let Some(brush) = clicked {
            return choose(session, Paint::Ddnet(brush));
        }
        ui.label(looks(&tiles).map(|look| look.to_string()).collect::<Vec<_>>().join(", "));
        Grid::new("ddnet brush").show(ui, |ui| numbers(ui, &mut tiles));
        session.editor.paint = Paint::Ddnet(tiles);
    }
}

/// A row for each layer: its tile, and what else that takes.
fn numbers(ui: &mut Ui, tiles: &mut Tiles) {
    let Tiles { game, game_flags, front, front_flags, switch, switch_flags, .. } = tiles;
    for (name, id, flags) in [
        ("Game", game, game_flags),
        ("Front", front, front_flags),
        ("Switch", switch, switch_flags),
    ] {
        ui.label(name);
        ui.add(DragValue::new(id));
        if *id != 0 && ui.button("Turn").clicked() {
            *flags = [8, 3, 11, 0][Tiles::turns(*flags).unwrap_or(3)];
        }
        ui.end_row();
    }
    let rows = [
        (
            tiles.switch,
            vec![("number ", &mut tiles.switch_number), ("delay ", &mut tiles.switch_delay)],
        ),
        (tiles.tele, vec![("number ", &mut tiles.tele_number)]),
        (
            tiles.speedup,
            vec![("force ", &mut tiles.speedup_force), ("cap ", &mut tiles.speedup_cap)],
        ),
        (tiles.tune, vec![("zone ", &mut tiles.tune_zone)]),
    ];
    for (_, fields) in rows.into_iter().filter(|(id, _)| *id != 0) {
        ui.label("");
        fields
            .into_iter()
            .for_each(|(name, value)| _ = ui.add(DragValue::new(value).speed(0.1).prefix(name)));
        ui.end_row();
    }
    if tiles.speedup != 0 {
        ui.label("");
        ui.add(DragValue::new(&mut tiles.speedup_angle).range(0..=359).suffix("°"));
    }
    // The walls and the entities have paints of their own.
    if matches!(tiles.game, ids::SOLID..=ids::NO_HOOK | ids::SPAWN..=ids::LASER) {
        tiles.game = if tiles.game < ids::SPAWN { ids::NO_LASER } else { ids::FIRST_RAY_HUB };
    }
}
