//! Where a file really is, and whether that is inside a level's project.

use std::io;
use std::path::{Path, PathBuf};

use super::paths::{Folder, folder_of};
use super::store::Store;

/// A folder that holds one of these is the top of a repository, and no project reaches above it.
const REPOSITORY_MARKS: [&str; 5] = [".git", ".hg", ".jj", ".svn", ".p4config"];
/// A folder that holds a name with one of these endings is a project's.
const PROJECT_MARKS: [&str; 2] = [".tiled-project", "project.godot"];

/// The one path of a file, whether or not it is there yet.
pub(crate) fn real_path(store: &dyn Store, path: &Path) -> io::Result<PathBuf> {
    store.canonical(path).or_else(|error| {
        let path = store.behind_links(path);
        Ok(store.canonical(folder_of(&path))?.join(path.file_name().ok_or(error)?))
    })
}

/// The folder of a [real path](real_path). It is empty at the top of a store that is not a disk.
pub(crate) fn real_folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Whether a path is in a folder, or in a project that the folder is part of. Both are real paths.
pub(crate) fn is_in_project(store: &dyn Store, folder: &Path, path: &Path) -> bool {
    for above in folder.ancestors() {
        // A store whose paths have no root, such as a web page's, holds only what the user gave it.
        let is_top = above.as_os_str().is_empty()
            || REPOSITORY_MARKS.iter().any(|mark| store.exists(&above.join(mark)));
        if path.starts_with(above) && (above == folder || is_top || has_project_mark(store, above))
        {
            return true;
        }
        if is_top {
            break;
        }
    }
    false
}

fn has_project_mark(store: &dyn Store, folder: &Path) -> bool {
    let names = store.names_in(folder).unwrap_or_default();
    names.iter().any(|name| PROJECT_MARKS.iter().any(|mark| name.to_string_lossy().ends_with(mark)))
}

/// The path from a folder to the nearest Tiled project in it or above it, within its repository.
pub(crate) fn nearest_tiled_project(Folder { store, path }: Folder) -> Option<String> {
    for (count, above) in store.canonical(path).ok()?.ancestors().enumerate() {
        let names = store.names_in(above).unwrap_or_default();
        let names = names.iter().filter_map(|name| name.to_str());
        if let Some(name) = names.clone().filter(|name| name.ends_with(PROJECT_MARKS[0])).min() {
            return Some("../".repeat(count) + name);
        }
        if names.into_iter().any(|name| REPOSITORY_MARKS.contains(&name)) {
            break;
        }
    }
    None
}
