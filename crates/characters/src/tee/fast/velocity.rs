//! The first half of a tick: keys, gravity and the other tees change a tee's velocity.

use tilehit::Vec2;
use tilehit::classic::Classic;

use super::hook;
use crate::geometry::{distance, unit};
use crate::tee::forces::{PERSONAL_SPACE, cap_speed, jostled, push, pushed};
use crate::tee::ids::{Ids, bits};
use crate::tee::{HookState, SIZE, Tee, Tune, Tuning};
use crate::{Event, Events};

/// Changes one tee's velocity. `neighbors` has a bit for each tee that may be within
/// [`PERSONAL_SPACE`].
#[inline(always)]
pub(super) fn steer(
    map: &Classic,
    tuning: &Tuning,
    tees: &mut [Tee],
    ids: Ids,
    neighbors: u64,
    index: usize,
) {
    let tee = &mut tees[index];
    tee.events = Events::default();
    let grounded = map.is_grounded(tee.hitbox());
    // Looking up the floor takes as long as working out both speeds, so the processor does that
    // meanwhile.
    let [in_air, on_ground] = [false, true].map(|grounded| run(tee, tuning, grounded));
    let sideways = [in_air, on_ground][usize::from(grounded)];
    tee.velocity = Vec2::new(sideways, tee.velocity.y) + Vec2::new(0.0, tuning[Tune::Gravity]);
    if let Some(input) = tee.input() {
        jump(tee, tuning, input.jump, grounded);
        hook::use_key(tee, input);
    } else if tee.hook.state == HookState::Idle {
        tee.hook.let_go(HookState::Idle, tee.position);
    }
    tee.air_jump_used &= !grounded;

    if tee.hook.state != HookState::Idle {
        hook::advance(map, tuning, tees, ids, index);
    }
    if neighbors != 0 || tees[index].hook.tee.is_some() {
        meet_others(tuning, tees, ids, neighbors, index);
    }
    cap_speed(&mut tees[index].velocity);
}

/// Applies the jump key. The processor predicts keys badly, so the only branch is on the jump
/// itself, which is rare.
#[inline(always)]
pub(super) fn jump(tee: &mut Tee, tuning: &Tuning, key: bool, grounded: bool) {
    let jumps = key & !tee.jump_used & (grounded | !tee.air_jump_used);
    tee.jump_used = key & tee.jump_used | jumps;
    if jumps {
        tee.air_jump_used |= !grounded;
        tee.events.add(if grounded { Event::Jumped } else { Event::AirJumped });
        tee.velocity.y =
            -tuning[if grounded { Tune::GroundJumpImpulse } else { Tune::AirJumpImpulse }];
    }
}

/// The new sideways velocity. Like [`jump`], this has no branch on the keys.
#[inline(always)]
fn run(tee: &Tee, tuning: &Tuning, grounded: bool) -> f32 {
    const TUNES: [[Tune; 3]; 2] = [
        [Tune::AirControlSpeed, Tune::AirControlAccel, Tune::AirFriction],
        [Tune::GroundControlSpeed, Tune::GroundControlAccel, Tune::GroundFriction],
    ];
    let [limit, acceleration, friction] = TUNES[usize::from(grounded)];
    let direction = tee.direction().signum() as f32;
    // There is friction only while no key is held.
    let kept = tuning[friction] * (1.0 - direction.abs()) + direction.abs();
    push(tee.velocity.x * kept, tuning[acceleration] * direction, tuning[limit])
}

/// Lets the other tees push this one, and its hook pull one of them. Only a tee that is close or
/// hooked has any effect, so the rest are skipped.
#[inline(always)]
fn meet_others(tuning: &Tuning, tees: &mut [Tee], ids: Ids, neighbors: u64, index: usize) {
    let position = tees[index].position;
    let collides = tuning[Tune::PlayerCollision] != 0.0;
    let held = tees[index]
        .hook
        .tee
        .filter(|_| tuning[Tune::PlayerHooking] != 0.0)
        .and_then(|id| ids.index(id));
    let others = neighbors | held.map_or(0, |other| 1 << other);
    for other in bits(others & !(1 << index)) {
        let gap = distance(position, tees[other].position);
        let away = unit(position - tees[other].position);
        if collides && gap > 0.0 && gap < PERSONAL_SPACE {
            tees[index].velocity = jostled(tees[index].velocity, away, gap);
        }
        if held == Some(other) && gap > SIZE * 1.5 {
            let strength = tuning[Tune::HookDragAccel] * (gap / tuning[Tune::HookLength]);
            for (tee, pull) in [(other, away * strength * 1.5), (index, away * -strength * 0.25)] {
                tees[tee].velocity = pushed(tees[tee].velocity, pull, tuning[Tune::HookDragSpeed]);
            }
        }
    }
}
