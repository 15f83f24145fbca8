//! Noticing that files have changed, by asking for their sizes and times. That works on any file
//! system, and for a file or a folder that isn't there yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tilehit_levels::files::{Stamp, store};

#[derive(Debug, Default)]
pub(crate) struct Watch {
    /// `None` until a path is first looked at, and `Some(None)` if nothing was there.
    stamps: BTreeMap<PathBuf, Option<Option<Stamp>>>,
    is_unsettled: bool,
}

impl Watch {
    pub(crate) fn add<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) {
        paths.for_each(|path| _ = self.stamps.entry(path.to_owned()).or_default());
    }

    /// Whether a file may have changed, and was then left alone from the last call to this one.
    /// An editor writes a file in several steps.
    pub(crate) fn has_settled_changes(&mut self) -> bool {
        let mut has_changed = false;
        for (path, old) in &mut self.stamps {
            let stamp = store().stamp(path);
            has_changed |= old.replace(stamp) != Some(stamp);
        }
        std::mem::replace(&mut self.is_unsettled, has_changed) && !has_changed
    }
}
