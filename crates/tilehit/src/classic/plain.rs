//! The definition of the classic operations, a step at a time.
//!
//! The fast paths fall back on it, are tested against it, and are timed against it. It trusts its
//! input, and is not part of the API.

use super::records::{LineHit, MovedBox, MovedPoint};
use super::releases::Rules;
use super::rounding::pixel;
use super::view::Classic;
use crate::{Aabb, Flags, Vec2};

/// A box at or below this speed doesn't move.
pub(super) const REST_SPEED: f32 = 0.00001;

/// Under rules 0.7, this share of a box's size feels death tiles.
const VITAL_SHARE: f32 = 2.0 / 3.0;

/// The column or row of a coordinate, out of `count`.
#[inline]
fn index(coordinate: f32, count: u32) -> i32 {
    (pixel(coordinate).max(0) / 32).min(count as i32 - 1)
}

/// The flags of a point's tile.
#[inline]
pub fn collision_at(map: &Classic, point: Vec2) -> Flags {
    map.flags(index(point.x, map.width()), index(point.y, map.height()))
}

#[inline]
fn is_blocked(map: &Classic, point: Vec2) -> bool {
    collision_at(map, point).contains(Flags::SOLID)
}

/// Whether a corner of the box is on a tile with the flag.
#[inline(always)]
pub fn corners_have(map: &Classic, aabb: Aabb, flag: Flags) -> bool {
    let (min, max) = (aabb.min(), aabb.max());
    let (left, right) = (index(min.x, map.width()), index(max.x, map.width()));
    let (top, bottom) = (index(min.y, map.height()), index(max.y, map.height()));
    let has = |column, row| map.has(column, row, flag);
    has(left, top) || has(right, top) || has(left, bottom) || has(right, bottom)
}

/// The points at which a line is tested, numbered `0..=last`.
#[derive(Clone, Copy)]
pub(super) struct Samples {
    pub(super) from: Vec2,
    pub(super) delta: Vec2,
    pub(super) divisor: f32,
    pub(super) last: i32,
}

impl Samples {
    #[inline]
    pub(super) fn new(rules: Rules, from: Vec2, to: Vec2) -> Self {
        let delta = to - from;
        let length = delta.length();
        let count = (length + 1.0) as i32;
        let (divisor, last) = match rules {
            Rules::V06 if length > 0.0 => (length, count - 1),
            Rules::V06 | Rules::V07 => (count as f32, count),
        };
        Self { from, delta, divisor, last }
    }

    #[inline]
    pub(super) fn at(&self, index: i32) -> Vec2 {
        self.from + self.delta * (index as f32 / self.divisor)
    }

    /// The hit at a sample, if it is blocked.
    #[inline]
    pub(super) fn hit(&self, map: &Classic, index: i32) -> Option<LineHit> {
        let position = self.at(index);
        let flags = collision_at(map, position);
        flags.contains(Flags::SOLID).then(|| {
            let before = if index == 0 { self.from } else { self.at(index - 1) };
            LineHit { flags, position, before }
        })
    }
}

/// The first blocked sample of a line.
#[cfg(feature = "__plain")]
pub fn intersect_line(map: &Classic, from: Vec2, to: Vec2) -> Option<LineHit> {
    let samples = Samples::new(map.rules, from, to);
    (0..samples.last + 1).find_map(|index| samples.hit(map, index))
}

/// Which axes of a blocked step to undo: each that is blocked alone, or both if neither is.
/// The flag tells whether one was blocked alone.
#[inline(always)]
fn blocked_axes(from: Vec2, to: Vec2, is_blocked: impl Fn(Vec2) -> bool) -> ([bool; 2], bool) {
    let alone = [is_blocked(Vec2::new(to.x, from.y)), is_blocked(Vec2::new(from.x, to.y))];
    if alone == [false; 2] { ([true; 2], false) } else { (alone, true) }
}

/// Moves a point, or bounces it where it is.
#[inline]
pub fn move_point(map: &Classic, position: Vec2, velocity: Vec2, elasticity: f32) -> MovedPoint {
    let mut moved = MovedPoint { position, velocity, ..MovedPoint::default() };
    let goal = position + velocity;
    if !is_blocked(map, goal) {
        return MovedPoint { position: goal, ..moved };
    }
    let (axes, counts) = blocked_axes(position, goal, |point| is_blocked(map, point));
    for (blocked, speed) in axes.into_iter().zip([&mut moved.velocity.x, &mut moved.velocity.y]) {
        if blocked {
            *speed *= -elasticity;
            moved.bounces += u32::from(counts);
        }
    }
    moved
}

/// What stays the same through the steps of one move of a box.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub(super) count: i32,
    pub(super) fraction: f32,
    size: Vec2,
    elasticity: f32,
}

impl Steps {
    #[inline]
    pub(super) fn new(size: Vec2, velocity: Vec2, elasticity: f32) -> Self {
        let speed = velocity.length();
        let count = speed as i32 + 1;
        let fraction = 1.0 / count as f32;
        Self { count: if speed > REST_SPEED { count } else { 0 }, fraction, size, elasticity }
    }

    /// Takes one step.
    #[inline]
    pub(super) fn take(&self, map: &Classic, body: &mut MovedBox) {
        let is_blocked = |center| corners_have(map, Aabb::new(center, self.size), Flags::SOLID);
        let mut next = body.position + body.velocity * self.fraction;
        if map.rules == Rules::V07 && !body.death {
            body.death = corners_have(map, Aabb::new(next, self.size * VITAL_SHARE), Flags::DEATH);
        }
        if is_blocked(next) {
            let ([undo_x, undo_y], _) = blocked_axes(body.position, next, is_blocked);
            if undo_x {
                next.x = body.position.x;
                body.velocity.x *= -self.elasticity;
            }
            if undo_y {
                next.y = body.position.y;
                body.velocity.y *= -self.elasticity;
            }
        }
        body.position = next;
    }
}

/// Moves a box through all its steps.
pub fn move_box(map: &Classic, aabb: Aabb, velocity: Vec2, elasticity: f32) -> MovedBox {
    let steps = Steps::new(aabb.size, velocity, elasticity);
    let mut body = MovedBox::new(aabb.center, velocity);
    for _ in 0..steps.count {
        steps.take(map, &mut body);
    }
    body
}
