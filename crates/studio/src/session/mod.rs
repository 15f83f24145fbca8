//! Everything that the window shows and does, apart from the toolkit.

mod backups;
mod camera;
mod findings;
mod live_edits;
mod marks;
mod message;
mod opening;
mod origin;
mod playing;
mod reloading;
mod replays;
mod restoring;
mod saving;

use std::sync::Arc;

pub use camera::{Camera, Screen};
pub use message::Message;
pub use opening::Request;
pub use origin::Origin;
use tilehit::Aabb;
use tilehit_editor::{AbandonedBackup, Autosave, Editor};
use tilehit_levels::{Disk, Level, Options, Store};

use self::findings::Findings;
use crate::draw::raster::Style;
use crate::game::{self, Game, Overlay, Shown};

/// One open level, played and edited at once.
#[derive(Debug)]
pub struct Session {
    /// The level and its edits.
    pub editor: Editor,
    /// The game that runs in the level.
    pub game: Game,
    /// The part of the level that the canvas shows.
    pub camera: Camera,
    /// The parts of the overlay that are on.
    pub shown: Shown,
    /// The opacity of the collision, from 0 to 1.
    pub opacity: f32,
    /// The line at the foot of the window.
    pub message: Message,
    /// A request that waits for the user to decide about unsaved edits.
    pub pending: Option<Request>,
    /// Whether the user has put off deciding about a conflict.
    pub is_conflict_put_off: bool,
    /// Whether the window may close now.
    pub is_closed: bool,
    /// Whether the pointer edits the level. Otherwise it aims.
    pub is_editing: bool,
    /// A bit for each of the first 128 layers, set if the user has hidden the layer. Hiding changes
    /// only the view, and is not saved.
    pub hidden_layers: u128,
    findings: Findings,
    /// `None` if no backups are kept.
    autosave: Option<Autosave>,
    /// Edits that an earlier window left behind, until the user recovers or declines them.
    offered_backup: Option<AbandonedBackup>,
    /// Whether an edit needs a new game. The new game starts when the stroke ends.
    needs_new_game: bool,
    /// The part of the world whose picture is out of date.
    area_to_redraw: Option<Aabb>,
}

impl Session {
    /// Opens a level.
    ///
    /// # Errors
    ///
    /// If the level can't be read or played.
    pub fn new(origin: Origin, options: Options) -> Result<Self, String> {
        Self::new_in(Arc::new(Disk), origin, options)
    }

    /// [`new`](Self::new), for a program that keeps its files elsewhere than on the disk.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn new_in(store: Arc<dyn Store>, origin: Origin, options: Options) -> Result<Self, String> {
        let mut session = Self::of_editor(origin.open(store, &options)?)?;
        session.report_opened("Opened");
        Ok(session)
    }

    fn of_editor(mut editor: Editor) -> Result<Self, String> {
        // The game and the picture start from the whole level, so earlier changes don't matter.
        editor.take_changes();
        let level = editor.level();
        let spawn = game::spawn_point(level);
        let hero = game::Hero::of(level)?;
        let game = Game::new(level, game::likely_rules(level), hero.kind, spawn, &hero.settings);
        Ok(Self {
            camera: Camera::new(spawn, level.grid.layout().tile_size()),
            opacity: Style::default().collision,
            game: game.map_err(|error| error.to_string())?,
            editor,
            shown: Shown::default(),
            message: Message::default(),
            pending: None,
            is_conflict_put_off: false,
            is_closed: false,
            is_editing: false,
            hidden_layers: 0,
            findings: Findings::default(),
            autosave: None,
            offered_backup: None,
            needs_new_game: false,
            area_to_redraw: Some(live_edits::EVERYWHERE),
        })
    }

    /// The level as it is now.
    pub fn level(&self) -> &Level {
        self.editor.level()
    }

    /// Which parts of the level to draw.
    pub fn style(&self) -> Style {
        Style {
            art: self.shown.has(Overlay::Art),
            collision: if self.shown.has(Overlay::Collision) { self.opacity } else { 0.0 },
            hidden_layers: self.hidden_layers,
            walls_as_edges: self.shown.has(Overlay::Edges),
        }
    }

    /// Switches between editing and playing. For playing, the camera goes back to the player.
    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
        if !is_editing {
            self.editor.cancel();
            self.camera.follows = true;
        }
    }

    /// Takes any new version of the level's files, and brings the backup up to date. Call this some
    /// times a second.
    pub fn poll_files(&mut self) {
        self.poll_level();
        self.update_backup();
    }
}
