//! A level's files as a backup keeps them. Recovering opens these, and then reloads, so that what
//! another program has done since the crash is merged as it would have been without the crash.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::earlier_saves::EarlierSave;
use super::file_set::{FileSet, is_picture};
use super::merge::shift_between;
use super::reload::{MAX_EARLIER_VERSIONS, Occasion};
use super::{LevelFile, Reloaded, copied_objects};
use crate::error::Error;
use crate::io::paths::folder_of;
use crate::io::store::Store;
use crate::model::EditNotes;
use crate::rules::sidecar;
use crate::{Level, Options};

/// A backup is written often, so it has only as many earlier saves as fit in this many bytes.
const MAX_BYTES_OF_SAVES: usize = 8 << 20;

/// One version of one of a level's files. Pictures are not kept.
#[derive(Clone, Debug)]
pub struct KeptFile {
    /// Which file it is.
    pub name: KeptName,
    /// Which version it is. A version is kept only if it differs from the original.
    pub stage: KeptStage,
    /// `None` if the file wasn't there.
    pub bytes: Option<Arc<[u8]>>,
}

/// The versions that a [`LevelFile`] has of its files. This is part of a backup's format.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum KeptStage {
    /// As another program last wrote them.
    Original,
    /// As the artist's program may still hold them.
    ArtistsCopy,
    /// As we last read or wrote them.
    Stored,
    /// As they were before a reload that may be undone. The oldest is number 0.
    Earlier(usize),
    /// As they were before one of our saves. The oldest is number 0.
    EarlierSave(usize),
}

/// Names a file in a way that holds when the level is moved or copied. This is part of a backup's
/// format.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum KeptName {
    /// The level's own file.
    Level,
    /// The rules file beside that.
    Sidecar,
    /// Another file, by its path from the level's folder.
    Other(String),
}

impl KeptName {
    fn of(path: &Path, level: &Path) -> Option<Self> {
        if path == level {
            return Some(Self::Level);
        }
        if path == sidecar::path_of(level) {
            return Some(Self::Sidecar);
        }
        let from_folder = path.strip_prefix(folder_of(level)).ok()?;
        Some(Self::Other(from_folder.to_str()?.to_owned()))
    }

    fn path(&self, level: &Path) -> PathBuf {
        match self {
            Self::Level => level.to_owned(),
            Self::Sidecar => sidecar::path_of(level),
            Self::Other(path) => folder_of(level).join(path),
        }
    }
}

/// What a backup keeps of a level that is being edited.
#[derive(Debug)]
pub struct Kept {
    /// The level itself.
    pub edited: Arc<Level>,
    /// The level as it was read, and as it was last saved.
    pub bases: [Arc<Level>; 2],
    /// Its files, in all the versions that are known of them.
    pub files: Vec<KeptFile>,
}

/// Gathers what a backup needs to go on with an `edited` level.
pub fn keep(file: &LevelFile, edited: &Level) -> Kept {
    let (original, edited) = file.start_of_save(edited);
    let mut bases = file.bases();
    // After an undone restore, the original files are those from before it.
    if let Some(shift) = file.shift_of_undone_restore(&edited) {
        for base in &mut bases {
            EditNotes::forget_shift(Arc::make_mut(base), -shift);
        }
    }
    Kept { files: kept_files(file, &original), edited: edited.into(), bases }
}

