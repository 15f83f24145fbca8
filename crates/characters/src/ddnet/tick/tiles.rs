//! What the tiles do to a tee, one tick after the move that reached them.

use core::mem::replace;

use tilehit::Vec2;
use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::{self, switch, tele};

use super::{Senses, Tick};
use crate::Event;
use crate::ddnet::math::Samples;
use crate::ddnet::tee::{ALL_MUTED, Latches};
use crate::ddnet::{Ability, SECOND, Stage, Stops, Tee, Weapon};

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
        if tee.has(Ability::DeepFreeze) {
            self.freeze(id);
        }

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
        if !self.tee(id).has(Ability::DeepFreeze) {
            if tiles.has(ids::FREEZE) {
                self.freeze(id);
            } else if tiles.has(ids::THAW) {
                self.tee_mut(id).thaw();
            }
        }
        switch_abilities(self.tee_mut(id), tiles);
        give_jumps(self.tee_mut(id), tiles);
        self.use_switch_tile(id, tiles);
        self.use_teleporter(id, tiles);
    }

    fn time_race(&mut self, id: usize, tiles: &Tiles, clock: f32) {
        let (map, now) = (self.map, self.world.now);
        let tee = self.tee_mut(id);
        tee.race.pass(tiles.game, clock);
        tee.race.pass(tiles.front, clock);
        if tiles.tele == tele::CHECKPOINT && tiles.tele_number != 0 {
            tee.checkpoint = tiles.tele_number;
        }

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

    fn use_switch_tile(&mut self, id: usize, tiles: &Tiles) {
        let &Tiles { switch: tile, switch_number: number, switch_delay: delay, .. } = tiles;
        let now = self.world.now;
        let is_powered = self.world.switches.powers(number);
        let tee = &mut self.world.players[id].tee;
        let was_on_penalty = replace(&mut tee.latches.penalty, tile == switch::PENALTY);
        let was_on_bonus = replace(&mut tee.latches.bonus, tile == switch::BONUS);
        let race_ticks = SECOND * (60 * i32::from(delay) + i32::from(number));
        match tile {
            switch::TIMED_ON..=switch::OFF if number > 0 => {
                let is_on = matches!(tile, switch::ON | switch::TIMED_ON);
                let is_timed = matches!(tile, switch::TIMED_ON | switch::TIMED_OFF);
                let deadline = now.saturating_add(1 + SECOND * i32::from(delay));
                self.world.switches.set(number, is_on, is_timed.then_some(deadline));
            }
            ids::FREEZE if is_powered => tee.freeze_for(delay.into(), now),
            ids::DEEP_FREEZE_ON | ids::DEEP_FREEZE_OFF if is_powered => {
                tee.set(Ability::DeepFreeze, tile == ids::DEEP_FREEZE_ON);
            }
            ids::LIVE_FREEZE_ON | ids::LIVE_FREEZE_OFF if is_powered => {
                tee.set(Ability::LiveFreeze, tile == ids::LIVE_FREEZE_ON);
            }
            ids::MUTE | ids::UNMUTE => {
                let weapon = Weapon::ALL.get(usize::from(delay));
                if let Some(muted) = weapon.and_then(|weapon| weapon.muted_by()) {
                    tee.set(muted, tile == ids::MUTE);
                }
            }
            switch::JUMPS => tee.jumps = if delay == u8::MAX { -1 } else { delay.into() },
            switch::PENALTY if !was_on_penalty => {
                tee.race.start = tee.race.start.wrapping_sub(race_ticks);
            }
            switch::BONUS if !was_on_bonus => {
                tee.race.start = tee.race.start.saturating_add(race_ticks).min(now);
            }
            _ => {}
        }
    }
}

/// Brings `jump_used` and `air_jump_used` into line with the number of jumps that the tee is
/// allowed.
#[inline(always)]
fn count_jumps(tee: &mut Tee) {
    if tee.jumps <= 0 || tee.jumps == 1 && (tee.jump_used || tee.air_jump_used) {
        tee.air_jump_used = true;
    } else if tee.air_jumps < tee.jumps - 1 && tee.air_jump_used {
        tee.allow_air_jump();
    }
    if tee.has(Ability::EndlessJumps) && tee.air_jump_used {
        tee.allow_air_jump();
    }
}

