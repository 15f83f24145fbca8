//! Saving an edited level into the files that it came from.
//!
//! A save works on a copy of the files in memory, in four steps:
//!
//! 1. `markers` makes the layers that mark collision follow the edited grid.
//! 2. The format's `splice` puts all that it can hold into the level's own file.
//! 3. The result is read, and `overflow` lists the edits that it lacks. Those go into the sidecar.
//! 4. The result is read again, and `verify` compares it with the edited level.
//!
//! Only then is anything written. Saving never changes the level: if the files would open as
//! anything else, the save is refused.

use std::path::PathBuf;

use super::file_set::FileSet;
use super::sidecar_file::SidecarFile;
use super::{LevelFile, Saved, markers, overflow, rooms, verify};
use crate::error::{Context, Error, Result, fail};
use crate::formats::{self, Revision};
use crate::model::EditNotes;
use crate::rules::overrides::WhichLevel;
use crate::{Level, Options};

/// Where a level is kept among the files.
struct Home {
    /// The level's index in the file that was opened.
    index: usize,
    /// The level's own map, if the file that was opened is a Tiled world.
    map: Option<PathBuf>,
}

impl LevelFile {
    /// Saves a level into the files, and changes nothing there but what was edited. What the level's
    /// own file can't hold goes into a rules file beside it.
    ///
    /// # Errors
    ///
    /// If the level has no [path](Self::path), if another program has changed the files since they
    /// were last [reloaded](Self::reload), if they would not open as this level, or if writing
    /// fails. Each file is written whole or not at all.
    pub fn save(&mut self, level: &Level) -> Result<Saved, Error> {
        let Some(path) = self.path() else {
            fail!(NotFound, "the level has no file yet; save it under a name");
        };
        if self.store().exists(path) && !self.stored.is_current() {
            fail!(
                Unsupported,
                "{}: another program has changed it; reload it first",
                path.display()
            );
        }
        let revised = self.revised_files(level)?;
        self.stored.note_deletions();
        let files = revised.write_over(&mut self.stored)?;
        self.watch.add(self.stored.paths());
        self.as_saved = level.clone().into();
        Ok(Saved { files, losses: Vec::new() })
    }

    /// The edited level as it would be if its collision came from the layers with this name.
    ///
    /// # Errors
    ///
    /// If there is no such layer, if the options already choose the collision, or if the level
    /// [couldn't be saved](Self::save).
    pub fn with_collision_layer(&self, edited: &Level, name: &str) -> Result<Level, Error> {
        if self.has_chosen_collision() {
            fail!(Unsupported, "the options that the level was opened with choose its collision");
        }
        // The collision is about to be derived anew, so only the art has to come through.
        let (mut files, read_back) = self.put_edits_into_files(edited)?;
        verify::has_same_art(edited, &read_back).at(self.name().display())?;
        let home = Home::find(&mut files, &self.options)?;
        let level_path = home.path(&files);
        let mut sidecar = SidecarFile::beside(&mut files, &level_path)?;
        sidecar.overrides.collision_layer = Some(name.to_owned());
        sidecar.put_into(&mut files)?;
        let mut level = files.level(&self.options)?;
        level.source.shift = edited.source.shift;
        Ok(level)
    }

    /// The files with the edits in them, checked to give the edited level. Nothing is written.
    pub(super) fn revised_files(&self, edited: &Level) -> Result<FileSet> {
        let (files, read_back) = self.put_edits_into_files(edited)?;
        verify::is_same(edited, &read_back).at(self.name().display())?;
        Ok(files)
    }

    /// Returns the files with the edits in them, and the level that they then give.
    fn put_edits_into_files(&self, edited: &Level) -> Result<(FileSet, Level)> {
        let (options, name) = (&self.options, self.name().display());
        let is_own_grid_replaced =
            edited.source.abilities.has_own_grid && self.has_chosen_collision();
        if options.tile_size.is_some() || is_own_grid_replaced {
            fail!(
                Unsupported,
                "{name}: it was scaled or given other collision on opening; save it under another name"
            );
        }

        let mut files = self.original.clone();
        let as_read = files.level(options)?;
        if is_unedited(&as_read, edited) {
            return Ok((files, as_read));
        }
        verify::can_become(&as_read, edited).at(&name)?;
        let read_back = if edited.rooms().is_empty() {
            revise(&mut files, options, Some(as_read), edited)?
        } else {
            for room in rooms::edited_rooms(&mut files, options, &as_read, edited)? {
                revise(&mut files, &room.options, None, &room.level)?;
            }
            files.level(options)?
        };
        Ok((files, read_back))
    }

