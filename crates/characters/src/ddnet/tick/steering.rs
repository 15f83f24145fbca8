//! Keys, gravity, the hook and the other tees change a tee's velocity.

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::ddnet::map::{Tune, Tuning, is_stopper};
use crate::ddnet::math::{nearest, trunc, unit};
use crate::ddnet::{Ability, Line, Obstacle, SECOND, Stops, Tee};
use crate::geometry::distance;
use crate::tee::forces::{self, CATCH_RADIUS, MAX_HOLD, PERSONAL_SPACE};
use crate::tee::{Hook, HookState, SIZE};
use crate::{Event, Input};

/// The seconds for which a hook holds a tee, when it starts with an age of 0.
const USUAL_HOOK_DURATION: f32 = 1.25;
/// More than rounding can move the middle of a hook's line, in pixels.
const ROUNDING: f32 = 2.0;

impl<S: Senses> Tick<'_, S> {
    #[inline(always)]
    pub(super) fn steer(&mut self, id: usize) {
        let input = self.prepare(id);
        let tuning = self.tuning_of(id);
        let position = self.tee(id).position;
        let stops = self.stops(position, None);
        let grounded = self.walls.is_grounded(self.tee(id).hitbox());

        let tee = self.tee_mut(id);
        tee.steer_stops = stops;
        tee.velocity.y += tuning[Tune::Gravity];
        jump(tee, tuning, input.jump, grounded);
        use_hook_key(tee, tuning, input);
        run(tee, tuning, input.direction, grounded);
        if grounded {
            tee.air_jump_used = false;
            tee.air_jumps = 0;
        }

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

    /// Updates a tee's zone, and counts its freeze down. Returns the player's keys, without those
    /// that a freeze disables.
    #[inline(always)]
    fn prepare(&mut self, id: usize) -> Input {
        let zone = self.senses.zone_at(self.map, self.tee(id).seen);
        let player = &mut self.world.players[id];
        let (tee, mut input) = (&mut player.tee, player.input);
        tee.zone = zone;
        if tee.has(Ability::LiveFreeze) {
            input = input.with_direction(0).with_jump(false);
        }
        if tee.freeze > 0 {
            tee.freeze -= 1;
            input = input.with_direction(0).with_jump(false).with_hook(false);
            if tee.freeze == 1 {
                tee.thaw();
            }
        }
        input
    }

    /// The directions that stoppers and doors bar at `position`. `middle` is the cell that the tee
    /// counts as being in; without it, that is the cell of `position`.
    #[inline(always)]
    pub(super) fn stops(&self, position: Vec2, middle: Option<usize>) -> Stops {
        let has_stopper = |cell| is_stopper(self.map.tiles(cell));
        if !self.senses.may_be_stopped(self.map, position) && !middle.is_some_and(has_stopper) {
            return Stops::default();
        }
        let middle = middle.unwrap_or_else(|| self.map.cell(position));
        self.map.stops_around(position, middle, &self.world.switches)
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

    fn teleport_hook(&mut self, id: usize, number: u8, direction: Vec2) {
        let Some(exit) = self.world.choose_exit(self.map.exits(number)) else { return };
        let tee = self.tee_mut(id);
        tee.hook.direction = direction;
        tee.hook.tip = exit + direction * SIZE * 1.5;
        tee.anchor = Some(tee.hook.tip);
    }

    #[inline]
    fn hooks_tees(&self, id: usize) -> bool {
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

    #[inline(always)]
    pub(super) fn meet_others(&mut self, id: usize) {
        let tee = self.tee(id);
        let mut others = self.senses.others_near(self.world, id, tee.position, PERSONAL_SPACE);
        if let Some(held) = tee.hook.tee.filter(|&held| held != id) {
            others.set(held, self.world.living.contains(held));
        }
        for other in others {
            self.meet(id, other);
        }
        let tee = self.tee_mut(id);
        if tee.hook.state != HookState::Flying {
            tee.anchor = None;
        }
        forces::cap_speed(&mut tee.velocity);
    }

    fn meet(&mut self, id: usize, other: usize) {
        let tuning = self.tuning_of(id);
        let offset = self.tee(id).position - self.tee(other).position;
        let (gap, away) = (offset.length(), unit(offset));
        if self.world.are_apart(id, other) || gap == 0.0 {
            return;
        }
        let collide = tuning.is_on(Tune::PlayerCollision)
            && [id, other].iter().all(|&id| !self.tee(id).has(Ability::Ghost));
        if collide && gap < PERSONAL_SPACE {
            let tee = self.tee_mut(id);
            tee.velocity = forces::jostled(tee.velocity, away, gap);
        }
        if self.tee(id).hook.tee == Some(other) && self.hooks_tees(id) && gap > SIZE * 1.5 {
            let strength = tuning[Tune::HookDragAccel] * (gap / tuning[Tune::HookLength]);
            for (id, pull) in [(other, away * strength * 1.5), (id, away * -strength * 0.25)] {
                let tee = self.tee_mut(id);
                let pulled = forces::pushed(tee.velocity, pull, tuning[Tune::HookDragSpeed]);
                tee.velocity = tee.steer_stops.restrain(pulled);
            }
        }
    }
}

#[inline(always)]
fn jump(tee: &mut Tee, tuning: &Tuning, key: bool, grounded: bool) {
    tee.jump_used &= key;
    if !key || tee.jump_used {
        return;
    }
    if grounded && (!tee.air_jump_used || tee.jumps != 0) {
        tee.velocity.y = -tuning[Tune::GroundJumpImpulse];
        tee.jump_used = true;
        tee.events.add(Event::Jumped);
    } else if !tee.air_jump_used {
        tee.velocity.y = -tuning[Tune::AirJumpImpulse];
        tee.jump_used = true;
        tee.air_jump_used = true;
        tee.air_jumps = tee.air_jumps.saturating_add(1);
        tee.events.add(Event::AirJumped);
    }
}

#[inline(always)]
fn use_hook_key(tee: &mut Tee, tuning: &Tuning, input: Input) {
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

#[inline(always)]
fn run(tee: &mut Tee, tuning: &Tuning, direction: i32, grounded: bool) {
    const TUNES: [[Tune; 3]; 2] = [
        [Tune::AirControlSpeed, Tune::AirControlAccel, Tune::AirFriction],
        [Tune::GroundControlSpeed, Tune::GroundControlAccel, Tune::GroundFriction],
    ];
    let [limit, acceleration, friction] = TUNES[usize::from(grounded)];
    let change = tuning[acceleration] * direction.signum() as f32;
    let pushed = forces::push(tee.velocity.x, change, tuning[limit]);
    tee.velocity.x = if direction == 0 { tee.velocity.x * tuning[friction] } else { pushed };
}
