//! A level's files over time: opening them, noticing new versions, merging, and saving.
//!
//! `file_set` holds the bytes of all the files at one time. `save` puts an edited level into a copy
//! of those, and `reload` merges it with a new version. `save_as` writes under another name.
//! `commit` writes the files, all or none, and `versions` keeps what they were.

mod commit;
mod copied_objects;
mod earlier_saves;
mod file_set;
mod kept_files;
mod left_levels;
mod level_listing;
mod live_markers;
mod marker_choice;
mod markers;
mod merge;
mod moved_entities;
mod overflow;
mod reload;
mod renames;
mod restoring;
mod rooms;
mod save;
mod save_as;
mod sidecar_file;
mod starting_points;
mod undone_reloads;
mod verify;
mod versions;
mod watch;
mod world_entry;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use earlier_saves::EarlierSaves;
use file_set::FileSet;
pub use kept_files::{Kept, KeptFile, KeptName, KeptStage, keep, open_as_kept, resume_after_crash};
use left_levels::LeftLevel;
pub use live_markers::{LiveMarkers, follow_edits};
pub use merge::{Bases, Keep, Merged, merge, shift_held_by};
pub use reload::{NewVersion, Reloaded};
use restoring::BeforeRestore;
pub use restoring::note_restore;
pub use save_as::SavedAs;
pub use versions::KeptVersion;
use watch::Watch;

use crate::error::{Context, Error, fail};
use crate::io::disk::Disk;
use crate::io::store::Store;
use crate::{Level, Options, formats};

/// The files of one level: its own, its rules file, and those that it refers to. It saves an edited
/// level back into them, and merges the edits with any version that another program writes.
///
/// `tilehit-editor` holds one of these. Use it directly to change a level from code:
///
/// ```
/// use tilehit::Tile;
/// use tilehit_levels::{LevelFile, Options};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("room.txt");
/// # std::fs::write(&path, "; The first room.\nS...\n####\n")?;
/// let mut file = LevelFile::open(&path, &Options::default())?;
/// let mut level = file.level().clone();
/// level.grid.set([2, 0], Tile::DEATH)?;
/// file.save(&level)?;
/// assert_eq!(std::fs::read_to_string(&path)?, "; The first room.\nS.x.\n####\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelFile {
    options: Options,
    /// The files as another program last wrote them. Every save starts from these, so it doesn't
    /// matter what was saved or undone in between.
    original: FileSet,
    /// The files as the artist's program may still hold them, if it hasn't noticed our saves.
    artists_copy: FileSet,
    /// The files as we last read or wrote them.
    stored: FileSet,
    /// The level that `artists_copy` gives.
    as_read: Arc<Level>,
    /// The level that `stored` gives.
    as_saved: Arc<Level>,
    earlier_saves: EarlierSaves,
    /// `stored` is what we have saved or restored, and not what another program has written.
    is_last_writer: bool,
    /// The references that our saves have cleared, the oldest first.
    cleared_fields: Vec<formats::ClearedField>,
    /// The files from before the last reloads that took a layer away or brought an entity from another
    /// level, the oldest first. Saving after such a reload was undone needs what those had.
    earlier: Vec<FileSet>,
    /// One for each restore since the last reload.
    before_restores: Vec<BeforeRestore>,
    restore_count: usize,
    /// How many versions have been kept since a reload followed renamed maps. `None` if none has.
    versions_since_renames: Option<usize>,
    /// `stored` is from a backup, and we may have saved after that was taken.
    is_from_backup: bool,
    /// The levels of the same file that we saved before this one was opened.
    left_levels: Vec<LeftLevel>,
    watch: Watch,
}

/// What came of saving.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The files that were written or removed.
    pub files: Vec<PathBuf>,
    /// What another format has [lost](Level::losses), in words.
    pub losses: Vec<String>,
    /// What else the user should know, in words, such as an export that is now out of date.
    pub warnings: Vec<String>,
}

