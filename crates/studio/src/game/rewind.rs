//! The last minute of a game, and going back in it.

use tilehit_characters::simulation::{Actor, Command, Snapshot};
use tilehit_characters::tee::TICKS_PER_SECOND;

use super::{Game, Keys};
use crate::draw::Mark;

/// How far back the game can be rewound.
const HISTORY_TICKS: usize = 60 * TICKS_PER_SECOND as usize;

/// One tick of the past.
#[derive(Debug)]
pub(super) struct Moment {
    /// The state after the tick, before any command for the next tick.
    pub(super) snapshot: Snapshot,
    /// The player as it was last seen. A replay may have taken it out of the simulation since.
    pub(super) player: Actor,
    pub(super) keys: Keys,
    /// The marks for the tick's shots and hits, which stay on the screen for a while.
    pub(super) shot_marks: Vec<Mark>,
}

impl Game {
    /// Goes back so many ticks, or as far as the history reaches, and pauses. The user's edits and
    /// settings stay.
    pub fn rewind(&mut self, ticks: usize) {
        self.paused = true;
        let kept = self.history.len().saturating_sub(ticks).max(1);
        self.history.truncate(kept);
        let moment = &self.history[kept - 1];
        self.keys = moment.keys;
        self.simulation.roll_back(&moment.snapshot).expect("the snapshot is this simulation's own");
        let undone = self.log.take_after(self.simulation.tick());
        self.revive();

        // A replay makes its own changes again when their time comes.
        if self.is_watching() {
            return;
        }
        // The edits are made anew, so that they push the player just as they will in a replay.
        for command in undone {
            if matches!(command, Command::SetTile(..) | Command::Tune(..)) {
                self.apply_or_ignore(command);
            }
        }
    }

    /// Adds the newest tick to the history, and forgets the oldest if the history is full.
    pub(super) fn remember(&mut self, moment: Moment) {
        self.history.push_back(moment);
        if self.history.len() > HISTORY_TICKS {
            self.history.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use tilehit::Tile;
    use tilehit_characters::Input;
    use tilehit_levels::Level;

    use super::*;

    #[test]
    fn rewinding_a_replay_brings_back_the_outline_of_an_edited_cell() {
        let level = Level::from_bytes(b"; shape a solid floor 0 1/2\n...a\n####").unwrap();
        let replay = "spawn 16 16 platformer\ntile 3 3 0 solid\nend 10".parse().unwrap();
        let mut game = Game::watching(&level, &replay).unwrap();
        for _ in 0..5 {
            game.step(Input::NONE);
        }
        let grid = game.simulation().grid();
        assert_eq!((grid.tile([3, 0]), grid.outlines().count()), (Tile::SOLID, 0));

        game.rewind(4);
        assert_eq!(game.simulation().tick(), 1);
        assert_eq!(game.simulation().grid().outlines().count(), 1);
        assert_eq!(game.simulation().grid().tile([3, 0]), level.grid.tile([3, 0]));
    }
}
