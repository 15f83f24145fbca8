//! Whether an LDtk project and its separate level files still fit together after a restore.
//!
//! LDtk names each file after its level, so a version from before a level was renamed would land in another
//! level's file, or in one that nothing reads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{Result, fail};
use crate::io::bundle::Content;
use crate::io::encoding::decode_text;
use crate::io::journal::content_of;
use crate::io::paths::{self, Folder};
use crate::io::project_folder::{real_folder, real_path};
use crate::io::store::Store;

/// As much of a project, a world or a level as tells which level is in which file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Listing {
    /// Projects from before LDtk 1.0 have no other id.
    uid: Option<i64>,
    external_rel_path: Option<String>,
    levels: Vec<Listing>,
    worlds: Vec<Listing>,
}

/// `project` and the paths of `restored` are real paths.
pub(super) fn refuse_if_levels_have_moved(
    store: &dyn Store,
    project: &Path,
    restored: &BTreeMap<PathBuf, Content>,
) -> Result<()> {
    if !has_extension(project, "ldtk") {
        return Ok(());
    }
    let (listed, misfits) = files_of(store, project, restored);
    let (_, misfits_now) = files_of(store, project, &BTreeMap::new());
    let unlisted = restored.keys().filter(|it| has_extension(it, "ldtkl") && !listed.contains(*it));
    if let Some(path) = misfits.difference(&misfits_now).chain(unlisted).next() {
        fail!(
            Unsupported,
            "that version is from before levels were renamed or removed, and doesn't fit {}; give the levels their old names again first",
            path.display()
        );
    }
    Ok(())
}

/// The level files that a project lists, and those of them that are missing or hold another level.
fn files_of(
    store: &dyn Store,
    project: &Path,
    restored: &BTreeMap<PathBuf, Content>,
) -> (BTreeSet<PathBuf>, BTreeSet<PathBuf>) {
    let read = |path: &Path| -> Option<Listing> {
        let content = match restored.get(path) {
            Some(content) => content.clone(),
            None => content_of(store, path).ok()?,
        };
        serde_json::from_str(&decode_text(&content?)).ok()
    };
    let (listing, folder) = (read(project).unwrap_or_default(), real_folder(project));
    let (mut listed, mut misfits) = (BTreeSet::new(), BTreeSet::new());
    for level in listing.levels.iter().chain(listing.worlds.iter().flat_map(|world| &world.levels))
    {
        let Some(reference) = &level.external_rel_path else { continue };
        let path = Folder { store, path: folder }.locate(&paths::join("", reference));
        let path = real_path(store, &path).unwrap_or(path);
        if read(&path).is_none_or(|own| own.uid != level.uid) {
            misfits.insert(path.clone());
        }
        listed.insert(path);
    }
    (listed, misfits)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
