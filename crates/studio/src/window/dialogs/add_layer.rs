//! The dialog that names a new layer.

use eframe::egui::Ui;

use super::fields::text_field;
use crate::session::Session;

pub(in crate::window) struct AddLayerDialog {
    name: String,
    /// The layer whose tilesets the new layer gets.
    like: usize,
}

impl AddLayerDialog {
    pub(super) fn new(like: usize) -> Self {
        Self { name: String::new(), like }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| text_field(ui, "Name", &mut self.name, ""));
    }

    /// Adds the layer, and paints in it from now on. Returns whether that worked.
    pub(super) fn confirm(&self, session: &mut Session) -> bool {
        let name = self.name.trim();
        let added = session.editor.add_layer(name, self.like);
        if let Ok(layer) = added {
            session.editor.choose_layer(layer);
        }
        session.report(added.map(|_| format!("Added the layer {name}")))
    }
}
