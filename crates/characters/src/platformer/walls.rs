//! Wall slides and wall jumps.

use tilehit::Vec2;
use tilehit::bodies::Role;
use tilehit::sweep::Contact;

use super::mover::Mover;
use super::{Platformer, Settings};
use crate::Event;
use crate::among_bodies::Blocked;
use crate::spaces::is_with;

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
        // One more tick is for the current one.
        self.lock_ticks = self.settings.wall_jump_lock_ticks.saturating_add(1);
        mover.report.events.add(Event::WallJumped);
        true
    }

    /// The top downward speed, which is lower while the platformer slides down a wall.
    pub(super) fn top_fall_speed(&self, settings: &Settings) -> f32 {
        if self.is_sliding_down_wall() {
            settings.wall_slide_speed
        } else {
            settings.max_fall_speed
        }
    }

    pub(super) fn is_sliding_down_wall(&self) -> bool {
        self.wall != 0 && self.settings.wall_slide_speed > 0.0 && !self.is_launched
    }

    /// After a move, remembers on which side the platformer presses against an upright wall in the
    /// air.
    pub(super) fn update_wall_side(
        &mut self,
        mover: &Mover,
        wall: Option<Blocked>,
        is_grounded: bool,
    ) {
        self.wall = match wall {
            Some(wall) if !is_grounded && is_real_wall(mover, &wall.contact) => {
                -wall.contact.normal.x as i8
            }
            _ => 0,
        };
    }
}

/// Whether a contact is with an upright wall, and not with another character.
fn is_real_wall(mover: &Mover, contact: &Contact) -> bool {
    contact.normal.x.abs() == 1.0 && !is_with(mover.space(), contact, Role::Actor)
}

/// Which way, -1 or 1, leads away from the nearer upright wall within reach.
fn away_from_wall(mover: &Mover, reach: f32) -> Option<f32> {
    let contacts = [-reach, reach].map(|x| mover.space().cast_box(mover.aabb, [x, 0.0]));
    let walls = contacts.into_iter().flatten().filter(|contact| is_real_wall(mover, contact));
    let nearest = walls.min_by(|a, b| a.time.total_cmp(&b.time))?;
    Some(nearest.normal.x)
}