impl LevelFile {
    /// Opens a level of any format from the disk. A level with no collision is not an error here.
    ///
    /// # Errors
    ///
    /// As [`Level::open_with`].
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::open_in(Arc::new(Disk), path.as_ref(), None, options)
    }

    /// Opens a level from any store. `rules` is a rules file there that takes the place of
    /// [`Options::rules`], and is watched for changes as the level's own files are.
    ///
    /// # Errors
    ///
    /// As [`Level::open_with`].
    pub fn open_in(
        store: Arc<dyn Store>,
        path: &Path,
        rules: Option<&Path>,
        options: &Options,
    ) -> Result<Self, Error> {
        let files = FileSet::in_store(store, path, rules);
        let mut warnings = Vec::new();
        commit::tidy_up(&**files.store(), files.name(), &mut warnings);
        let mut file = Self::of_files(files, options)?;
        // A save that was killed early may have left files beside a world's maps too.
        let mut folders = std::collections::BTreeSet::from([path.parent()]);
        for other in file.paths().filter(|it| !file_set::is_picture(it)) {
            if folders.insert(other.parent()) {
                commit::tidy_up(&**file.store(), other, &mut warnings);
            }
        }
        file.warn_on_opening(warnings);
        Ok(file)
    }

    fn warn_on_opening(&mut self, warnings: Vec<String>) {
        if !warnings.is_empty() {
            Arc::make_mut(&mut self.as_saved).source.warnings.splice(0..0, warnings);
            self.as_read = self.as_saved.clone();
        }
    }

    /// Opens a level that is held in memory, such as a bundled one. It has no
    /// [path](Self::path), and [`save_as`](Self::save_as) writes it into `store`.
    ///
    /// # Errors
    ///
    /// As [`Level::read`].
    pub fn from_bytes(
        store: Arc<dyn Store>,
        name: &str,
        bytes: &[u8],
        options: &Options,
    ) -> Result<Self, Error> {
        Self::of_files(FileSet::in_memory(store, name, bytes), options)
    }

    /// Writes a new Tiled map for a PNG image of tiles, and opens it. It has the layers `Background`
    /// and `Walls`, and all that is painted in the second blocks.
    ///
    /// # Errors
    ///
    /// If the path is taken or doesn't end in `.tmx`, the image can't be read, or a size is beyond
    /// the limits.
    pub fn create_in(
        store: Arc<dyn Store>,
        path: &Path,
        image: &Path,
        size: [u32; 2],
        tile_size: [u32; 2],
    ) -> Result<Self, Error> {
        if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("tmx")) {
            let path = path.display();
            fail!(
                Unsupported,
                "{path}: a new level with art is a Tiled map, so its name must end in .tmx"
            );
        }
        save_as::refuse_to_replace(&*store, path)?;
        let text = formats::blank_map(&*store, path, image, tile_size, size)?;
        store.write(path, text.as_bytes()).at(path.display())?;
        Self::open_in(store, path, None, &Options::default())
    }

    fn of_files(mut files: FileSet, options: &Options) -> Result<Self, Error> {
        let mut options = options.clone();
        options.allow_no_collision = true;
        options.all_art = true;
        options.is_for_editing = true;
        let level = Arc::new(files.level(&options)?);
        options.choose_by_id(level.source.level_id.best());
        let mut watch = Watch::default();
        watch.add(files.paths());
        Ok(Self {
            options,
            original: files.clone(),
            artists_copy: files.clone(),
            stored: files,
            as_read: level.clone(),
            as_saved: level,
            earlier_saves: EarlierSaves::default(),
            is_last_writer: false,
            cleared_fields: Vec::new(),
            earlier: Vec::new(),
            before_restores: Vec::new(),
            restore_count: 0,
            versions_since_renames: None,
            is_from_backup: false,
            left_levels: Vec::new(),
            watch,
        })
    }

    /// The level as it was last read or saved.
    pub fn level(&self) -> &Level {
        &self.as_saved
    }

    /// The two versions that another program's changes may start from: the level as it was read,
    /// and as it was last saved. A backup keeps both, so that its edits can be merged later.
    pub fn bases(&self) -> [Arc<Level>; 2] {
        [self.as_read.clone(), self.as_saved.clone()]
    }

    /// The file that [`save`](Self::save) writes to. `None` for a level that is held in memory.
    pub fn path(&self) -> Option<&Path> {
        self.original.path()
    }

    /// The level's path or, for a level that is held in memory, the name that it was given.
    pub fn name(&self) -> &Path {
        self.original.name()
    }

    /// Every file that reading the level has asked for, whether it was found or not.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.original.paths()
    }

    /// The rules file that the level was [opened with](Self::open_in), if any.
    pub fn rules_path(&self) -> Option<&Path> {
        self.original.rules_path()
    }

    /// The options that the level was opened with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Where the files are kept.
    pub fn store(&self) -> &Arc<dyn Store> {
        self.original.store()
    }

    /// Whether a file may have changed, and was then left alone from the last call to this one. If
    /// so, it is time to [reload](Self::reload). This costs a few system calls.
    pub fn poll(&mut self) -> bool {
        self.watch.has_settled_changes(&**self.stored.store())
    }
}
