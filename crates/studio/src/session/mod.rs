//! Everything that the window shows and does, apart from the toolkit.

mod camera;
mod files;
mod findings;
mod marks;
mod recovery;
mod replays;
mod task;

pub use camera::{Camera, Screen};
pub use files::{Origin, Request};
use tilehit::{Aabb, Cell, Vec2};
use tilehit_characters::Input;
use tilehit_characters::simulation::{Kind, Rules};
use tilehit_editor::{Editor, Tool};
use tilehit_levels::files::printable;
use tilehit_levels::{Finding, Level, Options};

use self::findings::Findings;
use self::recovery::Recovery;
use crate::draw::raster::{self, Style};
use crate::game::{self, Game, Overlay, Shown};

/// A larger edit starts the game anew, and is no list of changed tiles in its replay.
const MAX_CELLS_TO_PATCH: i64 = 1 << 12;

/// The line at the foot of the window.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// What happened.
    pub text: String,
    /// Whether it went wrong.
    pub is_problem: bool,
}

/// One open level, played and edited at once.
#[derive(Debug)]
pub struct Session {
    /// The level and its edits.
    pub editor: Editor,
    /// The game in it.
    pub game: Game,
    /// What the canvas shows of it.
    pub camera: Camera,
    /// The parts of the overlay that are on.
    pub shown: Shown,
    /// The opacity of the collision.
    pub opacity: f32,
    /// The latest news.
    pub message: Message,
    /// What waits for the user to decide about unsaved edits.
    pub pending: Option<Request>,
    /// The user has put off deciding about a conflict.
    pub is_conflict_put_off: bool,
    /// The window may close.
    pub is_closed: bool,
    /// The pointer edits, and doesn't aim.
    pub is_editing: bool,
    /// The tool in hand.
    pub tool: Tool,
    /// A bit for each of the first layers that the user has hidden. Their files aren't told.
    pub hidden_layers: u128,
    findings: Findings,
    recovery: Recovery,
    /// An edit needs a new game, which starts when the stroke ends.
    is_game_stale: bool,
    /// The part of the world whose picture is out of date.
    stale: Option<Aabb>,
}

impl Session {
    /// Opens a level.
    ///
    /// # Errors
    ///
    /// If it can't be read.
    pub fn new(origin: Origin, options: Options) -> Result<Self, String> {
        let mut session = Self::of_editor(origin.open(&options)?)?;
        session.note_opened("Opened");
        Ok(session)
    }

    fn of_editor(mut editor: Editor) -> Result<Self, String> {
        editor.take_changes();
        let level = editor.level();
        let spawn = game::spawn_point(level);
        let game = Game::new(
            level,
            game::likely_rules(level),
            game::likely_kind(level),
            spawn,
            &game::usual_settings(),
        );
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
            tool: Tool::Brush,
            hidden_layers: 0,
            findings: Findings::UNKNOWN,
            recovery: Recovery::OFF,
            is_game_stale: false,
            stale: Some(EVERYWHERE),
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

    /// Puts a result on the message line. Returns whether it was a success.
    pub fn report(&mut self, result: Result<String, impl ToString>) -> bool {
        let is_problem = result.is_err();
        let text = printable(&result.unwrap_or_else(|error| error.to_string()));
        self.message = Message { text, is_problem };
        !is_problem
    }

    /// Lets time pass. Returns whether any tick used the keys.
    pub fn advance(&mut self, seconds: f32, input: Input) -> bool {
        self.catch_up_with_edits();
        let has_ticked = self.game.advance(seconds, input);
        // The world must hold still under the tools, whatever becomes of the player.
        if !self.is_editing || !self.editor.is_drawing() && input.direction | input.vertical != 0 {
            self.camera.follow(
                self.game.center() + self.game.smoothing(),
                self.level().grid.layout().bounds(),
                seconds,
            );
        }
        has_ticked
    }

    /// Switches between editing and playing. To play, the camera goes back to the player.
    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
        if !is_editing {
            self.editor.cancel();
            self.camera.follows = true;
        }
    }

    /// Switches to another character, where the player is.
    pub fn play_as(&mut self, kind: Kind) {
        self.game.place(kind, self.game.center());
    }

    /// Starts the game anew, with the tee of another game.
    pub fn play_under(&mut self, rules: Rules) {
        self.restart_game_under(rules);
        self.play_as(Kind::Tee);
    }