    fn has_chosen_collision(&self) -> bool {
        self.options.layer.is_some() || self.options.rules.is_some() || self.rules_path().is_some()
    }
}

impl Home {
    fn find(files: &mut FileSet, options: &Options) -> Result<Self> {
        let (index, map) = files.read(options, |file, _| {
            let index = file.index_of(options.level.as_deref())?;
            Ok((index, file.map_of(index).map(str::to_owned)))
        })?;
        Ok(Self { index, map: map.map(|map| files.locate(&map)) })
    }

    /// The file that the level's sidecar lies beside.
    fn path(&self, files: &FileSet) -> PathBuf {
        self.map.clone().unwrap_or_else(|| files.name().to_owned())
    }

    /// How that sidecar refers to the level.
    fn in_sidecar<'a>(&self, level: &'a Level) -> WhichLevel<'a> {
        if self.map.is_some() {
            return WhichLevel { name: None, is_first: true };
        }
        let name = level.source.levels.get(self.index).map(String::as_str);
        WhichLevel { name, is_first: self.index == 0 }
    }
}

/// Puts one level's edits into the files, and returns the level that they then give. `as_read` is
/// the level that they give now, if that is at hand.
fn revise(
    files: &mut FileSet,
    options: &Options,
    as_read: Option<Level>,
    edited: &Level,
) -> Result<Level> {
    let home = Home::find(files, options)?;
    let (path, which) = (home.path(files), home.in_sidecar(edited));

    // The base is what the level's own file holds, without what earlier saves left in the sidecar.
    let mut sidecar = SidecarFile::beside(files, &path)?;
    sidecar.start_afresh(edited, which);
    let has_sidecar_changed = sidecar.put_into(files)?;
    let base = match as_read {
        Some(level) if !has_sidecar_changed => level,
        _ => files
            .level(options)
            .or_else(|_| level_without_chosen_layer(files, options, &sidecar))?,
    };

    let with_markers = markers::following_collision(&base, edited)?;
    splice_into(files, &home, &Revision { old: &base, new: &with_markers }).at(path.display())?;
    let written = files.level(options).at("the saved file couldn't be read again")?;
    if written.grid.size() != edited.grid.size() && !edited.is_infinite() {
        fail!(Unsupported, "{}: its layers differ in size, so it can't be resized", path.display());
    }

    sidecar.add(overflow::changes(&base, &written, edited)?, which);
    if sidecar.put_into(files)? { files.level(options) } else { Ok(written) }
}

fn splice_into(files: &mut FileSet, home: &Home, revision: &Revision) -> Result<()> {
    let mut path = home.path(files);
    let main = files.bytes(&path).at("reading it")?;
    let mut external = None;
    if let Some(reference) = formats::external_file(&main, home.index, revision)? {
        path = files.locate(&reference);
        external = Some(files.bytes(&path).at(path.display())?);
    }
    files.set(&path, Some(formats::splice(&main, external.as_deref(), home.index, revision)?));
    Ok(())
}

/// The layer that was chosen for collision may be a new one, which the file has yet to get.
fn level_without_chosen_layer(
    files: &FileSet,
    options: &Options,
    sidecar: &SidecarFile,
) -> Result<Level> {
    let (mut files, mut sidecar) = (files.clone(), sidecar.clone());
    sidecar.overrides.collision_layer = None;
    sidecar.put_into(&mut files)?;
    files.level(options)
}

fn is_unedited(as_read: &Level, edited: &Level) -> bool {
    // Undoing puts a grid's outlines back in another order, so the grids are compared apart.
    let edited_but_for_grid = Level { grid: as_read.grid.clone(), ..edited.clone() };
    *as_read == edited_but_for_grid
        && EditNotes::of(as_read) == EditNotes::of(edited)
        && as_read.grid.layout() == edited.grid.layout()
        && verify::collision_difference(as_read, edited).is_none()
}
