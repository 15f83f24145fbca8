//! The list of layers: choosing, hiding, adding and reordering them.

use eframe::egui::{Button, Checkbox, ScrollArea, Ui};
use tilehit_levels::Role;
use tilehit_levels::internal::printable;

use crate::session::Session;
use crate::window::Window;
use crate::window::widgets::heading;

impl Window {
    /// Shows the layers with the front one first, and the buttons for the chosen layer.
    pub(super) fn show_layers(&mut self, ui: &mut Ui, chosen: usize) {
        let session = &mut self.session;
        heading(ui, "Layers");
        let list = ScrollArea::vertical().id_salt("layers").max_height(96.0);
        list.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for index in (0..session.level().layers.len()).rev() {
                let role = session.level().layers[index].role;
                if !matches!(role, Role::Collision | Role::Values) {
                    ui.horizontal(|ui| show_layer(ui, session, index, chosen));
                }
            }
        });

        let in_front = session.editor.art_layers().find(|&other| other > chosen);
        let behind = session.editor.art_layers().rfind(|&other| other < chosen);
        ui.horizontal(|ui| {
            if ui.button("Add").clicked() {
                self.ask_for_new_layer(chosen);
            }
            show_swap_button(ui, &mut self.session, "Raise", chosen, in_front);
            show_swap_button(ui, &mut self.session, "Lower", chosen, behind);
            show_learn_button(ui, &mut self.session, chosen);
        });
    }
}

/// A checkbox that hides a layer, and a button that chooses it for painting.
fn show_layer(ui: &mut Ui, session: &mut Session, index: usize, chosen: usize) {
    let layer = &session.level().layers[index];
    let name = printable(&layer.name);
    let label = if layer.visible { name.clone() } else { format!("{name} (hidden in its file)") };

    // A layer that its file hides is never drawn, and only the first layers have a bit to hide them.
    let has_switch = layer.visible && index < u128::BITS as usize;
    let mut is_shown = has_switch && session.hidden_layers & (1 << index) == 0;
    let checkbox = ui.add_enabled(has_switch, Checkbox::without_text(&mut is_shown));
    if checkbox.on_hover_text(format!("Show {name}")).changed() {
        session.hidden_layers ^= 1 << index;
    }

    let can_paint = session.editor.art_layers().any(|known| known == index);
    if ui.add_enabled(can_paint, Button::selectable(index == chosen, label).truncate()).clicked() {
        session.editor.choose_layer(index);
    }
}

fn show_swap_button(
    ui: &mut Ui,
    session: &mut Session,
    label: &str,
    chosen: usize,
    neighbor: Option<usize>,
) {
    let button = ui.add_enabled(neighbor.is_some(), Button::new(label));
    if button.clicked()
        && let Some(neighbor) = neighbor
    {
        let swapped = session.editor.swap_layers(chosen, neighbor);
        // Layers are hidden by their index, which now belongs to another layer.
        session.hidden_layers = 0;
        session.report(swapped.map(|()| "Moved the layer".to_owned()));
    }
}

fn show_learn_button(ui: &mut Ui, session: &mut Session, layer: usize) {
    let hint = "Give each tile the collision that it has most often in this layer";
    if ui.button("Learn").on_hover_text(hint).clicked() {
        let learnt = session.editor.learn_tiles(layer);
        session.report(learnt.map(|count| format!("{count} tiles now bring their collision")));
    }
}
