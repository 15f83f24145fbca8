//! A tee moves by its velocity, as far as walls and other tees let it.

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::ddnet::Ability;
use crate::ddnet::map::Tune;
use crate::ddnet::math::Samples;
use crate::ddnet::tee_set::TeeSet;
use crate::geometry::distance;
use crate::tee::SIZE;

/// A sideways speed below this means that a wall has stopped it.
const STOPPED: f32 = 0.001;
/// More than rounding can move a sample of a line, in pixels.
const ROUNDING: f32 = 2.0;

impl<S: Senses> Tick<'_, S> {
    #[inline(always)]
    pub(super) fn travel(&mut self, id: usize) {
        let (tuning, tee) = (self.tuning_of(id), self.tee(id));
        let ramp = tuning.ramp(tee.velocity.length());
        let damped = Vec2::new(tee.velocity.x * ramp.unwrap_or(1.0), tee.velocity.y);
        let moved = self.senses.move_box(&self.walls, tee.hitbox(), damped, tuning.elasticity());
        let undamp = ramp.map_or(1.0, |ramp| 1.0 / ramp);
        let velocity = Vec2::new(moved.velocity.x * undamp, moved.velocity.y);

        let collides = tuning.is_on(Tune::PlayerCollision) && !tee.has(Ability::Ghost);
        let goal = if collides { self.stop_at_others(id, moved.position) } else { moved.position };
        let [position, velocity] = self.senses.quantize(goal, velocity);
        let [tip, direction] = self.senses.quantize(tee.hook.tip, tee.hook.direction);

        let tee = self.tee_mut(id);
        if moved.bounced {
            tee.air_jump_used = false;
            tee.air_jumps = 0;
        }
        let is_stopped = moved.velocity.x.abs() < STOPPED;
        tee.is_at_wall = is_stopped & (damped.x.abs() > 0.0);
        tee.has_left_wall |= !is_stopped;
        tee.position = position;
        tee.seen = position;
        tee.velocity = velocity;
        tee.hook.tip = tip;
        tee.hook.direction = direction;
        self.senses.note_place(self.world, id);
    }

    #[inline(always)]
    fn stop_at_others(&self, id: usize, goal: Vec2) -> Vec2 {
        let start = self.tee(id).position;
        let [width, height] = (goal - start).to_array().map(f32::abs);
        let radius = (width + height) * 0.5 + SIZE + ROUNDING;
        match self.senses.others_near(self.world, id, (start + goal) * 0.5, radius) {
            TeeSet::EMPTY => goal,
            others => self.stop_at(others, id, goal),
        }
    }

    /// Walks to `goal` a pixel at a time, and stops before the first sample that is inside a tee.
    fn stop_at(&self, others: TeeSet, id: usize, goal: Vec2) -> Vec2 {
        let start = self.tee(id).position;
        let blocks = |&other: &usize| {
            !self.tee(other).has(Ability::Ghost) && !self.world.are_apart(id, other)
        };
        let samples = Samples::by_pixel(start, goal);
        let mut number = 0;
        while number < samples.count {
            let sample = samples.at(number);
            let mut least_gap = samples.count as f32 + SIZE;
            for other in others.filter(blocks).map(|other| self.tee(other).position) {
                let gap = distance(sample, other);
                if gap < SIZE {
                    return match number {
                        0 if distance(goal, other) > gap => goal,
                        0 => start,
                        _ => samples.at(number - 1),
                    };
                }
                least_gap = least_gap.min(gap);
            }
            number += 1 + self.senses.surely_clear(sample, least_gap - SIZE);
        }
        goal
    }
}
