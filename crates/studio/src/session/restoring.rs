//! Bringing back a version from before a save, and telling the user how that went.

use super::Session;

impl Session {
    /// Puts one of the level's kept versions back into its files.
    pub fn restore(&mut self, number: usize) {
        match self.editor.restore(number) {
            Ok(saved) if saved.warnings.is_empty() => {
                self.report_success(format!("Restored version {number}. Undo takes that back"));
            }
            Ok(saved) => {
                let warnings = saved.warnings.join("; ");
                self.report_problem(format_args!("Restored version {number}, but {warnings}"));
            }
            Err(error) => self.report_problem(error),
        }
    }
}
