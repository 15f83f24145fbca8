//! Recorded runs, and their text form.
//!
//! ```
//! use tilehit::Grid;
//! use tilehit_characters::replay::Replay;
//!
//! let replay: Replay = "spawn 100 100\ninput 1 0 1 0 0 0 0\nend 10".parse()?;
//! let mut playback = replay.play(Grid::new([20, 20], [32.0, 32.0])?)?;
//! while let Some(simulation) = playback.step() {
//!     let tee = simulation.actor(0).unwrap().character;
//!     println!("{}: {}", simulation.tick(), tee.position());
//! }
//! # Ok::<(), tilehit_characters::Error>(())
//! ```
//!
#![doc = include_str!("grammar.md")]

mod read;
mod write;

use alloc::vec::Vec;

use tilehit::ddnet::Layers;
use tilehit::{ErrorKind, Grid, Vec2};

use crate::Error;
use crate::simulation::{Command, Kind, Rules, Simulation, check_cell};
use crate::spawn::check_spawn;

/// Enough for 16 tees to change their keys in every tick for 80 minutes.
const MAX_COMMANDS: usize = 4_000_000;

/// The characters at the start of a run, and the commands during it.
///
/// Read one with [`str::parse`], and write one with `to_string`.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    rules: Rules,
    seed: Option<[u64; 2]>,
    spawns: Vec<(Kind, Vec2)>,
    /// In the order of their ticks.
    entries: Vec<Entry>,
    ticks: u32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    tick: u32,
    command: Command,
    /// Where it was read, for errors.
    line: Option<usize>,
}

impl Replay {
    /// The lines of the text form, explained in Markdown.
    #[doc(hidden)]
    pub const GRAMMAR: &str = include_str!("grammar.md");

    /// A replay with no characters and no ticks.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, for the tees of another game than Teeworlds 0.6.
    pub fn with_rules(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// The game that its tees agree with.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What it [seeds](crate::ddnet::World::seed) a DDNet world with.
    pub fn seed(&self) -> Option<[u64; 2]> {
        self.seed
    }

    /// Sets that.
    pub fn set_seed(&mut self, seed: Option<[u64; 2]>) {
        self.seed = seed;
    }

    /// Adds a character to the start, and returns its id.
    ///
    /// # Errors
    ///
    /// If there are too many, or the position is NaN or beyond the limits.
    pub fn spawn(&mut self, kind: Kind, position: impl Into<[f32; 2]>) -> Result<usize, Error> {
        let id = self.spawns.len();
        let position = position.into().into();
        check_spawn(id, self.rules.max_characters(), position)?;
        self.spawns.push((kind, position));
        Ok(id)
    }

    /// Adds a command that takes effect just before `tick`, after any others for that tick.
    ///
    /// # Errors
    ///
    /// If it is about a character that has no [`spawn`](Self::spawn), or has a value out of range;
    /// or if the replay holds 4 million commands already.
    pub fn push(&mut self, tick: u32, command: Command) -> Result<(), Error> {
        self.check(&command)?;
        self.check_room()?;
        let place = self.entries.partition_point(|entry| entry.tick <= tick);
        self.entries.insert(place, Entry { tick, command, line: None });
        Ok(())
    }

    /// The characters at the start, in the order of their ids.
    pub fn spawns(&self) -> impl Iterator<Item = (Kind, Vec2)> + '_ {
        self.spawns.iter().copied()
    }

    /// The commands with their ticks, in order.
    pub fn commands(&self) -> impl Iterator<Item = (u32, Command)> + '_ {
        self.entries.iter().map(|entry| (entry.tick, entry.command))
    }

    /// The length of the run.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Sets the length of the run.
    pub fn set_ticks(&mut self, ticks: u32) {
        self.ticks = ticks;
    }

    /// Sets the replay up in a level.
    ///
    /// # Errors
    ///
    /// If it changes a tile that the level doesn't have, has DDNet's rules, or memory runs out.
    pub fn play(&self, grid: Grid) -> Result<Playback<'_>, Error> {
        if self.rules == Rules::Ddnet {
            let message = "a replay with DDNet's rules needs the map's layers; use `play_ddnet`";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        for entry in &self.entries {
            if let Command::SetTile(cell, _) = entry.command {
                check_cell(&grid, cell).map_err(|error| entry.blame(error))?;
            }
        }
        self.start(Simulation::with_classic(grid, self.rules.classic())?)
    }

    /// Sets a replay with DDNet's rules up in a level.
    ///
    /// # Errors
    ///
    /// If it has other rules, or as [`Simulation::with_ddnet`].
    pub fn play_ddnet(&self, grid: Grid, layers: Layers) -> Result<Playback<'_>, Error> {
        if self.rules != Rules::Ddnet {
            let message = format_args!("the replay has rules {}; use `play`", self.rules);
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.start(Simulation::with_ddnet(grid, layers, self.seed)?)
    }

    fn start(&self, mut simulation: Simulation) -> Result<Playback<'_>, Error> {
        // Tick 0 shapes the level and the settings before the characters first meet a wall.
        let (setup, entries) =
            self.entries.split_at(self.entries.partition_point(|entry| entry.tick == 0));
        let setup = setup.iter().map(|entry| entry.command);
        let spawns = self.spawns().enumerate().map(|(id, (kind, position))| Command::Spawn {
            id,
            kind,
            position,
        });
        let about_level = setup.clone().filter(|command| command.id().is_none());
        for command in
            about_level.chain(spawns).chain(setup.filter(|command| command.id().is_some()))
        {
            simulation.apply(command)?;
        }
        Ok(Playback { simulation, entries, ticks: self.ticks })
    }

    fn check_room(&self) -> Result<(), Error> {
        if self.entries.len() < MAX_COMMANDS {
            return Ok(());
        }
        let message = format_args!("there are more commands than the limit of {MAX_COMMANDS}");
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    fn check(&self, command: &Command) -> Result<(), Error> {
        match command.id() {
            Some(id) if id >= self.spawns.len() => {
                let count = self.spawns.len();
                Err(Error::new(
                    ErrorKind::NotFound,
                    format_args!("unknown tee {id}: the replay spawns {count}, with ids from 0"),
                ))
            }
            _ => command.check(self.rules),
        }
    }
}

impl Entry {
    fn blame(&self, error: Error) -> Error {
        self.line.map_or(error.clone(), |line| error.at_line(line))
    }
}

impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        (self.rules, self.seed, self.ticks) == (other.rules, other.seed, other.ticks)
            && self.spawns == other.spawns
            && self.commands().eq(other.commands())
    }
}

/// A replay being played. It keeps only the current tick.
#[derive(Clone, Debug)]
pub struct Playback<'replay> {
    simulation: Simulation,
    entries: &'replay [Entry],
    ticks: u32,
}

impl Playback<'_> {
    /// The state after the last step, or the start.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Plays one tick and returns the state after it. `None` at the end.
    pub fn step(&mut self) -> Option<&Simulation> {
        let tick = self.simulation.tick().checked_add(1).filter(|&tick| tick <= self.ticks)?;
        while let Some((entry, rest)) =
            self.entries.split_first().filter(|(entry, _)| entry.tick <= tick)
        {
            // Every command was checked on its way in, or by `play`.
            self.simulation.apply(entry.command).ok()?;
            self.entries = rest;
        }
        self.simulation.step();
        Some(&self.simulation)
    }
}