fn kept_files(file: &LevelFile, original: &FileSet) -> Vec<KeptFile> {
    let mut versions = vec![
        (original, KeptStage::Original),
        (&file.artists_copy, KeptStage::ArtistsCopy),
        (&file.stored, KeptStage::Stored),
    ];
    versions.extend(file.earlier.iter().zip((0..).map(KeptStage::Earlier)));
    let (mut saves, mut bytes) = (Vec::new(), 0);
    // The first one is the likeliest to be open in another program, and the newest come next.
    let mut outdated = file.earlier_saves.iter().filter(|save| save.is_outdated);
    let first = outdated.next();
    for save in outdated.rev() {
        bytes += save.files.bytes_beyond(original);
        if bytes <= MAX_BYTES_OF_SAVES {
            saves.push(&save.files);
        }
    }
    saves.extend(first.map(|save| &save.files));
    versions.extend(saves.into_iter().rev().zip((0..).map(KeptStage::EarlierSave)));

    let mut kept = Vec::new();
    for (files, stage) in versions {
        for path in files.paths().filter(|path| !is_picture(path)) {
            let bytes = files.content(path);
            // An earlier save is known by its own file, even if that is the original's.
            let is_needed = stage == KeptStage::Original
                || (matches!(stage, KeptStage::EarlierSave(_)) && path == files.name());
            let is_repeated = !is_needed && bytes == original.content(path);
            if let Some(name) = KeptName::of(path, files.name()).filter(|_| !is_repeated) {
                kept.push(KeptFile { name, stage, bytes });
            }
        }
    }
    kept
}

/// Opens a level as its original files gave it, which is what all its edits start from.
/// [`resume_after_crash`] has to follow.
///
/// # Errors
///
/// As [`LevelFile::open_in`].
pub fn open_as_kept(
    store: Arc<dyn Store>,
    path: &Path,
    rules: Option<&Path>,
    options: &Options,
    kept: &[KeptFile],
) -> Result<LevelFile, Error> {
    let put_into = |files: &mut FileSet, stage: KeptStage| {
        for file in kept.iter().filter(|file| file.stage == stage) {
            files.set(&file.name.path(files.name()), file.bytes.as_deref().map(Vec::from));
        }
    };
    let mut files = FileSet::in_store(store, path, rules);
    let mut warnings = Vec::new();
    super::commit::tidy_up(&**files.store(), files.name(), &mut warnings);
    put_into(&mut files, KeptStage::Original);
    let mut file = LevelFile::of_files(files, options)?;
    file.warn_on_opening(warnings);
    put_into(&mut file.stored, KeptStage::Stored);
    if kept.iter().any(|file| file.stage == KeptStage::ArtistsCopy) {
        put_into(&mut file.artists_copy, KeptStage::ArtistsCopy);
        let mut as_read = file.artists_copy.level(&file.options)?;
        as_read.source.shift = shift_between(&file.as_saved, &as_read).unwrap_or_default();
        file.as_read = as_read.into();
    }
    for stage in (0..MAX_EARLIER_VERSIONS).map(KeptStage::Earlier) {
        if kept.iter().any(|file| file.stage == stage) {
            let mut files = file.original.clone();
            put_into(&mut files, stage);
            file.earlier.push(files);
        }
    }
    for stage in (0..).map(KeptStage::EarlierSave) {
        if kept.iter().all(|file| file.stage != stage) {
            break;
        }
        let mut files = file.original.clone();
        put_into(&mut files, stage);
        // A save whose pictures or tilesets are gone by now only can't be asked about.
        let Ok(mut level) = files.level(&file.options) else { continue };
        level.source.shift = shift_between(&file.as_saved, &level).unwrap_or_default();
        file.earlier_saves.add_replaced(EarlierSave::new(files, level.into()), &file.stored);
    }
    Ok(file)
}

/// Tells a file that was [opened as it was kept](open_as_kept) which level it had last saved, and
/// [reloads](LevelFile::reload) it under the `edited` one.
///
/// # Errors
///
/// If the files can't be read as they are now, or have no sure place for one of the edits.
pub fn resume_after_crash(
    file: &mut LevelFile,
    mut saved: Level,
    edited: &mut Level,
) -> Result<Reloaded, Error> {
    // The file may have an entity that was deleted since, and its id is not free.
    edited.source.next_ids.skip_those_of(&saved.source.next_ids);
    for level in [&mut saved, edited] {
        copied_objects::read_again(level, &file.as_saved, &file.original, &file.options);
    }
    (file.as_saved, file.is_from_backup) = (saved.into(), true);
    file.is_last_writer = file.stored.changed_since(&file.original).next().is_some();
    let reloaded = file.reload_on(Occasion::AfterCrash, edited, None)?;
    file.is_from_backup = matches!(reloaded, Reloaded::Conflict);
    Ok(reloaded)
}
