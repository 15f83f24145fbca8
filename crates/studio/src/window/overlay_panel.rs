//! The right panel: a switch for each part of the overlay, and under those the findings.

use eframe::egui::{Slider, Ui};

use super::Window;
use super::findings_panel::show_findings_panel;
use super::widgets::heading;
use crate::game::Overlay;

impl Window {
    pub(super) fn show_overlay_panel(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        heading(ui, "See");
        for (overlay, label) in Overlay::ALL {
            let mut is_on = session.shown.has(overlay);
            if ui.checkbox(&mut is_on, label).changed() {
                session.shown.set(overlay, is_on);
            }
            if overlay == Overlay::Collision {
                let slider = Slider::new(&mut session.opacity, 0.0..=1.0);
                ui.add_enabled(is_on, slider.show_value(false).text("opacity"));
            }
        }
        if session.shown.has(Overlay::Findings) {
            show_findings_panel(ui, session);
        }
    }
}
