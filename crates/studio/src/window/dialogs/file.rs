//! The dialog that asks for a file to open or to save, and warns of what saving would lose.

use std::path::Path;

use eframe::egui::Ui;

use super::fields::{Access, path_field};
use crate::session::Session;
use crate::window::Window;
use crate::window::widgets::PROBLEM;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Open,
    Save,
    SaveReplay,
}

pub(in crate::window) struct FileDialog {
    pub(super) purpose: Purpose,
    path: String,
    warnings: Vec<String>,
    /// The path that the warnings are about. Working them out is too slow to do in each frame.
    checked_path: Option<String>,
}

impl FileDialog {
    pub(super) fn new(purpose: Purpose, path: &Path) -> Self {
        let path = path.to_string_lossy().into_owned();
        Self { purpose, path, warnings: Vec::new(), checked_path: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        let access = if self.purpose == Purpose::Open { Access::Read } else { Access::Write };
        path_field(ui, "File", access, &mut self.path, "");
        if self.checked_path.as_ref() != Some(&self.path) {
            self.checked_path = Some(self.path.clone());
            self.warnings = self.find_warnings(session);
        }
        for warning in &self.warnings {
            ui.colored_label(PROBLEM, warning);
        }
    }

    /// Returns whether the dialog can close.
    pub(super) fn confirm(&self, window: &mut Window) -> bool {
        match self.purpose {
            Purpose::Save => window.session.save_as(self.path()),
            Purpose::SaveReplay => window.session.save_replay(self.path()),
            Purpose::Open => {
                window.open(self.path().to_owned());
                true
            }
        }
    }

    fn path(&self) -> &Path {
        Path::new(self.path.trim())
    }

    fn find_warnings(&self, session: &Session) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.purpose == Purpose::Save {
            let losses = match session.editor.losses_at(self.path()) {
                Ok(losses) => losses,
                Err(error) => return vec![error.to_string()],
            };
            for loss in losses {
                warnings.push(format!("In this format, {loss}."));
            }
        }
        if self.purpose != Purpose::Open && session.editor.store().exists(self.path()) {
            warnings.push("This replaces the file that is there.".to_owned());
        }
        warnings
    }
}
