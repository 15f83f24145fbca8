//! Tells whether another program's version of a level was made from the one that we saved.

use std::collections::{HashMap, HashSet};

use super::merger::{count_changes, count_missing_changes};
use super::renamed_layers::has_contested_empty_layer;
use crate::level_file::file_set::FileSet;
use crate::{Entity, Level, Options};

/// What has become of the edits that we saved, in their version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SavedEdits {
    /// Their version has all of them.
    Kept,
    /// Their version has some. They may have taken the rest back on purpose, or have seen only an
    /// earlier save. Only the user knows.
    PartlyKept,
    /// Their program never saw our save, and has saved over it.
    Overwritten,
}

impl SavedEdits {
    /// Compares the files from before our saves, as we left them, and as they are now.
    pub(in crate::level_file) fn find(
        before: &FileSet,
        saved: &FileSet,
        now: &FileSet,
        options: &Options,
    ) -> Self {
        if saved.changes_are_kept_in(now, before) {
            return Self::Kept;
        }
        // No other program reads or writes a sidecar, so what is in one tells nothing.
        let files_now = now;
        let levels = [before, saved, now].map(|files| files.without_sidecars().level(options));
        let [Ok(before), Ok(saved), Ok(now)] = &levels else { return Self::Overwritten };
        let missing = count_missing_changes(before, saved, now);
        if has_contested_empty_layer(saved, before, now) {
            Self::PartlyKept
        } else if missing == 0 || have_only_changed_our_entities(before, saved, now) {
            Self::Kept
        } else if missing < count_changes(before, saved)
            || has_entity_we_added(before, saved, now)
            || !files_now.find_uuids(saved.uuids_beyond(before)).is_empty()
        {
            Self::PartlyKept
        } else {
            Self::Overwritten
        }
    }
}

/// Whether their version has all of our other edits, and each entity that we added under its id and its
/// name. They have then seen our save, and have gone on to change such an entity.
fn have_only_changed_our_entities(before: &Level, saved: &Level, now: &Level) -> bool {
    let keys_in = |level: &Level| -> HashSet<_> {
        level.entities.iter().map(|it| (it.id.clone(), it.name.clone())).collect()
    };
    let old_ids: HashSet<_> = before.entities.iter().map(|it| &it.id).collect();
    let mut ours = &keys_in(saved) & &keys_in(now);
    ours.retain(|(id, _)| !id.is_empty() && !old_ids.contains(id));
    if ours.is_empty() {
        return false;
    }
    let [saved, now] = [saved, now].map(|level| {
        let mut rest = level.clone();
        rest.entities.retain(|it| !ours.contains(&(it.id.clone(), it.name.clone())));
        rest
    });
    // The collision of such an entity is no other edit.
    let with_old_grid = Level { grid: before.grid.clone(), ..saved.clone() };
    count_changes(before, &with_old_grid) > 0 && count_missing_changes(before, &saved, &now) == 0
}

/// An entity that we added shows that they may have seen our save, even if they have moved or renamed it
/// since. So does its number, if their version counts that as used and has no such entity.
fn has_entity_we_added(before: &Level, saved: &Level, now: &Level) -> bool {
    let known: HashSet<_> = before.entities.iter().map(|it| (&it.id, &it.name)).collect();
    let mut added = saved.entities.iter().filter(|it| !known.contains(&(&it.id, &it.name)));
    let names: HashSet<_> = now.entities.iter().map(|it| (&it.id, &it.name)).collect();
    let by_id: HashMap<_, _> = now.entities.iter().map(|it| (&it.id, it)).collect();
    let shows_it = |entity: &Entity| {
        let is_new_number = !entity.id.is_empty() && !before.source.next_ids.has_used(&entity.id);
        match by_id.get(&entity.id).filter(|_| is_new_number) {
            _ if names.contains(&(&entity.id, &entity.name)) => true,
            Some(theirs) => theirs.position == entity.position,
            None => is_new_number && now.source.next_ids.has_used(&entity.id),
        }
    };
    added.any(shows_it)
}
