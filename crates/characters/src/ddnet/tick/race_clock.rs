//! What the start line, the time checkpoints and the finish line do to a tee's race.

use tilehit::ddnet::{Tiles, ids};

use super::{Senses, Tick};
use crate::Event;
use crate::ddnet::{Race, Stage};

impl<S: Senses> Tick<'_, S> {
    pub(super) fn time_race(&mut self, id: usize, tiles: &Tiles, clock: f32) {
        let (map, now) = (self.map, self.world.now);
        let tee = self.tee_mut(id);
        tee.race.pass(tiles.game, clock);
        tee.race.pass(tiles.front, clock);

        let seen = tee.seen;
        let is_near = self.senses.may_touch(map, seen);
        let touches = |line| tiles.has(line) || is_near && map.touches(seen, line);
        let tee = self.tee_mut(id);
        let was_running = tee.race.stage == Stage::Running;
        if touches(ids::START) {
            tee.race.begin(now);
            tee.events.add(Event::RaceStarted);
            if map.settings.reset_pickups {
                tee.disarm();
            }
        }
        if was_running && now > tee.race.start && touches(ids::FINISH) {
            tee.race.finish(now);
            tee.events.add(Event::RaceFinished);
        }
    }
}

impl Race {
    fn begin(&mut self, now: i32) {
        *self = Self { stage: Stage::Running, start: now, ..Self::default() };
    }

    fn finish(&mut self, now: i32) {
        self.stage = Stage::Finished(now.wrapping_sub(self.start));
        self.latest_split = 0;
    }

    /// Records the time, if the tile is a time checkpoint that has none yet.
    fn pass(&mut self, tile: u8, clock: f32) {
        let place = tile.wrapping_sub(ids::FIRST_SPLIT);
        let Some(seconds) = self.splits.get_mut(usize::from(place)) else { return };
        if self.stage == Stage::Running && *seconds == 0.0 {
            *seconds = clock;
            self.latest_split = place + 1;
        }
    }
}
