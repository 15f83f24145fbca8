//! The questions that the window asks.
//!
//! A path can always be typed, because the system's file dialog needs a desktop portal or zenity.

use std::path::{Path, PathBuf};

use eframe::egui::{self, DragValue, Key, Modal, Ui};

use super::Window;
use super::panels::PROBLEM;
use crate::session::{Message, Origin, Request, Session};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Open,
    Save,
    SaveReplay,
}

pub(super) enum Dialog {
    /// With the lines that warn about the path, and the path that they were made for.
    File {
        purpose: Purpose,
        path: String,
        warnings: Option<(String, Vec<String>)>,
    },
    New {
        size: [u32; 2],
        tile_size: f32,
    },
    Resize {
        size: [u32; 2],
    },
}

impl Window {
    /// Saves at once if it has been saved before and nothing is lost. Otherwise asks.
    pub(super) fn save(&mut self) {
        match self.session.settled_path() {
            Some(path) => _ = self.session.save(&path),
            None => self.ask_where_to_save(),
        }
    }

    pub(super) fn ask_what_to_open(&mut self) {
        self.ask_for_file(Purpose::Open, PathBuf::new());
    }

    pub(super) fn ask_where_to_save(&mut self) {
        self.ask_for_file(Purpose::Save, self.session.suggested_path());
    }

    pub(super) fn ask_where_to_save_replay(&mut self) {
        self.ask_for_file(
            Purpose::SaveReplay,
            self.session.suggested_path().with_extension("replay"),
        );
    }

    fn ask_for_file(&mut self, purpose: Purpose, path: PathBuf) {
        self.session.message = Message::default();
        self.dialog = Some(Dialog::File {
            purpose,
            path: path.to_string_lossy().into_owned(),
            warnings: None,
        });
    }

    pub(super) fn dialogs(&mut self, context: &egui::Context) {
        if let Some(mut dialog) = self.dialog.take() {
            let modal = Modal::new(egui::Id::unique("dialog"))
                .show(context, |ui| dialog.show(ui, &mut self.session));
            self.dialog = (!modal.inner && !modal.should_close()).then_some(dialog);
        } else if let Some(request) = self.session.pending.clone()
            && Modal::new(egui::Id::unique("unsaved"))
                .show(context, |ui| self.ask_about_edits(ui, &request))
                .should_close()
        {
            self.session.pending = None;
        }
    }

    fn ask_about_edits(&mut self, ui: &mut Ui, request: &Request) {
        ui.heading("There are unsaved edits");
        ui.label(match request {
            Request::Reload => "The level has changed on disk, also where you edited it.",
            Request::Close => "Closing the window would discard them.",
            Request::Open(_) | Request::ChooseLevel(_) => {
                "Opening another level would discard them."
            }
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if *request == Request::Reload && ui.button("Keep mine there").clicked() {
                self.session.keep_edits();
            }
            if *request != Request::Reload && ui.button("Save them").clicked() {
                self.ask_where_to_save();
            }
            if ui.button("Discard them").clicked() {
                self.session.go_ahead();
            }
            if ui.button("Keep editing").clicked() {
                self.session.pending = None;
            }
        });
    }
}

impl Dialog {
    /// Returns whether it is over.
    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        ui.set_width(460.0);
        let (title, verb) = match self {
            Self::File { purpose: Purpose::Open, .. } => ("Open a level", "Open it"),
            Self::File { purpose: Purpose::Save, .. } => {
                ("Save the level as .thit, .txt or .map", "Save it")
            }
            Self::File { purpose: Purpose::SaveReplay, .. } => {
                ("Save what has happened as a replay", "Save it")
            }
            Self::New { .. } => ("New level", "Create it"),
            Self::Resize { .. } => ("Resize the level from its top-left corner", "Resize it"),
        };
        ui.heading(title);
        ui.add_space(4.0);
        match self {
            Self::File { purpose, path, warnings } => {
                path_field(ui, *purpose, path, warnings.is_none());
                if warnings.as_ref().is_none_or(|(about, _)| about != path) {
                    *warnings = Some((
                        path.clone(),
                        warnings_for(*purpose, Path::new(path.trim()), session),
                    ));
                }
                let failure = session.message.is_problem.then_some(&session.message.text);
                warnings
                    .iter()
                    .flat_map(|(_, lines)| lines)
                    .chain(failure)
                    .for_each(|line| _ = ui.colored_label(PROBLEM, line));
            }
            Self::New { size, tile_size } => {
                size_fields(ui, size);
                ui.add(
                    DragValue::new(tile_size).range(1.0..=256.0).prefix("tiles of ").suffix(" px"),
                );
            }
            Self::Resize { size } => size_fields(ui, size),
        }
        ui.add_space(6.0);
        let buttons =
            ui.horizontal(|ui| [ui.button(verb).clicked(), ui.button("Cancel").clicked()]);
        let [is_confirmed, is_cancelled] = buttons.inner;
        is_cancelled
            || (is_confirmed || ui.input(|input| input.key_pressed(Key::Enter)))
                && self.confirm(session)
    }

    /// Returns whether it worked.
    fn confirm(&self, session: &mut Session) -> bool {
        match self {
            Self::File { purpose: Purpose::Save, path, .. } => {
                return session.save(Path::new(path.trim()));
            }
            Self::File { purpose: Purpose::SaveReplay, path, .. } => {
                return session.save_replay(Path::new(path.trim()));
            }
            Self::File { path, .. } => {
                session.request(Request::Open(Origin::File(path.trim().into(), None)))
            }
            &Self::New { size, tile_size } => {
                session.request(Request::Open(Origin::New(size, tile_size)))
            }
            &Self::Resize { size } => {
                let resized = session.editor.resize(size);
                session.report(
                    resized.map(|()| format!("The level has {} x {} tiles", size[0], size[1])),
                );
            }
        }
        true
    }
}

fn size_fields(ui: &mut Ui, [columns, rows]: &mut [u32; 2]) {
    ui.horizontal(|ui| {
        for (side, unit) in [(columns, " columns"), (rows, " rows")] {
            ui.add(
                DragValue::new(side)
                    .range(2..=tilehit::Layout::MAX_SIDE)
                    .clamp_existing_to_range(false)
                    .suffix(unit),
            );
        }
    });
}

fn path_field(ui: &mut Ui, purpose: Purpose, path: &mut String, is_new: bool) {
    ui.horizontal(|ui| {
        let label = ui.label("Path");
        let field =
            ui.add(egui::TextEdit::singleline(path).desired_width(340.0)).labelled_by(label.id);
        if is_new {
            field.request_focus();
        }
        if ui.button("Browse").clicked() {
            let current = Path::new(path.as_str());
            let dialog =
                rfd::FileDialog::new().set_directory(tilehit_levels::files::folder_of(current));
            let name = current.file_name().unwrap_or_default().to_string_lossy();
            if let Some(chosen) = if purpose == Purpose::Open {
                dialog.pick_file()
            } else {
                dialog.set_file_name(name).save_file()
            } {
                *path = chosen.to_string_lossy().into_owned();
            }
        }
    });
}

fn warnings_for(purpose: Purpose, path: &Path, session: &Session) -> Vec<String> {
    let mut lines = match purpose {
        Purpose::Open => return Vec::new(),
        Purpose::SaveReplay => Vec::new(),
        Purpose::Save => match session.losses(path) {
            Ok(losses) => {
                losses.into_iter().map(|loss| format!("In this format, {loss}.")).collect()
            }
            Err(error) => return vec![error.to_string()],
        },
    };
    lines.extend(path.exists().then(|| "This replaces the file that is there.".to_owned()));
    lines
}
