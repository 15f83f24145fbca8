//! Watching a replay. At its end, the user takes over.

use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::Command;
use tilehit_levels::Level;

use super::log::Log;
use super::start::{map_of, spawn_point};
use super::{Failure, Game, PLAYER};

impl Game {
    /// Starts to play a replay. The camera follows its first character.
    ///
    /// # Errors
    ///
    /// If the replay has no characters, or doesn't fit the level.
    pub fn watching(level: &Level, replay: &Replay) -> Result<Self, Failure> {
        let simulation = replay.play(map_of(level, replay.rules())?)?.simulation().clone();
        if simulation.actor(PLAYER).is_none() {
            return Err("the replay starts with no character to watch".into());
        }
        let mut game = Self::starting(simulation, Log::at_start_of(replay), spawn_point(level));
        game.watched = Some(replay.clone());
        Ok(game)
    }

    /// The length of the replay, while one is being watched.
    pub fn watched_ticks(&self) -> Option<u32> {
        let ticks = self.watched.as_ref()?.ticks();
        if self.simulation.tick() < ticks { Some(ticks) } else { None }
    }

    pub(super) fn is_watching(&self) -> bool {
        self.watched_ticks().is_some()
    }

    /// Carries out the replay's commands for the coming tick, and pauses if that tick is its last.
    pub(super) fn follow_replay(&mut self) {
        let Some(replay) = self.watched.take() else { return };
        let tick = self.simulation.tick() + 1;
        let still_to_come = replay.commands().skip_while(|&(due, _)| due < tick);
        for (_, command) in still_to_come.take_while(|&(due, _)| due == tick) {
            match command {
                Command::Input(PLAYER, input) => self.keys.input = input,
                Command::FireKey(PLAYER, is_down) => self.keys.is_fire_down = is_down,
                _ => {}
            }
            self.apply_or_ignore(command);
        }
        if tick == replay.ticks() {
            self.paused = true;
        }
        self.watched = Some(replay);
    }
}
