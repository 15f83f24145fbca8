//! The art tab: choosing a tileset and a brush, and flipping or turning the brush.

use eframe::egui::{ComboBox, Ui};
use tilehit_editor::{Action, Brush, Flip, Paint};
use tilehit_levels::internal::printable;
use tilehit_levels::{ArtTile, Flips, Level, Tileset};

use super::swatches::Swatches;
use super::tile_collision::TileCollisionPanel;
use super::tileset::TilesetView;
use crate::session::Session;
use crate::window::widgets::with_key_tooltip;

#[derive(Default)]
pub(super) struct ArtTab {
    tileset: TilesetView,
    tile_collision: TileCollisionPanel,
}

impl ArtTab {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, swatches: &mut Swatches) {
        let Paint::Art(layer, brush) = session.editor.paint.clone() else { return };
        let level = session.level();
        let ids: Vec<_> = brush.tiles().iter().filter_map(|tile| tile.id()).collect();
        let tilesets = &level.tilesets[level.layers[layer].tilesets()];
        let tileset_of_brush =
            ids.first().and_then(|&id| level.layers[layer].tileset_of(&level.tilesets, id));
        let Some(tileset) = tileset_of_brush.or(tilesets.first()) else { return };

        let from_other_tileset = show_tileset_chooser(ui, tilesets, tileset);
        ui.add_space(2.0);
        let dragged = self.tileset.show(ui, tileset, &brush);
        let flipped = show_flip_buttons(ui, level, &brush);
        if let Some(new_brush) = dragged.or(from_other_tileset).or(flipped) {
            session.editor.choose_paint(Paint::Art(layer, new_brush));
        } else {
            self.tile_collision.show(ui, session, swatches, layer, &ids);
        }
    }
}

/// Lists a layer's tilesets if it has several. Returns the first tile of the one that was clicked.
fn show_tileset_chooser(ui: &mut Ui, tilesets: &[Tileset], chosen: &Tileset) -> Option<Brush> {
    if tilesets.len() < 2 {
        return None;
    }
    let mut brush = None;
    let list = ComboBox::from_id_salt("tileset").selected_text(printable(&chosen.name));
    list.truncate().show_ui(ui, |ui| {
        for tileset in tilesets {
            let is_chosen = std::ptr::eq(tileset, chosen);
            if ui.selectable_label(is_chosen, printable(&tileset.name)).clicked() {
                brush = Some(ArtTile::new(tileset.first_id, Flips::default()).into());
            }
        }
    });
    brush
}

/// Returns the flipped or turned brush if a button was clicked.
fn show_flip_buttons(ui: &mut Ui, level: &Level, brush: &Brush) -> Option<Brush> {
    let mut changed = None;
    ui.horizontal(|ui| {
        for flip in [Flip::Horizontal, Flip::Vertical] {
            let action = Action::Flip(flip);
            if with_key_tooltip(ui.button(action.name()), action).clicked() {
                changed = Some(brush.flipped(flip));
            }
        }
        let can_turn = level.abilities().turn_tiles;
        if can_turn && ui.button("Turn").clicked() {
            changed = Some(brush.turned());
        }
    });
    changed
}
