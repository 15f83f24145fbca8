//! Telling the user when the level's files have changed, and ending a conflict.

use tilehit_editor::{Error, Keep, Reload};

use super::Session;

impl Session {
    /// Ends a [conflict](tilehit_editor::Editor::has_conflict).
    pub fn resolve(&mut self, keep: Keep) {
        let reload = self.editor.resolve(keep);
        self.report_reload(reload);
    }

    /// Takes any new version of the level's files.
    pub(super) fn poll_level(&mut self) {
        let reload = self.editor.poll();
        self.report_reload(reload);
    }

    fn report_reload(&mut self, reload: Result<Reload, Error>) {
        match reload {
            Ok(Reload::Replaced) => self.report_opened("Reloaded"),
            Ok(Reload::Merged) => self.report_opened("Kept the edits over the new"),
            // The user is asked about each new version, even after putting off the last one.
            Ok(Reload::Conflict) => self.is_conflict_put_off = false,
            Ok(_) => {}
            Err(error) => self.report_problem(format!(
                "Keeping the old level, since the new one can't be read: {error}"
            )),
        }
    }
}
