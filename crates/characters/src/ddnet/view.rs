//! Where the shots and the map's things are, to draw them.

use tilehit::Vec2;
use tilehit::ddnet::ids;

use super::map::Watcher;
use super::shots::{Projectile, Ray, Source};
use super::{Line, Map, Weapon, World};
use crate::names::named_enum;

named_enum! {
    /// What a [`Thing`] is.
    pub enum ThingKind as "thing" {
        /// A gun's bullet.
        Bullet = "gun",
        /// A grenade.
        Grenade = "grenade",
        /// A shotgun's beam.
        ShotgunBeam = "shotgun",
        /// A laser's beam.
        LaserBeam = "laser",
        /// One of the map's bouncing bullets.
        MapBullet = "map-bullet",
        /// A turret's shot.
        Plasma = "plasma",
        /// A dragger's hold on a tee.
        Tether = "tether",
        /// A pickup that freezes.
        Heart = "heart",
        /// A pickup that takes weapons away.
        Shield = "shield",
        /// A pickup that gives a weapon.
        Weapon = "weapon",
        /// One arm of a hub of freeze rays.
        FreezeRay = "freeze-ray",
        /// One arm of a hub of doors.
        Door = "door",
        /// A dragger.
        Dragger = "dragger",
        /// A turret.
        Turret = "turret",
    }
}

/// A shot, or one of the map's things, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// What it is.
    pub kind: ThingKind,
    /// Where it starts, if it is a line; where it was a tick ago, if it flies; or else `position`.
    pub from: Vec2,
    /// Where it is, or where it ends.
    pub position: Vec2,
    /// The player that fired it.
    pub owner: Option<usize>,
    /// Whether the thing's switch lets it act. A door is then closed.
    pub is_on: bool,
}

impl Thing {
    fn new(kind: ThingKind, [from, position]: [Vec2; 2]) -> Self {
        Self { kind, from, position, owner: None, is_on: true }
    }

    fn of_projectile(projectile: &Projectile, map: &Map, now: i32) -> Self {
        let kind = match projectile.source {
            Source::Tee { weapon: Weapon::Grenade, .. } => ThingKind::Grenade,
            Source::Tee { .. } => ThingKind::Bullet,
            Source::Map { .. } => ThingKind::MapBullet,
        };
        Self { owner: projectile.owner(), ..Self::new(kind, projectile.stretch(map, now)) }
    }
}

impl World {
    /// All that flies or shines: the tees' shots, map bullets, plasma and tethers.
    pub fn shots<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = Thing> + 'a {
        let state = &self.state;
        let projectiles = state.projectiles.iter();
        let rays = state.rays.iter().filter_map(move |ray| match *ray {
            Ray::Beam(beam) => {
                let is_laser = beam.weapon == Weapon::Laser;
                let kind = if is_laser { ThingKind::LaserBeam } else { ThingKind::ShotgunBeam };
                Some(Thing { owner: Some(ray.owner()), ..Thing::new(kind, [beam.from, beam.end]) })
            }
            Ray::Plasma(plasma) => {
                let stretch = [plasma.position - plasma.velocity, plasma.position];
                Some(Thing::new(ThingKind::Plasma, stretch))
            }
            Ray::Tether(tether) => {
                let index = tether.dragger as usize;
                let dragger = map.things.watchers.get(index).filter(|_| state.belongs_to(map))?;
                let ends = [state.position_of(dragger.place), state.tee(ray.owner())?.position];
                let holds = state.watches[index].tethered.contains(ray.owner());
                holds.then(|| Thing::new(ThingKind::Tether, ends))
            }
        });
        projectiles
            .map(move |projectile| Thing::of_projectile(projectile, map, state.now))
            .chain(rays)
    }

    /// The map's pickups, freeze rays, doors, draggers and turrets. There are none if the world's
    /// last tick was on another map.
    pub fn things<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = Thing> + 'a {
        let (state, things) = (&self.state, &map.things);
        let powered = move |kind, ends, switch| Thing {
            is_on: state.switches.powers(switch),
            ..Thing::new(kind, ends)
        };
        let pickups = things.pickups.iter().map(move |pickup| {
            let kind = match pickup.kind {
                ids::HEART => ThingKind::Heart,
                ids::SHOTGUN..=ids::LASER => ThingKind::Weapon,
                _ => ThingKind::Shield,
            };
            powered(kind, [state.position_of(pickup.place); 2], pickup.switch)
        });
        let rays = things.freeze_rays.iter().map(move |ray| {
            let [hub, end] = ray.full_extent(state);
            let end = map.trace(Line::Sight, hub, end).map_or(end, |hit| hit.position);
            powered(ThingKind::FreezeRay, [hub, end], ray.switch)
        });
        let watchers = things.watchers.iter().map(move |watcher| {
            let kind = match watcher.kind {
                Watcher::Dragger { .. } => ThingKind::Dragger,
                Watcher::Turret { .. } => ThingKind::Turret,
            };
            powered(kind, [state.position_of(watcher.place); 2], watcher.switch)
        });
        let doors = things.doors.iter().map(move |door| Thing {
            is_on: state.switches.is_on(door.switch),
            ..Thing::new(ThingKind::Door, [door.hub, door.end])
        });
        let all = pickups.chain(rays).chain(watchers).chain(doors);
        state.belongs_to(map).then_some(all).into_iter().flatten()
    }
}
