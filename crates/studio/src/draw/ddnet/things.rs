//! Marks for what shines, flies or drifts, in the tees' coordinates.

use tilehit::{Aabb, Vec2};
use tilehit_characters::ddnet::{Map, Thing, ThingKind, World};
use tilehit_levels::Level;

use crate::draw::{Figure, Ink, Mark};

/// The doors, rays, draggers, turrets and pickups, as they are now.
pub fn things<'a>(map: &'a Map, world: &'a World) -> impl Iterator<Item = Mark> + 'a {
    world.things(map).map(mark)
}

/// The shots of the tees, or else those of the map.
pub fn shots<'a>(map: &'a Map, world: &'a World, of_tees: bool) -> impl Iterator<Item = Mark> + 'a {
    world.shots(map).filter(move |shot| shot.owner.is_some() == of_tees).map(mark)
}

/// The things of a DDNet map as it is loaded, in the level's coordinates.
pub fn at_rest(level: &Level) -> Vec<Mark> {
    let map = level.ddnet.as_ref().and_then(|_| Map::new(level.to_ddnet().ok()?).ok());
    let Some(map) = map else { return Vec::new() };
    let layout = level.grid.layout();
    let scale = layout.tile_size() * (1.0 / tilehit::classic::TILE_SIZE);
    let to_level = |point: Vec2| layout.origin() + Vec2::new(point.x * scale.x, point.y * scale.y);
    things(&map, &World::new(&map)).map(|mark| mark.map(to_level)).collect()
}

fn mark(thing: Thing) -> Mark {
    let (line, dot) =
        (Figure::Line([thing.from, thing.position]), Figure::Dot(thing.position, 5.0));
    let (mut ink, figure) = match thing.kind {
        ThingKind::Door => (Ink::DOOR, line),
        ThingKind::FreezeRay => (Ink::FREEZE_RAY, line),
        ThingKind::Dragger => (Ink::DRAGGER, dot),
        ThingKind::Tether => (Ink::DRAGGER, line),
        ThingKind::Turret => (Ink::TURRET, dot),
        ThingKind::Plasma => (Ink::TURRET, line),
        ThingKind::ShotgunBeam | ThingKind::LaserBeam => (Ink::LASER, line),
        ThingKind::Bullet | ThingKind::Grenade | ThingKind::MapBullet => (Ink::PROJECTILE, line),
        _ => (Ink::PICKUP, Figure::Frame(Aabb::new(thing.position, [28.0; 2]))),
    };
    if !thing.is_on {
        ink.color[3] /= 5;
    }
    ink.mark(figure)
}
