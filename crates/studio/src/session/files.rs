//! Opening, reloading and saving, without ever losing an edit.

use std::path::{Path, PathBuf};

use tilehit::{Grid, Tile};
use tilehit_levels::{Entity, EntityKind, Format, Level, Options, files};

use super::{EVERYWHERE, Session};
use crate::editor::{Editor, Paint, merge};
use crate::{bundled, storage};

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A level file, and the rules file that goes with it.
    File(PathBuf, Option<PathBuf>),
    /// One of the [bundled] levels.
    Bundled(String),
    /// An empty room of `[columns, rows]` with square tiles of this size.
    New([u32; 2], f32),
}

/// The file that the level was last saved to.
#[derive(Debug)]
pub(super) struct Saved {
    path: PathBuf,
    /// Of what we wrote or last read there. If the file differs, it holds someone else's work.
    digest: u64,
}

impl Saved {
    fn now(path: &Path) -> Self {
        Self { path: path.to_owned(), digest: storage::digest(&[path.to_owned()]) }
    }
}

/// Something that would discard unsaved edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Opening another level.
    Open(Origin),
    /// Opening another level of the same file.
    ChooseLevel(String),
    /// Reading the same files again, whose changes conflict with the edits.
    Reload,
    /// Closing the window.
    Close,
}

impl Origin {
    pub(super) fn load(&self, options: &Options) -> Result<Level, String> {
        let level = match self {
            Self::File(path, rules) => storage::open(path, rules.as_deref(), options),
            Self::Bundled(name) => bundled::open(name, options)
                .ok_or_else(|| format!("there is no bundled level {name:?}"))?,
            Self::New(size, tile_size) => empty_room(*size, *tile_size).map_err(Into::into),
        };
        level.map_err(|error| error.to_string())
    }
}

fn empty_room(size @ [columns, rows]: [u32; 2], tile_size: f32) -> Result<Level, tilehit::Error> {
    let mut level = Level::new(Grid::new(size, [tile_size; 2])?);
    level.grid.fill([0, 0], size, Tile::SOLID)?;
    level.grid.fill([1, 1], [columns.saturating_sub(2), rows.saturating_sub(2)], Tile::EMPTY)?;
    let spawn = level.grid.layout().cell_bounds([columns as i32 / 2, rows as i32 - 2]).center;
    level.entities.push(Entity::new(EntityKind::Spawn, spawn));
    Ok(level)
}

impl Session {
    /// The level's name, for the title.
    pub fn name(&self) -> String {
        let file_name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        files::printable(&match &self.origin {
            Origin::File(path, _) => file_name(path),
            Origin::Bundled(name) => name.clone(),
            Origin::New(..) => "untitled".to_owned(),
        })
    }

    /// Which level of its file is open, if the file has several.
    pub fn chosen_level(&self) -> Option<&str> {
        let levels = &self.level().source.levels;
        self.options
            .level
            .as_deref()
            .or(levels.first().map(String::as_str))
            .filter(|_| levels.len() > 1)
    }

    /// The files whose changes should reload the level.
    pub fn watched_files(&self) -> Vec<PathBuf> {
        let Origin::File(path, rules) = &self.origin else { return Vec::new() };
        [path].into_iter().chain(rules).chain(&self.level().source.dependencies).cloned().collect()
    }

    /// Reloads the level if its files are no longer what was last read or written. The edits stay,
    /// and if one conflicts with the new version, a reload is left [`pending`](Self::pending).
    pub fn notice_disk(&mut self) {
        let digest = storage::digest(&self.watched_files());
        if digest == std::mem::replace(&mut self.on_disk, digest) {
            return;
        }
        let Some(theirs) = self.read_again() else { return };
        let merged = merge(&self.as_read, self.level(), &theirs);
        if merged.conflicts > 0 {
            self.pending = Some(Request::Reload);
        } else {
            self.adopt(theirs, merged.level);
        }
    }

    /// Ends a pending reload with the new version, and the edits over it.
    pub fn keep_edits(&mut self) {
        self.pending = None;
        if let Some(theirs) = self.read_again() {
            let merged = merge(&self.as_read, self.level(), &theirs);
            self.adopt(theirs, merged.level);
        }
    }

    /// Carries out a request, or leaves it [`pending`](Self::pending) if there are unsaved edits.
    pub fn request(&mut self, request: Request) {
        self.pending = Some(request);
        if !self.editor.has_unsaved_changes() {
            self.go_ahead();
        }
    }

    /// Carries out the pending request, whatever becomes of the edits.
    pub fn go_ahead(&mut self) {
        match self.pending.take() {
            Some(Request::Open(origin)) => self.open(origin, Options::default()),
            Some(Request::ChooseLevel(name)) => {
                let mut options = self.options.clone();
                options.level = Some(name);
                self.open(self.origin.clone(), options);
            }
            Some(Request::Reload) => {
                if let Some(theirs) = self.read_again() {
                    self.adopt(theirs.clone(), theirs);
                }
            }
            Some(Request::Close) => self.is_closed = true,
            None => {}
        }
    }

