//! Playing a replay in a level.

use super::{Entry, Replay};
use crate::Error;
use crate::simulation::{Command, Map, Simulation, check_cell};

/// A replay being played. It keeps only the current tick.
#[derive(Clone, Debug)]
pub struct Playback<'replay> {
    simulation: Simulation,
    /// The commands that are still to come.
    entries: &'replay [Entry],
    ticks: u32,
}

impl Replay {
    /// Sets the replay up in a level. A [`Grid`](tilehit::Grid) is enough for either release of
    /// Teeworlds, and DDNet's rules need [`Map::ddnet`].
    ///
    /// # Errors
    ///
    /// If the map doesn't suit the replay's rules, the replay changes a tile that the level doesn't
    /// have, or [`Simulation::new`] fails.
    pub fn play(&self, map: impl Into<Map>) -> Result<Playback<'_>, Error> {
        let mut simulation = Simulation::new(map.into().for_replay(self.rules)?)?;
        if self.version == 1 {
            simulation.use_defaults_of_version_1();
        }
        if let Some([state, stream]) = self.seed {
            simulation.seed(state, stream);
        }
        for entry in &self.entries {
            if let Command::SetTile(cell, _) = entry.command {
                check_cell(simulation.grid(), cell).map_err(|error| entry.add_line_to(error))?;
            }
        }

        let setup_count = self.entries.partition_point(|entry| entry.tick == 0);
        let (setup, entries) = self.entries.split_at(setup_count);
        // Tick 0 shapes the level and the settings before the characters first meet a wall.
        for entry in setup.iter().filter(|entry| entry.command.id().is_none()) {
            simulation.apply(entry.command)?;
        }
        for (id, (kind, position)) in self.spawns().enumerate() {
            simulation.apply(Command::Spawn { id, kind, position })?;
        }
        for entry in setup.iter().filter(|entry| entry.command.id().is_some()) {
            simulation.apply(entry.command)?;
        }
        Ok(Playback { simulation, entries, ticks: self.ticks })
    }
}

impl Playback<'_> {
    /// The state after the last step, or at the start.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Plays one tick and returns the state after it. Returns `None` at the end of the replay.
    pub fn step(&mut self) -> Option<&Simulation> {
        if self.simulation.tick() >= self.ticks {
            return None;
        }
        let tick = self.simulation.tick() + 1;
        while let Some((entry, rest)) = self.entries.split_first()
            && entry.tick <= tick
        {
            // No command fails here: each was checked when it was added, or by `play`.
            self.simulation.apply(entry.command).ok()?;
            self.entries = rest;
        }
        self.simulation.step();
        Some(&self.simulation)
    }
}
