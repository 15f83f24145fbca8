//! The running game: one player at a fixed tick, with a past that can be rewound and saved.

mod bodies;
mod overlay;
mod start;
mod watching;

use std::collections::{BTreeMap, VecDeque};

pub use overlay::{Overlay, Shown};
pub use start::{
    free_place, likely_kind, likely_rules, position_for, simulation_of, spawn_point, usual_settings,
};
use tilehit::{Cell, Tile, Vec2};
use tilehit_characters::ddnet::{self, Selection};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Actor, Command, Kind, Rules, Setting, Simulation, Snapshot};
use tilehit_characters::tee::TICKS_PER_SECOND;
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Error, Event, Input};
use tilehit_levels::Level;

use crate::draw::{Mark, actors};

/// Why a game can't start.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

const PLAYER: usize = 0;
const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// How far back the game can be rewound.
const HISTORY_TICKS: usize = 60 * TICKS_PER_SECOND as usize;
/// After a stall, the game skips ahead rather than racing to catch up.
const MAX_LAG_SECONDS: f32 = 0.2;
/// A player this many tiles outside the level has fallen out of it.
const LOST_TILES: f32 = 24.0;

/// A command that was carried out.
#[derive(Clone, Copy, Debug)]
struct Logged {
    tick: u32,
    command: Command,
    /// For a changed tile, the one that was there.
    replaced: Tile,
}

/// One tick of the past.
#[derive(Debug)]
struct Moment {
    /// The state after the tick, before any command for the next.
    snapshot: Snapshot,
    /// As it was last seen. A replay may take it out.
    player: Actor,
    input: Input,
    trigger: bool,
    /// The shots and hits of the tick.
    flashes: Vec<Mark>,
}

/// A level being played.
#[derive(Debug)]
pub struct Game {
    /// Whether time stands still.
    pub paused: bool,
    /// Where the player comes back after dying.
    pub spawn: Vec2,
    simulation: Simulation,
    /// The characters at the start, of which the first is the player.
    first_spawns: Vec<(Kind, Vec2)>,
    seed: Option<[u64; 2]>,
    bodies: Vec<bodies::Plan>,
    /// A replay that is being watched. Until its end, the keys do nothing.
    script: Option<Replay>,
    log: Vec<Logged>,
    /// The newest last. Never empty.
    history: VecDeque<Moment>,
    input: Input,
    trigger: bool,
    /// The time since the last tick, and how far the player moved in that tick.
    lag: f32,
    last_move: Vec2,
}

impl Game {
    /// Starts a game, with any settings that differ from the defaults.
    ///
    /// # Errors
    ///
    /// As [`simulation_of`], or if the spawn is beyond the limits.
    pub fn new(
        level: &Level,
        rules: Rules,
        kind: Kind,
        spawn: Vec2,
        settings: &[(Setting, f32)],
    ) -> Result<Self, Failure> {
        let mut simulation = simulation_of(level, rules)?;
        let applies =
            |(setting, _): &&(Setting, f32)| rules != Rules::Ddnet || setting.kind() != Kind::Tee;
        let tune = |&(setting, value)| Logged {
            tick: 0,
            command: Command::Tune(setting, value),
            replaced: Tile::EMPTY,
        };
        let mut log: Vec<_> = settings.iter().filter(applies).map(tune).collect();
        let bodies = bodies::plans_of(level);
        let puts =
            bodies.iter().enumerate().filter_map(|(number, body)| body.command_at(number, 0));
        log.extend(puts.map(|command| Logged { tick: 0, command, replaced: Tile::EMPTY }));
        // A body that is beyond the limits is left out.
        log.retain(|logged| simulation.apply(logged.command).is_ok());
        let position = position_for(&simulation, kind, spawn);
        simulation.apply(Command::Spawn { id: PLAYER, kind, position })?;
        Ok(Self { spawn, bodies, ..Self::starting(simulation, vec![(kind, position)], log) })
    }