    /// The aim from the player to a world position.
    pub fn aim_at(&self, point: Vec2) -> [i32; 2] {
        let simulation = self.game.simulation();
        (simulation.level_to_tee(point) - simulation.level_to_tee(self.game.center()))
            .to_array()
            .map(|part| part as i32)
    }

    /// What `check` finds in the level. During a stroke or a long check, what it found before.
    pub fn findings(&mut self) -> &[Finding] {
        if !self.editor.is_drawing() {
            self.findings.renew(self.editor.level());
        }
        &self.findings.list
    }

    /// Whether those are of the level as it is.
    pub fn are_findings_current(&self) -> bool {
        self.findings.are_current()
    }

    /// Fixes the findings that `is_wanted`.
    pub fn fix(&mut self, is_wanted: impl Fn(&Finding) -> bool) {
        let wanted: Vec<_> =
            self.findings.list.iter().filter(|it| is_wanted(it)).cloned().collect();
        let fixed = self.editor.fix(&wanted).len();
        let news = format!("Fixed {fixed} of {}", wanted.len());
        self.report(if fixed == wanted.len() {
            Ok(news)
        } else {
            Err(news + "; the rest has to be done by hand")
        });
    }

    /// The part of the world whose picture has gone out of date since the last call.
    pub fn take_stale(&mut self) -> Option<Aabb> {
        self.stale.take()
    }

    /// Hands the editor's changes to the game and the picture.
    fn catch_up_with_edits(&mut self) {
        let changes = self.editor.take_changes();
        self.findings.is_stale |= !changes.is_empty();
        self.recovery.is_behind |= !changes.is_empty();
        // A replay has no line for an outline, and a DDNet map can't change under its tees.
        self.is_game_stale |= changes.outlines
            || changes.entities && self.game.has_other_bodies_than(self.editor.level())
            || !changes.is_empty() && self.game.simulation().rules() == Rules::Ddnet;
        if changes.everything {
            self.stale = Some(EVERYWHERE);
        } else if let Some([first, last]) = changes.cells {
            self.patch_cells(first, last);
        }
        if let Some(spawn) = self.editor.level().spawns().next().filter(|_| changes.entities) {
            self.game.spawn = spawn;
        }
        if !self.editor.is_drawing() && std::mem::take(&mut self.is_game_stale) {
            self.restart_game_under(self.game.simulation().rules());
        }
    }

    fn patch_cells(&mut self, first: Cell, last: Cell) {
        let (level, layout) = (self.editor.level(), self.editor.level().grid.layout());
        // A wall's edges and a DDNet tile's label depend on their neighbours.
        let overhangs = level.layers.iter().map(|layer| raster::overhang(level, layer));
        let margin = Vec2::from([overhangs.fold(layout.tile_size().length(), f32::max); 2]);
        let corners = [layout.cell_corner(first) - margin, layout.cell_bounds(last).max() + margin];
        let before = self.stale.into_iter().flat_map(|area| [area.min(), area.max()]);
        self.stale = Aabb::around(before.chain(corners));

        let count = i64::from(last.column - first.column + 1) * i64::from(last.row - first.row + 1);
        self.is_game_stale |= count > MAX_CELLS_TO_PATCH;
        if self.is_game_stale {
            return;
        }
        for row in first.row..=last.row {
            for cell in (first.column..=last.column).map(|column| Cell::new(column, row)) {
                let tile = level.grid.tile(cell);
                if tile != self.game.simulation().grid().tile(cell) {
                    self.game.set_tile(cell, tile);
                }
            }
        }
    }

    /// Starts the game anew in the editor's level, with the same player in the same place.
    fn restart_game_under(&mut self, rules: Rules) {
        let (level, old) = (self.editor.level(), &self.game);
        match Game::new(
            level,
            rules,
            old.player().character.kind(),
            old.center(),
            &old.changed_settings(),
        ) {
            Ok(mut game) => {
                (game.paused, game.spawn) = (old.paused, game::spawn_point(level));
                self.game = game;
            }
            Err(error) => _ = self.report(Err(error)),
        }
    }
}

const EVERYWHERE: Aabb = Aabb { center: Vec2::ZERO, size: Vec2::new(1e9, 1e9) };
