//! Saving the level, and telling the user what was written.

use std::path::{Path, PathBuf};

use super::Session;

impl Session {
    /// The path to offer for saving the level under another name.
    pub fn suggested_path(&self) -> PathBuf {
        self.editor.path().unwrap_or(Path::new(&self.name())).with_extension("thit")
    }

    /// Saves the level into its own file, and goes on with any pending request. Returns whether the
    /// level was saved.
    pub fn save(&mut self) -> bool {
        // If a conflict stops the save, the user has to be asked about it again.
        self.is_conflict_put_off = false;
        match self.editor.save() {
            Ok(saved) => {
                let names: Vec<_> = saved.files.iter().map(|path| file_name(path)).collect();
                let outcome = if names.is_empty() {
                    "There is nothing new to save".to_owned()
                } else {
                    format!("Saved {}", names.join(" and "))
                };
                if saved.warnings.is_empty() {
                    self.report_success(outcome);
                } else {
                    self.report_problem(format_args!(
                        "{outcome}, but {}",
                        saved.warnings.join("; ")
                    ));
                }
            }
            Err(error) => {
                self.report_problem(error);
                return false;
            }
        }
        self.go_on_after_saving();
        true
    }

    /// Saves the level under another name, and returns whether the file was written. If that was
    /// only an export, the edits are still unsaved, and any request stays pending.
    pub fn save_as(&mut self, path: &Path) -> bool {
        if let Err(error) = self.editor.save_as(path) {
            self.report_problem(error);
            return false;
        }
        let path = path.display();
        if self.editor.has_unsaved_changes() {
            let name = self.name();
            self.report_success(format!("Exported {path}. The edits to {name} are not saved yet"));
        } else {
            self.report_success(format!("Saved {path}"));
            self.go_on_after_saving();
        }
        true
    }

    fn go_on_after_saving(&mut self) {
        self.discard_backup();
        self.carry_out_pending();
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
