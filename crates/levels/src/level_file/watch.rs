//! Noticing that files have changed, by asking for their sizes and times. That works on any file
//! system, and for a file or a folder that isn't there yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::io::store::{Stamp, Store};

/// What was at a path when it was last looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Seen {
    #[default]
    NotYet,
    Nothing,
    File(Stamp),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    paths: BTreeMap<PathBuf, Seen>,
    /// The last look found a change, so the file may still be being written.
    is_unsettled: bool,
}

impl Watch {
    pub(super) fn add<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) {
        for path in paths {
            self.paths.entry(path.to_owned()).or_default();
        }
    }

    /// Whether the last call found a change and this one finds none. Waiting for that matters,
    /// because an art program writes a file in several steps.
    pub(super) fn has_settled_changes(&mut self, store: &dyn Store) -> bool {
        let was_unsettled = self.is_unsettled;
        self.is_unsettled = false;
        for (path, seen) in &mut self.paths {
            let now = store.stamp(path).map_or(Seen::Nothing, Seen::File);
            if *seen != now {
                *seen = now;
                self.is_unsettled = true;
            }
        }
        was_unsettled && !self.is_unsettled
    }
}
