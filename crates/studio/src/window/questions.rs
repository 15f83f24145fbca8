//! What the window asks by itself, so that no edit is lost unnoticed.

use eframe::egui::{self, Modal, Ui};
use tilehit_editor::Keep;
use tilehit_levels::files;

use super::Window;
use super::panels::PROBLEM;
use crate::session::Request;

#[derive(Clone, Copy)]
pub(super) enum Question {
    Recovery,
    Conflict,
    UnsavedEdits,
}

impl Window {
    pub(super) fn question(&self) -> Option<Question> {
        let session = &self.session;
        if session.offered_backup().is_some() {
            Some(Question::Recovery)
        } else if session.editor.has_conflict() && !session.is_conflict_put_off {
            Some(Question::Conflict)
        } else {
            session.pending.as_ref().map(|_| Question::UnsavedEdits)
        }
    }

    pub(super) fn ask(&mut self, context: &egui::Context, question: Question) {
        let modal = Modal::new(egui::Id::unique("question")).show(context, |ui| {
            ui.set_width(420.0);
            match question {
                Question::Recovery => self.ask_about_backup(ui),
                Question::Conflict => self.ask_about_conflict(ui),
                Question::UnsavedEdits => self.ask_about_edits(ui),
            }
        });
        match question {
            _ if !modal.inner && !modal.should_close() => {}
            Question::Recovery => self.session.decline_backup(false),
            Question::Conflict => self.session.is_conflict_put_off = true,
            Question::UnsavedEdits => self.session.pending = None,
        }
    }

    /// This and the next two return whether the user has put the question off.
    fn ask_about_backup(&mut self, ui: &mut Ui) -> bool {
        let path = self.session.offered_backup().and_then(|backup| backup.path());
        let name =
            path.map_or("a new level".to_owned(), |it| files::printable(&it.to_string_lossy()));
        ui.heading("There are edits that were never saved");
        ui.label(format!("tilehit ended while {name} was being edited."));
        let [recovers, discards, waits] =
            buttons(ui, ["Recover them", "Discard them", "Ask next time"]);
        if recovers {
            self.session.recover();
        } else if discards {
            self.session.decline_backup(true);
        }
        waits
    }

    fn ask_about_conflict(&mut self, ui: &mut Ui) -> bool {
        ui.heading("The level has changed on disk");
        ui.label(
            "It has changed where you edited it too. Everywhere else, both sides' changes stay.",
        );
        let [mine, theirs, waits] =
            buttons(ui, ["Keep mine there", "Take theirs there", "Decide later"]);
        if mine || theirs {
            self.session.resolve(if mine { Keep::Mine } else { Keep::Theirs });
        }
        waits || mine || theirs
    }

    fn ask_about_edits(&mut self, ui: &mut Ui) -> bool {
        ui.heading("There are unsaved edits");
        ui.label(match self.session.pending {
            Some(Request::Close) => "Closing the window would discard them.",
            _ => "Opening another level would discard them.",
        });
        if self.session.message.is_problem {
            ui.colored_label(PROBLEM, &self.session.message.text);
        }
        let [saves, discards, waits] = buttons(ui, ["Save them", "Discard them", "Keep editing"]);
        if saves {
            self.save();
        } else if discards {
            self.session.go_ahead();
        }
        waits
    }
}

/// Returns which were clicked.
pub(super) fn buttons<const N: usize>(ui: &mut Ui, labels: [&str; N]) -> [bool; N] {
    ui.add_space(6.0);
    ui.horizontal(|ui| labels.map(|label| ui.button(label).clicked())).inner
}
