//! The hook: firing, flying, holding on and coming back.

use tilehit::classic::Classic;
use tilehit::{Flags, Vec2};

use super::crowd::near;
use crate::geometry::{distance, unit};
use crate::tee::forces::{CATCH_RADIUS, MAX_HOLD, pulled_to_wall};
use crate::tee::ids::{Ids, bits};
use crate::tee::{Hook, HookState, SIZE, Tee, Tune, Tuning};
use crate::{Event, Input};

/// More than rounding can move the middle of a hook's line, in pixels.
const ROUNDING: f32 = 2.0;

#[inline]
pub(super) fn use_key(tee: &mut Tee, input: Input) {
    if !input.hook {
        tee.hook.let_go(HookState::Idle, tee.position);
    } else if tee.hook.state == HookState::Idle {
        let direction = input.aim_direction();
        let tip = tee.position + direction * SIZE * 1.5;
        tee.hook = Hook { state: HookState::Flying, tip, direction, age: 0, tee: None };
        tee.events.add(Event::HookLaunched);
    }
}

#[inline(always)]
pub(super) fn advance(map: &Classic, tuning: &Tuning, tees: &mut [Tee], ids: Ids, index: usize) {
    travel(map, tuning, tees, ids, index);
    if tees[index].hook.state == HookState::Grabbed {
        let held =
            tees[index].hook.tee.and_then(|id| ids.index(id)).map(|other| tees[other].position);
        hold(&mut tees[index], tuning, held);
    }
}

/// Moves a hook that is on its way out or back.
#[inline(always)]
pub(super) fn travel(map: &Classic, tuning: &Tuning, tees: &mut [Tee], ids: Ids, index: usize) {
    let tee = &mut tees[index];
    if let HookState::Retracting(stage) = tee.hook.state {
        let is_in = stage >= 3;
        tee.hook.state =
            if is_in { HookState::Retracted } else { HookState::Retracting(stage + 1) };
        tee.events.add_if(is_in, Event::HookRetracted);
    } else if tee.hook.state == HookState::Flying {
        fly(map, tuning, tees, ids, index);
    }
}

fn fly(map: &Classic, tuning: &Tuning, tees: &mut [Tee], ids: Ids, index: usize) {
    let Tee { position, hook: Hook { tip, direction, .. }, .. } = tees[index];
    let mut to = tip + direction * tuning[Tune::HookFireSpeed];
    let is_at_full_length = distance(position, to) > tuning[Tune::HookLength];
    if is_at_full_length {
        to = position + unit(to - position) * tuning[Tune::HookLength];
    }
    let hit = map.intersect_line(tip, to);
    let to = hit.map_or(to, |hit| hit.position);
    let can_catch = tees.len() > 1 && tuning[Tune::PlayerHooking] != 0.0;
    let caught = if can_catch { first_caught(tees, index, tip, to) } else { None };

    let tee = &mut tees[index];
    if let Some(other) = caught {
        tee.hook.state = HookState::Grabbed;
        tee.hook.tee = ids.iter().nth(other);
        tee.events.add(Event::HookCaughtTee);
    } else if is_at_full_length {
        tee.hook.state = HookState::Retracting(1);
    } else {
        tee.hook.tip = to;
        let Some(hit) = hit else { return };
        let bounces = hit.flags.contains(Flags::NO_HOOK);
        tee.hook.state = if bounces { HookState::Retracting(1) } else { HookState::Grabbed };
        tee.events.add(if bounces { Event::HookBounced } else { Event::HookAttached });
    }
}

/// Of the tees that a hook passes, the one that is nearest to `from`. The lowest id wins a tie.
fn first_caught(tees: &[Tee], index: usize, from: Vec2, to: Vec2) -> Option<usize> {
    let (length, direction) = (distance(from, to), unit(to - from));
    let passes = |&other: &usize| {
        let position = tees[other].position;
        let along = (direction.dot(position - from) / length).clamp(0.0, 1.0);
        distance(position, from + (to - from) * along) < CATCH_RADIUS
    };
    let nearby = near(tees, index, (from + to) * 0.5, length * 0.5 + CATCH_RADIUS + ROUNDING);
    let range = |other: usize| distance(from, tees[other].position);
    bits(nearby).filter(passes).min_by(|&a, &b| range(a).total_cmp(&range(b)))
}

/// Runs a hook that has grabbed something. `held` is the position of the hooked tee, if the hook
/// holds a tee and that tee still exists.
#[inline(always)]
fn hold(tee: &mut Tee, tuning: &Tuning, held: Option<Vec2>) {
    match held {
        Some(position) => tee.hook.tip = position,
        None if tee.hook.tee.is_some() => tee.hook.let_go(HookState::Retracted, tee.position),
        None => {
            let drag = [Tune::HookDragAccel, Tune::HookDragSpeed].map(|tune| tuning[tune]);
            let rope = tee.hook.tip - tee.position;
            tee.velocity = pulled_to_wall(tee.velocity, rope, tee.direction(), drag);
        }
    }
    tee.hook.age = tee.hook.age.wrapping_add(1);
    if tee.hook.tee.is_some() && tee.hook.age > MAX_HOLD {
        tee.hook.let_go(HookState::Retracted, tee.position);
    }
}
