//! The formulas that Teeworlds' tee and DDNet's have in common.

use tilehit::Vec2;

use super::SIZE;
use crate::geometry::unit;

pub(crate) const MAX_SPEED: f32 = 6000.0;
/// Tees closer than this push each other apart.
pub(crate) const PERSONAL_SPACE: f32 = SIZE * 1.25;
/// A hook that passes closer than this to a tee catches it.
pub(crate) const CATCH_RADIUS: f32 = SIZE + 2.0;
/// A hook lets go of a tee after this many ticks.
pub(crate) const MAX_HOLD: i32 = 60;
/// A hook pulls a tee toward a wall only while the rope is longer than this.
pub(crate) const SLACK: f32 = 46.0;

/// Adds to a speed without taking it past the limit. A speed already past it stays.
#[inline(always)]
pub(crate) fn push(speed: f32, change: f32, limit: f32) -> f32 {
    let sum = speed + change;
    let least = if sum < -limit { -limit } else { sum };
    let most = if sum > limit { limit } else { sum };
    let slowed = if speed < -limit { speed } else { least };
    let sped_up = if speed > limit { speed } else { most };
    if change < 0.0 { slowed } else { sped_up }
}

/// [`push`] on each axis.
#[inline(always)]
pub(crate) fn pushed(velocity: Vec2, change: Vec2, limit: f32) -> Vec2 {
    Vec2::new(push(velocity.x, change.x, limit), push(velocity.y, change.y, limit))
}

/// The velocity of a tee after another, which is `gap` px from it, has pushed it in the direction
/// `away`.
pub(crate) fn jostled(velocity: Vec2, away: Vec2, gap: f32) -> Vec2 {
    let is_moving = f64::from(velocity.length()) > 0.0001;
    let head_on = if is_moving { 1.0 - (unit(velocity).dot(away) + 1.0) / 2.0 } else { 0.5 };
    (velocity + away * (SIZE * 1.45 - gap) * (head_on * 0.75)) * 0.85
}

/// A velocity after a tick of the hook's pull, with the direction key's help.
#[inline]
pub(crate) fn pulled_to_wall(
    velocity: Vec2,
    rope: Vec2,
    direction: i32,
    [acceleration, top_speed]: [f32; 2],
) -> Vec2 {
    if rope.length() > SLACK {
        let pull = unit(rope) * acceleration;
        let with_the_keys = pull.x * direction.signum() as f32 > 0.0;
        let pulled = velocity
            + Vec2::new(
                pull.x * if with_the_keys { 0.95 } else { 0.75 },
                pull.y * if pull.y > 0.0 { 0.3 } else { 1.0 },
            );
        if pulled.length() < top_speed || pulled.length() < velocity.length() {
            return pulled;
        }
    }
    velocity
}

#[inline(always)]
pub(crate) fn cap_speed(velocity: &mut Vec2) {
    if velocity.dot(*velocity) > MAX_SPEED * MAX_SPEED && velocity.length() > MAX_SPEED {
        *velocity = unit(*velocity) * MAX_SPEED;
    }
}
