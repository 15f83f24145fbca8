//! When the player has died or fallen out of the level, and putting the player back.

use tilehit::Vec2;
use tilehit_characters::Event;
use tilehit_characters::simulation::{Command, Kind};

use super::start::position_for;
use super::{Game, PLAYER};

/// A player this many tiles outside the level has fallen out of it.
const LOST_TILES: f32 = 24.0;

impl Game {
    pub(super) fn is_dead(&self) -> bool {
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

    /// Puts the tee back if DDNet's rules have taken it out. Returns whether they had.
    pub(super) fn revive(&mut self) -> bool {
        if self.simulation.actor(PLAYER).is_some() || self.is_watching() {
            return false;
        }
        // The first position is known to be valid, in case `place` refuses the current spawn.
        let (kind, position) = self.log.spawns[PLAYER];
        self.apply_or_ignore(Command::Spawn { id: PLAYER, kind, position });
        self.place(kind, self.spawn);
        true
    }

    /// Puts a character of any kind at a point of the level, in place of the player. This ends the
    /// watching of a replay.
    pub fn place(&mut self, kind: Kind, center: Vec2) {
        self.watched = None;
        let position = position_for(&self.simulation, kind, center);
        self.apply_or_ignore(Command::Spawn { id: PLAYER, kind, position });
        self.last_move = Vec2::ZERO;
    }
}
