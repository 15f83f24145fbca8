//! The collision tab: the kinds of collision, and what each of the level's layers means.

use eframe::egui::Ui;
use tilehit::{Flags, Tags, Tile};
use tilehit_editor::Paint;

use super::meanings::show_meanings;
use super::swatches::Swatches;
use crate::session::Session;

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
    show_meanings(ui, session);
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
                flags |= flag;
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
