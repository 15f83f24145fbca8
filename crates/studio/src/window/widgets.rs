//! Small pieces that many panels use.

use eframe::egui::{self, Color32, Rect, RichText, Ui, pos2};
use tilehit_editor::{Action, Shortcut};

use crate::draw::Color;

/// The colour of text that reports a problem.
pub(super) const PROBLEM: Color32 = Color32::from_rgb(255, 170, 90);
/// The texture coordinates that show all of a texture.
pub(super) const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// The title of a part of a panel.
pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.0).color(Color32::from_rgb(255, 130, 200)));
}

/// A row of buttons. Returns the answer of the button that was clicked.
pub(super) fn answer_buttons<T: Copy>(ui: &mut Ui, buttons: &[(&str, T)]) -> Option<T> {
    let mut clicked = None;
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        for &(label, answer) in buttons {
            if ui.button(label).clicked() {
                clicked = Some(answer);
            }
        }
    });
    clicked
}

/// Gives a button a tooltip with the key of its action.
pub(super) fn with_key_tooltip(button: egui::Response, action: Action) -> egui::Response {
    match Shortcut::of(action) {
        Some(shortcut) => button.on_hover_text(format!("Key: {shortcut}")),
        None => button,
    }
}

pub(super) fn color32([red, green, blue, alpha]: Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// A texture whose pixels stay sharp when it is stretched.
pub(super) fn texture(
    context: &egui::Context,
    [width, height]: [u32; 2],
    pixels: &[Color],
) -> egui::TextureHandle {
    let size = [width as usize, height as usize];
    let image = egui::ColorImage::from_rgba_unmultiplied(size, pixels.as_flattened());
    context.load_texture("tilehit", image, egui::TextureOptions::NEAREST)
}
