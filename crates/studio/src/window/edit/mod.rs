//! The left panel while editing: the tools, and a tab for each sort of paint.

mod art;
mod collision;
mod ddnet;
mod entity_inspector;
mod entity_palette;
mod layers;
mod meanings;
mod pointer;
mod swatches;
mod tabs;
mod tile_collision;
mod tileset;

use eframe::egui::{Ui, vec2};
use tilehit_editor::{Action, Paint, Tool};

use super::Window;
use super::widgets::{heading, with_key_tooltip};

/// What the panel remembers from frame to frame.
#[derive(Default)]
pub(super) struct EditPanel {
    tabs: tabs::Tabs,
    swatches: swatches::Swatches,
    art: art::ArtTab,
    inspector: entity_inspector::Inspector,
}

impl Window {
    pub(super) fn show_edit_panel(&mut self, ui: &mut Ui) {
        self.show_tools(ui);
        self.edit_panel.tabs.show(ui, &mut self.session.editor);
        self.show_paint(ui);
        let inspector = &mut self.edit_panel.inspector;
        match self.session.editor.selected_entity() {
            Some(index) => inspector.show(ui, &mut self.session, index),
            None => inspector.commit(&mut self.session),
        }
    }

    fn show_tools(&mut self, ui: &mut Ui) {
        heading(ui, "Tool");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for &tool in Tool::ALL {
                let is_chosen = self.session.editor.tool == tool && !self.pan_and_zoom.has_hand;
                let action = Action::ChooseTool(tool);
                if with_key_tooltip(ui.selectable_label(is_chosen, tool.name()), action).clicked() {
                    self.act(action);
                }
            }
            ui.toggle_value(&mut self.pan_and_zoom.has_hand, "Hand").on_hover_text("Drag the view");
        });
        let [columns, rows] = self.session.level().grid.size();
        if ui.button(format!("Resize ({columns} x {rows})")).clicked() {
            self.ask_for_margins();
        }
    }

    /// Shows the tab of the chosen paint.
    fn show_paint(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        let swatches = &mut self.edit_panel.swatches;
        match session.editor.paint {
            Paint::Collision(tile) => collision::show_collision_tab(ui, session, swatches, tile),
            Paint::Entity(_) => entity_palette::show_entity_palette(ui, &mut session.editor),
            Paint::Ddnet(tiles) => ddnet::show_ddnet_tab(ui, &mut session.editor, swatches, tiles),
            // The art tab is long, and the details of a selected entity need its room.
            Paint::Art(layer, _) if session.editor.selected_entity().is_none() => {
                self.show_layers(ui, layer);
                let EditPanel { art, swatches, .. } = &mut self.edit_panel;
                art.show(ui, &mut self.session, swatches);
            }
            _ => {}
        }
    }
}