    fn starting(simulation: Simulation, first_spawns: Vec<(Kind, Vec2)>, log: Vec<Logged>) -> Self {
        let (input, trigger) = (Input::NONE, false);
        let player = simulation.actor(PLAYER).expect("it has just spawned");
        let history = [Moment {
            snapshot: simulation.snapshot(),
            player,
            input,
            trigger,
            flashes: Vec::new(),
        }];
        Self {
            paused: false,
            spawn: Vec2::ZERO,
            simulation,
            first_spawns,
            seed: None,
            bodies: Vec::new(),
            script: None,
            log,
            history: history.into(),
            input,
            trigger,
            lag: 0.0,
            last_move: Vec2::ZERO,
        }
    }

    /// Whether a level's lifts and crates differ from those that it started with.
    pub fn has_other_bodies_than(&self, level: &Level) -> bool {
        self.bodies != bodies::plans_of(level)
    }

    /// The state of everything.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The player.
    pub fn player(&self) -> Actor {
        let player = self.simulation.actor(PLAYER);
        player.or(self.history.back().map(|moment| moment.player)).expect("there is a history")
    }

    /// The middle of the player's sprite, as of the last tick.
    pub fn center(&self) -> Vec2 {
        actors::sprite(&self.simulation, &self.player()).center
    }

    /// What to add to the player's place to draw it between its last two ticks.
    pub fn smoothing(&self) -> Vec2 {
        if self.paused { Vec2::ZERO } else { self.last_move * (self.lag / TICK_SECONDS - 1.0) }
    }

