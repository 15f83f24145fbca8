//! Opening, reloading and saving, without ever losing an edit.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilehit::ErrorKind;
use tilehit_levels::editing::{self, Files, Merged, Side, error};
use tilehit_levels::files::store;
use tilehit_levels::{Format, Level, Options, files};

use crate::versions::Storage;
use crate::{Editor, Error};

/// What came of looking at the level's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reload {
    /// They are as they were.
    Unchanged,
    /// The level is their new version.
    Replaced,
    /// The level is their new version with the edits over it, which are one step to undo.
    Merged,
    /// The new version differs where the level was edited, may have moved by resizing, or has only a part
    /// of the saved edits. Nothing changes until
    /// [`Editor::resolve`] is called.
    Conflict,
}

/// Whose change stays in a conflict. Both sides keep all their others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// The one that was made here.
    Mine,
    /// The file's.
    Theirs,
}

/// What came of saving.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The files that were written or removed.
    pub files: Vec<PathBuf>,
    /// What another format has [lost](Level::losses), in words.
    pub losses: Vec<String>,
}

impl Editor {
    /// Opens a level of any format. One with no collision is no error here.
    ///
    /// # Errors
    ///
    /// As [`Level::open_with`].
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::of_files(Files::on_disk(path.as_ref(), None), options)
    }

    /// Writes a new Tiled map for a PNG image of tiles, and opens it. It has the layers `Background`
    /// and `Walls`, and all that is painted in the second blocks.
    ///
    /// # Errors
    ///
    /// If the path is taken or doesn't end in `.tmx`, the image can't be read, or a size is beyond
    /// the limits.
    pub fn create(
        path: impl AsRef<Path>,
        image: impl AsRef<Path>,
        size: [u32; 2],
        tile_size: [u32; 2],
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("tmx")) {
            return Err(refusal(
                path,
                "a new level with art is a Tiled map, so its name must end in .tmx",
            ));
        }
        refuse_to_replace(path)?;
        let text = editing::blank_tiled_map(path, image.as_ref(), tile_size, size)?;
        files::write(path, text.as_bytes())
            .map_err(|why| error(ErrorKind::Io, format_args!("{}: {why}", path.display())))?;
        Self::open(path, &Options::default())
    }

    #[doc(hidden)]
    pub fn of_files(files: Files, options: &Options) -> Result<Self, Error> {
        let storage = Storage::open(files, options)?;
        let mut editor = Self::new(Level::clone(&storage.bases[0]));
        editor.storage = Some(storage);
        Ok(editor)
    }

    /// The files and the options that it was opened with.
    #[doc(hidden)]
    pub fn origin(&self) -> Option<(&Files, &Options)> {
        self.storage.as_ref().map(|storage| (&storage.original, &storage.options))
    }

    /// The file that [`save`](Self::save) writes to.
    pub fn path(&self) -> Option<&Path> {
        self.storage.as_ref()?.original.path()
    }

    /// [Reloads](Self::reload) if a file has changed and then been left alone since the last call.
    /// It costs a few system calls, so call it some times a second. During a stroke it waits.
    ///
    /// # Errors
    ///
    /// As [`reload`](Self::reload), once for each change.
    pub fn poll(&mut self) -> Result<Reload, Error> {
        let storage = self.storage.as_mut().filter(|_| self.stroke.is_none());
        if storage.is_some_and(|storage| storage.watch.has_settled_changes()) {
            self.reload()
        } else {
            Ok(Reload::Unchanged)
        }
    }

    /// Reads the level's files again if they have changed, and keeps the edits over the new version.
    /// That includes saved edits that another program has since saved over.
    ///
    /// # Errors
    ///
    /// If the new version can't be read. The level stays as it is.
    pub fn reload(&mut self) -> Result<Reload, Error> {
        self.reload_keeping(None)
    }

    /// Whether a [conflict](Reload::Conflict) waits to be resolved.
    pub fn has_conflict(&self) -> bool {
        self.storage.as_ref().is_some_and(|storage| storage.has_conflict)
    }

    /// [Reloads](Self::reload) in spite of conflicts.
    ///
    /// # Errors
    ///
    /// As [`reload`](Self::reload).
    pub fn resolve(&mut self, keep: Keep) -> Result<Reload, Error> {
        self.reload_keeping(Some(if keep == Keep::Mine { Side::Ours } else { Side::Theirs }))
    }

    /// Saves into the file that was opened, and changes nothing there but what was edited. What that
    /// can't hold goes into a rules file beside it.
    ///
    /// It [reloads](Self::reload) first, so that it never writes over another program's work.
    ///
    /// # Errors
    ///
    /// If the level has no file, there is a [conflict](Self::has_conflict), the format can't hold
    /// its art, or writing fails. A file is written whole or not at all.
    pub fn save(&mut self) -> Result<Saved, Error> {
        self.end_step();
        let path = self.path().ok_or_else(has_no_file)?.to_owned();
        if store().exists(&path) && self.reload()? == Reload::Conflict {
            return Err(refusal(
                &path,
                "it has changed where the level was edited; choose whose changes stay",
            ));
        }
        let storage = self.storage.as_mut().ok_or_else(has_no_file)?;
        storage.on_disk.note_absence();
        let (revised, read_back) =
            storage.original.revised(&storage.options, self.canvas.level())?;
        let written = revised.write_over(&mut storage.on_disk)?;
        storage.watch.add(storage.on_disk.paths());
        // Painted art can bring collision that only reading the file works out.
        if let Some(level) = editing::with_collision_of(self.canvas.level(), &read_back) {
            self.canvas.replace(level);
        }
        storage.bases[1] = self.canvas.level().clone().into();
        self.canvas.history.mark_saved();
        Ok(Saved { files: written, losses: Vec::new() })
    }

    /// Saves under another name: as `.thit`, `.txt` or `.map`, or in the level's own format.
    ///
    /// The new file is the open one from now on, unless it loses something, or is a conversion of an
    /// Aseprite, Tiled, LDtk or CSV file. Then it is only an export, and the edits stay unsaved.
    ///
    /// # Errors
    ///
    /// As [`Level::save`] and [`save`](Self::save). A copy in an editor's format never replaces a
    /// file, and must stay in its folder if it refers to others.
    pub fn save_as(&mut self, path: impl AsRef<Path>) -> Result<Saved, Error> {
        let path = path.as_ref();
        if self.is_own_file(path) {
            return self.save();
        }
        self.end_step();
        let rules = editing::path_beside(path);
        if store().exists(&rules) {
            return Err(refusal(&rules, "it would change the saved level; choose another name"));
        }
        if self.is_copy(path) {
            return self.save_copy(path);
        }
        let losses = self.level().losses_at(path)?;
        self.level().save(path)?;
        let is_whole = self.level().losses(Format::for_saving(path)?).is_empty();
        if is_whole && !(self.is_artists() && self.path().is_some()) {
            self.go_on_with(Files::on_disk(path, None), &Options::default())?;
        }
        Ok(Saved { files: vec![path.to_owned()], losses })
    }

    /// What [`save_as`](Self::save_as) would lose.
    ///
    /// # Errors
    ///
    /// If the path's extension names no format that the level can be saved in.
    pub fn losses_at(&self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        if self.is_own_file(path) || self.is_copy(path) {
            Ok(Vec::new())
        } else {
            self.level().losses_at(path)
        }
    }

    fn is_own_file(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| own == path || files::is_same_file(own, path))
    }

    fn is_artists(&self) -> bool {
        matches!(
            self.level().source.format,
            Some(Format::Aseprite | Format::Tiled | Format::Ldtk | Format::Csv)
        )
    }

    fn is_copy(&self, path: &Path) -> bool {
        let extension = |path: &Path| path.extension().map(|it| it.to_ascii_lowercase());
        self.is_artists()
            && self.origin().is_some_and(|(files, _)| extension(files.name()) == extension(path))
    }

    fn save_copy(&mut self, path: &Path) -> Result<Saved, Error> {
        let (files, options) = self.origin().ok_or_else(has_no_file)?;
        refuse_to_replace(path)?;
        let (revised, _) = files.revised(options, self.level())?;
        let options = options.clone();
        let mut on_disk = Files::on_disk(path, files.rules_path());
        let files = revised.copied_to(path, files)?.write_over(&mut on_disk)?;
        self.go_on_with(on_disk, &options)?;
        Ok(Saved { files, losses: Vec::new() })
    }

    /// Makes a file that has just been written the open one.
    fn go_on_with(&mut self, files: Files, options: &Options) -> Result<(), Error> {
        let storage = Storage::open(files, options)?;
        self.restart(Level::clone(&storage.bases[0]), None);
        self.storage = Some(storage);
        Ok(())
    }

    fn reload_keeping(&mut self, winner: Option<Side>) -> Result<Reload, Error> {
        let Some(storage) = &mut self.storage else { return Ok(Reload::Unchanged) };
        let Some(path) = storage.on_disk.path().filter(|_| !storage.on_disk.is_current()) else {
            storage.has_conflict = false;
            return Ok(Reload::Unchanged);
        };
        let mut files = Files::on_disk(path, storage.on_disk.rules_path());
        let theirs = files.level(&storage.options);
        storage.watch.add(files.paths());
        let (theirs, ours) = (Arc::new(theirs?), self.canvas.level());
        let Merged { level, edits, conflicts, .. } =
            storage.merge(ours, (&files, &theirs), winner.unwrap_or(Side::Ours))?;
        storage.has_conflict = conflicts > 0 && winner.is_none();
        if storage.has_conflict {
            return Ok(Reload::Conflict);
        }

        let is_only_repainted = files.differ_only_in_pictures(&storage.on_disk)
            && !storage.has_saved_a_shift()
            && editing::with_collision_of(&storage.bases[1], &theirs).is_none()
            && level.layers.len() == ours.layers.len();
        storage.go_on_from(files, theirs.clone());
        if is_only_repainted {
            self.canvas.take_pictures_of(level);
        } else {
            self.restart(Level::clone(&theirs), (edits > 0).then_some(level));
        }
        Ok(if edits > 0 { Reload::Merged } else { Reload::Replaced })
    }

    /// Goes on with a level as it is in its file, and any edited version as one step to undo.
    pub(crate) fn restart(&mut self, level: Level, edited: Option<Level>) {
        self.cancel();
        self.keeping_brush(|canvas| {
            canvas.restart(level);
            edited.into_iter().for_each(|edited| canvas.replace(edited));
        });
    }
}

fn has_no_file() -> Error {
    error(ErrorKind::NotFound, "the level has no file yet; save it under a name")
}

fn refusal(path: &Path, why: &str) -> Error {
    error(ErrorKind::Unsupported, format_args!("{}: {why}", path.display()))
}

fn refuse_to_replace(path: &Path) -> Result<(), Error> {
    if store().exists(path) {
        Err(refusal(path, "there is a file already; choose another name"))
    } else {
        Ok(())
    }
}
