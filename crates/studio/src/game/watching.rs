//! A game that follows a replay, and is the user's again at its end.

use tilehit::Tile;
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Command, Rules};
use tilehit_levels::Level;

use super::{Failure, Game, Logged, PLAYER, spawn_point};

impl Game {
    /// Starts to play a replay. The camera follows its first character.
    ///
    /// # Errors
    ///
    /// If it has no characters, or doesn't fit the level.
    pub fn watching(level: &Level, replay: &Replay) -> Result<Self, Failure> {
        let playback = match replay.rules() {
            Rules::Ddnet => replay.play_ddnet(level.grid.clone(), level.to_ddnet()?)?,
            _ => replay.play(level.grid.clone())?,
        };
        if playback.simulation().actor(PLAYER).is_none() {
            return Err("the replay starts with no character to watch".into());
        }
        let logged = |(tick, command)| {
            let replaced = if let Command::SetTile(_, tile) = command { tile } else { Tile::EMPTY };
            Logged { tick, command, replaced }
        };
        let log = replay.commands().take_while(|&(tick, _)| tick == 0).map(logged).collect();
        let game = Self::starting(playback.simulation().clone(), replay.spawns().collect(), log);
        Ok(Self {
            spawn: spawn_point(level),
            seed: replay.seed(),
            script: Some(replay.clone()),
            ..game
        })
    }

    /// The length of the replay, while one is being watched.
    pub fn watched_ticks(&self) -> Option<u32> {
        self.script.as_ref().map(Replay::ticks).filter(|&ticks| self.simulation.tick() < ticks)
    }

    pub(super) fn is_watching(&self) -> bool {
        self.watched_ticks().is_some()
    }

    pub(super) fn follow_script(&mut self) {
        let Some(script) = self.script.take() else { return };
        let tick = self.simulation.tick() + 1;
        let due = script
            .commands()
            .skip_while(|&(due, _)| due < tick)
            .take_while(|&(due, _)| due == tick);
        for (_, command) in due {
            match command {
                Command::Input(PLAYER, input) => self.input = input,
                Command::FireKey(PLAYER, is_down) => self.trigger = is_down,
                _ => {}
            }
            self.apply_valid(command);
        }
        self.paused |= tick == script.ticks();
        self.script = Some(script);
    }
}
