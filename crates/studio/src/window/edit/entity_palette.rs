//! The entities tab: a button for each entity that can be painted.

use eframe::egui::{Ui, vec2};
use tilehit_editor::{Editor, Paint};
use tilehit_levels::internal::printable;

const MAX_BUTTONS: usize = 100;

pub(super) fn show_entity_palette(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for entity in editor.entity_palette().into_iter().take(MAX_BUTTONS) {
            let is_chosen =
                matches!(&editor.paint, Paint::Entity(chosen) if chosen.name == entity.name);
            let label = printable(&format!("{:.30}", entity.name));
            if ui.selectable_label(is_chosen, label).clicked() {
                editor.choose_paint(Paint::Entity(entity.into()));
            }
        }
    });
    ui.weak(
        "Place an entity and rename it to make a sort of your own. A lift follows its path, and a \
         crate can be pushed.",
    );
}
