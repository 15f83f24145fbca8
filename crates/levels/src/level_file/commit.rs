//! Writing several files so that all of them change or none does. `io/journal.rs` tells how a reader
//! finds the level whole if this is killed.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};

use super::{Saved, versions};
use crate::error::{Context, Result, fail};
use crate::io::bundle::{self, Content, Entry, fingerprint};
use crate::io::journal::{JOURNAL, Journal, STAGED, content_of, is_sidecar};
use crate::io::paths::{MAX_FILE_BYTES, folder_of, is_absence};
use crate::io::project_folder::{is_in_project, real_folder, real_path};
use crate::io::store::Store;

/// What a save does to one file.
pub(super) struct Replacement {
    /// The path as the user knows it.
    name: PathBuf,
    /// The real path.
    pub(super) path: PathBuf,
    pub(super) old: Content,
    pub(super) new: Content,
}

/// What to do if the files' old contents can't be kept as a version.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OldVersion {
    /// Go on with a warning, since the edits that are saved matter more.
    MayBeLost,
    MustBeKept,
}

/// Gives files new contents, and keeps their old ones as a version of `level`, the file that the user
/// opened. After an error the files are as they were.
pub(super) fn commit(
    store: &dyn Store,
    level: &Path,
    contents: Vec<(PathBuf, Content)>,
    old_version: OldVersion,
) -> Result<Saved> {
    if contents.is_empty() {
        return Ok(Saved::default());
    }
    let level = real_path(store, level).at(level.display())?;
    let home = real_folder(&level);
    let (mut files, mut folders) = (Vec::new(), BTreeSet::from([home.to_owned()]));
    for (name, new) in contents {
        let path = real_path(store, &name).at(name.display())?;
        refuse_outside_project(store, home, &path)?;
        folders.insert(real_folder(&path).to_owned());
        files.push(Replacement { name, path, old: None, new });
    }

    let mut saved = Saved::default();
    let _locks = lock_and_settle(store, &folders, &mut saved.warnings)?;
    for file in &mut files {
        file.old = content_of(store, &file.path).at(file.name.display())?;
    }
    files.retain(|file| file.old != file.new);
    for file in &files {
        store.check_writable(&file.path).at(file.name.display())?;
    }
    saved.files.extend(files.iter().map(|file| file.name.clone()));
    // The first file decides whether a killed save counts, so it is one that other programs see too.
    files.sort_by_key(|file| is_sidecar(&file.path));

    let version = match versions::keep(store, &level, &files) {
        Ok(version) => version,
        Err(why) if old_version == OldVersion::MustBeKept => {
            fail!(
                Unsupported,
                "what this would replace could not be kept, so nothing was written: {why}"
            )
        }
        Err(why) => {
            saved.warnings.push(format!("the version from before could not be kept: {why}"));
            None
        }
    };
    let result = replace_all(store, home, &folders, &files);
    if let Some(version) = version {
        if result.is_ok() {
            versions::drop_oldest(store, real_folder(&version));
        } else {
            _ = store.remove(&version);
        }
    }
    saved.warnings.extend(result?);
    Ok(saved)
}

/// Finishes a killed save of one of a level's files, and clears away what it left in that file's folder. If
/// that can't be done, as in a read-only folder, the level is still read whole.
pub(super) fn tidy_up(store: &dyn Store, file: &Path, warnings: &mut Vec<String>) {
    let folder = folder_of(file);
    if !store.exists(&folder.join(JOURNAL)) && !store.exists(&folder.join(STAGED)) {
        store.remove_abandoned_files(folder);
    } else if let Ok(file) = real_path(store, file) {
        _ = lock_and_settle(store, &BTreeSet::from([real_folder(&file).to_owned()]), warnings);
    }
}

fn refuse_outside_project(store: &dyn Store, home: &Path, path: &Path) -> Result<()> {
    if !is_in_project(store, home, path) {
        fail!(
            Unsupported,
            "{}: it is outside the project of the file that was opened, so nothing was saved; \
             open it by itself, or put a .tiled-project file or a .git into a folder that holds both",
            path.display()
        );
    }
    Ok(())
}

