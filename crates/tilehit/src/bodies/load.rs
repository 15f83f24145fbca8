//! What a character carries on its head.
//!
//! A character moves by rules of its own, so it first makes its step as if the load weren't there.
//! The load is then [lifted](Load::lift) out of the way, and [follows](Load::follow) the character.

use super::axis::Y;
use super::movable::{AtSlope, Movable, Pusher, sides};
use super::ride::{is_held, ride};
use super::shove::Chain;
use super::{Bodies, Body, BodyId, Role};
use crate::sweep::among_bodies::flush_with;
use crate::{Aabb, Grid, Vec2};

/// The most bodies that a character carries side by side. What stands on those doesn't count.
const MAX_RIDERS: usize = 8;

/// The bodies that stand on a character at the start of its step.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    carrier: BodyId,
    /// The character's box before its step.
    from: Aabb,
    /// Each rider, with its centre before the step.
    riders: [Option<(BodyId, Vec2)>; MAX_RIDERS],
    /// The riders, and then what is stacked on them.
    all: [Option<BodyId>; Bodies::MAX_ROW],
}

impl Load {
    /// The load on the body `carrier` when that is at `from`, if it has one.
    ///
    /// A crate that only overhangs the character counts only if the character `is_rising`. Otherwise
    /// a character would pick up a crate as it shoves that crate up a slope.
    pub fn on(
        bodies: &mut Bodies,
        grid: &Grid,
        carrier: BodyId,
        from: Aabb,
        is_rising: bool,
    ) -> Option<Self> {
        bodies.queue_riders(carrier, from);
        if bodies.scratch.waiting.is_empty() {
            return None;
        }
        let mut load =
            Self { carrier, from, riders: [None; MAX_RIDERS], all: [None; Bodies::MAX_ROW] };
        let mut count = 0;
        while let Some(id) = bodies.scratch.waiting.pop() {
            let is_crate = bodies.get(id).is_some_and(|body| body.role == Role::Pushable);
            if count < MAX_RIDERS
                && let Some(rider) = Chain::of_walk(bodies, grid).link(id, 1)
                && rider.obstacle(carrier).is_some()
                && (is_rising || !is_crate || is_balanced(rider.aabb(), from))
            {
                load.riders[count] = Some((id, rider.aabb().center));
                load.all[count] = Some(id);
                count += 1;
            }
        }
        load.add_stacks(bodies, count);
        Some(load)
    }

    /// Lists what stands on the `count` bodies that are listed so far, and what stands on that.
    fn add_stacks(&mut self, bodies: &mut Bodies, mut count: usize) {
        for place in 0..self.all.len() {
            let Some((id, body)) = self.all[place].and_then(|id| Some((id, *bodies.get(id)?)))
            else {
                break;
            };
            bodies.queue_riders(id, body.aabb);
            while let Some(above) = bodies.scratch.waiting.pop() {
                if count < self.all.len() && !self.has(above) {
                    self.all[count] = Some(above);
                    count += 1;
                }
            }
        }
    }

    /// Whether a body is of a kind that a character can carry.
    pub fn can_include(body: &Body) -> bool {
        body.is_movable()
    }

    /// Whether a body is a part of the load.
    pub fn has(&self, id: BodyId) -> bool {
        self.all.iter().map_while(|&it| it).any(|it| it == id)
    }

    /// Lifts the riders to above the character's new box. Returns whether they all had room.
    pub fn lift(&self, bodies: &mut Bodies, grid: &Grid, to: Aabb) -> bool {
        let mut all_had_room = true;
        for &(id, _) in self.riders.iter().flatten() {
            let mut chain = Chain::of_walk(bodies, grid);
            let Some(mut rider) = chain.link(id, 1) else { continue };
            let goal = flush_with(rider.aabb(), sides(to), Vec2::new(0.0, -1.0)).y;
            if sides(rider.aabb()).max[Y] > sides(to).min[Y] {
                rider.move_to(Y, goal, AtSlope::Stop);
                all_had_room &= sides(rider.aabb()).max[Y] <= sides(to).min[Y];
            }
        }
        bodies.scratch.forget_starts();
        all_had_room
    }

    /// Takes the riders sideways and down after the character, whose body is now at `to`.
    pub fn follow(&self, bodies: &mut Bodies, grid: &Grid, to: Aabb) {
        let carrier = Pusher { id: self.carrier, from: self.from, to };
        for &(id, center) in self.riders.iter().flatten() {
            bodies.scratch.remember_start(id, center);
        }
        for &(id, _) in self.riders.iter().flatten() {
            let mut chain = Chain::of_walk(bodies, grid);
            let Some(mut rider) = chain.link(id, 1) else { continue };
            // A character that walks under an overhanging crate doesn't pull it off its stack.
            let is_other = |other| other != self.carrier;
            // A rider that a ceiling has scraped off stays behind.
            let is_on_top = sides(rider.aabb()).max[Y] <= sides(to).min[Y];
            if is_on_top && !is_held(&rider.space(), rider.aabb(), self.from, is_other) {
                ride(&mut rider, &carrier);
            }
        }
        bodies.scratch.forget_starts();
    }
}

/// Whether the middle of either box is in line with the other box.
fn is_balanced(rider: Aabb, carrier: Aabb) -> bool {
    (rider.center.x - carrier.center.x).abs() <= rider.size.x.max(carrier.size.x) / 2.0
}