    /// The latest value of each setting that was changed.
    pub fn changed_settings(&self) -> Vec<(Setting, f32)> {
        let was_changed = |&setting: &Setting| {
            self.log
                .iter()
                .any(|logged| matches!(logged.command, Command::Tune(tuned, _) if tuned == setting))
        };
        Setting::all()
            .filter(was_changed)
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
            self.follow_script();
        } else {
            self.take_keys(input);
        }
        let (before, center) = (self.player(), self.center());
        self.simulation.step();
        let after = self.simulation.actor(PLAYER).unwrap_or(before);
        let flashes = actors::shots(&self.simulation)
            .chain(overlay::hook_hit(&self.simulation, &before, &after))
            .collect();
        let (snapshot, trigger) = (self.simulation.snapshot(), self.trigger);
        self.history.push_back(Moment { snapshot, player: after, input, trigger, flashes });
        let has_jumped = self.revive() || after.report.events.contains(Event::Teleported);
        self.last_move = if has_jumped { Vec2::ZERO } else { self.center() - center };
        if self.history.len() > HISTORY_TICKS {
            self.history.pop_front();
        }
    }

    fn take_keys(&mut self, input: Input) {
        if self.is_dead() {
            self.respawn();
        }
        if input != std::mem::replace(&mut self.input, input) {
            self.apply_valid(Command::Input(PLAYER, input));
        }
        let ticks = self.simulation.tick();
        for number in (0..self.bodies.len()).filter(|_| ticks > 0) {
            self.bodies[number]
                .command_at(number, ticks)
                .into_iter()
                .for_each(|it| self.apply_valid(it));
        }
    }

    /// Puts the tee back if DDNet's rules have taken it out. Returns whether they had.
    fn revive(&mut self) -> bool {
        let is_gone = self.simulation.actor(PLAYER).is_none() && !self.is_watching();
        if is_gone {
            let (kind, position) = self.first_spawns[PLAYER];
            self.apply_valid(Command::Spawn { id: PLAYER, kind, position });
            self.place(kind, self.spawn);
        }
        is_gone
    }

    fn is_dead(&self) -> bool {
        let (layout, events) = (self.simulation.grid().layout(), self.player().report.events);
        let room = layout.bounds().size * 0.5 + layout.tile_size() * LOST_TILES;
        let offset = self.center() - layout.bounds().center;
        events.contains(Event::TouchedDeath)
            || events.contains(Event::Crushed)
            || offset.x.abs() > room.x
            || offset.y.abs() > room.y
    }

    /// Goes back so many ticks, or as far as it can, and pauses. Edits and settings stay.
    pub fn rewind(&mut self, ticks: usize) {
        self.paused = true;
        let ticks = ticks.min(self.history.len() - 1);
        self.history.truncate(self.history.len() - ticks);
        let tick = self.simulation.tick() - ticks as u32;
        let undone = self.log.split_off(self.log.partition_point(|logged| logged.tick <= tick));
        // The edits are taken back and made again, so that the log pushes the player as they do.
        for logged in undone.iter().rev() {
            if let Command::SetTile(cell, _) = logged.command {
                _ = self.simulation.apply(Command::SetTile(cell, logged.replaced));
            }
        }
        let moment = &self.history[self.history.len() - 1];
        (self.input, self.trigger) = (moment.input, moment.trigger);
        self.simulation.restore(moment.snapshot.clone());
        self.revive();
        // A replay makes its own changes again when their time comes.
        let is_users = !self.is_watching();
        for logged in undone
            .into_iter()
            .filter(|logged| matches!(logged.command, Command::SetTile(..) | Command::Tune(..)))
            .filter(|_| is_users)
        {
            self.apply_valid(logged.command);
        }
    }

    /// Puts the player back at the spawn.
    pub fn respawn(&mut self) {
        self.place(self.player().character.kind(), self.spawn);
    }

    /// Puts a character of any kind at a point of the level, in place of the player.
    pub fn place(&mut self, kind: Kind, center: Vec2) {
        self.script = None;
        self.apply_valid(Command::Spawn {
            id: PLAYER,
            kind,
            position: position_for(&self.simulation, kind, center),
        });
        self.last_move = Vec2::ZERO;
    }

    /// Fires along the aim, if the player is a tee.
    pub fn fire(&mut self, weapon: Weapon) {
        if !self.is_watching() {
            self.apply_valid(Command::Fire(PLAYER, weapon));
        }
    }

    /// Under DDNet's rules, puts the fire key down or up.
    pub fn set_fire_key(&mut self, is_down: bool) {
        if !self.is_watching() && is_down != std::mem::replace(&mut self.trigger, is_down) {
            self.apply_valid(Command::FireKey(PLAYER, is_down));
        }
    }

    /// Under DDNet's rules, asks for a weapon.
    pub fn select(&mut self, weapon: ddnet::Weapon) {
        self.apply_valid(Command::Select(PLAYER, Selection::Wanted(Some(weapon))));
    }

    /// Under DDNet's rules, gives the tee a weapon.
    pub fn give(&mut self, weapon: ddnet::Weapon) {
        self.apply_valid(Command::Give(PLAYER, weapon));
    }

    /// Changes a tile, pushing the player out of it.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        self.apply_valid(Command::SetTile(cell, tile));
    }

    /// Changes a setting.
    ///
    /// # Errors
    ///
    /// If the value is out of range.
    pub fn tune(&mut self, setting: Setting, value: f32) -> Result<(), Error> {
        self.apply(Command::Tune(setting, value))
    }

    fn apply(&mut self, command: Command) -> Result<(), Error> {
        let replaced = if let Command::SetTile(cell, _) = command {
            self.simulation.grid().tile(cell)
        } else {
            Tile::EMPTY
        };
        self.simulation.apply(command)?;
        self.log.push(Logged { tick: self.simulation.tick() + 1, command, replaced });
        Ok(())
    }

    /// For commands that are refused only far outside any level, or under other rules, where
    /// doing nothing is right.
    fn apply_valid(&mut self, command: Command) {
        _ = self.apply(command);
    }

    /// The whole game so far. It first puts back the tiles that were edited, so it plays the same
    /// on the level with or without those edits.
    ///
    /// # Errors
    ///
    /// Never in practice: every command in it has been carried out already.
    pub fn replay(&self) -> Result<Replay, Error> {
        let mut replay = Replay::with_rules(self.simulation.rules());
        replay.set_seed(self.seed);
        for &(kind, position) in &self.first_spawns {
            replay.spawn(kind, position)?;
        }
        let mut originals = BTreeMap::new();
        for logged in &self.log {
            if let Command::SetTile(cell, _) = logged.command {
                originals.entry(cell).or_insert(logged.replaced);
            }
        }
        let restored = originals.into_iter().map(|(cell, tile)| (0, Command::SetTile(cell, tile)));
        for (tick, command) in
            restored.chain(self.log.iter().map(|logged| (logged.tick, logged.command)))
        {
            replay.push(tick, command)?;
        }
        replay.set_ticks(self.simulation.tick());
        Ok(replay)
    }
}
