//! Wall slides and wall jumps.

use tilehit::Vec2;
use tilehit::bodies::Role;
use tilehit::sweep::Contact;

use super::mover::Mover;
use super::{Platformer, Settings};
use crate::Event;
use crate::among_bodies::Blocked;
use crate::leaning::is_upright;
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
        let contact = match wall {
            _ if is_grounded => None,
            Some(wall) => Some(wall.contact),
            None => self.receding_wall(mover),
        };
        self.wall = match contact {
            Some(contact) if is_real_wall(mover, &contact) => -contact.normal.x.signum() as i8,
            _ => 0,
        };
    }

    /// The overhanging wall that the platformer was sliding down, and still presses toward. Such a
    /// wall may recede faster than the platformer can follow it.
    fn receding_wall(&self, mover: &Mover) -> Option<Contact> {
        let side = f32::from(self.wall);
        if self.velocity.x * side <= 0.0 {
            return None;
        }
        let reach = mover.aabb.size.x * WALL_REACH;
        mover.space().cast_box(mover.aabb, [side * reach, 0.0]).filter(|wall| wall.normal.y > 0.0)
    }
}

/// Whether a contact is with a wall that is upright or leans a little, and not with another character.
fn is_real_wall(mover: &Mover, contact: &Contact) -> bool {
    is_upright(contact)
        && !mover.is_ground(contact)
        && !is_with(mover.space(), contact, Role::Actor)
}

/// Which way, -1 or 1, leads away from the nearer upright wall within reach.
fn away_from_wall(mover: &Mover, reach: f32) -> Option<f32> {
    let contacts = [-reach, reach].map(|x| mover.space().cast_box(mover.aabb, [x, 0.0]));
    let walls = contacts.into_iter().flatten().filter(|contact| is_real_wall(mover, contact));
    let nearest = walls.min_by(|a, b| a.time.total_cmp(&b.time))?;
    Some(nearest.normal.x.signum())
}
