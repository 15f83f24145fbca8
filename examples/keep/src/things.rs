//! All that is in the world besides the hero.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Grid, Tile, Vec2};
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;
use tilehit_levels::{Entity, LADDER};

use crate::Result;

// The groups of bodies. All else is in the lowest.
pub(crate) const HERO: u32 = 1 << 1;
pub(crate) const GUARDS: u32 = 1 << 2;
pub(crate) const SHOTS: u32 = 1 << 3;

const CRATE_FALL: [f32; 2] = [0.0, 3.0];

/// What a body is to the game.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Thing {
    /// It goes round its stops, and carries what is on it.
    Lift {
        /// Where it goes, next stop first.
        stops: VecDeque<Vec2>,
        /// Pixels a tick.
        speed: f32,
    },
    /// It walks from stop to stop, and is deadly until it is shot.
    Guard {
        /// Where it goes, next stop first.
        stops: VecDeque<Vec2>,
        /// It moves as the hero does.
        legs: Box<Platformer>,
    },
    /// It flies until it hits something.
    Shot {
        /// Pixels a tick, to the right.
        speed: f32,
    },
    /// It can be shoved, and stood on.
    Crate,
    /// It can be climbed.
    Ladder,
    /// It opens a door.
    Key,
    /// It is a wall, to a hero with no key.
    Door,
    /// The way out.
    Exit,
}

impl Thing {
    /// What an entity of the editor's becomes, if the game knows its class.
    pub(crate) fn of(entity: &Entity, tile: Vec2) -> Option<(Self, Body)> {
        let aabb = entity.aabb();
        let stops = entity.path.iter().copied().chain([entity.position]).collect();
        let speed = entity.properties.get("speed").as_f32().unwrap_or(1.0);
        Some(match entity.class.as_str() {
            "Lift" => (Self::Lift { stops, speed }, Body::fixed(aabb)),
            "Guard" => {
                let mut legs = Platformer::new(entity.position, tile);
                legs.settings.size = entity.size;
                legs.settings.run_speed = speed;
                (
                    Self::Guard { stops, legs: legs.into() },
                    Body::actor(aabb).with_kind(Tile::DEATH).in_groups(GUARDS),
                )
            }
            "Crate" => (Self::Crate, Body::pushable(aabb)),
            "Ladder" => (Self::Ladder, Body::fixed(aabb).with_kind(Tile::EMPTY.with_tags(LADDER))),
            "Key" => (Self::Key, Body::trigger(aabb)),
            "Door" => (Self::Door, Body::fixed(aabb)),
            "Exit" => (Self::Exit, Body::trigger(aabb)),
            _ => return None,
        })
    }
}

/// Moves the lifts, and then all that they may have carried.
pub(crate) fn step(things: &mut [(BodyId, Thing)], grid: &Grid, bodies: &mut Bodies) -> Result<()> {
    let lift_moves: Vec<_> = things
        .iter_mut()
        .filter_map(|(id, thing)| {
            let Thing::Lift { stops, speed } = thing else { return None };
            Some((*id, toward_next(stops, bodies.get(*id)?.aabb.center, *speed)))
        })
        .collect();
    _ = bodies.drive(grid, lift_moves)?;

    for (id, thing) in things {
        match thing {
            // A shot may have taken it out, earlier in this tick.
            _ if bodies.get(*id).is_none() => {}
            Thing::Crate => _ = bodies.walk(grid, *id, CRATE_FALL)?,
            Thing::Guard { stops, legs } => {
                let level_with_stop =
                    Vec2::new(legs.position.x, stops.front().map_or(0.0, |stop| stop.y));
                let way = toward_next(stops, level_with_stop, legs.settings.run_speed);
                legs.step_among(
                    grid,
                    bodies,
                    *id,
                    Input::NONE.with_direction(way.x.signum() as i32),
                )?;
            }
            Thing::Shot { speed } => fly(*id, *speed, grid, bodies)?,
            _ => {}
        }
    }
    Ok(())
}

/// A move of at most `speed` toward the next stop. If it gets there, that stop becomes the last.
fn toward_next(stops: &mut VecDeque<Vec2>, from: Vec2, speed: f32) -> Vec2 {
    let Some(way) = stops.front().map(|&stop| stop - from) else { return Vec2::ZERO };
    if way.length() > speed {
        return way * (speed / way.length());
    }
    stops.rotate_left(1);
    way
}

fn fly(shot: BodyId, speed: f32, grid: &Grid, bodies: &mut Bodies) -> Result<()> {
    let moved = bodies.move_by(grid, shot, [speed, 0.0])?;
    let is_guard = |&id: &BodyId| bodies.get(id).is_some_and(|body| body.groups == GUARDS);
    let guard = bodies.space_of(grid, shot)?.crossed(&moved).find(is_guard);
    let is_outside = grid
        .layout()
        .cell_at(moved.position)
        .and_then(|cell| grid.layout().index_of(cell))
        .is_none();
    if guard.is_some() || moved.contacts().next().is_some() || is_outside {
        guard.into_iter().chain([shot]).for_each(|id| _ = bodies.remove(id));
    }
    Ok(())
}
