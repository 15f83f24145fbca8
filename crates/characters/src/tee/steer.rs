//! The first half of a tick: keys, gravity and the other tees change a tee's velocity.

use tilehit::Vec2;
use tilehit::classic::Classic;

use super::crowd::Crowd;
use super::world::{Ids, bits};
use super::{HookState, SIZE, Tee, Tune, Tuning, distance, hook, unit};
use crate::{Event, Events};

const MAX_SPEED: f32 = 6000.0;
/// Tees closer than this push each other apart.
const PERSONAL_SPACE: f32 = SIZE * 1.25;

#[inline]
pub(super) fn steer(
    map: &Classic,
    tuning: &Tuning,
    tees: &mut [Tee],
    ids: Ids,
    crowd: Option<&Crowd>,
    index: usize,
) {
    let tee = &mut tees[index];
    tee.events = Events::default();
    let grounded = map.is_grounded(tee.hitbox());
    tee.velocity.y += tuning[Tune::Gravity];
    if let Some(input) = tee.input() {
        jump(tee, tuning, input.jump, grounded);
        hook::use_key(tee, input);
    }
    run(tee, tuning, grounded);
    tee.air_jump_used &= !grounded;

    if tee.hook.state != HookState::Idle {
        hook::advance(map, tuning, tees, ids, crowd, index);
    }
    if let Some(crowd) = crowd {
        meet_others(tuning, tees, ids, crowd, index);
    }
    let velocity = &mut tees[index].velocity;
    if velocity.dot(*velocity) > MAX_SPEED * MAX_SPEED && velocity.length() > MAX_SPEED {
        *velocity = unit(*velocity) * MAX_SPEED;
    }
}

#[inline]
fn jump(tee: &mut Tee, tuning: &Tuning, key: bool, grounded: bool) {
    if !key {
        tee.jump_used = false;
    } else if !tee.jump_used && grounded {
        tee.velocity.y = -tuning[Tune::GroundJumpImpulse];
        tee.jump_used = true;
        tee.events.add(Event::Jumped);
    } else if !tee.jump_used && !tee.air_jump_used {
        tee.velocity.y = -tuning[Tune::AirJumpImpulse];
        (tee.jump_used, tee.air_jump_used) = (true, true);
        tee.events.add(Event::AirJumped);
    }
}

#[inline]
fn run(tee: &mut Tee, tuning: &Tuning, grounded: bool) {
    let [speed, acceleration, friction] = if grounded {
        [
            tuning[Tune::GroundControlSpeed],
            tuning[Tune::GroundControlAccel],
            tuning[Tune::GroundFriction],
        ]
    } else {
        [tuning[Tune::AirControlSpeed], tuning[Tune::AirControlAccel], tuning[Tune::AirFriction]]
    };
    tee.velocity.x = match tee.direction() {
        0 => tee.velocity.x * friction,
        ..0 => push(tee.velocity.x, -acceleration, speed),
        1.. => push(tee.velocity.x, acceleration, speed),
    };
}

/// Adds to a speed without taking it past the limit. A speed already past it stays.
#[inline]
fn push(speed: f32, change: f32, limit: f32) -> f32 {
    let sum = speed + change;
    if change < 0.0 {
        if speed < -limit {
            speed
        } else if sum < -limit {
            -limit
        } else {
            sum
        }
    } else if speed > limit {
        speed
    } else if sum > limit {
        limit
    } else {
        sum
    }
}

/// Only a tee that is close or hooked has any effect, so the rest are skipped.
#[inline]
fn meet_others(tuning: &Tuning, tees: &mut [Tee], ids: Ids, crowd: &Crowd, index: usize) {
    let position = tees[index].position;
    let collides = tuning[Tune::PlayerCollision] != 0.0;
    let held = tees[index]
        .hook
        .tee
        .filter(|_| tuning[Tune::PlayerHooking] != 0.0)
        .and_then(|id| ids.index(id));
    let others = crowd.near(position, PERSONAL_SPACE, index) | held.map_or(0, |other| 1 << other);
    for other in bits(others & !(1 << index)) {
        let gap = distance(position, tees[other].position);
        let away = unit(position - tees[other].position);
        if collides && gap > 0.0 && gap < PERSONAL_SPACE {
            tees[index].velocity = jostled(tees[index].velocity, away, gap);
        }
        if held == Some(other) && gap > SIZE * 1.5 {
            let strength = tuning[Tune::HookDragAccel] * (gap / tuning[Tune::HookLength]);
            for (tee, pull) in [(other, away * strength * 1.5), (index, away * -strength * 0.25)] {
                let (velocity, limit) = (tees[tee].velocity, tuning[Tune::HookDragSpeed]);
                tees[tee].velocity =
                    Vec2::new(push(velocity.x, pull.x, limit), push(velocity.y, pull.y, limit));
            }
        }
    }
}

fn jostled(velocity: Vec2, away: Vec2, gap: f32) -> Vec2 {
    let is_moving = f64::from(velocity.length()) > 0.0001;
    let head_on = if is_moving { 1.0 - (unit(velocity).dot(away) + 1.0) / 2.0 } else { 0.5 };
    (velocity + away * (SIZE * 1.45 - gap) * (head_on * 0.75)) * 0.85
}
