//! The second half of a tick: a tee moves, and is rounded to what the network can carry.

use tilehit::classic::{Classic, pixel};
use tilehit::{Aabb, Vec2};

use super::world::{bits, near};
use super::{SIZE, Tee, Tune, Tuning, distance};
use crate::Event;

/// The box whose corners feel death tiles.
const VITAL_SIZE: f32 = SIZE / 3.0 * 2.0;

#[inline]
pub(super) fn advance(map: &Classic, tuning: &Tuning, tees: &mut [Tee], index: usize) {
    let Tee { position, mut velocity, .. } = tees[index];
    // With no sideways motion there is nothing to damp.
    let ramp = if velocity.x == 0.0 { None } else { tuning.ramp.at(velocity.length()) };
    if let Some(ramp) = ramp {
        velocity.x *= ramp;
    }
    let mut moved = map.move_box(tees[index].hitbox(), velocity, 0.0);
    if let Some(ramp) = ramp {
        moved.velocity.x *= 1.0 / ramp;
    }
    if tees.len() > 1 && tuning[Tune::PlayerCollision] != 0.0 && moved.position != position {
        moved.position = stop_at_others(tees, index, moved.position);
    }

    let tee = &mut tees[index];
    (tee.position, tee.hook.tip) = (quantize(moved.position, 1.0), quantize(tee.hook.tip, 1.0));
    tee.velocity = quantize(moved.velocity, 256.0);
    tee.hook.direction = quantize(tee.hook.direction, 256.0);
    tee.events
        .add_if(map.touches_death(Aabb::new(tee.position, [VITAL_SIZE; 2])), Event::TouchedDeath);
    tee.events.add_if(map.is_out_of_world(tee.position), Event::LeftWorld);
}

#[inline]
fn quantize(vector: Vec2, parts: f32) -> Vec2 {
    vector.to_array().map(|value| pixel(value * parts) as f32 / parts).into()
}

/// Walks the samples of a 0.6 line to `goal`, and stops before the first that is inside a tee.
///
/// Samples are a pixel apart. So a tee further away than the whole line can't matter, and from a
/// sample that is `n` pixels clear of all tees, the next `n` are clear too.
fn stop_at_others(tees: &[Tee], index: usize, goal: Vec2) -> Vec2 {
    let start = tees[index].position;
    let length = distance(start, goal);
    let rounding = (start.x.abs() + start.y.abs() + length + SIZE) * (8.0 * f32::EPSILON);
    let others = near(tees, start, length + SIZE + rounding) & !(1 << index);
    if others == 0 || length == 0.0 {
        return goal;
    }
    let sample = |number: i32| start + (goal - start) * (number as f32 / length);
    let mut number = 0;
    while number < (length + 1.0) as i32 {
        let (point, mut clearance) = (sample(number), length + SIZE);
        for other in bits(others).map(|other| tees[other].position) {
            let gap = distance(point, other);
            if gap > 0.0 && gap < SIZE {
                let escapes = distance(goal, other) > gap;
                return if number > 0 {
                    sample(number - 1)
                } else if escapes {
                    goal
                } else {
                    start
                };
            }
            clearance = clearance.min(gap);
        }
        number += 1 + (clearance - SIZE - rounding).max(0.0) as i32;
    }
    goal
}
