//! Opening, reloading and saving, without ever losing an edit.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use tilehit::{Grid, Tile};
use tilehit_levels::{Entity, EntityKind, Format, Level, Options, TileRules, files};

use super::{EVERYWHERE, Session};
use crate::bundled;
use crate::editor::{Editor, Paint};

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

/// Something that would discard unsaved edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Opening another level.
    Open(Origin),
    /// Opening another level of the same file.
    ChooseLevel(String),
    /// Reading the same files again.
    Reload,
    /// Closing the window.
    Close,
}

impl Origin {
    pub(super) fn load(&self, options: &Options) -> Result<Level, String> {
        let level = match self {
            Self::File(path, rules) => {
                rules.as_ref().map(TileRules::open).transpose().and_then(|rules| {
                    let mut options = options.clone();
                    options.rules = rules.or(options.rules);
                    Level::open_with(path, &options)
                })
            }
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

    fn digest_of_files(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.watched_files().iter().for_each(|path| files::read(path).ok().hash(&mut hasher));
        hasher.finish()
    }

    /// Reloads the level if its files are no longer what was last read or written.
    pub fn notice_disk(&mut self) {
        let digest = self.digest_of_files();
        if digest != std::mem::replace(&mut self.on_disk, digest) {
            self.request(Request::Reload);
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
            Some(Request::Reload) => self.reload(),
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

    fn reload(&mut self) {
        match self.origin.load(&self.options) {
            Ok(level) => {
                let old = std::mem::replace(&mut self.editor, Editor::new(level));
                self.editor.tool = old.tool;
                // The layers may have changed under an art brush.
                if !matches!(old.paint, Paint::Art(..)) {
                    self.editor.paint = old.paint;
                }
                self.restart_game();
                self.note_opened("Reloaded");
            }
            Err(error) => {
                _ = self.report(Err(format!(
                    "Keeping the old level, since the new one can't be read: {error}"
                )))
            }
        }
    }

    pub(super) fn note_opened(&mut self, verb: &str) {
        self.on_disk = self.digest_of_files();
        let (source, name) = (&self.level().source, self.name());
        self.report(match source.warnings.first() {
            Some(warning) => Err(format!("{verb} {name}, but {warning}")),
            None if source.collision.is_empty() => Ok(format!("{verb} {name}")),
            None => Ok(format!("{verb} {name}. Collision: {}", source.collision)),
        });
    }

    /// Where to offer to save: the level's own file, unless that is an editor's.
    pub fn suggested_path(&self) -> PathBuf {
        match (&self.save_path, &self.origin) {
            (Some(path), _) => path.clone(),
            (None, Origin::File(path, _))
                if Format::for_saving(path).ok() == self.level().source.format =>
            {
                path.clone()
            }
            (None, Origin::File(path, _)) => path.with_extension("thit"),
            (None, _) => Path::new(&self.name()).with_extension("thit"),
        }
    }

    /// Where saving needs no questions: where it last went, if that format still loses nothing.
    pub fn settled_path(&self) -> Option<PathBuf> {
        self.save_path
            .clone()
            .filter(|path| self.losses(path).is_ok_and(|losses| losses.is_empty()))
    }

    /// What saving to a path would lose.
    ///
    /// # Errors
    ///
    /// If its extension names no format that can be written.
    pub fn losses(&self, path: &Path) -> Result<Vec<String>, tilehit_levels::Error> {
        Format::for_saving(path).map(|format| self.level().losses(format))
    }

    /// Saves the level, and goes on with any pending request. Returns whether it was saved.
    pub fn save(&mut self, path: &Path) -> bool {
        let is_saved =
            self.report(self.level().save(path).map(|()| format!("Saved {}", path.display())));
        if is_saved {
            self.editor.mark_saved();
            (self.save_path, self.on_disk) = (Some(path.to_owned()), self.digest_of_files());
            self.go_ahead();
        }
        is_saved
    }

    /// Saves the game so far as a replay. Returns whether it was saved.
    pub fn save_replay(&mut self, path: &Path) -> bool {
        let save = || {
            if path.extension().is_none_or(|extension| extension != "replay") {
                return Err("a replay's name must end in .replay".to_owned());
            }
            let replay = self.game.replay().map_err(|error| error.to_string())?;
            let text = format!("# level {}\n{replay}", self.name());
            files::write(path, text.as_bytes())
                .map_err(|error| format!("{}: {error}", path.display()))?;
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
