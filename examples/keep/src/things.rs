//! All that is in the world besides the hero.

use serde::{Deserialize, Serialize};
use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Grid, Tile, Vec2};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_characters::{Input, Route};
use tilehit_levels::{Entity, LADDER};

use crate::Result;

// The groups of bodies. Every other body is in the default group, which is bit 0.
pub(crate) const HERO: u32 = 1 << 1;
pub(crate) const GUARDS: u32 = 1 << 2;
pub(crate) const SHOTS: u32 = 1 << 3;

/// What a body is to the game.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Thing {
    /// A lift goes round its stops, and carries what is on it.
    Lift {
        /// Its stops and its speed.
        route: Route,
    },
    /// A guard walks from stop to stop, and is deadly until it is shot.
    Guard {
        /// Its stops and its speed.
        route: Route,
        /// The character that moves the guard, just as the hero is moved.
        legs: Box<Platformer>,
    },
    /// A shot flies until it hits something.
    Shot {
        /// Pixels a tick. A shot to the left has a negative speed.
        speed: f32,
    },
    /// A crate can be shoved, and stood on.
    Crate,
    /// A ladder can be climbed.
    Ladder,
    /// A key opens one door.
    Key,
    /// A door is a wall to a hero who has no key.
    Door,
    /// The way out.
    Exit,
}

impl Thing {
    /// The thing and the body that an entity of the level becomes. Returns `None` for a class that
    /// the game doesn't know.
    pub(crate) fn of(entity: &Entity, tile_size: Vec2) -> Result<Option<(Self, Body)>> {
        let aabb = entity.aabb();
        let speed = entity.properties.get("speed").as_f32().unwrap_or(1.0);
        let stops = [entity.position].into_iter().chain(entity.path.iter().copied());
        Ok(Some(match entity.class.as_str() {
            "Lift" => (Self::Lift { route: Route::round(stops, speed)? }, Body::fixed(aabb)),
            "Guard" => {
                let mut legs = Box::new(Platformer::new(entity.position, tile_size));
                legs.settings.size = entity.size;
                legs.settings.run_speed = speed;
                let body = Body::actor(aabb).with_kind(Tile::DEATH).in_groups(GUARDS);
                (Self::Guard { route: Route::round(stops, speed)?, legs }, body)
            }
            "Crate" => (Self::Crate, Body::pushable(aabb)),
            "Ladder" => (Self::Ladder, Body::fixed(aabb).with_kind(Tile::EMPTY.with_tags(LADDER))),
            "Key" => (Self::Key, Body::trigger(aabb)),
            "Door" => (Self::Door, Body::fixed(aabb)),
            "Exit" => (Self::Exit, Body::trigger(aabb)),
            _ => return Ok(None),
        }))
    }
}

/// Moves the lifts, and then all the things that the lifts may have carried.
pub(crate) fn step(things: &mut [(BodyId, Thing)], grid: &Grid, bodies: &mut Bodies) -> Result<()> {
    let mut lift_moves = Vec::new();
    for (id, thing) in things.iter_mut() {
        if let Thing::Lift { route } = thing
            && let Some(body) = bodies.get(*id)
        {
            lift_moves.push((*id, route.advance(body.aabb.center)));
        }
    }
    // `drive` returns what it crushed. The hero learns of that from its own report.
    _ = bodies.drive(grid, lift_moves)?;
    // Crates fall as a platformer does.
    let physics = Settings::for_tile_size(grid.layout().tile_size());
    bodies.fall(grid, physics.gravity, physics.max_fall_speed)?;

    for (id, thing) in things {
        if bodies.get(*id).is_none() {
            continue; // A shot has taken this thing out, earlier in the tick.
        }
        match thing {
            Thing::Guard { route, legs } => {
                let keys = patrol_keys(route, legs.position);
                legs.step_among(grid, bodies, *id, keys)?;
            }
            Thing::Shot { speed } => fly(*id, *speed, grid, bodies)?,
            _ => {}
        }
    }
    Ok(())
}

/// The keys that walk a guard toward its next stop.
fn patrol_keys(route: &mut Route, position: Vec2) -> Input {
    // The ground decides how high a guard is, so only the distance sideways counts.
    let level_with_stop = Vec2::new(position.x, route.next_stop().y);
    let way = route.advance(level_with_stop);
    Input::NONE.with_direction(way.x.signum() as i32)
}

/// Moves a shot, which ends at a guard, at a wall, or outside the level.
fn fly(shot: BodyId, speed: f32, grid: &Grid, bodies: &mut Bodies) -> Result<()> {
    let moved = bodies.move_by(grid, shot, [speed, 0.0])?;
    let is_guard = |&id: &BodyId| bodies.get(id).is_some_and(|body| body.groups == GUARDS);
    let guard = bodies.space_of(grid, shot)?.crossed(&moved).find(is_guard);
    if let Some(guard) = guard {
        bodies.remove(guard);
    }
    let has_hit_wall = moved.contacts().next().is_some();
    let cell = grid.layout().cell_at(moved.position);
    let is_in_level = cell.is_some_and(|cell| grid.layout().index_of(cell).is_some());
    if guard.is_some() || has_hit_wall || !is_in_level {
        bodies.remove(shot);
    }
    Ok(())
}