    fn open(&mut self, origin: Origin, options: Options) {
        match Self::new(origin, options) {
            Ok(opened) => {
                *self = Self {
                    shown: self.shown.clone(),
                    opacity: self.opacity,
                    stale: Some(EVERYWHERE),
                    ..opened
                }
            }
            Err(error) => _ = self.report(Err(error)),
        }
    }

    fn read_again(&mut self) -> Option<Level> {
        let level = self.origin.load(&self.options);
        if let Err(error) = &level {
            self.report(Err(format!(
                "Keeping the old level, since the new one can't be read: {error}"
            )));
        }
        level.ok()
    }

    /// Goes on with a new version of the level. The edits over it are one step to undo.
    fn adopt(&mut self, as_read: Level, edited: Level) {
        let has_edits = edited != as_read;
        let old = std::mem::replace(&mut self.editor, Editor::new(as_read.clone()));
        self.as_read = as_read;
        self.editor.tool = old.tool;
        // The layers may have changed under an art brush.
        if !matches!(old.paint, Paint::Art(..)) {
            self.editor.paint = old.paint;
        }
        if has_edits {
            self.editor.replace(edited);
        }
        if let (Some(saved), Origin::File(path, _)) = (&mut self.saved, &self.origin)
            && saved.path == *path
        {
            *saved = Saved::now(path);
        }
        self.restart_game();
        self.note_opened(if has_edits { "Kept the edits over the new" } else { "Reloaded" });
    }

    pub(super) fn note_opened(&mut self, verb: &str) {
        self.on_disk = storage::digest(&self.watched_files());
        let (source, name) = (&self.level().source, self.name());
        self.report(match source.warnings.first() {
            Some(warning) => Err(format!("{verb} {name}, but {warning}")),
            None if source.collision.is_empty() => Ok(format!("{verb} {name}")),
            None => Ok(format!("{verb} {name}. Collision: {}", source.collision)),
        });
    }

    /// Where to offer to save: the level's own file, unless that is an editor's.
    pub fn suggested_path(&self) -> PathBuf {
        match (&self.saved, &self.origin) {
            (Some(saved), _) => saved.path.clone(),
            (None, Origin::File(path, _))
                if Format::for_saving(path).ok() == self.level().source.format =>
            {
                path.clone()
            }
            (None, Origin::File(path, _)) => path.with_extension("thit"),
            (None, _) => Path::new(&self.name()).with_extension("thit"),
        }
    }

    /// Where saving needs no questions: where it last went, if that file is as we left it, and its
    /// format still loses nothing.
    pub fn settled_path(&self) -> Option<PathBuf> {
        let Saved { path, digest } = self.saved.as_ref()?;
        let is_ours = Saved::now(path).digest == *digest;
        (is_ours && self.losses(path).is_ok_and(|losses| losses.is_empty())).then(|| path.clone())
    }

    /// What saving to a path would lose.
    ///
    /// # Errors
    ///
    /// If its extension names no format that can be written.
    pub fn losses(&self, path: &Path) -> Result<Vec<String>, tilehit_levels::Error> {
        self.level().losses_at(path)
    }

    /// Saves the level, and goes on with any pending request. Returns whether it was saved.
    pub fn save(&mut self, path: &Path) -> bool {
        let is_saved =
            self.report(self.level().save(path).map(|()| format!("Saved {}", path.display())));
        if is_saved {
            self.editor.mark_saved();
            self.saved = Some(Saved::now(path));
            self.make_the_open_file(path);
            self.go_ahead();
        }
        is_saved
    }

    /// A saved file is the open one from now on. An artist's file stays open, so that their next
    /// version still arrives.
    fn make_the_open_file(&mut self, path: &Path) {
        let is_artists = matches!(
            self.as_read.source.format,
            Some(Format::Aseprite | Format::Tiled | Format::Ldtk | Format::Csv)
        );
        if is_artists && matches!(self.origin, Origin::File(..)) {
            return;
        }
        self.origin = Origin::File(path.to_owned(), None);
        // What the options did is in the file now.
        self.options = Options::default();
        self.options.allow_no_collision = true;
        self.as_read = self.origin.load(&self.options).unwrap_or_else(|_| self.level().clone());
        self.on_disk = storage::digest(&self.watched_files());
    }

    /// Saves the game so far as a replay. Returns whether it was saved.
    pub fn save_replay(&mut self, path: &Path) -> bool {
        let save = || {
            if path.extension().is_none_or(|extension| extension != "replay") {
                return Err("a replay's name must end in .replay".to_owned());
            }
            let replay = self.game.replay().map_err(|error| error.to_string())?;
            let text = format!("# level {}\n{replay}", self.name());
            storage::write(path, text.as_bytes())?;
            Ok(format!(
                "Saved {} ticks. Play them with: tilehit simulate {} {}",
                replay.ticks(),
                self.name(),
                path.display()
            ))
        };
        self.report(save())
    }
}
