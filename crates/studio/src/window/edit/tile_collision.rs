//! Giving the tiles of the brush a kind of collision or a shape.

use eframe::egui::{Key, TextEdit, Ui};
use tilehit::{Outline, Shape, Tile};
use tilehit_levels::Level;

use super::swatches::Swatches;
use crate::session::Session;
use crate::window::widgets::heading;

/// The names of shapes that tilesets often have, and those shapes in words.
const COMMON_SHAPES: [(&str, &str); 7] = [
    ("Gentle slope up, first half", "floor 0 1/2"),
    ("Gentle slope up, second half", "floor 1/2 1/1"),
    ("Gentle slope down, first half", "floor 1/1 1/2"),
    ("Gentle slope down, second half", "floor 1/2 0"),
    ("Lower half", "floor 1/2 1/2"),
    ("Upper half", "ceiling 1/2 1/2"),
    ("Middle", "rect 1/4 1/4 1/2 1/2"),
];

#[derive(Default)]
pub(super) struct TileCollisionPanel {
    /// The text in the field for a shape in words.
    shape: String,
}

impl TileCollisionPanel {
    /// Shows the collision of the first of some tiles, and changes the collision of them all.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        swatches: &mut Swatches,
        layer: usize,
        ids: &[u32],
    ) {
        match ids {
            [] => return,
            [id] => heading(ui, &format!("Tile {id} brings")),
            _ => heading(ui, &format!("These {} tiles bring", ids.len())),
        }
        let current = kind_of_tile(session.level(), layer, ids[0]);
        if let Some(kind) = swatches.collision_kinds(ui, current) {
            set_collision(session, layer, ids, kind, &[]);
        }
        if self.show_shape_field(ui) {
            match session.level().layers[layer].outline_from_words(&self.shape) {
                Ok(outline) => {
                    set_collision(session, layer, ids, kind_for_shape(current), &[outline])
                }
                Err(error) => session.report_problem(error),
            }
        }
    }

    /// Returns whether a shape was chosen from the menu, or typed and entered.
    fn show_shape_field(&mut self, ui: &mut Ui) -> bool {
        let mut has_new_shape = false;
        ui.horizontal(|ui| {
            ui.menu_button("Shape", |ui| {
                for (name, words) in COMMON_SHAPES {
                    if ui.button(name).clicked() {
                        self.shape = words.to_owned();
                        has_new_shape = true;
                    }
                }
            });
            let field = TextEdit::singleline(&mut self.shape).hint_text("polygon 0,16 16,4 16,16");
            if ui.add(field).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                has_new_shape = true;
            }
        });
        has_new_shape
    }
}

/// The kind of a tile's shape if it has one, and otherwise the kind of the whole tile.
fn kind_of_tile(level: &Level, layer: usize, id: u32) -> Option<Tile> {
    let info = level.layers[layer].tileset_of(&level.tilesets, id)?.tiles.get(&id)?;
    info.outlines.first().map(Outline::kind).or(info.collision)
}

/// A tile that is given a shape keeps its kind, unless that is empty or a slope.
fn kind_for_shape(current: Option<Tile>) -> Tile {
    let Some(kind) = current else { return Tile::SOLID };
    let fits_any_shape = matches!(kind.shape(), Shape::Empty | Shape::Full | Shape::OneWay);
    if fits_any_shape && kind != Tile::EMPTY { kind } else { Tile::SOLID }
}

fn set_collision(session: &mut Session, layer: usize, ids: &[u32], kind: Tile, shape: &[Outline]) {
    for &id in ids {
        if let Err(error) = session.editor.set_tile_collision(layer, id, kind, shape) {
            session.report_problem(error);
            return;
        }
    }
    session.report_success("Painting this art now paints its collision too");
}
