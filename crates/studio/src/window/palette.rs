//! The editing panel: tools, and what to paint with.

use std::collections::HashMap;

use eframe::egui::{self, Button, TextureHandle, Ui, vec2};
use tilehit::{Flags, Tags, Tile};
use tilehit_levels::{ArtTile, EntityKind, Flips, Image, files};

use super::controls::TOOLS;
use super::dialogs::Dialog;
use super::panels::heading;
use super::{Window, texture};
use crate::draw::raster::Style;
use crate::draw::{patterns, tile_swatch};
use crate::editor::{Editor, Paint, Tool};

const SWATCH: f32 = 26.0;
const SWATCHES_A_ROW: usize = 6;

/// The pictures on the buttons.
#[derive(Default)]
pub(super) struct Palette {
    kinds: HashMap<Tile, TextureHandle>,
    /// By id, with the image that each was made from, since another level may use the same ids.
    art: HashMap<u32, (Image, TextureHandle)>,
    layer: usize,
    flips: Flips,
}

fn swatch(ui: &mut Ui, texture: &TextureHandle, is_chosen: bool, name: String) -> bool {
    let image = egui::Image::new((texture.id(), vec2(SWATCH, SWATCH))).alt_text(&name);
    ui.add(Button::image(image).selected(is_chosen)).on_hover_text(name).clicked()
}

fn choose(editor: &mut Editor, paint: Paint) {
    editor.paint = paint;
    if matches!(editor.tool, Tool::Eraser | Tool::Picker) {
        editor.tool = Tool::Brush;
    }
}

impl Window {
    pub(super) fn edit_panel(&mut self, ui: &mut Ui) {
        let editor = &mut self.session.editor;
        heading(ui, "Tool");
        ui.horizontal_wrapped(|ui| {
            for (tool, label, key) in TOOLS {
                ui.selectable_value(&mut editor.tool, tool, label)
                    .on_hover_text(format!("Key: {}", key.name()));
            }
        });
        let size @ [columns, rows] = editor.level().grid.size();
        if ui.button(format!("Resize ({columns} x {rows})")).clicked() {
            self.dialog = Some(Dialog::Resize { size });
        }
        heading(ui, "Collision");
        self.palette.collision(ui, editor);
        heading(ui, "Entities");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
            for kind in EntityKind::all().filter(|kind| *kind != EntityKind::Other) {
                if ui
                    .selectable_label(editor.paint == Paint::Entity(Some(kind)), kind.to_string())
                    .clicked()
                {
                    choose(editor, Paint::Entity(Some(kind)));
                }
            }
        });
        if editor.art_layers().next().is_some() {
            heading(ui, "Art");
            self.palette.art(ui, editor);
        }
    }
}

impl Palette {
    fn collision(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) =
                (vec2(3.0, 3.0), vec2(3.0, 3.0));
            for (name, tile) in [("empty", Tile::EMPTY)].into_iter().chain(patterns::KINDS) {
                let pixels = || {
                    tile_swatch(tile, Style { art: false, collision: 0.9 }, 52).unwrap_or_default()
                };
                let picture =
                    self.kinds.entry(tile).or_insert_with(|| texture(ui.ctx(), [52; 2], &pixels()));
                if swatch(ui, picture, editor.paint == Paint::Tile(tile), name.to_owned()) {
                    choose(editor, Paint::Tile(tile));
                }
            }
        });
        let Paint::Tile(tile) = editor.paint else { return };
        ui.collapsing(format!("Brush: {tile}"), |ui| {
            let mut marks =
                [Flags::DEATH, Flags::NO_HOOK].map(|flag| (flag, tile.flags().contains(flag)));
            let mut tags = tile.tags().bits();
            ui.horizontal_wrapped(|ui| {
                marks
                    .iter_mut()
                    .zip(["death", "no-hook"])
                    .for_each(|((_, is_set), name)| _ = ui.checkbox(is_set, name));
                for tag in 0..8 {
                    tags ^= u8::from(
                        ui.checkbox(&mut (tags >> tag & 1 == 1), format!("tag{tag}")).changed(),
                    ) << tag;
                }
            });
            let flags = marks
                .into_iter()
                .filter(|(_, is_set)| *is_set)
                .fold(Flags::NONE, |all, (flag, _)| all | flag);
            editor.paint = Paint::Tile(
                Tile::new(tile.shape()).with_flags(flags).with_tags(Tags::from_bits(tags)),
            );
        });
    }

    fn art(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (level, layers): (_, Vec<_>) = (editor.level(), editor.art_layers().collect());
        let mut chosen = None;
        if let Paint::Art(layer, tile) = editor.paint {
            (self.layer, self.flips, chosen) = (layer, tile.flips(), tile.id());
        } else if !layers.contains(&self.layer) {
            self.layer = layers[0];
        }
        let before = (self.layer, self.flips, chosen);
        let name = |index: usize| files::printable(&level.layers[index].name);
        egui::ComboBox::from_id_salt("layer").selected_text(name(self.layer)).show_ui(ui, |ui| {
            layers
                .iter()
                .for_each(|&index| _ = ui.selectable_value(&mut self.layer, index, name(index)));
        });
        ui.horizontal(|ui| {
            ui.toggle_value(&mut self.flips.horizontal, "Flip X");
            ui.toggle_value(&mut self.flips.vertical, "Flip Y");
            ui.toggle_value(&mut self.flips.diagonal, "Diagonal");
        });

        let tilesets = level.tilesets.get(level.layers[self.layer].tilesets()).unwrap_or_default();
        let tiles: Vec<_> = tilesets
            .iter()
            .flat_map(|tileset| &tileset.tiles)
            .filter_map(|(&id, info)| Some((id, info.image.as_ref()?, info.collision)))
            .collect();
        (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) =
            (vec2(3.0, 3.0), vec2(3.0, 3.0));
        egui::ScrollArea::vertical().min_scrolled_height(180.0).show_rows(
            ui,
            SWATCH + 6.0,
            tiles.len().div_ceil(SWATCHES_A_ROW),
            |ui, rows| {
                for row in tiles.chunks(SWATCHES_A_ROW).take(rows.end).skip(rows.start) {
                    ui.horizontal(|ui| {
                        for &(id, image, collision) in row {
                            let name = collision
                                .map_or(format!("tile {id}"), |tile| format!("tile {id}: {tile}"));
                            if swatch(ui, self.picture(ui, id, image), chosen == Some(id), name) {
                                chosen = Some(id);
                            }
                        }
                    });
                }
            },
        );
        if let Some(id) = chosen.filter(|_| before != (self.layer, self.flips, chosen)) {
            choose(editor, Paint::Art(self.layer, ArtTile::new(id, self.flips)));
        }
    }

    fn picture(&mut self, ui: &Ui, id: u32, image: &Image) -> &TextureHandle {
        const SIDE: u32 = 48;
        if self.art.get(&id).is_some_and(|(known, _)| known != image) {
            self.art.remove(&id);
        }
        let thumbnail = || {
            let [width, height] = image.size();
            let pixel = |index: u32| {
                image.pixels()
                    [(index / SIDE * height / SIDE * width + index % SIDE * width / SIDE) as usize]
            };
            (
                image.clone(),
                texture(ui.ctx(), [SIDE; 2], &(0..SIDE * SIDE).map(pixel).collect::<Vec<_>>()),
            )
        };
        &self.art.entry(id).or_insert_with(thumbnail).1
    }
}
