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

mod limits;
mod names;
mod playback;
mod read;
mod words;
mod write;

use alloc::vec::Vec;

pub use playback::Playback;
use tilehit::{ErrorKind, Vec2};

use crate::Error;
use crate::simulation::{Command, Kind, Rules};
use crate::spawn::check_spawn;

/// The version that new replays have.
const VERSION: u32 = 2;

/// The characters at the start of a run, and the commands during it.
///
/// Read one with [`str::parse`], and write one with `to_string`.
#[derive(Clone, Debug)]
pub struct Replay {
    version: u32,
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
    /// The line that the command was read from, for errors.
    line: Option<usize>,
}

impl Default for Replay {
    fn default() -> Self {
        let (spawns, entries) = (Vec::new(), Vec::new());
        Self { version: VERSION, rules: Rules::default(), seed: None, spawns, entries, ticks: 0 }
    }
}

impl Replay {
    /// A replay with no characters and no ticks.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty replay for the tees of a game other than Teeworlds 0.6.
    pub fn with_rules(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Which defaults the replay was made with: 2 for a new one, and 1 for a text that has no
    /// `version` line.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Sets the [version](Self::version), as for a replay that goes on from an older one.
    ///
    /// # Errors
    ///
    /// If there is no such version.
    pub fn set_version(&mut self, version: u32) -> Result<(), Error> {
        if !(1..=VERSION).contains(&version) {
            let message = format_args!(
                "a replay's version must be from 1 to {VERSION}, not {version}; a later tilehit may read it"
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.version = version;
        Ok(())
    }

    /// The game that the replay's tees agree with.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The state and the stream that the replay [seeds](crate::ddnet::World::seed) a DDNet world
    /// with.
    pub fn seed(&self) -> Option<[u64; 2]> {
        self.seed
    }

    /// Sets the [seed](Self::seed).
    pub fn set_seed(&mut self, seed: Option<[u64; 2]>) {
        self.seed = seed;
    }

    /// Adds a character to the start, and returns its id.
    ///
    /// # Errors
    ///
    /// If there are too many characters, or the position is NaN or beyond the limits.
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
    /// If the command is about a character that has no [`spawn`](Self::spawn), the command has a
    /// value out of range, or the replay holds 4 million commands already.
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
}

impl Entry {
    /// Makes an error name the line that this entry was read from, if it was read from text.
    fn add_line_to(&self, error: Error) -> Error {
        match self.line {
            Some(line) => error.at_line(line),
            None => error,
        }
    }
}

/// Two replays are equal whichever lines their commands were read from.
impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        (self.version, self.rules, self.seed, self.ticks)
            == (other.version, other.rules, other.seed, other.ticks)
            && self.spawns == other.spawns
            && self.commands().eq(other.commands())
    }
}