fn give_jumps(tee: &mut Tee, tiles: &Tiles) {
    let is_falling = tee.velocity.y > 0.0;
    if tiles.has(ids::WALL_JUMP) && is_falling && tee.is_at_wall && tee.has_left_wall {
        tee.has_left_wall = false;
        tee.air_jumps = tee.jumps.max(2) - 2;
        tee.allow_air_jump();
    }
    let was_on_refill = replace(&mut tee.latches.refill, tiles.has(ids::REFILL_JUMPS));
    if tee.latches.refill && !was_on_refill || is_falling && tee.tile_stops.down {
        tee.refill_jumps();
    }
    tee.velocity = tee.tile_stops.restrain(tee.velocity);
}

/// The abilities that a tile switches, and whether it switches them on.
#[inline(always)]
fn switched_by(id: u8) -> Option<(&'static [Ability], bool)> {
    let (abilities, on): (&[_], _) = match id {
        ids::DEEP_FREEZE_ON | ids::DEEP_FREEZE_OFF => (&[Ability::DeepFreeze], ids::DEEP_FREEZE_ON),
        ids::LIVE_FREEZE_ON | ids::LIVE_FREEZE_OFF => (&[Ability::LiveFreeze], ids::LIVE_FREEZE_ON),
        ids::ENDLESS_HOOK_ON | ids::ENDLESS_HOOK_OFF => {
            (&[Ability::EndlessHook], ids::ENDLESS_HOOK_ON)
        }
        ids::MUTE | ids::UNMUTE => (ALL_MUTED, ids::MUTE),
        ids::SOLO_ON | ids::SOLO_OFF => (&[Ability::Solo], ids::SOLO_ON),
        ids::GHOST_ON | ids::GHOST_OFF => (&[Ability::Ghost], ids::GHOST_ON),
        ids::HOOK_PASSES_ON | ids::HOOK_PASSES_OFF => (&[Ability::HookPasses], ids::HOOK_PASSES_ON),
        ids::ENDLESS_JUMPS_ON | ids::ENDLESS_JUMPS_OFF => {
            (&[Ability::EndlessJumps], ids::ENDLESS_JUMPS_ON)
        }
        ids::JETPACK_ON | ids::JETPACK_OFF => (&[Ability::Jetpack], ids::JETPACK_ON),
        ids::TELE_GUN_ON | ids::TELE_GUN_OFF => (&[Ability::TeleGun], ids::TELE_GUN_ON),
        ids::TELE_GRENADE_ON | ids::TELE_GRENADE_OFF => {
            (&[Ability::TeleGrenade], ids::TELE_GRENADE_ON)
        }
        ids::TELE_LASER_ON | ids::TELE_LASER_OFF => (&[Ability::TeleLaser], ids::TELE_LASER_ON),
        _ => return None,
    };
    Some((abilities, id == on))
}

fn switch_abilities(tee: &mut Tee, tiles: &Tiles) {
    let mut changes = [switched_by(tiles.game), switched_by(tiles.front)];
    if changes == [None; 2] {
        return;
    }
    // A cell that has both the "on" and the "off" tile of an ability toggles that ability. Live
    // freeze and the endless hook are the exceptions: they end up on.
    if let [Some((abilities, game_is_on)), Some((same, front_is_on))] = changes
        && abilities == same
        && game_is_on != front_is_on
    {
        let stays_on = matches!(abilities, [Ability::LiveFreeze | Ability::EndlessHook]);
        let was_on = abilities.iter().all(|&ability| tee.has(ability));
        changes = [Some((abilities, stays_on || !was_on)), None];
    }
    for (abilities, is_on) in changes.into_iter().flatten() {
        abilities.iter().for_each(|&ability| tee.set(ability, is_on));
    }
}
