//! The dialogs that the user opens. Each has a file of its own, and they share this frame.

mod add_layer;
mod fields;
mod file;
mod new_level;
mod resize;

use std::path::{Path, PathBuf};

use eframe::egui::{self, Key, Modal, Ui};

use self::add_layer::AddLayerDialog;
use self::file::{FileDialog, Purpose};
use self::new_level::NewLevelDialog;
use self::resize::ResizeDialog;
use super::Window;
use super::widgets::{PROBLEM, answer_buttons};
use crate::session::{Message, Session};

pub(super) enum Dialog {
    File(FileDialog),
    NewLevel(NewLevelDialog),
    Resize(ResizeDialog),
    AddLayer(AddLayerDialog),
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Confirm,
    Cancel,
}

impl Window {
    /// Saves into the level's own file. If the level has no file yet, asks for a name.
    pub fn save(&mut self) {
        if self.session.editor.path().is_some() {
            self.session.save();
        } else {
            self.ask_where_to_save();
        }
    }

    pub(super) fn ask_what_to_open(&mut self) {
        self.ask_for_file(Purpose::Open, PathBuf::new());
    }

    pub(super) fn ask_where_to_save(&mut self) {
        self.ask_for_file(Purpose::Save, self.session.suggested_path());
    }

    pub(super) fn ask_where_to_save_replay(&mut self) {
        let path = self.session.suggested_path().with_extension("replay");
        self.ask_for_file(Purpose::SaveReplay, path);
    }

    /// Asks how large a new level is to be. `image` is its tileset, or an empty path for none.
    pub(super) fn ask_for_new_level(&mut self, image: &Path) {
        self.open_dialog(Dialog::NewLevel(NewLevelDialog::new(image)));
    }

    pub(super) fn ask_for_margins(&mut self) {
        self.open_dialog(Dialog::Resize(ResizeDialog::default()));
    }

    /// Asks for the name of a new layer, which gets the tilesets of the layer `like`.
    pub(super) fn ask_for_new_layer(&mut self, like: usize) {
        self.open_dialog(Dialog::AddLayer(AddLayerDialog::new(like)));
    }

    fn ask_for_file(&mut self, purpose: Purpose, path: PathBuf) {
        self.open_dialog(Dialog::File(FileDialog::new(purpose, &path)));
    }

    fn open_dialog(&mut self, dialog: Dialog) {
        // A dialog shows the session's problem, which must not be one from before.
        self.session.message = Message::default();
        self.dialog = Some(dialog);
    }

    /// Shows the open dialog. It stays open until it is cancelled, or is confirmed and succeeds.
    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = Modal::new(egui::Id::unique("dialog"))
            .show(context, |ui| dialog.show(ui, &self.session));
        if modal.inner == Some(Answer::Cancel) || modal.should_close() {
            return;
        }
        if modal.inner == Some(Answer::Confirm) && self.confirm(&dialog) {
            return;
        }
        self.dialog = Some(dialog);
    }

    /// Does what a dialog was opened for. Returns whether that worked.
    fn confirm(&mut self, dialog: &Dialog) -> bool {
        self.session.message = Message::default();
        match dialog {
            Dialog::File(dialog) => dialog.confirm(self),
            Dialog::NewLevel(dialog) => dialog.confirm(&mut self.session),
            Dialog::Resize(dialog) => dialog.confirm(&mut self.session),
            Dialog::AddLayer(dialog) => dialog.confirm(&mut self.session),
        }
    }
}

impl Dialog {
    fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<Answer> {
        ui.set_width(480.0);
        ui.heading(self.title());
        ui.add_space(4.0);
        match self {
            Self::File(dialog) => dialog.show(ui, session),
            Self::NewLevel(dialog) => dialog.show(ui),
            Self::Resize(dialog) => dialog.show(ui, session),
            Self::AddLayer(dialog) => dialog.show(ui),
        }
        if session.message.is_problem {
            ui.colored_label(PROBLEM, &session.message.text);
        }
        let buttons = [(self.confirm_label(), Answer::Confirm), ("Cancel", Answer::Cancel)];
        let clicked = answer_buttons(ui, &buttons);
        if clicked.is_none() && ui.input(|input| input.key_pressed(Key::Enter)) {
            return Some(Answer::Confirm);
        }
        clicked
    }

    fn title(&self) -> &'static str {
        match self {
            Self::File(dialog) => match dialog.purpose {
                Purpose::Open => "Open a level, a replay or a tileset's image",
                Purpose::Save => "Save as .thit, .txt, .map or a copy",
                Purpose::SaveReplay => "Save what has happened as a replay",
            },
            Self::NewLevel(_) => "New level",
            Self::Resize(_) => "Add or cut columns and rows",
            Self::AddLayer(_) => "New layer",
        }
    }

    fn confirm_label(&self) -> &'static str {
        match self {
            Self::File(dialog) if dialog.purpose == Purpose::Open => "Open it",
            Self::File(_) => "Save it",
            Self::NewLevel(_) => "Create it",
            Self::Resize(_) => "Resize it",
            Self::AddLayer(_) => "Add it",
        }
    }
}
