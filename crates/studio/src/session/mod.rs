//! Everything that the window shows and does, apart from the toolkit.

mod camera;
mod files;

pub use camera::{Camera, Screen};
pub use files::{Origin, Request};
use tilehit::{Aabb, Vec2};
use tilehit_characters::Input;
use tilehit_characters::simulation::{Kind, Rules};
use tilehit_levels::files::printable;
use tilehit_levels::{Finding, Level, Options};

use crate::draw::raster::{self, Style};
use crate::draw::{Figure, Ink, Mark, marks};
use crate::editor::Editor;
use crate::game::{self, Game, Overlay, Shown};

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
    /// The window may close.
    pub is_closed: bool,
    origin: Origin,
    options: Options,
    /// The level as its origin last gave it.
    as_read: Level,
    saved: Option<files::Saved>,
    /// A digest of the level's files when they were last read or written.
    on_disk: u64,
    /// `None` when out of date.
    findings: Option<Vec<Finding>>,
    /// There are edits that the findings will be renewed for when the stroke ends.
    has_new_edits: bool,
    /// The part of the world whose picture is out of date.
    stale: Option<Aabb>,
}

impl Session {
    /// Opens a level.
    ///
    /// # Errors
    ///
    /// If it can't be read.
    pub fn new(origin: Origin, mut options: Options) -> Result<Self, String> {
        options.allow_no_collision = true;
        let level = origin.load(&options)?;
        let spawn = game::spawn_point(&level);
        let game =
            Game::new(&level, game::likely_rules(&level), game::likely_kind(&level), spawn, &[])
                .map_err(|error| error.to_string())?;
        let mut session = Self {
            camera: Camera::new(spawn, level.grid.layout().tile_size()),
            as_read: level.clone(),
            editor: Editor::new(level),
            game,
            shown: Shown::default(),
            opacity: Style::default().collision,
            message: Message::default(),
            pending: None,
            is_closed: false,
            origin,
            options,
            saved: None,
            on_disk: 0,
            findings: None,
            has_new_edits: false,
            stale: None,
        };
        session.note_opened("Opened");
        Ok(session)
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
        // The world must hold still under a brush.
        if !self.editor.is_drawing() {
            self.camera.follow(
                self.game.center() + self.game.smoothing(),
                self.level().grid.layout().bounds(),
                seconds,
            );
        }
        has_ticked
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

    /// What `check` finds in the level. While a stroke is going on, what it found before.
    pub fn findings(&mut self) -> &[Finding] {
        self.findings.get_or_insert_with(|| self.editor.level().check())
    }

    /// The part of the world whose picture has gone out of date since the last call.
    pub fn take_stale(&mut self) -> Option<Aabb> {
        self.stale.take()
    }

    /// All that is drawn over the level and in view.
    pub fn marks(&mut self) -> Vec<Mark> {
        let mut all = Vec::new();
        if self.shown.has(Overlay::Findings) {
            self.findings();
            all.extend(
                self.findings
                    .iter()
                    .flatten()
                    .filter_map(|finding| marks::finding(self.level(), finding)),
            );
        }
        all.extend(
            self.level()
                .entities
                .iter()
                .filter(|_| self.shown.has(Overlay::Entities))
                .map(marks::entity),
        );
        all.extend(self.game.marks(&self.shown));
        let [width, height] = self.camera.size;
        all.retain(|mark| {
            let [a, b] = mark.corners().map(|corner| self.camera.to_screen(corner));
            let meets = |a: f32, b: f32, side: f32| a.max(b) > -16.0 && a.min(b) < side + 16.0;
            meets(a.x, b.x, width) && meets(a.y, b.y, height)
        });
        let layout = self.level().grid.layout();
        let rectangle = self.editor.rectangle().map(|[first, last]| {
            Aabb::from_corners(layout.cell_corner(first), layout.cell_bounds(last).max())
        });
        all.extend(rectangle.map(|area| Ink::CURSOR.mark(Figure::Frame(area))));
        all
    }

    /// Hands the editor's changes to the game and the picture.
    fn catch_up_with_edits(&mut self) {
        let damage = self.editor.take_damage();
        // A replay has no line for an outline, so the game starts anew with it.
        if damage.everything || damage.outlines {
            return self.restart_game();
        }
        let (level, layout) = (self.editor.level(), self.editor.level().grid.layout());
        for &cell in &damage.cells {
            if layout.index_of(cell).is_some()
                && level.grid.swept_tile(cell) != self.game.simulation().grid().swept_tile(cell)
            {
                self.game.set_tile(cell, level.grid.swept_tile(cell));
            }
        }
        if let Some(spawn) = level.spawns().next().filter(|_| damage.entities) {
            self.game.spawn = spawn;
        }
        if !damage.cells.is_empty() {
            let margin =
                level.layers.iter().map(|layer| raster::overhang(level, layer)).fold(0.0, f32::max);
            let areas = damage.cells.iter().map(|&cell| {
                Aabb::new(
                    layout.cell_bounds(cell).center,
                    layout.tile_size() + Vec2::new(margin, margin) * 2.0,
                )
            });
            self.stale =
                Aabb::around(areas.chain(self.stale).flat_map(|area| [area.min(), area.max()]));
        }
        self.has_new_edits |= damage.entities || !damage.cells.is_empty();
        if !self.editor.is_drawing() && std::mem::take(&mut self.has_new_edits) {
            self.findings = None;
            // A DDNet map can't change under its tees.
            if self.game.simulation().rules() == Rules::Ddnet {
                self.restart_game();
            }
        }
    }

    /// Starts the game anew in the editor's level, with the same player in the same place.
    fn restart_game(&mut self) {
        self.restart_game_under(self.game.simulation().rules());
    }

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
        (self.findings, self.stale) = (None, Some(EVERYWHERE));
    }
}

const EVERYWHERE: Aabb = Aabb { center: Vec2::ZERO, size: Vec2::new(1e9, 1e9) };
