//! Which tiles a tee meets and in which order, one tick after its move, and when it dies of one.

use tilehit::Vec2;

use super::abilities::switch_abilities;
use super::jumps::{count_jumps, give_jumps};
use super::{Senses, Tick};
use crate::Event;
use crate::ddnet::math::Samples;
use crate::ddnet::tee::Latches;
use crate::ddnet::{Ability, SECOND, Stops};

impl<S: Senses> Tick<'_, S> {
    /// Applies the tiles that a tee has reached since its last reading. The tee may die of them.
    #[inline(always)]
    pub(super) fn read_map(&mut self, id: usize) {
        let tee = self.tee_mut(id);
        if tee.has(Ability::EndlessHook) {
            tee.hook.age = 0;
        }
        tee.has_just_thawed = false;
        count_jumps(tee);
        let (trail, seen) = (tee.trail, tee.seen);
        self.renew_deep_freeze(id);

        if !self.senses.may_meet_tiles(self.map, trail, seen) {
            let tee = self.tee_mut(id);
            tee.tile_stops = Stops::default();
            tee.latches = Latches::default();
        } else if self.senses.may_touch(self.map, seen)
            && (self.map.is_deadly(seen) || self.walls.is_out_of_world(seen))
        {
            self.world.remove_tee(id);
            return;
        } else {
            self.meet_tiles(id, trail, seen);
        }

        let tee = self.tee_mut(id);
        if let Some(destination) = tee.destination.take() {
            tee.position = destination.position;
            tee.events.add(Event::Teleported);
            if !destination.keeps_velocity {
                tee.velocity = Vec2::ZERO;
            }
        }
        tee.trail = tee.position;
    }

    /// Visits each busy cell from `trail` to `seen`. A teleport on the way doesn't spare the tee
    /// the remaining cells.
    #[inline(never)]
    fn meet_tiles(&mut self, id: usize, trail: Vec2, seen: Vec2) {
        let map = self.map;
        let clock = self.world.now.wrapping_sub(self.tee(id).race.start) as f32 / SECOND as f32;
        let last_cell = map.low_cell(seen);
        self.speed_up(id, map.tiles(last_cell));

        if self.senses.may_change_cell(trail, seen)
            && self.visit_on_the_way(id, [trail, seen], clock)
        {
            return;
        }
        if map.is_busy(last_cell) {
            self.visit(id, last_cell, clock);
        } else {
            self.tee_mut(id).tile_stops = self.stops(seen, None);
            self.tee_mut(id).latches = Latches::default();
        }
    }

    /// Visits the busy cells along a line. Returns whether there were any.
    fn visit_on_the_way(&mut self, id: usize, [trail, seen]: [Vec2; 2], clock: f32) -> bool {
        let map = self.map;
        // The server starts as if it had just visited cell 0, so that cell is never the first.
        let (mut visited, mut has_visited) = (0, false);
        let samples = Samples::by_pixel(trail, seen);
        let mut number = 0;
        while number < samples.count {
            let cell = map.low_cell(samples.at(number));
            if map.is_busy(cell) && cell != visited {
                (visited, has_visited) = (cell, true);
                self.visit(id, cell, clock);
            }
            number = self.senses.next_in_other_cell(map, &samples, number);
        }
        has_visited
    }

    fn visit(&mut self, id: usize, cell: usize, clock: f32) {
        let tiles = self.map.tiles(cell);
        self.tee_mut(id).tile_stops = self.stops(self.tee(id).seen, Some(cell));
        self.time_race(id, tiles, clock);
        self.note_checkpoint(id, tiles);
        self.use_freeze_tile(id, tiles);
        switch_abilities(self.tee_mut(id), tiles);
        give_jumps(self.tee_mut(id), tiles);
        self.use_switch_tile(id, tiles);
        self.use_teleporter(id, tiles);
    }
}
