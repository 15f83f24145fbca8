//! Conveyors, which move the map's things.

use tilehit::Vec2;
use tilehit::ddnet::ids;

use super::{Senses, Tick};
use crate::ddnet::map::ARROWS;

impl<S: Senses> Tick<'_, S> {
    pub(super) fn run_conveyors(&mut self) {
        for drift in &mut self.world.drifts {
            let tiles = self.map.tiles(self.map.low_cell(drift.position));
            let arrow = tilehit::internal::quarter_turns(tiles.game_flags)
                .map_or(Vec2::ZERO, |turns| ARROWS[turns]);
            match tiles.game {
                ids::SLOW_CONVEYOR => drift.step = arrow * 4.0,
                ids::FAST_CONVEYOR => drift.step = arrow * 16.0,
                _ => {}
            }
            drift.position += drift.step;
        }
    }
}
