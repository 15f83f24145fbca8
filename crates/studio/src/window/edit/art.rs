//! The tiles of the chosen layer, and the collision that they bring.

use eframe::egui::{ComboBox, Key, TextEdit, Ui};
use tilehit::{Outline, Shape, Tile};
use tilehit_editor::{Brush, Flip, Paint};
use tilehit_levels::files::printable;
use tilehit_levels::{ArtTile, Error, Format, editing};

use super::{EditPanel, choose};
use crate::session::Session;
use crate::window::panels::heading;

/// Shapes that tilesets often have, with their names.
const SHAPES: [(&str, &str); 7] = [
    ("Gentle slope up, first half", "floor 0 1/2"),
    ("Gentle slope up, second half", "floor 1/2 1/1"),
    ("Gentle slope down, first half", "floor 1/1 1/2"),
    ("Gentle slope down, second half", "floor 1/2 0"),
    ("Lower half", "floor 1/2 1/2"),
    ("Upper half", "ceiling 1/2 1/2"),
    ("Middle", "rect 1/4 1/4 1/2 1/2"),
];

impl EditPanel {
    pub(super) fn art(&mut self, ui: &mut Ui, session: &mut Session) {
        let Paint::Art(layer, brush) = session.editor.paint.clone() else { return };
        let level = session.level();
        let tilesets = &level.tilesets[level.layers[layer].tilesets()];
        let id = brush.tiles().iter().find_map(|tile| tile.id());
        let of_brush = id.and_then(|id| level.layers[layer].tileset_of(&level.tilesets, id));
        let Some(tileset) = of_brush.or(tilesets.first()) else { return };

        let mut new_brush = None;
        if tilesets.len() > 1 {
            ComboBox::from_id_salt("tileset")
                .selected_text(printable(&tileset.name))
                .truncate()
                .show_ui(ui, |ui| {
                    for other in tilesets {
                        if ui
                            .selectable_label(std::ptr::eq(other, tileset), printable(&other.name))
                            .clicked()
                        {
                            new_brush =
                                Some(ArtTile::new(other.first_id, Default::default()).into());
                        }
                    }
                });
        }
        ui.add_space(2.0);
        let taken = self
            .sheet
            .show(ui, tileset, &brush)
            .filter(|it| it.tiles().iter().any(|tile| tile.id().is_some()));
        let can_turn = level.source.format != Some(Format::Ldtk);
        if let Some(new) = taken.or(new_brush).or(turning_buttons(ui, &brush, can_turn)) {
            return choose(session, Paint::Art(layer, new));
        }
        let ids: Vec<_> = brush.tiles().iter().filter_map(|tile| tile.id()).collect();
        if !ids.is_empty() {
            self.collision_of_tiles(ui, session, layer, &ids);
        }
    }

    fn collision_of_tiles(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        layer: usize,
        ids: &[u32],
    ) {
        let level = session.level();
        let info = level.layers[layer]
            .tileset_of(&level.tilesets, ids[0])
            .and_then(|it| it.tiles.get(&ids[0]));
        let kind =
            info.and_then(|info| info.outlines.first().map(Outline::kind).or(info.collision));
        heading(
            ui,
            &if let [id] = ids {
                format!("Tile {id} brings")
            } else {
                format!("These {} tiles bring", ids.len())
            },
        );
        let mut given = self.kinds(ui, kind).map(|kind| (kind, Ok(Vec::new())));

        let mut is_shaped = false;
        ui.horizontal(|ui| {
            ui.menu_button("Shape", |ui| {
                for (name, words) in SHAPES {
                    if ui.button(name).clicked() {
                        (self.shape, is_shaped) = (words.to_owned(), true);
                    }
                }
            });
            let field =
                ui.add(TextEdit::singleline(&mut self.shape).hint_text("polygon 0,16 16,4 16,16"));
            is_shaped |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
        if is_shaped {
            let is_plain = |kind: &Tile| {
                *kind != Tile::EMPTY
                    && matches!(kind.shape(), Shape::Empty | Shape::Full | Shape::OneWay)
            };
            let outline = editing::typed_outline(&self.shape, &level.layers[layer]);
            given =
                Some((kind.filter(is_plain).unwrap_or(Tile::SOLID), outline.map(|it| vec![it])));
        }
        if let Some((kind, outlines)) = given {
            let give = |outlines: Vec<Outline>| -> Result<(), Error> {
                ids.iter().try_for_each(|&id| {
                    session.editor.set_tile_collision(layer, id, kind, &outlines)
                })
            };
            let result = outlines.and_then(give);
            session.report(result.map(|()| "Painting it now paints its collision too".to_owned()));
        }
    }
}

fn turning_buttons(ui: &mut Ui, brush: &Brush, can_turn: bool) -> Option<Brush> {
    let buttons = ui.horizontal(|ui| {
        let across = ui.button("Flip X").clicked().then(|| brush.flipped(Flip::Horizontal));
        let down = ui.button("Flip Y").clicked().then(|| brush.flipped(Flip::Vertical));
        let turned = (can_turn && ui.button("Turn").clicked()).then(|| brush.turned());
        across.or(down).or(turned)
    });
    buttons.inner
}
