//! The order of a tick's steps, which is the server's. Each rule has a file of its own.

mod abilities;
mod beams;
mod conveyors;
mod freeze;
mod freeze_rays;
mod hammer;
mod hits;
mod hook;
mod jumps;
mod ninja;
mod other_tees;
mod pickups;
mod projectiles;
mod race_clock;
mod senses;
mod spawning;
mod speedups;
mod steering;
mod switch_tiles;
mod teleguns;
mod teleporters;
mod tiles;
mod travel;
mod watchers;
mod weapons;

use alloc::vec::Vec;
use core::mem::take;

pub(super) use senses::Senses;
use tilehit::classic::Classic;

use super::map::Tuning;
use super::shots::Ray;
use super::state::State;
use super::{BEAT, Map, Tee};

/// All that the rules need while a tick runs. Each file of this folder adds its methods.
pub(super) struct Tick<'a, S> {
    map: &'a Map,
    walls: Classic<'a>,
    world: &'a mut State,
    senses: S,
}

impl<'a, S: Senses> Tick<'a, S> {
    #[inline]
    pub(super) fn run(map: &'a Map, world: &'a mut State, senses: S) {
        let tick = &mut Self { map, walls: map.walls(), world, senses };
        for id in tick.world.present {
            tick.take_input(id);
        }
        tick.world.now = tick.world.now.wrapping_add(1);

        tick.run_shots_and_things();
        if map.settings.no_weak_hook {
            tick.for_each_tee(Self::steer);
            tick.for_each_tee(Self::act);
        } else {
            tick.for_each_tee(|tick, id| {
                tick.steer(id);
                tick.act(id);
            });
        }
        tick.for_each_tee(Self::travel);

        for id in tick.world.present {
            tick.spawn_or_note_zone(id);
        }
        tick.world.switches.flip_those_due(tick.world.now);
    }

    /// The part of a tee's turn between steering and moving.
    #[inline(always)]
    fn act(&mut self, id: usize) {
        self.meet_others(id);
        self.use_weapon(id);
        self.read_map(id);
        self.senses.note_place(self.world, id);
    }

    /// Gives each tee a turn, the newest first. A tee may die in its own turn, so the list is
    /// counted from its end.
    #[inline(always)]
    fn for_each_tee(&mut self, turn: impl Fn(&mut Self, usize)) {
        for from_end in (1..=self.world.newest_first.len()).rev() {
            let order = &self.world.newest_first;
            turn(self, order[order.len() - from_end].into());
        }
    }

    #[inline(always)]
    fn run_shots_and_things(&mut self) {
        if !self.world.projectiles.is_empty() {
            self.run_list(|world| &mut world.projectiles, Self::fly);
        }
        if !self.world.rays.is_empty() {
            self.run_list(
                |world| &mut world.rays,
                |tick, ray| match ray {
                    Ray::Beam(beam) => tick.shine(beam),
                    Ray::Tether(tether) => tick.pull(tether),
                    Ray::Plasma(plasma) => tick.fly_plasma(plasma),
                },
            );
        }
        if self.is_beat() {
            self.run_conveyors();
            self.world.sweeps.iter_mut().for_each(|sweep| sweep.beat());
        }
        // The server mixes freeze rays with draggers and turrets. They can be run apart, since a ray
        // only freezes, and the other two treat frozen tees like any other.
        if !self.map.things.freeze_rays.is_empty() {
            self.for_each_tee(Self::touch_freeze_rays);
        }
        if !self.map.things.watchers.is_empty() {
            self.run_watchers();
        }
        self.for_each_tee(Self::take_pickups);
    }

    /// Runs each item of a list, from the last to the first, and drops those for which `goes_on`
    /// returns false.
    #[inline(never)]
    fn run_list<T: Copy>(
        &mut self,
        list: fn(&mut State) -> &mut Vec<T>,
        goes_on: impl Fn(&mut Self, &mut T) -> bool,
    ) {
        let mut items = take(list(self.world));
        let mut first_kept = items.len();
        for place in (0..items.len()).rev() {
            let mut item = items[place];
            if goes_on(self, &mut item) {
                first_kept -= 1;
                items[first_kept] = item;
            }
        }
        items.drain(..first_kept);
        *list(self.world) = items;
    }

    #[inline]
    fn is_beat(&self) -> bool {
        self.world.now % BEAT == 0
    }

    #[inline(always)]
    fn tee(&self, id: usize) -> &Tee {
        &self.world.players[id].tee
    }

    #[inline(always)]
    fn tee_mut(&mut self, id: usize) -> &mut Tee {
        &mut self.world.players[id].tee
    }

    #[inline(always)]
    fn tuning_of(&self, id: usize) -> &'a Tuning {
        self.map.tuning(self.tee(id).zone)
    }
}
