//! Hearts, shields and weapons. None is ever used up.

use tilehit::ddnet::ids;

use super::{Senses, Tick};
use crate::ddnet::map::{List, PICKUP_RADIUS};
use crate::ddnet::tee::RIFLES;
use crate::ddnet::{SECOND, Tee, Weapon};
use crate::geometry::distance;

impl<S: Senses> Tick<'_, S> {
    #[inline(always)]
    pub(super) fn take_pickups(&mut self, id: usize) {
        let seen = self.tee(id).seen;
        let mut next = 0;
        while let Some(index) = self.senses.next_thing(self.map, List::Pickups, seen, next) {
            let pickup = &self.map.things.pickups[index];
            let is_near = distance(self.world.position_of(pickup.place), seen) < PICKUP_RADIUS;
            if is_near && self.world.switches.powers(pickup.switch) {
                self.take_pickup(id, pickup.kind);
            }
            next = index + 1;
        }
    }

    #[inline(never)]
    fn take_pickup(&mut self, id: usize, tile: u8) {
        let now = self.world.now;
        let tee = self.tee_mut(id);
        match tile {
            ids::HEART => self.freeze(id),
            ids::SHOTGUN => tee.give(Weapon::Shotgun, now),
            ids::GRENADE => tee.give(Weapon::Grenade, now),
            ids::LASER => tee.give(Weapon::Laser, now),
            ids::NINJA => tee.give(Weapon::Ninja, now),
            ids::SHOTGUN_SHIELD => take_away(tee, Weapon::Shotgun),
            ids::GRENADE_SHIELD => take_away(tee, Weapon::Grenade),
            ids::LASER_SHIELD => take_away(tee, Weapon::Laser),
            ids::NINJA_SHIELD => age_ninja(tee),
            _ => {
                RIFLES.into_iter().chain([Weapon::Ninja]).for_each(|weapon| take_away(tee, weapon));
                age_ninja(tee);
            }
        }
    }
}

fn take_away(tee: &mut Tee, weapon: Weapon) {
    if tee.owns(weapon) {
        tee.disown(weapon);
        tee.ninja.fallback = Weapon::Gun;
    }
    if tee.weapon == weapon {
        tee.weapon = Weapon::Hammer;
    }
}

/// Ends the ninja as the server does, by dating its pickup to 10 s before the map was loaded. The
/// ninja lasts 15 s, so this has no effect in the first 5 s.
fn age_ninja(tee: &mut Tee) {
    tee.ninja.since = -10 * SECOND;
    tee.ninja.dash_ticks = 0;
}
