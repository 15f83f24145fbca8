//! Bullets, grenades, and the map's own bouncing bullets.

use tilehit::Vec2;

use super::hits::Victims;
use super::{Senses, Tick};
use crate::ddnet::map::Tune;
use crate::ddnet::math::trunc;
use crate::ddnet::shots::{Projectile, Source};
use crate::ddnet::{Hit, Line, SECOND, Weapon};
use crate::geometry::distance;
use crate::tee::SIZE;

/// How far beyond a tee's radius a tee's projectile, and a map bullet, meet it.
const MARGIN: f32 = 6.0;
const MAP_BULLET_MARGIN: f32 = 1.0;

/// What one tick of a projectile's path ran into.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    /// Where the projectile's curve puts it now, even if that is beyond a wall.
    pub(super) place: Vec2,
    /// Where the projectile met a tee or a wall. If it met neither, this is `place`.
    pub(super) at: Vec2,
    pub(super) wall: Option<Hit>,
    pub(super) tee: Option<usize>,
    is_stopped: bool,
}

impl<S: Senses> Tick<'_, S> {
    /// Fires a bullet or a grenade for a player.
    pub(super) fn launch(&mut self, id: usize, weapon: Weapon, start: Vec2, direction: Vec2) {
        let lifetime =
            if weapon == Weapon::Grenade { Tune::GrenadeLifetime } else { Tune::GunLifetime };
        let life = trunc(SECOND as f32 * self.tuning_of(id)[lifetime]);
        self.world.projectiles.push(Projectile {
            source: Source::Tee { owner: id as u8, weapon, life },
            start,
            direction,
            born: self.world.now,
            zone: self.map.zone_at(start),
        });
    }

    /// Runs a projectile for one tick. Returns whether the projectile goes on.
    pub(super) fn fly(&mut self, projectile: &mut Projectile) -> bool {
        let now = self.world.now;
        let [from, place] = projectile.stretch(self.map, now);
        let flight = self.flight(projectile.owner(), from, place);
        match &mut projectile.source {
            Source::Tee { owner, weapon, life } => {
                *life -= i32::from(*life >= 0);
                if self.ends(flight, usize::from(*owner), *weapon, *life == -1) {
                    return false;
                }
            }
            &mut Source::Map { explodes, bounces_sideways, switch } if flight.is_stopped => {
                if explodes && (flight.tee.is_none() || flight.wall.is_some()) {
                    self.explode(flight.at, None, Victims::First);
                } else if switch
                    .is_none_or(|number| number != 0 && self.world.switches.is_on(number))
                {
                    self.freeze_around(place);
                }
                if let Some(wall) = flight.wall {
                    projectile.bounce(wall.before, bounces_sideways, now);
                }
            }
            Source::Map { .. } => {}
        }

        let entry = self.map.entry_for(Line::Laser, self.map.tiles(self.map.low_cell(from)));
        if let Some(exit) = entry.and_then(|number| self.world.choose_exit(self.map.exits(number)))
        {
            projectile.start = exit;
            projectile.born = now;
        }
        true
    }

    fn flight(&self, owner: Option<usize>, from: Vec2, place: Vec2) -> Flight {
        let wall = self.senses.trace(self.map, Line::Plain, from, place);
        let end = wall.map_or(place, |hit| hit.position);
        let margin = if owner.is_some() { MARGIN } else { MAP_BULLET_MARGIN };
        let counts = |id| {
            owner != Some(id)
                && !self.is_apart_from(owner, id)
                && !self.is_muted(owner, Weapon::Grenade)
        };
        let met = self.first_tee([from, end], margin, counts);
        Flight {
            place,
            at: met.map_or(end, |(_, point)| point),
            wall,
            tee: met.map(|(id, _)| id),
            is_stopped: met.is_some() || wall.is_some() || self.walls.is_out_of_world(place),
        }
    }

    /// Whether a tee's projectile ends in this tick. If it does, this also makes it explode, or
    /// teleports its owner.
    fn ends(&mut self, flight: Flight, owner: usize, weapon: Weapon, is_spent: bool) -> bool {
        let settings = &self.map.settings;
        let is_grenade = weapon == Weapon::Grenade;
        let outlives_owner = is_grenade && !settings.destroy_bullets_on_death;
        if !self.world.living.contains(owner) && !outlives_owner {
            return true;
        }
        if !flight.is_stopped && !is_spent {
            return false;
        }
        if is_grenade {
            let is_muted = self.is_muted(Some(owner), weapon);
            let victims = if is_muted { Victims::Owner } else { Victims::All };
            let is_doubled = settings.grenades_explode_twice && flight.is_stopped && is_spent;
            for _ in 0..=u8::from(is_doubled) {
                self.explode(flight.at, Some(owner), victims);
            }
        } else if let Some(id) = flight.tee {
            self.tee_mut(id).kick(Vec2::ZERO);
        }
        if flight.is_stopped {
            self.teleport_by_projectile(owner, weapon, flight);
        }
        true
    }

    fn freeze_around(&mut self, place: Vec2) {
        for id in self.world.living {
            if distance(self.tee(id).seen, place) < SIZE + MAP_BULLET_MARGIN {
                self.freeze(id);
            }
        }
    }
}
