//! All that changes in a world.

use alloc::vec::Vec;

use tilehit::Vec2;

use super::copying::copy_into;
use super::map::{Place, Sweep};
use super::player::Player;
use super::random::{Random, choose_exit};
use super::shots::{Projectile, Ray, SoloShot, Watch};
use super::switches::Switches;
use super::tee_set::TeeSet;
use super::{Ability, Map, Tee};

#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct State {
    pub(super) now: i32,
    /// The fingerprint of the map that the switches and things below belong to.
    fingerprint: u64,
    random: Option<Random>,
    /// The players, by their ids. A player that isn't `present` has the default state.
    pub(super) players: Vec<Player>,
    pub(super) present: TeeSet,
    /// The players that have a tee.
    pub(super) living: TeeSet,
    /// The same players, with the latest to spawn first. The server runs the tees in this order.
    pub(super) newest_first: Vec<u8>,
    pub(super) switches: Switches,
    /// The projectiles and the rays both have the oldest first. A tick runs them from the end.
    pub(super) projectiles: Vec<Projectile>,
    pub(super) rays: Vec<Ray>,
    /// One for each of the map's things that rides conveyors.
    pub(super) drifts: Vec<Drift>,
    /// One for each freeze ray that moves.
    pub(super) sweeps: Vec<Sweep>,
    /// One for each dragger and turret.
    pub(super) watches: Vec<Watch>,
    pub(super) solo_shots: Vec<SoloShot>,
}

/// A thing that conveyors move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Drift {
    pub(super) position: Vec2,
    pub(super) step: Vec2,
}

impl State {
    /// Whether the switches and things were set up for this map.
    #[inline]
    pub(super) fn belongs_to(&self, map: &Map) -> bool {
        let things = &map.things;
        self.fingerprint == map.fingerprint
            && self.drifts.len() == things.drifters.len()
            && self.sweeps.len() == things.sweeps.len()
            && self.watches.len() == things.watchers.len()
    }

    /// Starts a map's switches and things. The tees and their shots stay.
    #[cold]
    pub(super) fn load(&mut self, map: &Map) {
        let things = &map.things;
        self.fingerprint = map.fingerprint;
        self.switches = Switches::default();
        for number in map.switches() {
            self.switches.set(number, !map.settings.open_switches.contains(&number), None);
        }
        self.projectiles.retain(|projectile| projectile.owner().is_some());
        let bullets = things.bullets.iter().map(|bullet| Projectile::of_map(map, bullet, self.now));
        self.projectiles.splice(..0, bullets);
        self.rays.retain(|ray| matches!(ray, Ray::Beam(_)));
        let at_rest = |&position| Drift { position, step: Vec2::ZERO };
        self.drifts = things.drifters.iter().map(at_rest).collect();
        self.sweeps.clone_from(&things.sweeps);
        self.watches = things.watchers.iter().map(|_| Watch::default()).collect();
        self.solo_shots.clear();
    }

    pub(super) fn seed(&mut self, state: u64, stream: u64) {
        self.random = Some(Random::new(state, stream));
    }

    pub(super) fn choose_exit(&mut self, exits: &[Vec2]) -> Option<Vec2> {
        choose_exit(exits, self.random.as_mut())
    }

    #[inline]
    pub(super) fn tee(&self, id: usize) -> Option<&Tee> {
        self.players.get(id).filter(|_| self.living.contains(id)).map(|player| &player.tee)
    }

    #[inline]
    pub(super) fn tees_newest_first(&self) -> impl Iterator<Item = (usize, &Tee)> + Clone {
        self.newest_first.iter().map(|&id| (id.into(), &self.players[usize::from(id)].tee))
    }

    /// Whether two players can't affect each other, because one of them is solo.
    #[inline]
    pub(super) fn are_apart(&self, one: usize, other: usize) -> bool {
        let is_solo = |id: usize| self.players[id].tee.has(Ability::Solo);
        one != other && (is_solo(one) || is_solo(other))
    }

    #[inline]
    pub(super) fn position_of(&self, place: Place) -> Vec2 {
        match place {
            Place::Fixed(position) => position,
            Place::Drifting(index) => self.drifts[index].position,
        }
    }

    /// Removes a player's tee. Returns whether the player had one.
    pub(super) fn remove_tee(&mut self, id: usize) -> bool {
        let was_living = self.living.contains(id);
        if was_living {
            self.players[id].lose_tee(self.now);
            self.living.set(id, false);
            self.newest_first.retain(|&other| usize::from(other) != id);
        }
        was_living
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.now = source.now;
        self.fingerprint = source.fingerprint;
        self.random = source.random;
        self.present = source.present;
        self.living = source.living;
        self.switches.clone_from(&source.switches);
        copy_into(&mut self.players, &source.players);
        copy_into(&mut self.newest_first, &source.newest_first);
        copy_into(&mut self.projectiles, &source.projectiles);
        copy_into(&mut self.rays, &source.rays);
        copy_into(&mut self.drifts, &source.drifts);
        copy_into(&mut self.sweeps, &source.sweeps);
        copy_into(&mut self.watches, &source.watches);
        copy_into(&mut self.solo_shots, &source.solo_shots);
    }
}
