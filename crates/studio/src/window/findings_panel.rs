//! What `check` has found, by its sorts, with the buttons that fix it.

use eframe::egui::{ScrollArea, Ui};
use tilehit_editor::Editor;
use tilehit_levels::Finding;

use super::Window;
use super::panels::heading;

const MAX_LISTED_OF_A_SORT: usize = 12;

impl Window {
    pub(super) fn findings_panel(&mut self, ui: &mut Ui) {
        // Each sort's first findings, and how many it has.
        let mut sorts: Vec<(Vec<Finding>, usize)> = Vec::new();
        let findings = self.session.findings();
        heading(ui, &format!("Findings: {}", findings.len()));
        for finding in findings {
            match sorts.iter_mut().find(|(listed, _)| listed[0].kind == finding.kind) {
                Some((listed, count)) => {
                    listed.extend((*count < MAX_LISTED_OF_A_SORT).then(|| finding.clone()));
                    *count += 1;
                }
                None => sorts.push((vec![finding.clone()], 1)),
            }
        }
        if !self.session.are_findings_current() {
            ui.disable();
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (listed, count) in sorts {
                let kind = listed[0].kind;
                ui.strong(kind.to_string());
                listed.iter().for_each(|finding| self.finding(ui, finding));
                if count > listed.len() {
                    ui.weak(format!("and {} more", count - listed.len()));
                }
                if count > 1
                    && Editor::can_fix(kind)
                    && ui.button(format!("Fix all {count}")).clicked()
                {
                    self.session.fix(|finding| finding.kind == kind);
                }
            }
        });
    }

    fn finding(&mut self, ui: &mut Ui, finding: &Finding) {
        ui.horizontal(|ui| {
            let place = finding.cell.map_or("the level".to_owned(), |cell| cell.to_string());
            let link = ui.link(place).on_hover_text(&finding.message);
            if let Some(cell) = finding.cell.filter(|_| link.clicked()) {
                self.session.camera.center =
                    self.session.level().grid.layout().cell_bounds(cell).center;
                self.session.camera.follows = false;
            }
            if Editor::can_fix(finding.kind) && ui.small_button("Fix").clicked() {
                self.session.fix(|other| other == finding);
            }
        });
    }
}
