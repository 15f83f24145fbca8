//! The running game: one player at a fixed tick rate, with a past that can be rewound and saved.

mod lifts_and_crates;
mod log;
mod overlay;
mod rewind;
mod start;
mod watching;

use std::collections::VecDeque;

use lifts_and_crates::{LevelBody, bodies_of};
use log::Log;
pub use overlay::{Overlay, Shown};
use rewind::Moment;
pub use start::{
    free_place, likely_kind, likely_rules, map_of, position_for, spawn_point, usual_settings,
};
use tilehit::{Cell, Tile, Vec2};
use tilehit_characters::ddnet::{self, Selection};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Actor, Command, Kind, Rules, Setting, Simulation};
use tilehit_characters::tee::TICKS_PER_SECOND;
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Error, Event, Input};
use tilehit_levels::Level;

use crate::draw::{Mark, actors};

/// Why a game can't start.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The player's id in the simulation.
const PLAYER: usize = 0;
const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// After a stall, the game skips ahead rather than racing to catch up.
const MAX_LAG_SECONDS: f32 = 0.2;
/// A player this many tiles outside the level has fallen out of it.
const LOST_TILES: f32 = 24.0;

/// What the simulation was last told about the player's keys. Only a change needs a command.
#[derive(Clone, Copy, Debug, Default)]
struct Keys {
    input: Input,
    is_fire_down: bool,
}

/// A level being played.
#[derive(Debug)]
pub struct Game {
    /// Whether time stands still.
    pub paused: bool,
    /// Where the player comes back after dying.
    pub spawn: Vec2,
    simulation: Simulation,
    level_bodies: Vec<LevelBody>,
    /// The replay that the game started from. Until its end, the user's keys do nothing.
    watched: Option<Replay>,
    log: Log,
    /// The latest ticks, with the newest last. Never empty.
    history: VecDeque<Moment>,
    keys: Keys,
    /// The seconds since the last tick.
    lag: f32,
    /// How far the player moved in the last tick.
    last_move: Vec2,
}

impl Game {
    /// Starts a game, with any settings that differ from the defaults.
    ///
    /// # Errors
    ///
    /// As [`map_of`] and [`Simulation::new`], or if the spawn is beyond the limits.
    pub fn new(
        level: &Level,
        rules: Rules,
        kind: Kind,
        spawn: Vec2,
        settings: &[(Setting, f32)],
    ) -> Result<Self, Failure> {
        let mut simulation = Simulation::new(map_of(level, rules)?)?;
        let mut log = Log::default();
        for &(setting, value) in settings {
            // A setting that these rules refuse, such as a tee's under DDNet, is left out.
            _ = log.apply(&mut simulation, 0, Command::Tune(setting, value));
        }
        let level_bodies = bodies_of(level);
        for (number, body) in level_bodies.iter().enumerate() {
            if let Some(command) = body.command_at(number, 0) {
                // A body that is beyond the limits is left out.
                _ = log.apply(&mut simulation, 0, command);
            }
        }
        let position = position_for(&simulation, kind, spawn);
        simulation.apply(Command::Spawn { id: PLAYER, kind, position })?;
        log.spawns.push((kind, position));
        Ok(Self { level_bodies, ..Self::starting(simulation, log, spawn) })
    }

    /// A game at tick 0 of a simulation that has the player in it.
    fn starting(simulation: Simulation, log: Log, spawn: Vec2) -> Self {
        let first_moment = Moment {
            snapshot: simulation.snapshot(),
            player: simulation.actor(PLAYER).expect("the player has just spawned"),
            keys: Keys::default(),
            shot_marks: Vec::new(),
        };
        Self {
            paused: false,
            spawn,
            simulation,
            level_bodies: Vec::new(),
            watched: None,
            log,
            history: VecDeque::from([first_moment]),
            keys: Keys::default(),
            lag: 0.0,
            last_move: Vec2::ZERO,
        }
    }

    /// Whether a level's lifts and crates differ from those that the game started with.
    pub fn has_other_bodies_than(&self, level: &Level) -> bool {
        self.level_bodies != bodies_of(level)
    }

    /// The state of everything.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The player. If a replay has taken it out, this is the player as it was last seen.
    pub fn player(&self) -> Actor {
        match self.simulation.actor(PLAYER) {
            Some(player) => player,
            None => self.history.back().expect("the history is never empty").player,
        }
    }

    /// The middle of the player's sprite, as of the last tick.
    pub fn center(&self) -> Vec2 {
        actors::sprite(&self.simulation, &self.player()).center
    }

    /// What to add to the player's position to draw it between its last two ticks.
    pub fn smoothing(&self) -> Vec2 {
        if self.paused { Vec2::ZERO } else { self.last_move * (self.lag / TICK_SECONDS - 1.0) }
    }

    /// The latest value of each setting that was changed.
    pub fn changed_settings(&self) -> Vec<(Setting, f32)> {
        Setting::all()
            .filter(|&setting| self.log.has_tuned(setting))
            .map(|setting| (setting, self.simulation.setting(setting)))
            .collect()
    }

    /// Lets time pass with these keys held. Returns whether any tick used them.
    pub fn advance(&mut self, seconds: f32, input: Input) -> bool {
        self.lag = if self.paused { 0.0 } else { (self.lag + seconds).min(MAX_LAG_SECONDS) };
        let has_ticked = self.lag >= TICK_SECONDS;
        while self.lag >= TICK_SECONDS && !self.paused {
            self.lag -= TICK_SECONDS;
            self.step(input);
        }
        has_ticked
    }

