//! The list of what `check` has found, with the buttons that fix it.

use eframe::egui::{ScrollArea, Ui};
use tilehit_editor::Editor;
use tilehit_levels::{Finding, FindingKind};

use super::widgets::heading;
use crate::session::Session;

const MAX_LISTED_OF_A_KIND: usize = 12;

/// The findings of one kind.
struct Group {
    kind: FindingKind,
    /// The first few findings.
    listed: Vec<Finding>,
    count: usize,
}

pub(super) fn show_findings_panel(ui: &mut Ui, session: &mut Session) {
    let findings = session.findings();
    heading(ui, &format!("Findings: {}", findings.len()));
    let groups = grouped_by_kind(findings);
    if !session.are_findings_current() {
        ui.disable();
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for group in groups {
            show_group(ui, session, &group);
        }
    });
}

fn grouped_by_kind(findings: &[Finding]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for finding in findings {
        let Some(group) = groups.iter_mut().find(|group| group.kind == finding.kind) else {
            groups.push(Group { kind: finding.kind, listed: vec![finding.clone()], count: 1 });
            continue;
        };
        group.count += 1;
        if group.listed.len() < MAX_LISTED_OF_A_KIND {
            group.listed.push(finding.clone());
        }
    }
    groups
}

fn show_group(ui: &mut Ui, session: &mut Session, group: &Group) {
    let Group { kind, listed, count } = group;
    ui.strong(kind.to_string());
    for finding in listed {
        ui.horizontal(|ui| show_finding(ui, session, finding));
    }
    if *count > listed.len() {
        ui.weak(format!("and {} more", count - listed.len()));
    }
    if *count > 1 && Editor::can_fix(*kind) && ui.button(format!("Fix all {count}")).clicked() {
        session.fix(|finding| finding.kind == *kind);
    }
}

/// A link that takes the camera to the finding, and a button that fixes it.
fn show_finding(ui: &mut Ui, session: &mut Session, finding: &Finding) {
    let place = finding.cell.map_or("the level".to_owned(), |cell| cell.to_string());
    let link = ui.link(place).on_hover_text(&finding.message);
    if link.clicked()
        && let Some(cell) = finding.cell
    {
        session.camera.center = session.level().grid.layout().cell_bounds(cell).center;
        session.camera.follows = false;
    }
    if Editor::can_fix(finding.kind) && ui.small_button("Fix").clicked() {
        session.fix(|other| other == finding);
    }
}
