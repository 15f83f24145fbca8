//! The commands of a game so far, from which a replay is made.

use std::collections::{BTreeMap, BTreeSet};

use tilehit::{Cell, Tile, Vec2};
use tilehit_characters::Error;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Command, Kind, Setting, Simulation};

/// A command that was carried out just before a tick.
#[derive(Clone, Copy, Debug)]
struct Entry {
    tick: u32,
    command: Command,
}

/// How a game started, and every command since.
#[derive(Debug, Default)]
pub(super) struct Log {
    /// The characters at the start, of which the first is the player.
    pub(super) spawns: Vec<(Kind, Vec2)>,
    /// The seed of the replay that the game started from, if that had one.
    seed: Option<[u64; 2]>,
    /// The version of that replay, which decides the defaults that the game started with.
    version: Option<u32>,
    /// In the order of their ticks.
    entries: Vec<Entry>,
    /// The tile that each cell held before its first edit.
    original_tiles: BTreeMap<Cell, Tile>,
}

impl Log {
    /// The log of a game that has just been set up from a replay.
    pub(super) fn at_start_of(replay: &Replay) -> Self {
        let mut log = Self {
            spawns: replay.spawns().collect(),
            seed: replay.seed(),
            version: Some(replay.version()),
            ..Self::default()
        };
        for (tick, command) in replay.commands().take_while(|&(tick, _)| tick == 0) {
            // What the replay sets up counts as the level that the game started in.
            if let Command::SetTile(cell, tile) = command {
                log.original_tiles.entry(cell).or_insert(tile);
            }
            log.entries.push(Entry { tick, command });
        }
        log
    }

    /// Carries out a command, and logs it for `tick` unless the simulation refuses it.
    pub(super) fn apply(
        &mut self,
        simulation: &mut Simulation,
        tick: u32,
        command: Command,
    ) -> Result<(), Error> {
        if let Command::SetTile(cell, _) = command {
            self.original_tiles.entry(cell).or_insert(simulation.grid().tile(cell));
        }
        simulation.apply(command)?;
        self.entries.push(Entry { tick, command });
        Ok(())
    }

    /// Removes the commands for the ticks after `tick`, and returns them in order.
    pub(super) fn take_after(&mut self, tick: u32) -> Vec<Command> {
        let kept = self.entries.partition_point(|entry| entry.tick <= tick);
        self.entries.drain(kept..).map(|entry| entry.command).collect()
    }

    pub(super) fn has_tuned(&self, setting: Setting) -> bool {
        self.entries
            .iter()
            .any(|entry| matches!(entry.command, Command::Tune(tuned, _) if tuned == setting))
    }

    /// The replay that leads to the present state of `simulation`.
    pub(super) fn replay(&self, simulation: &Simulation) -> Result<Replay, Error> {
        let mut replay = Replay::with_rules(simulation.rules());
        replay.set_seed(self.seed);
        if let Some(version) = self.version {
            replay.set_version(version)?;
        }
        for &(kind, position) in &self.spawns {
            replay.spawn(kind, position)?;
        }
        // The user may save the edits into the level, so the replay starts by taking them back.
        let mut edited_cells = BTreeSet::new();
        for entry in &self.entries {
            if let Command::SetTile(cell, _) = entry.command {
                edited_cells.insert(cell);
            }
        }
        for cell in edited_cells {
            replay.push(0, Command::SetTile(cell, self.original_tiles[&cell]))?;
        }
        for entry in &self.entries {
            replay.push(entry.tick, entry.command)?;
        }
        replay.set_ticks(simulation.tick());
        Ok(replay)
    }
}
