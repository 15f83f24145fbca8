//! The kinds of collision, and the layer that it comes from.

use eframe::egui::{ComboBox, Ui};
use tilehit::{Flags, Tags, Tile};
use tilehit_editor::Paint;
use tilehit_levels::files::printable;

use super::{EditPanel, choose};
use crate::draw::raster::Style;
use crate::draw::{patterns, tile_swatch};
use crate::session::Session;
use crate::window::panels::heading;

impl EditPanel {
    pub(super) fn collision(&mut self, ui: &mut Ui, session: &mut Session) {
        let Paint::Collision(tile) = session.editor.paint else { return };
        if let Some(kind) = self.kinds(ui, Some(tile)) {
            return choose(session, Paint::Collision(kind));
        }
        ui.collapsing(format!("Brush: {tile}"), |ui| {
            session.editor.paint = Paint::Collision(flags_and_tags(ui, tile))
        });
        collision_layer(ui, session);
    }

    /// A button for each kind. Returns the one that was clicked.
    pub(super) fn kinds(&mut self, ui: &mut Ui, chosen: Option<Tile>) -> Option<Tile> {
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            for (_, tile) in [("", Tile::EMPTY)].into_iter().chain(patterns::KINDS) {
                let style = Style { art: false, collision: 0.9, ..Style::default() };
                let pixels = |side| tile_swatch(tile, style, side).unwrap_or_default();
                let name = tile.to_string();
                if self.swatch(ui, name.clone(), &name, chosen == Some(tile), pixels) {
                    clicked = Some(tile);
                }
            }
        });
        clicked
    }
}

fn flags_and_tags(ui: &mut Ui, tile: Tile) -> Tile {
    let (mut flags, mut tags) = (Flags::NONE, 0);
    ui.horizontal_wrapped(|ui| {
        let mut is_checked = |mut is_set: bool, name: String| {
            ui.checkbox(&mut is_set, name);
            is_set
        };
        for (flag, name) in [(Flags::DEATH, "death"), (Flags::NO_HOOK, "no-hook")] {
            if is_checked(tile.flags().contains(flag), name.to_owned()) {
                flags = flags | flag;
            }
        }
        for tag in 0..8 {
            tags |= u8::from(is_checked(tile.tags().bits() >> tag & 1 == 1, format!("tag{tag}")))
                << tag;
        }
    });
    Tile::new(tile.shape()).with_flags(flags).with_tags(Tags::from_bits(tags))
}

fn collision_layer(ui: &mut Ui, session: &mut Session) {
    let verdicts = &session.level().source.verdicts;
    if verdicts.is_empty() {
        return;
    }
    heading(ui, "Collision comes from");
    let colliding: Vec<_> =
        verdicts.iter().filter(|it| it.collides).map(|it| printable(&it.layer)).collect();
    let shown = if colliding.is_empty() { "no layer".to_owned() } else { colliding.join(", ") };
    let mut chosen = None;
    ComboBox::from_id_salt("collision layer").selected_text(shown).width(240.0).truncate().show_ui(
        ui,
        |ui| {
            for verdict in verdicts {
                if ui
                    .selectable_label(verdict.collides, printable(&verdict.layer))
                    .on_hover_text(&verdict.reason)
                    .clicked()
                {
                    chosen = Some(verdict.layer.clone());
                }
            }
        },
    );
    if let Some(name) = chosen {
        let result = session.editor.choose_collision_layer(&name);
        session.report(result.map(|()| format!("Collision: {}", session.level().source.collision)));
    }
}
