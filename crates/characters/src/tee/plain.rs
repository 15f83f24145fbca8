//! The definition of a tick: every step in the original's order, on the stepwise solver, with no
//! tee left out. It is built only for the tests, which hold `fast/` to it.

use tilehit::classic::{Classic, Rules};
use tilehit::internal::{ground_probes, pixel, plain};
use tilehit::{Aabb, Flags, MAX_COORDINATE, MAX_SPEED, Vec2};

use super::{Hook, HookState, SIZE, Tee, Tune, Tuning};
use crate::geometry::{distance, unit};
use crate::{Event, Events, Input};

/// A world whose slots are its ids.
pub(super) struct PlainWorld<'a> {
    pub(super) map: &'a Classic<'a>,
    pub(super) tuning: &'a Tuning,
    pub(super) slots: &'a mut [Option<Tee>],
}

impl PlainWorld<'_> {
    /// A tee is out of its slot during its own turn, so the slots hold just the others.
    pub(super) fn tick(&mut self) {
        for phase in [Self::steer, Self::travel] {
            for id in 0..self.slots.len() {
                if let Some(mut tee) = self.slots[id].take() {
                    phase(self, &mut tee);
                    self.slots[id] = Some(tee);
                }
            }
        }
    }

    fn others(&self) -> impl Iterator<Item = (usize, Vec2)> {
        self.slots.iter().enumerate().filter_map(|(id, slot)| Some((id, slot.as_ref()?.position)))
    }

    fn is_on(&self, tune: Tune) -> bool {
        self.tuning[tune] != 0.0
    }

    fn steer(&mut self, tee: &mut Tee) {
        tee.events = Events::default();
        let is_solid = |probe| plain::collision_at(self.map, probe).contains(Flags::SOLID);
        let grounded = ground_probes(tee.hitbox()).into_iter().any(is_solid);
        tee.velocity.y += self.tuning[Tune::Gravity];
        if let Some(input) = tee.input() {
            self.jump(tee, input, grounded);
            use_hook_key(tee, input);
        }
        self.run(tee, grounded);
        if grounded {
            tee.air_jump_used = false;
        }

        match tee.hook.state {
            HookState::Retracting(3..) => {
                tee.hook.state = HookState::Retracted;
                tee.events.add(Event::HookRetracted);
            }
            HookState::Retracting(stage) => tee.hook.state = HookState::Retracting(stage + 1),
            HookState::Flying => self.fly(tee),
            HookState::Idle => let_go(tee, HookState::Idle),
            HookState::Retracted | HookState::Grabbed => {}
        }
        if tee.hook.state == HookState::Grabbed {
            self.hold(tee);
        }

        for id in 0..self.slots.len() {
            self.meet(tee, id);
        }
        if tee.velocity.length() > 6000.0 {
            tee.velocity = unit(tee.velocity) * 6000.0;
        }
    }

    fn jump(&self, tee: &mut Tee, input: Input, grounded: bool) {
        if !input.jump {
            tee.jump_used = false;
        } else if !tee.jump_used && grounded {
            tee.velocity.y = -self.tuning[Tune::GroundJumpImpulse];
            tee.jump_used = true;
            tee.events.add(Event::Jumped);
        } else if !tee.jump_used && !tee.air_jump_used {
            tee.velocity.y = -self.tuning[Tune::AirJumpImpulse];
            tee.jump_used = true;
            tee.air_jump_used = true;
            tee.events.add(Event::AirJumped);
        }
    }

    fn run(&self, tee: &mut Tee, grounded: bool) {
        let tunes = if grounded {
            [Tune::GroundControlSpeed, Tune::GroundControlAccel, Tune::GroundFriction]
        } else {
            [Tune::AirControlSpeed, Tune::AirControlAccel, Tune::AirFriction]
        };
        let [limit, acceleration, friction] = tunes.map(|tune| self.tuning[tune]);
        tee.velocity.x = match tee.direction() {
            ..0 => push(tee.velocity.x, -acceleration, limit),
            0 => tee.velocity.x * friction,
            1.. => push(tee.velocity.x, acceleration, limit),
        };
    }

    fn fly(&self, tee: &mut Tee) {
        let from = tee.hook.tip;
        let mut to = from + tee.hook.direction * self.tuning[Tune::HookFireSpeed];
        if distance(tee.position, to) > self.tuning[Tune::HookLength] {
            tee.hook.state = HookState::Retracting(1);
            to = tee.position + unit(to - tee.position) * self.tuning[Tune::HookLength];
        }
        let hit = plain::intersect_line(self.map, from, to);
        let to = hit.map_or(to, |hit| hit.position);

        if let Some(id) = self.caught(from, to) {
            tee.hook.state = HookState::Grabbed;
            tee.hook.tee = Some(id);
            tee.events.add(Event::HookCaughtTee);
        }
        if tee.hook.state != HookState::Flying {
            return;
        }
        tee.hook.tip = to;
        let Some(hit) = hit else { return };
        if hit.flags.contains(Flags::NO_HOOK) {
            tee.hook.state = HookState::Retracting(1);
            tee.events.add(Event::HookBounced);
        } else {
            tee.hook.state = HookState::Grabbed;
            tee.events.add(Event::HookAttached);
        }
    }

    /// Of the tees that the hook passes, the one nearest to where it came from.
    fn caught(&self, from: Vec2, to: Vec2) -> Option<usize> {
        let is_passed = |&(_, position): &(usize, Vec2)| {
            let along = unit(to - from).dot(position - from) / distance(from, to);
            let nearest = from + (to - from) * along.clamp(0.0, 1.0);
            distance(position, nearest) < SIZE + 2.0
        };
        let passed = self.others().filter(is_passed).filter(|_| self.is_on(Tune::PlayerHooking));
        let nearest = passed.min_by(|a, b| distance(from, a.1).total_cmp(&distance(from, b.1)));
        nearest.map(|(id, _)| id)
    }

    fn hold(&self, tee: &mut Tee) {
        if let Some(id) = tee.hook.tee {
            match self.slots[id] {
                Some(held) => tee.hook.tip = held.position,
                None => let_go(tee, HookState::Retracted),
            }
        }
        if tee.hook.tee.is_none() && distance(tee.hook.tip, tee.position) > 46.0 {
            let mut pull = unit(tee.hook.tip - tee.position) * self.tuning[Tune::HookDragAccel];
            if pull.y > 0.0 {
                pull.y *= 0.3;
            }
            let direction = tee.direction();
            let with_the_keys = (pull.x < 0.0 && direction < 0) || (pull.x > 0.0 && direction > 0);
            pull.x *= if with_the_keys { 0.95 } else { 0.75 };
            let speed = (tee.velocity + pull).length();
            if speed < self.tuning[Tune::HookDragSpeed] || speed < tee.velocity.length() {
                tee.velocity += pull;
            }
        }
        tee.hook.age += 1;
        if tee.hook.tee.is_some() && tee.hook.age > 60 {
            let_go(tee, HookState::Retracted);
        }
    }

    fn meet(&mut self, tee: &mut Tee, id: usize) {
        let collides = self.is_on(Tune::PlayerCollision);
        let holds = self.is_on(Tune::PlayerHooking) && tee.hook.tee == Some(id);
        let Some(other) = &mut self.slots[id] else { return };
        let gap = distance(tee.position, other.position);
        let away = unit(tee.position - other.position);

        if collides && gap > 0.0 && gap < SIZE * 1.25 {
            let mut head_on = 0.5;
            if f64::from(tee.velocity.length()) > 0.0001 {
                head_on = 1.0 - (unit(tee.velocity).dot(away) + 1.0) / 2.0;
            }
            tee.velocity += away * (SIZE * 1.45 - gap) * (head_on * 0.75);
            tee.velocity = tee.velocity * 0.85;
        }
        if holds && gap > SIZE * 1.5 {
            let strength = self.tuning[Tune::HookDragAccel] * (gap / self.tuning[Tune::HookLength]);
            let limit = self.tuning[Tune::HookDragSpeed];
            other.velocity.x = push(other.velocity.x, strength * away.x * 1.5, limit);
            other.velocity.y = push(other.velocity.y, strength * away.y * 1.5, limit);
            tee.velocity.x = push(tee.velocity.x, -strength * away.x * 0.25, limit);
            tee.velocity.y = push(tee.velocity.y, -strength * away.y * 0.25, limit);
        }
    }

    fn travel(&mut self, tee: &mut Tee) {
        let ramp = self.tuning.ramp.at(tee.velocity.length()).unwrap_or(1.0);
        tee.velocity.x *= ramp;
        let (goal, velocity, met_death) = self.move_box(tee);
        tee.velocity = Vec2::new(velocity.x * (1.0 / ramp), velocity.y);
        let collides = self.is_on(Tune::PlayerCollision);
        tee.position = if collides { self.stop_at_others(tee.position, goal) } else { goal };

        tee.position = quantize(tee.position, 1.0);
        tee.velocity = quantize(tee.velocity, 256.0);
        tee.hook.tip = quantize(tee.hook.tip, 1.0);
        tee.hook.direction = quantize(tee.hook.direction, 256.0);

        let vitals = Aabb::new(tee.position, [SIZE / 3.0 * 2.0; 2]);
        let is_on_death = plain::corners_have(self.map, vitals, Flags::DEATH);
        let dies = if self.map.rules() == Rules::V06 { is_on_death } else { met_death };
        tee.events.add_if(dies, Event::TouchedDeath);
        tee.events.add_if(self.map.is_out_of_world(tee.position), Event::LeftWorld);
    }

    /// The new position and velocity, and whether it met a death tile. A curvature below 1 can take
    /// a move beyond our limits, and then it is refused.
    fn move_box(&self, tee: &Tee) -> (Vec2, Vec2, bool) {
        let is_within = |vector: Vec2, limit| vector.x.abs() <= limit && vector.y.abs() <= limit;
        if !(is_within(tee.position, MAX_COORDINATE) && is_within(tee.velocity, MAX_SPEED)) {
            return (tee.position, tee.velocity, false);
        }
        let moved = plain::move_box(self.map, tee.hitbox(), tee.velocity, 0.0);
        (moved.position, moved.velocity, moved.death)
    }

    fn stop_at_others(&self, start: Vec2, goal: Vec2) -> Vec2 {
        let length = distance(start, goal);
        if length == 0.0 {
            return goal;
        }
        let mut before = start;
        for number in 0..(length + 1.0) as i32 {
            let sample = start + (goal - start) * (number as f32 / length);
            for (_, other) in self.others() {
                let gap = distance(sample, other);
                if gap < SIZE && (gap > 0.0 || self.map.rules() != Rules::V06) {
                    let escapes = number == 0 && distance(goal, other) > gap;
                    return if escapes { goal } else { before };
                }
            }
            before = sample;
        }
        goal
    }
}

fn use_hook_key(tee: &mut Tee, input: Input) {
    if !input.hook {
        let_go(tee, HookState::Idle);
    } else if tee.hook.state == HookState::Idle {
        let direction = input.aim_direction();
        let tip = tee.position + direction * SIZE * 1.5;
        tee.hook = Hook { state: HookState::Flying, tip, direction, age: 0, tee: None };
        tee.events.add(Event::HookLaunched);
    }
}

fn let_go(tee: &mut Tee, state: HookState) {
    tee.hook = Hook { state, tip: tee.position, tee: None, ..tee.hook };
}

/// Adds to a speed without taking it past the limit. A speed already past it stays.
fn push(speed: f32, change: f32, limit: f32) -> f32 {
    if change < 0.0 {
        if speed < -limit { speed } else { (speed + change).max(-limit) }
    } else if speed > limit {
        speed
    } else {
        (speed + change).min(limit)
    }
}

fn quantize(vector: Vec2, parts: f32) -> Vec2 {
    vector.to_array().map(|value| pixel(value * parts) as f32 / parts).into()
}
