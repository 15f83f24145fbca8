//! Keeping a backup of unsaved edits, and offering those that a killed window left.

use std::path::{Path, PathBuf};

use tilehit_editor::Backup;
use tilehit_levels::files::store;

use super::Session;
use super::task::Task;
use crate::storage::{Slot, write_backup};

#[derive(Debug)]
pub(super) struct Recovery {
    /// `None` if no backups are kept.
    folder: Option<PathBuf>,
    slot: Option<Slot>,
    writing: Task<Result<(), String>>,
    /// There are edits that the backup lacks.
    pub(super) is_behind: bool,
    offered: Option<(Slot, Backup)>,
}

impl Recovery {
    pub(super) const OFF: Self =
        Self { folder: None, slot: None, writing: Task::IDLE, is_behind: false, offered: None };

    pub(super) fn discard(&mut self) {
        self.writing.wait();
        self.slot.take().into_iter().for_each(Slot::discard);
    }
}

impl Session {
    /// From now on unsaved edits are kept in a folder. If an earlier window left some there, they
    /// are [offered](Self::offered_backup): those of this level first.
    pub fn keep_backups_in(&mut self, folder: &Path) {
        let own = self.editor.path().and_then(|path| store().absolute(path).ok());
        let left = Slot::abandoned(folder);
        self.recovery.offered = left.min_by_key(|(_, backup)| backup.path() != own.as_deref());
        self.recovery.folder = Some(folder.to_owned());
    }

    /// The edits that wait for the user to take or to discard them.
    pub fn offered_backup(&self) -> Option<&Backup> {
        self.recovery.offered.as_ref().map(|(_, backup)| backup)
    }

    /// Opens the offered edits in place of the level.
    pub fn recover(&mut self) {
        let Some((slot, backup)) = self.recovery.offered.take() else { return };
        if self.go_on_with(backup.recover(), "Recovered the edits to") {
            self.recovery.slot = Some(slot);
        }
    }

    /// Declines the offer: for good, or until the next start.
    pub fn decline_backup(&mut self, discards: bool) {
        if let Some((slot, _)) = self.recovery.offered.take().filter(|_| discards) {
            slot.discard();
        }
    }

    /// Whether the backup on the disk lacks edits.
    pub fn is_backup_behind(&self) -> bool {
        self.recovery.folder.is_some() && self.recovery.is_behind || self.recovery.writing.is_busy()
    }

    pub(super) fn renew_backup(&mut self) {
        let result = self.try_to_renew_backup();
        if let Err(error) = result {
            self.report(Err(format!("The edits have no backup, so save them soon: {error}")));
        }
    }

    fn try_to_renew_backup(&mut self) -> Result<(), String> {
        let recovery = &mut self.recovery;
        recovery.writing.poll().transpose()?;
        let is_due = !recovery.writing.is_busy() && !self.editor.is_drawing();
        if !is_due {
            return Ok(());
        }
        let is_behind = std::mem::take(&mut recovery.is_behind);
        if !self.editor.has_unsaved_changes() {
            recovery.discard();
        } else if let Some(folder) = recovery.folder.as_ref().filter(|_| is_behind) {
            let slot = match recovery.slot.take() {
                Some(slot) => slot,
                None => {
                    Slot::new(folder).map_err(|error| format!("{}: {error}", folder.display()))?
                }
            };
            let (path, backup) = (recovery.slot.insert(slot).path.clone(), self.editor.backup());
            recovery.writing = Task::start(move || write_backup(&path, &backup));
        }
        Ok(())
    }
}
