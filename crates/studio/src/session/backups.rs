//! The window's use of an [`Autosave`], and its offer of edits that a killed window left.

use std::path::Path;

use tilehit_editor::{AbandonedBackup, Autosave, Backup};

use super::Session;

impl Session {
    /// Keeps a backup of unsaved edits in a folder from now on. If an earlier window left one there,
    /// that backup is [offered](Self::offered_backup).
    pub fn keep_backups_in(&mut self, folder: &Path) {
        let autosave = Autosave::in_folder(folder);
        self.offered_backup = autosave.find_abandoned(&self.editor);
        self.autosave = Some(autosave);
    }

    /// The edits that wait for the user to recover or to discard them.
    pub fn offered_backup(&self) -> Option<&Backup> {
        self.offered_backup.as_ref().map(AbandonedBackup::backup)
    }

    /// Opens the offered edits in place of the level.
    pub fn recover(&mut self) {
        let Some(offered) = self.offered_backup.take() else { return };
        let is_open = self.switch_to(offered.backup().recover(), "Recovered the edits to");
        if is_open && let Some(autosave) = &mut self.autosave {
            autosave.adopt(offered, &self.editor);
        }
    }

    /// Deletes the offered edits for good.
    pub fn discard_offered_backup(&mut self) {
        if let Some(offered) = self.offered_backup.take() {
            offered.discard();
        }
    }

    /// Leaves the offered edits where they are, to be offered again at the next start.
    pub fn put_off_offered_backup(&mut self) {
        self.offered_backup = None;
    }

    /// Whether backups are kept, and the stored one doesn't match the edits yet.
    pub fn is_backup_behind(&self) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.is_behind(&self.editor))
    }

    pub(super) fn update_backup(&mut self) {
        if let Some(autosave) = &mut self.autosave
            && let Err(error) = autosave.update(&self.editor)
        {
            self.report_problem(format!("The edits have no backup, so save them soon: {error}"));
        }
    }

    /// Deletes this window's own backup, because its edits were saved or given up.
    pub(super) fn discard_backup(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.discard();
        }
    }
}
