//! The left panel, with the switch between playing and editing.

use eframe::egui::{self, RichText, Ui};

use super::Window;

impl Window {
    /// The switch between playing and editing, and under it the panel of either.
    pub(super) fn show_left_panel(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        ui.columns(2, |columns| {
            self.show_mode_button(&mut columns[0], "Play", false);
            self.show_mode_button(&mut columns[1], "Edit", true);
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if self.session.is_editing {
                self.show_edit_panel(ui);
            } else {
                self.show_play_panel(ui);
            }
        });
    }

    fn show_mode_button(&mut self, ui: &mut Ui, label: &str, is_editing: bool) {
        ui.vertical_centered_justified(|ui| {
            let is_chosen = self.session.is_editing == is_editing;
            if ui.selectable_label(is_chosen, RichText::new(label).size(15.0)).clicked() {
                self.session.set_editing(is_editing);
            }
        });
    }
}
