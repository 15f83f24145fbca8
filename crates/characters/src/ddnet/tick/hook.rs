//! The hook: firing, flying, catching a tee, holding on and coming back.

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::ddnet::map::{Tune, Tuning};
use crate::ddnet::math::{nearest, trunc, unit};
use crate::ddnet::{Ability, Line, Obstacle, SECOND, Tee};
use crate::geometry::distance;
use crate::tee::forces::{self, CATCH_RADIUS, MAX_HOLD};
use crate::tee::{Hook, HookState, SIZE};
use crate::{Event, Input};

/// The seconds for which a hook holds a tee, when it starts with an age of 0.
const USUAL_HOOK_DURATION: f32 = 1.25;
/// More than rounding can move the middle of a hook's line, in pixels.
const ROUNDING: f32 = 2.0;

impl<S: Senses> Tick<'_, S> {
    /// Advances a tee's hook by one tick.
    #[inline(always)]
    pub(super) fn run_hook(&mut self, id: usize, input: Input) {
        let tee = self.tee_mut(id);
        match tee.hook.state {
            HookState::Retracting(3..) => {
                tee.hook.state = HookState::Retracted;
                tee.events.add(Event::HookRetracted);
            }
            HookState::Retracting(stage) => tee.hook.state = HookState::Retracting(stage + 1),
            HookState::Flying => self.fly_hook(id, input),
            HookState::Idle | HookState::Retracted | HookState::Grabbed => {}
        }
        if self.tee(id).hook.state == HookState::Grabbed {
            self.hold(id, input.direction);
        }
    }

    fn fly_hook(&mut self, id: usize, input: Input) {
        let tuning = self.tuning_of(id);
        let &Tee { position, anchor, hook: Hook { tip, direction, .. }, .. } = self.tee(id);
        let base = anchor.unwrap_or(position);
        let mut to = tip + direction * tuning[Tune::HookFireSpeed];
        let is_at_full_length = distance(base, to) > tuning[Tune::HookLength];
        if is_at_full_length {
            to = base + unit(to - base) * tuning[Tune::HookLength];
        }
        let hit = self.senses.trace(self.map, Line::Hook, tip, to);
        let to = hit.map_or(to, |hit| hit.position);

        let can_catch = self.hooks_tees(id) && !(anchor.is_some() && is_at_full_length);
        let caught = if can_catch { self.first_caught(id, tip, to) } else { None };
        let tee = self.tee_mut(id);
        if caught.is_some() {
            tee.hook.state = HookState::Grabbed;
            tee.hook.tee = caught;
            tee.events.add(Event::HookCaughtTee);
            return;
        }
        if is_at_full_length {
            tee.hook.state = HookState::Retracting(1);
            return;
        }
        tee.hook.tip = to;
        match hit.map(|hit| hit.obstacle) {
            Some(Obstacle::Wall) => {
                tee.hook.state = HookState::Grabbed;
                tee.events.add(Event::HookAttached);
            }
            Some(Obstacle::NoHook) => {
                tee.hook.state = HookState::Retracting(1);
                tee.events.add(Event::HookBounced);
            }
            Some(Obstacle::Teleporter(number)) => {
                self.teleport_hook(id, number, input.aim_direction())
            }
            Some(Obstacle::NoLaser) | None => {}
        }
    }

    #[inline]
    pub(super) fn hooks_tees(&self, id: usize) -> bool {
        self.tuning_of(id).is_on(Tune::PlayerHooking) && !self.tee(id).has(Ability::HookPasses)
    }

    /// Of the tees that a hook passes, the one that is nearest to `from`. The lowest id wins a tie.
    fn first_caught(&self, id: usize, from: Vec2, to: Vec2) -> Option<usize> {
        let radius = distance(from, to) * 0.5 + CATCH_RADIUS + ROUNDING;
        let nearby = self.senses.others_near(self.world, id, (from + to) * 0.5, radius);
        let is_passed = |&other: &usize| {
            let position = self.tee(other).position;
            !self.world.are_apart(id, other)
                && nearest(from, to, position)
                    .is_some_and(|point| distance(position, point) < CATCH_RADIUS)
        };
        let range = |other| distance(from, self.tee(other).position);
        nearby.filter(is_passed).min_by(|&a, &b| range(a).total_cmp(&range(b)))
    }

    #[inline]
    fn hold(&mut self, id: usize, direction: i32) {
        let tuning = self.tuning_of(id);
        let held = self.tee(id).hook.tee.map(|other| self.world.tee(other).map(|tee| tee.position));
        let tee = self.tee_mut(id);
        match held {
            Some(Some(position)) => tee.hook.tip = position,
            Some(None) => tee.hook.let_go(HookState::Retracted, tee.position),
            None => {
                let drag = [Tune::HookDragAccel, Tune::HookDragSpeed].map(|tune| tuning[tune]);
                let rope = tee.hook.tip - tee.position;
                tee.velocity = forces::pulled_to_wall(tee.velocity, rope, direction, drag);
            }
        }
        tee.hook.age = tee.hook.age.wrapping_add(1);
        if tee.hook.tee.is_some() && tee.hook.age > MAX_HOLD {
            tee.hook.let_go(HookState::Retracted, tee.position);
        }
    }
}

#[inline(always)]
pub(super) fn use_hook_key(tee: &mut Tee, tuning: &Tuning, input: Input) {
    if !input.hook {
        tee.hook.let_go(HookState::Idle, tee.position);
    } else if tee.hook.state == HookState::Idle {
        let direction = input.aim_direction();
        let tip = tee.position + direction * SIZE * 1.5;
        let age = trunc(SECOND as f32 * (USUAL_HOOK_DURATION - tuning[Tune::HookDuration]));
        tee.hook = Hook { state: HookState::Flying, tip, direction, age, tee: None };
        tee.events.add(Event::HookLaunched);
    }
}
