//! A conflict between recovered edits and what another program has done to the file meanwhile.

use tilehit_levels::internal::{Bases, merge};
use tilehit_levels::{Keep, Level};

use crate::{Editor, Error};

/// The two levels that recovering can give.
#[derive(Debug)]
pub(crate) struct RecoveryConflict {
    /// With the edits winning. The editor starts with this one.
    mine: Level,
    theirs: Level,
    /// Whether [`Editor::poll`] has told of the conflict.
    pub(crate) is_reported: bool,
}

impl RecoveryConflict {
    pub(super) fn new(mine: Level, theirs: Level) -> Self {
        Self { mine, theirs, is_reported: false }
    }
}

impl Editor {
    /// Does nothing unless there is such a conflict. The edits since recovering stay in either case.
    pub(crate) fn resolve_recovery(&mut self, keep: Keep) -> Result<(), Error> {
        if let Some(RecoveryConflict { mine, theirs, .. }) = &self.recovery_conflict
            && keep == Keep::Theirs
        {
            let bases = Bases { as_read: mine, as_saved: mine };
            let merged = merge(bases, self.level(), theirs, keep)?;
            self.cancel();
            self.keeping_brush(|canvas| canvas.replace(merged.level));
        }
        self.recovery_conflict = None;
        Ok(())
    }
}
