//! The list of layers.

use eframe::egui::{Button, ScrollArea, Ui};
use tilehit_editor::{Editor, Paint};
use tilehit_levels::files::printable;
use tilehit_levels::{Layer, Role};

use super::{EditPanel, first_tile};
use crate::session::Session;
use crate::window::panels::heading;

impl EditPanel {
    /// Shows them, front first. Returns the chosen one if the user wants another like it.
    pub(super) fn layers(&mut self, ui: &mut Ui, session: &mut Session) -> Option<usize> {
        let Paint::Art(chosen, _) = session.editor.paint else { return None };
        let paintable: Vec<_> = session.editor.art_layers().collect();
        heading(ui, "Layers");
        ScrollArea::vertical().id_salt("layers").max_height(96.0).auto_shrink([false, true]).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for index in (0..session.level().layers.len()).rev() {
                    self.layer(ui, session, index, paintable.contains(&index), index == chosen);
                }
            },
        );

        let in_front = paintable.iter().find(|&&other| other > chosen);
        let behind = paintable.iter().rfind(|&&other| other < chosen);
        let buttons = ui.horizontal(|ui| {
            let adds = ui.button("Add").clicked();
            for (label, other) in [("Raise", in_front), ("Lower", behind)] {
                let is_clicked = ui.add_enabled(other.is_some(), Button::new(label)).clicked();
                if let Some(&other) = other.filter(|_| is_clicked) {
                    let swapped = session.editor.swap_layers(chosen, other);
                    session.hidden_layers = 0;
                    session.report(swapped.map(|()| "Moved the layer".to_owned()));
                }
            }
            let hint = "Give each tile the collision that it has most often in this layer";
            if ui.button("Learn").on_hover_text(hint).clicked() {
                let learnt = session.editor.learn_tiles(chosen);
                session
                    .report(learnt.map(|count| format!("{count} tiles now bring their collision")));
            }
            adds
        });
        buttons.inner.then_some(chosen)
    }

    fn layer(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        index: usize,
        can_paint: bool,
        is_chosen: bool,
    ) {
        let Layer { name, role, visible, .. } = &session.level().layers[index];
        if matches!(role, Role::Collision | Role::Values) {
            return;
        }
        let name = printable(name);
        let bit = 1_u128.checked_shl(index as u32).filter(|_| *visible).unwrap_or(0);
        let label = if *visible { name.clone() } else { format!("{name} (hidden in its file)") };
        ui.horizontal(|ui| {
            let mut shows = bit & !session.hidden_layers != 0;
            let checkbox =
                ui.add_enabled(bit != 0, eframe::egui::Checkbox::without_text(&mut shows));
            if checkbox.on_hover_text(format!("Show {name}")).changed() {
                session.hidden_layers ^= bit;
            }
            if ui.add_enabled(can_paint, Button::selectable(is_chosen, label).truncate()).clicked()
            {
                self.choose_layer(&mut session.editor, index);
            }
        });
    }

    /// The brush stays, if the layer has the same tiles.
    pub(in crate::window) fn choose_layer(&mut self, editor: &mut Editor, layer: usize) {
        let tilesets = |layer: usize| editor.level().layers[layer].tilesets();
        editor.paint = match &editor.paint {
            Paint::Art(old, brush) if tilesets(*old) == tilesets(layer) => {
                Paint::Art(layer, brush.clone())
            }
            _ => first_tile(editor, layer),
        };
    }
}
