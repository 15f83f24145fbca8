//! The questions that the window asks by itself, so that no edit is lost unnoticed.

use eframe::egui::{self, Modal, Ui};
use tilehit_editor::Keep;
use tilehit_levels::internal::printable;

use super::Window;
use super::widgets::{PROBLEM, answer_buttons};
use crate::session::{Request, Session};

#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Whether to recover the edits that a killed window left.
    Recovery,
    /// Whose changes stay where both the file and the edits have changed.
    Conflict,
    /// What to do with unsaved edits before another level opens or the window closes.
    UnsavedEdits,
}

#[derive(Clone, Copy)]
enum Answer {
    RecoverBackup,
    DiscardBackup,
    Resolve(Keep),
    SaveEdits,
    DiscardEdits,
    Later,
}

impl Window {
    /// The most urgent question that is open.
    pub(super) fn question(&self) -> Option<Question> {
        let session = &self.session;
        if session.offered_backup().is_some() {
            Some(Question::Recovery)
        } else if session.editor.has_conflict() && !session.is_conflict_put_off {
            Some(Question::Conflict)
        } else if session.pending.is_some() {
            Some(Question::UnsavedEdits)
        } else {
            None
        }
    }

    pub(super) fn show_question(&mut self, context: &egui::Context) {
        let Some(question) = self.question() else { return };
        let modal = Modal::new(egui::Id::unique("question")).show(context, |ui| {
            ui.set_width(420.0);
            match question {
                Question::Recovery => ask_about_backup(ui, &self.session),
                Question::Conflict => ask_about_conflict(ui),
                Question::UnsavedEdits => ask_about_edits(ui, &self.session),
            }
        });
        match modal.inner {
            Some(answer) => self.take_answer(question, answer),
            None if modal.should_close() => self.take_answer(question, Answer::Later),
            None => {}
        }
    }

    fn take_answer(&mut self, question: Question, answer: Answer) {
        let session = &mut self.session;
        match answer {
            Answer::RecoverBackup => session.recover(),
            Answer::DiscardBackup => session.discard_offered_backup(),
            Answer::Resolve(keep) => {
                session.resolve(keep);
                // If the new version can't be read, the conflict stays, but the question must go.
                session.is_conflict_put_off = true;
            }
            Answer::SaveEdits => self.save(),
            Answer::DiscardEdits => session.carry_out_pending(),
            Answer::Later => match question {
                Question::Recovery => session.put_off_offered_backup(),
                Question::Conflict => session.is_conflict_put_off = true,
                Question::UnsavedEdits => session.pending = None,
            },
        }
    }
}

fn ask_about_backup(ui: &mut Ui, session: &Session) -> Option<Answer> {
    let name = match session.offered_backup()?.path() {
        Some(path) => printable(&path.to_string_lossy()),
        None => "a new level".to_owned(),
    };
    ui.heading("There are edits that were never saved");
    ui.label(format!("tilehit ended while {name} was being edited."));
    let answers = [
        ("Recover them", Answer::RecoverBackup),
        ("Discard them", Answer::DiscardBackup),
        ("Ask next time", Answer::Later),
    ];
    answer_buttons(ui, &answers)
}

fn ask_about_conflict(ui: &mut Ui) -> Option<Answer> {
    ui.heading("The level has changed on disk");
    ui.label("It has changed where you edited it too. Everywhere else, both sides' changes stay.");
    let answers = [
        ("Keep mine there", Answer::Resolve(Keep::Mine)),
        ("Take theirs there", Answer::Resolve(Keep::Theirs)),
        ("Decide later", Answer::Later),
    ];
    answer_buttons(ui, &answers)
}

fn ask_about_edits(ui: &mut Ui, session: &Session) -> Option<Answer> {
    ui.heading("There are unsaved edits");
    ui.label(match session.pending {
        Some(Request::Close) => "Closing the window would discard them.",
        _ => "Opening another level would discard them.",
    });
    // If saving has failed, the question stays open and says why.
    if session.message.is_problem {
        ui.colored_label(PROBLEM, &session.message.text);
    }
    let answers = [
        ("Save them", Answer::SaveEdits),
        ("Discard them", Answer::DiscardEdits),
        ("Keep editing", Answer::Later),
    ];
    answer_buttons(ui, &answers)
}
