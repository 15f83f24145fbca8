//! The collision tab: the kinds of collision, and the layer that the level's collision comes from.

use eframe::egui::{ComboBox, Ui};
use tilehit::{Flags, Tags, Tile};
use tilehit_editor::Paint;
use tilehit_levels::internal::printable;

use super::swatches::Swatches;
use crate::session::Session;
use crate::window::widgets::heading;

pub(super) fn show_collision_tab(
    ui: &mut Ui,
    session: &mut Session,
    swatches: &mut Swatches,
    chosen: Tile,
) {
    if let Some(kind) = swatches.collision_kinds(ui, Some(chosen)) {
        session.editor.choose_paint(Paint::Collision(kind));
        return;
    }
    ui.collapsing(format!("Brush: {chosen}"), |ui| {
        session.editor.paint = Paint::Collision(show_flags_and_tags(ui, chosen));
    });
    show_collision_layer(ui, session);
}

/// Shows a checkbox for each flag and tag of a tile. Returns the tile as the user has left it.
fn show_flags_and_tags(ui: &mut Ui, tile: Tile) -> Tile {
    let mut flags = Flags::NONE;
    let mut tag_bits = 0;
    ui.horizontal_wrapped(|ui| {
        for (flag, name) in [(Flags::DEATH, "death"), (Flags::NO_HOOK, "no-hook")] {
            let mut is_set = tile.flags().contains(flag);
            ui.checkbox(&mut is_set, name);
            if is_set {
                flags = flags | flag;
            }
        }
        for tag in 0..8 {
            let bit = 1 << tag;
            let mut is_set = tile.tags().bits() & bit != 0;
            ui.checkbox(&mut is_set, format!("tag{tag}"));
            if is_set {
                tag_bits |= bit;
            }
        }
    });
    Tile::new(tile.shape()).with_flags(flags).with_tags(Tags::from_bits(tag_bits))
}

fn show_collision_layer(ui: &mut Ui, session: &mut Session) {
    let verdicts = &session.level().source.verdicts;
    if verdicts.is_empty() {
        return;
    }
    heading(ui, "Collision comes from");
    let colliding = verdicts.iter().filter(|verdict| verdict.collides);
    let names: Vec<_> = colliding.map(|verdict| printable(&verdict.layer)).collect();
    let summary = if names.is_empty() { "no layer".to_owned() } else { names.join(", ") };

    let mut clicked = None;
    let list = ComboBox::from_id_salt("collision layer").selected_text(summary);
    list.width(240.0).truncate().show_ui(ui, |ui| {
        for verdict in verdicts {
            let entry = ui.selectable_label(verdict.collides, printable(&verdict.layer));
            if entry.on_hover_text(&verdict.reason).clicked() {
                clicked = Some(verdict.layer.clone());
            }
        }
    });
    if let Some(name) = clicked {
        let result = session.editor.choose_collision_layer(&name);
        session.report(result.map(|()| format!("Collision: {}", session.level().source.collision)));
    }
}