    /// Plays one tick, paused or not.
    pub fn step(&mut self, input: Input) {
        if self.is_watching() {
            self.follow_replay();
        } else {
            if self.is_dead() {
                self.respawn();
            }
            self.hold_keys(input);
            self.turn_lifts();
        }
        let (before, center_before) = (self.player(), self.center());
        self.simulation.step();
        let after = self.simulation.actor(PLAYER).unwrap_or(before);

        let mut shot_marks: Vec<Mark> = actors::shots(&self.simulation).collect();
        shot_marks.extend(actors::hook_hit(&self.simulation, &before, &after));
        let snapshot = self.simulation.snapshot();
        self.remember(Moment { snapshot, player: after, keys: self.keys, shot_marks });

        let was_revived = self.revive();
        let was_teleported = after.report.events.contains(Event::Teleported);
        self.last_move =
            if was_revived || was_teleported { Vec2::ZERO } else { self.center() - center_before };
    }

    fn hold_keys(&mut self, input: Input) {
        if input != self.keys.input {
            self.keys.input = input;
            self.apply_or_ignore(Command::Input(PLAYER, input));
        }
    }

    /// Sends each lift that has reached a stop on its next leg.
    fn turn_lifts(&mut self) {
        let ticks = self.simulation.tick();
        if ticks == 0 {
            return; // `new` has given the commands for the start.
        }
        for number in 0..self.level_bodies.len() {
            if let Some(command) = self.level_bodies[number].command_at(number, ticks) {
                self.apply_or_ignore(command);
            }
        }
    }

    /// Puts the tee back if DDNet's rules have taken it out. Returns whether they had.
    fn revive(&mut self) -> bool {
        if self.simulation.actor(PLAYER).is_some() || self.is_watching() {
            return false;
        }
        // The first position is known to be valid, in case `place` refuses the current spawn.
        let (kind, position) = self.log.spawns[PLAYER];
        self.apply_or_ignore(Command::Spawn { id: PLAYER, kind, position });
        self.place(kind, self.spawn);
        true
    }

    fn is_dead(&self) -> bool {
        let events = self.player().report.events;
        if events.contains(Event::TouchedDeath) || events.contains(Event::Crushed) {
            return true;
        }
        let layout = self.simulation.grid().layout();
        let reach = layout.bounds().size * 0.5 + layout.tile_size() * LOST_TILES;
        let offset = self.center() - layout.bounds().center;
        offset.x.abs() > reach.x || offset.y.abs() > reach.y
    }

    /// Puts the player back at the spawn.
    pub fn respawn(&mut self) {
        self.place(self.player().character.kind(), self.spawn);
    }

    /// Puts a character of any kind at a point of the level, in place of the player. This ends the
    /// watching of a replay.
    pub fn place(&mut self, kind: Kind, center: Vec2) {
        self.watched = None;
        let position = position_for(&self.simulation, kind, center);
        self.apply_or_ignore(Command::Spawn { id: PLAYER, kind, position });
        self.last_move = Vec2::ZERO;
    }

    /// Fires along the aim, if the player is a tee.
    pub fn fire(&mut self, weapon: Weapon) {
        if !self.is_watching() {
            self.apply_or_ignore(Command::Fire(PLAYER, weapon));
        }
    }

    /// Under DDNet's rules, puts the fire key down or up.
    pub fn set_fire_key(&mut self, is_down: bool) {
        if !self.is_watching() && is_down != self.keys.is_fire_down {
            self.keys.is_fire_down = is_down;
            self.apply_or_ignore(Command::FireKey(PLAYER, is_down));
        }
    }

    /// Under DDNet's rules, asks for a weapon.
    pub fn select(&mut self, weapon: ddnet::Weapon) {
        self.apply_or_ignore(Command::Select(PLAYER, Selection::Wanted(Some(weapon))));
    }

    /// Under DDNet's rules, gives the tee a weapon.
    pub fn give(&mut self, weapon: ddnet::Weapon) {
        self.apply_or_ignore(Command::Give(PLAYER, weapon));
    }

    /// Changes a tile, and pushes the player out of it.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        self.apply_or_ignore(Command::SetTile(cell, tile));
    }

    /// Changes a setting.
    ///
    /// # Errors
    ///
    /// If the value is out of range.
    pub fn tune(&mut self, setting: Setting, value: f32) -> Result<(), Error> {
        self.apply(Command::Tune(setting, value))
    }

    /// The whole game so far. The replay first puts back the tiles that were edited, so it plays
    /// the same on the level with or without those edits.
    ///
    /// # Errors
    ///
    /// If the game has had more commands than a replay can hold.
    pub fn replay(&self) -> Result<Replay, Error> {
        self.log.replay(&self.simulation)
    }

    /// Carries out a command before the coming tick, and logs it.
    fn apply(&mut self, command: Command) -> Result<(), Error> {
        let coming_tick = self.simulation.tick() + 1;
        self.log.apply(&mut self.simulation, coming_tick, command)
    }

    /// Applies a command that is refused only far outside any level, or under rules that don't have
    /// it. In both cases it is right to do nothing.
    fn apply_or_ignore(&mut self, command: Command) {
        _ = self.apply(command);
    }
}
