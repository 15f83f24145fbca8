//! The running game: one player at a fixed tick rate, with a past that can be rewound and saved.

mod clock;
mod commands;
mod hero;
mod lifts_and_crates;
mod log;
mod overlay;
mod respawn;
mod rewind;
mod start;
mod stunts;
mod watching;

use std::collections::VecDeque;

pub use hero::Hero;
use lifts_and_crates::{LevelBody, bodies_of};
use log::Log;
pub use overlay::{Overlay, Shown};
use rewind::Moment;
pub use start::{free_place, likely_kind, likely_rules, map_of, position_for, spawn_point};
pub use stunts::Stunt;
use tilehit::Vec2;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Actor, Command, Kind, Rules, Setting, Simulation};
use tilehit_characters::{Error, Event, Input};
use tilehit_levels::Level;

use crate::draw::{Mark, actors};

/// Why a game can't start.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The player's id in the simulation.
const PLAYER: usize = 0;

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

    /// The latest value of each setting that was changed.
    pub fn changed_settings(&self) -> Vec<(Setting, f32)> {
        Setting::all()
            .filter(|&setting| self.log.has_tuned(setting))
            .map(|setting| (setting, self.simulation.setting(setting)))
            .collect()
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

    /// The whole game so far. The replay first puts back the tiles that were edited, so it plays
    /// the same on the level with or without those edits.
    ///
    /// # Errors
    ///
    /// If the game has had more commands than a replay can hold.
    pub fn replay(&self) -> Result<Replay, Error> {
        self.log.replay(&self.simulation)
    }
}
