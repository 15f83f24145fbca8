//! Opening, reloading and saving, and the questions that those raise.

use std::path::{Path, PathBuf};

use tilehit::{Grid, Tile};
use tilehit_editor::{Editor, Error, Keep, Reload};
use tilehit_levels::editing::{Files, rooms};
use tilehit_levels::{Entity, EntityKind, Level, Options, files};

use super::Session;
use crate::bundled;
use crate::game::free_place;

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A level file, and the rules file that goes with it.
    File(PathBuf, Option<PathBuf>),
    /// One of the [bundled] levels.
    Bundled(String),
    /// An empty room of `[columns, rows]` with square tiles of this size.
    New([u32; 2], f32),
    /// A Tiled map that is made for an image of tiles.
    FromImage {
        /// Where it is written.
        path: PathBuf,
        /// The PNG file.
        image: PathBuf,
        /// `[columns, rows]`.
        size: [u32; 2],
        /// The side of a tile.
        tile_size: u32,
    },
}

/// Something that would discard unsaved edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Opening another level.
    Open(Origin),
    /// Opening a level of the same file, alone or with the rest of its world.
    ChooseLevel {
        /// The level.
        name: String,
        /// Whether its world comes with it.
        stitch: bool,
    },
    /// Closing the window.
    Close,
}

impl Origin {
    pub(super) fn open(&self, options: &Options) -> Result<Editor, String> {
        let editor = match self {
            Self::File(path, rules) => {
                Editor::of_files(Files::on_disk(path, rules.as_deref()), options)
            }
            Self::Bundled(name) => {
                let found = bundled::LEVELS.iter().find(|(known, _)| known == name);
                let (_, bytes) =
                    found.ok_or_else(|| format!("there is no bundled level {name:?}"))?;
                Editor::of_files(Files::in_memory(name, bytes), options)
            }
            Self::New(size, tile_size) => {
                empty_room(*size, *tile_size).map(Editor::new).map_err(Into::into)
            }
            Self::FromImage { path, image, size, tile_size } => {
                Editor::create(path, image, *size, [*tile_size; 2])
            }
        };
        editor.map_err(|error| error.to_string())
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

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Session {
    /// The level's name, for the title.
    pub fn name(&self) -> String {
        self.editor
            .origin()
            .map_or("untitled".to_owned(), |(files, _)| files::printable(&file_name(files.name())))
    }

    /// Which level of its file is open, if the file has several, and whether with its whole world.
    pub fn chosen_level(&self) -> Option<(&str, bool)> {
        let (levels, (_, options)) = (&self.level().source.levels, self.editor.origin()?);
        let name = options.level.as_deref().or(levels.first().map(String::as_str));
        Some((name.filter(|_| levels.len() > 1)?, options.stitch))
    }

    /// Looks after the disk: takes any new version of the level, and renews the backup. It is meant
    /// to be called some times a second.
    pub fn tend_files(&mut self) {
        let reload = self.editor.poll();
        self.note_reload(reload);
        self.renew_backup();
    }

    /// Ends a [conflict](Editor::has_conflict).
    pub fn resolve(&mut self, keep: Keep) {
        let reload = self.editor.resolve(keep);
        self.note_reload(reload);
    }

    fn note_reload(&mut self, reload: Result<Reload, Error>) {
        match reload {
            Ok(Reload::Replaced) => self.note_opened("Reloaded"),
            Ok(Reload::Merged) => self.note_opened("Kept the edits over the new"),
            Ok(Reload::Conflict) => self.is_conflict_put_off = false,
            Ok(_) => {}
            Err(error) => {
                _ = self.report(Err(format!(
                    "Keeping the old level, since the new one can't be read: {error}"
                )))
            }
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
        let opened = match self.pending.take() {
            Some(Request::Open(origin)) => origin.open(&Options::default()),
            Some(Request::ChooseLevel { name, stitch }) => {
                let Some((files, options)) = self.editor.origin() else { return };
                let mut options = options.clone();
                (options.level, options.stitch) = (Some(name), stitch);
                let afresh = files
                    .path()
                    .map_or(files.clone(), |path| Files::on_disk(path, files.rules_path()));
                Editor::of_files(afresh, &options).map_err(|error| error.to_string())
            }
            Some(Request::Close) => {
                self.recovery.discard();
                self.is_closed = true;
                return;
            }
            None => return,
        };
        match opened {
            Ok(editor) => _ = self.go_on_with(editor, "Opened"),
            Err(error) => _ = self.report(Err(error)),
        }
    }

    /// Puts another level in its place. Returns whether that can be played.
    pub(super) fn go_on_with(&mut self, editor: Editor, verb: &str) -> bool {
        match Self::of_editor(editor) {
            Ok(mut opened) => {
                self.recovery.discard();
                std::mem::swap(&mut opened.recovery, &mut self.recovery);
                *self = Self { shown: self.shown.clone(), is_editing: self.is_editing, ..opened };
                self.note_opened(verb);
                self.go_to_chosen_room();
                true
            }
            Err(error) => self.report(Err(error)),
        }
    }

    /// In a whole world, the player starts in the room that was chosen.
    fn go_to_chosen_room(&mut self) {
        let (level, chosen) =
            (self.editor.level(), self.editor.origin().and_then(|it| it.1.level.as_ref()));
        let Some(room) = rooms(level).iter().find(|room| Some(&room.name) == chosen) else {
            return;
        };
        let start = level.spawns().find(|&spawn| room.contains(spawn));
        self.game.spawn = start.unwrap_or_else(|| free_place(level, room.bounds));
        self.game.respawn();
        self.camera.center = self.game.spawn;
    }

    pub(super) fn note_opened(&mut self, verb: &str) {
        let (source, name) = (&self.level().source, self.name());
        self.report(match source.warnings.first() {
            Some(warning) => Err(format!("{verb} {name}, but {warning}")),
            None if source.collision.is_empty() => Ok(format!("{verb} {name}")),
            None => Ok(format!("{verb} {name}. Collision: {}", source.collision)),
        });
    }

    /// Where to offer to save it under another name.
    pub fn suggested_path(&self) -> PathBuf {
        self.editor.path().unwrap_or(Path::new(&self.name())).with_extension("thit")
    }

    /// Saves the level into its own file, and goes on with any pending request. Returns whether it
    /// was saved.
    pub fn save(&mut self) -> bool {
        let saved = self.editor.save().map(|saved| {
            let names: Vec<_> = saved.files.iter().map(|path| file_name(path)).collect();
            if names.is_empty() {
                "There is nothing new to save".to_owned()
            } else {
                format!("Saved {}", names.join(" and "))
            }
        });
        self.is_conflict_put_off = false;
        self.after_saving(saved)
    }

    /// The same under another name. After a mere export, a request stays pending.
    pub fn save_as(&mut self, path: &Path) -> bool {
        let saved = self.editor.save_as(path).map(|_| match self.editor.has_unsaved_changes() {
            true => format!(
                "Exported {}. The edits to {} are not saved yet",
                path.display(),
                self.name()
            ),
            false => format!("Saved {}", path.display()),
        });
        self.after_saving(saved)
    }

    fn after_saving(&mut self, saved: Result<String, Error>) -> bool {
        let is_saved = self.report(saved);
        if is_saved && !self.editor.has_unsaved_changes() {
            self.recovery.discard();
            self.go_ahead();
        }
        is_saved
    }
}
