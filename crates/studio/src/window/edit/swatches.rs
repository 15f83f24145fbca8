//! Buttons that show a kind of collision or a DDNet tile as a small picture.

use std::collections::HashMap;

use eframe::egui::{Button, Image, TextureHandle, Ui, vec2};
use tilehit::Tile;
use tilehit_editor::internal::patterns;

use crate::draw::raster::Style;
use crate::draw::{Color, tile_swatch};
use crate::window::widgets::texture;

/// The side of a swatch's texture, in pixels. It is shown at half that many points.
pub(super) const SWATCH_PIXELS: u32 = 64;

/// The pictures on the buttons, by a key for what they show.
#[derive(Default)]
pub(super) struct Swatches(HashMap<String, TextureHandle>);

impl Swatches {
    /// Shows one button, and returns whether it was clicked. `draw` is called only the first time
    /// for each key.
    pub(super) fn button(
        &mut self,
        ui: &mut Ui,
        key: String,
        name: &str,
        is_chosen: bool,
        draw: impl FnOnce() -> Vec<Color>,
    ) -> bool {
        let entry = self.0.entry(key);
        let picture = entry.or_insert_with(|| texture(ui.ctx(), [SWATCH_PIXELS; 2], &draw()));
        let image = Image::new((picture.id(), vec2(32.0, 32.0))).alt_text(name);
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.add(Button::image(image).selected(is_chosen)).on_hover_text(name).clicked()
    }

    /// Shows a button for each kind of collision. Returns the kind that was clicked.
    pub(super) fn collision_kinds(&mut self, ui: &mut Ui, chosen: Option<Tile>) -> Option<Tile> {
        let style = Style { art: false, collision: 0.9, ..Style::default() };
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            for kind in [Tile::EMPTY].into_iter().chain(patterns::KINDS.map(|(_, kind)| kind)) {
                let draw = || tile_swatch(kind, style, SWATCH_PIXELS).unwrap_or_default();
                let name = kind.to_string();
                if self.button(ui, name.clone(), &name, chosen == Some(kind), draw) {
                    clicked = Some(kind);
                }
            }
        });
        clicked
    }
}
