//! Draggers with their tethers, and turrets with their plasma.

use tilehit::Vec2;

use super::hits::Victims;
use super::{Senses, Tick};
use crate::ddnet::map::{List, Watcher};
use crate::ddnet::math::{trunc, unit};
use crate::ddnet::shots::{Plasma, Ray, SoloShot, Tether};
use crate::ddnet::tee_set::TeeSet;
use crate::ddnet::{Ability, BEAT, Line, SECOND};
use crate::geometry::distance;
use crate::tee::SIZE;

const PLASMA_TICKS: u8 = 75;
const PLASMA_ACCELERATION: f32 = 1.1;

impl<S: Senses> Tick<'_, S> {
    /// Runs the draggers and turrets. One with no tee in range would change nothing, so the senses
    /// may skip it.
    #[inline(never)]
    pub(super) fn run_watchers(&mut self) {
        let (now, per_second) = (self.world.now, self.map.settings.plasma_per_sec);
        let reload = SECOND.checked_div(per_second);
        self.world.solo_shots.retain(|shot| Some(now.wrapping_sub(shot.tick)) < reload);

        let mut next = 0;
        while let Some(index) = self.next_watcher(next) {
            match (self.map.things.watchers[index].kind, reload) {
                (Watcher::Dragger { line, .. }, _) if self.is_beat() => self.drag(index, line),
                (Watcher::Turret { freezes, explodes }, Some(reload)) => {
                    self.shoot(index, reload, freezes, explodes);
                }
                _ => {}
            }
            next = index + 1;
        }
    }

    fn next_watcher(&self, first: usize) -> Option<usize> {
        let places = self.world.tees_newest_first().map(|(_, tee)| tee.seen);
        places
            .filter_map(|seen| self.senses.next_thing(self.map, List::Watchers, seen, first))
            .min()
    }

    fn sees(&self, from: Vec2, range: f32, line: Line, id: usize) -> bool {
        let seen = self.tee(id).seen;
        distance(from, seen) < range && self.senses.trace(self.map, line, from, seen).is_none()
    }

    /// Chooses the targets of a dragger or a turret among the candidates: every solo tee, and the
    /// closest of the others. A `favorite` that is still a candidate counts as the closest. Returns
    /// all the targets, and that closest one.
    fn choose(
        &self,
        index: usize,
        favorite: Option<usize>,
        is_candidate: impl Fn(Vec2, usize) -> bool,
    ) -> (TeeSet, Option<usize>) {
        let watcher = &self.map.things.watchers[index];
        let from = self.world.position_of(watcher.place);
        let is_powered = self.world.switches.powers(watcher.switch);
        let (mut chosen, mut closest, mut least) = (TeeSet::EMPTY, None, 0);
        let mut kept = None;
        for (id, tee) in self.world.tees_newest_first() {
            if !is_powered || !is_candidate(from, id) {
                continue;
            }
            let range = trunc(distance(from, tee.seen));
            if tee.has(Ability::Solo) {
                chosen.set(id, true);
            } else if favorite == Some(id) {
                kept = favorite;
            } else if least == 0 || range < least {
                (closest, least) = (Some(id), range);
            }
        }
        let closest = kept.or(closest);
        closest.inspect(|&id| chosen.set(id, true));
        (chosen, closest)
    }

    fn drag(&mut self, index: usize, line: Line) {
        let (now, watch) = (self.world.now, self.world.watches[index]);
        let favorite = watch.closest.filter(|_| watch.chosen_at == now.wrapping_sub(BEAT));
        let range = self.map.settings.dragger_range as f32;
        let (chosen, closest) = self
            .choose(index, favorite.map(usize::from), |from, id| self.sees(from, range, line, id));
        self.note_closest(index, closest);
        self.world.watches[index].tethered = chosen;
        for id in chosen.filter(|&id| !watch.tethered.contains(id)) {
            let tether = Tether { owner: id as u8, dragger: index as u32 };
            if self.pull(&tether) {
                self.world.rays.push(Ray::Tether(tether));
            }
        }
    }

    fn note_closest(&mut self, index: usize, closest: Option<usize>) {
        if let Some(id) = closest {
            let watch = &mut self.world.watches[index];
            watch.closest = Some(id as u8);
            watch.chosen_at = self.world.now;
        }
    }

    /// Runs a tether for one tick. Returns whether the tether goes on.
    pub(super) fn pull(&mut self, tether: &Tether) -> bool {
        let (index, id) = (tether.dragger as usize, usize::from(tether.owner));
        let Some(dragger) = self.map.things.watchers.get(index) else { return false };
        let Watcher::Dragger { strength, line } = dragger.kind else { return false };
        let from = self.world.position_of(dragger.place);
        let holds = self.world.watches[index].tethered.contains(id)
            && self.world.living.contains(id)
            && (!self.is_beat() || self.world.switches.powers(dragger.switch))
            && self.sees(from, self.map.settings.dragger_range as f32, line, id);
        self.world.watches[index].tethered.set(id, holds);

        let tee = self.tee_mut(id);
        if holds && distance(from, tee.seen) > SIZE {
            tee.kick(unit(from - tee.seen) * strength);
        }
        holds
    }

    fn shoot(&mut self, index: usize, reload: i32, freezes: bool, explodes: bool) {
        let now = self.world.now;
        let place_of = |shots: &[SoloShot], id: usize| {
            shots.binary_search_by_key(&(index as u32, id as u8), |shot| shot.key)
        };
        let is_ready_for = |id| match self.tee(id).has(Ability::Solo) {
            true => now >= reload && place_of(&self.world.solo_shots, id).is_err(),
            false => now.wrapping_sub(self.world.watches[index].chosen_at) >= reload,
        };
        let range = self.map.settings.plasma_range as f32 + SIZE;
        let (chosen, closest) = self.choose(index, None, |from, id| {
            is_ready_for(id) && self.sees(from, range, Line::Plain, id)
        });
        self.note_closest(index, closest);

        let position = self.world.position_of(self.map.things.watchers[index].place);
        for id in chosen {
            let (owner, velocity) = (id as u8, unit(self.tee(id).seen - position));
            let plasma =
                Plasma { owner, position, velocity, life: PLASMA_TICKS, freezes, explodes };
            self.world.rays.push(Ray::Plasma(plasma));
            if closest != Some(id)
                && let Err(place) = place_of(&self.world.solo_shots, id)
            {
                self.world
                    .solo_shots
                    .insert(place, SoloShot { key: (index as u32, owner), tick: now });
            }
        }
    }

    /// Runs a turret's shot for one tick. Returns whether the shot goes on.
    pub(super) fn fly_plasma(&mut self, plasma: &mut Plasma) -> bool {
        let owner = usize::from(plasma.owner);
        if plasma.life == 0 || !self.world.living.contains(owner) {
            return false;
        }
        plasma.life -= 1;
        plasma.position += plasma.velocity;
        plasma.velocity = plasma.velocity * PLASMA_ACCELERATION;

        let ahead @ [from, to] = [plasma.position, plasma.position + plasma.velocity];
        let met = self.first_tee(ahead, 0.0, |id| !self.world.are_apart(owner, id));
        match met {
            Some((id, _)) if plasma.freezes => self.freeze(id),
            Some((id, _)) => self.tee_mut(id).thaw(),
            None => {}
        }
        let hits_wall = self.senses.trace(self.map, Line::Sight, from, to).is_some();
        let ends = [met.is_some(), hits_wall];
        for _ in ends.iter().filter(|&&ends| ends && plasma.explodes) {
            self.explode(from, Some(owner), Victims::First);
        }
        ends == [false; 2]
    }
}
