//! Wall slides and wall jumps.

use tilehit::Vec2;

use super::mover::Mover;
use super::{Platformer, Settings};
use crate::Event;
use crate::among_bodies::Blocked;

/// A platformer can jump off a wall that is this share of its own width away.
const WALL_REACH: f32 = 1.0 / 8.0;

impl Platformer {
    /// Jumps off the nearer wall within reach, if wall jumps are on. Returns whether it did.
    pub(super) fn try_wall_jump(&mut self, settings: &Settings, mover: &mut Mover) -> bool {
        if settings.wall_jump == Vec2::ZERO {
            return false;
        }
        let Some(away) = away_from_wall(mover, settings.size.x * WALL_REACH) else { return false };
        self.velocity.x = away * settings.wall_jump.x;
        self.velocity.y = self.velocity.y.min(-settings.wall_jump.y);
        self.drift = 0.0;
        mover.report.events.add(Event::WallJumped);
        true
    }

    /// The top downward speed, which is lower while the platformer slides down a wall.
    pub(super) fn top_fall_speed(&self, settings: &Settings) -> f32 {
        let is_sliding = self.wall != 0 && settings.wall_slide_speed > 0.0;
        if is_sliding { settings.wall_slide_speed } else { settings.max_fall_speed }
    }

    /// After a move, remembers on which side the platformer presses against an upright wall in the
    /// air.
    pub(super) fn update_wall_side(&mut self, wall: Option<Blocked>, is_grounded: bool) {
        self.wall = match wall {
            Some(wall) if wall.contact.normal.y == 0.0 && !is_grounded => {
                -wall.contact.normal.x as i8
            }
            _ => 0,
        };
    }
}

/// Which way, -1 or 1, leads away from the nearer upright wall within reach.
fn away_from_wall(mover: &Mover, reach: f32) -> Option<f32> {
    let contacts = [-reach, reach].map(|x| mover.space().cast_box(mover.aabb, [x, 0.0]));
    let walls = contacts.into_iter().flatten().filter(|contact| contact.normal.x.abs() == 1.0);
    let nearest = walls.min_by(|a, b| a.time.total_cmp(&b.time))?;
    Some(nearest.normal.x)
}