/// Keeps other saves out of some folders, and finishes any save that was killed there.
pub(super) fn lock_and_settle(
    store: &dyn Store,
    folders: &BTreeSet<PathBuf>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Box<dyn Debug + Send>>> {
    // A save holds the folder of its journal until it ends, so a journal there is then a dead one's.
    let mut folders = folders.clone();
    let journals: Vec<_> = folders.iter().filter_map(|it| Journal::find(store, it)).collect();
    folders.extend(journals.into_iter().map(|journal| journal.folder));
    let mut locks = Vec::new();
    for folder in &folders {
        locks.push(store.lock_folder(folder).at(folder.display())?);
    }
    for folder in &folders {
        store.remove_abandoned_files(folder);
        if let Some(journal) = Journal::find(store, folder) {
            finish(store, &journal, warnings)
                .at("an earlier save was cut short, and can't be finished")?;
        }
        // What is left now is damaged, or names a journal that is gone.
        for path in [JOURNAL, STAGED].map(|name| folder.join(name)) {
            if store.exists(&path) {
                store.read_regular(&path).and_then(|_| store.remove(&path)).at(path.display())?;
            }
        }
    }
    Ok(locks)
}

fn finish(store: &dyn Store, journal: &Journal, warnings: &mut Vec<String>) -> Result<()> {
    for entry in journal.overtaken(store).at(journal.folder.display())? {
        let Some(bytes) = &entry.content else { continue };
        let beside = entry.path.with_added_extension("unsaved");
        if store.exists(&beside) {
            store.remove(&beside).at(beside.display())?;
        }
        store.write(&beside, bytes).at(beside.display())?;
        warnings.push(format!(
            "a save was cut short, and another program has changed {} since, so that file may lack its part of the save; {} has what was to be written",
            entry.path.display(),
            beside.display()
        ));
    }
    for entry in journal.unwritten(store).at(journal.folder.display())? {
        put(store, &entry.path, &entry.content).at(entry.path.display())?;
    }
    let path = journal.folder.join(JOURNAL);
    put(store, &path, &None).at(path.display())?;
    let folders: BTreeSet<_> = journal.entries.iter().map(|it| real_folder(&it.path)).collect();
    for folder in folders {
        store.remove_abandoned_files(folder);
        let pointer = pointer_to(&journal.folder, folder);
        if store.read_regular(&folder.join(JOURNAL)).is_ok_and(|bytes| bytes == pointer) {
            if store.exists(&folder.join(STAGED)) {
                _ = store.remove(&folder.join(STAGED));
            }
            _ = store.remove(&folder.join(JOURNAL));
        }
    }
    Ok(())
}

/// Returns a warning if the save counts, but some of it is only in the journal.
fn replace_all(
    store: &dyn Store,
    home: &Path,
    folders: &BTreeSet<PathBuf>,
    files: &[Replacement],
) -> Result<Option<String>> {
    if files.len() < 2 {
        for file in files {
            put(store, &file.path, &file.new).at(file.name.display())?;
        }
        return Ok(None);
    }
    let others = || folders.iter().map(PathBuf::as_path).filter(|folder| *folder != home);
    let staged = real_folder(&files[0].path).join(STAGED);
    let remove_journals = || {
        let is_gone = put(store, &home.join(JOURNAL), &None).is_ok();
        // While the journal is there, the staged file says that the save has not begun.
        if is_gone && store.exists(&staged) {
            _ = store.remove(&staged);
        }
        for folder in others() {
            _ = store.remove(&folder.join(JOURNAL));
        }
    };
    if let Err(error) = write_journals(store, home, others(), files, &staged) {
        remove_journals();
        return Err(error);
    }
    for (index, file) in files.iter().enumerate() {
        let written = if index == 0 && file.new.is_some() {
            store.move_over(&staged, &file.path)
        } else {
            put(store, &file.path, &file.new)
        };
        let Err(error) = written.at(file.name.display()) else { continue };
        if files[..index].iter().rev().all(|file| put(store, &file.path, &file.old).is_ok()) {
            remove_journals();
            return Err(error);
        }
        return Ok(Some(format!(
            "{error}; other programs see only a part of this save until tilehit next opens the level \
             for editing and finishes it"
        )));
    }
    remove_journals();
    Ok(None)
}

fn write_journals<'a>(
    store: &dyn Store,
    home: &Path,
    other_folders: impl Iterator<Item = &'a Path>,
    files: &[Replacement],
    staged: &Path,
) -> Result<()> {
    let mut entries = Vec::new();
    for Replacement { path, old, new, .. } in files {
        let replaces = fingerprint(old.as_deref());
        entries.push(Entry { path: relative(path, home), content: new.clone(), replaces });
    }
    let journal = bundle::encode(&entries);
    if journal.len() as u64 > MAX_FILE_BYTES {
        fail!(TooLarge, "one save can write at most {} MiB", MAX_FILE_BYTES >> 20);
    }
    for folder in other_folders {
        store.write(&folder.join(JOURNAL), &pointer_to(home, folder)).at(folder.display())?;
    }
    if let Some(bytes) = &files[0].new {
        store.write(staged, bytes).at(files[0].name.display())?;
    }
    store.write(&home.join(JOURNAL), &journal).at(home.join(JOURNAL).display())
}

/// The journal in another folder, whose one entry names the folder with the real one.
fn pointer_to(home: &Path, folder: &Path) -> Vec<u8> {
    bundle::encode(&[Entry { path: relative(home, folder), content: None, replaces: 0 }])
}

pub(super) fn relative(path: &Path, folder: &Path) -> PathBuf {
    pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned())
}

fn put(store: &dyn Store, path: &Path, content: &Content) -> io::Result<()> {
    match content {
        Some(bytes) => store.write(path, bytes),
        None => store.remove(path).or_else(|why| if is_absence(&why) { Ok(()) } else { Err(why) }),
    }
}
