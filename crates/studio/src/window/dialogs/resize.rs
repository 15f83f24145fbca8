//! The dialog that adds or cuts columns and rows.

use eframe::egui::{DragValue, Ui};

use crate::session::Session;

const MAX_MARGIN: i32 = tilehit::Layout::MAX_SIDE as i32;

#[derive(Default)]
pub(in crate::window) struct ResizeDialog {
    /// The cells to add at the left, the top, the right and the bottom.
    margins: [i32; 4],
}

impl ResizeDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        ui.horizontal(|ui| {
            for (margin, name) in self.margins.iter_mut().zip(["Left", "Top", "Right", "Bottom"]) {
                let label = ui.label(name);
                let field = DragValue::new(margin).range(-MAX_MARGIN..=MAX_MARGIN).speed(0.1);
                ui.add(field).labelled_by(label.id);
            }
        });
        let [columns, rows] = session.level().grid.size();
        let [left, top, right, bottom] = self.margins;
        let new_columns = columns as i32 + left + right;
        let new_rows = rows as i32 + top + bottom;
        ui.label(format!("{columns} x {rows} tiles become {new_columns} x {new_rows}."));
    }

    /// Returns whether the level was resized.
    pub(super) fn confirm(&self, session: &mut Session) -> bool {
        let resized = session.editor.add_margins(self.margins);
        let [columns, rows] = session.level().grid.size();
        session.report(resized.map(|()| format!("The level has {columns} x {rows} tiles")))
    }
}
