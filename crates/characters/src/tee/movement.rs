//! The second half of a tick: a tee moves, and is rounded to what the network can carry.

use tilehit::classic::{Classic, pixel};
use tilehit::{Aabb, Vec2};

use super::crowd::Crowd;
use super::world::bits;
use super::{SIZE, Tee, Tune, Tuning, distance};
use crate::Event;

/// The box whose corners feel death tiles.
const VITAL_SIZE: f32 = SIZE / 3.0 * 2.0;

#[inline]
pub(super) fn advance(
    map: &Classic,
    tuning: &Tuning,
    tee: &mut Tee,
    crowd: Option<&Crowd>,
    index: usize,
) {
    let mut velocity = tee.velocity;
    // With no sideways motion there is nothing to damp.
    let ramp = if velocity.x == 0.0 { None } else { tuning.ramp.at(velocity.length()) };
    if let Some(ramp) = ramp {
        velocity.x *= ramp;
    }
    let mut moved = map.move_box(tee.hitbox(), velocity, 0.0);
    if let Some(ramp) = ramp {
        moved.velocity.x *= 1.0 / ramp;
    }
    if let Some(crowd) = crowd.filter(|_| tuning[Tune::PlayerCollision] != 0.0) {
        moved.position = stop_at_others(crowd, index, velocity, moved.position);
    }

    (tee.position, tee.hook.tip) = (quantize(moved.position, 1.0), quantize(tee.hook.tip, 1.0));
    tee.velocity = quantize(moved.velocity, 256.0);
    tee.hook.direction = quantize(tee.hook.direction, 256.0);
    tee.events
        .add_if(map.touches_death(Aabb::new(tee.position, [VITAL_SIZE; 2])), Event::TouchedDeath);
    tee.events.add_if(map.is_out_of_world(tee.position), Event::LeftWorld);
}

#[inline]
fn quantize(vector: Vec2, parts: f32) -> Vec2 {
    // Adding 2^23 rounds to a whole number, which is `pixel` without leaving the floats.
    const WHOLE: f32 = (1 << 23) as f32;
    let round = |value: f32| {
        let size = (value * parts).abs() + 0.5;
        let nearest = (size + WHOLE) - WHOLE;
        ((nearest - if nearest > size { 1.0 } else { 0.0 }).copysign(value) + 0.0) / parts
    };
    if vector.dot(vector) < (WHOLE / 2.0 / parts) * (WHOLE / 2.0 / parts) {
        return Vec2::new(round(vector.x), round(vector.y));
    }
    vector.to_array().map(|value| pixel(value * parts) as f32 / parts).into()
}

/// Walks the samples of a 0.6 line to `goal`, and stops before the first that is inside a tee.
///
/// Samples are a pixel apart. So a tee further away than the whole line can't matter, and from a
/// sample that is `n` pixels clear of all tees, the next `n` are clear too.
#[inline]
fn stop_at_others(crowd: &Crowd, index: usize, velocity: Vec2, goal: Vec2) -> Vec2 {
    // The velocity bounds the line, so the neighbours are known before the move's end is.
    let (start, speed) = (crowd.position(index), velocity.length());
    let rounding = (start.x.abs() + start.y.abs() + speed + SIZE) * (8.0 * f32::EPSILON);
    let others = crowd.near(start, speed + SIZE + rounding * (speed + 2.0), index);
    if others == 0 {
        return goal;
    }
    let length = distance(start, goal);
    if length == 0.0 {
        return goal;
    }
    let sample = |number: i32| start + (goal - start) * (number as f32 / length);
    let mut number = 0;
    while number < (length + 1.0) as i32 {
        let (point, mut clearance) = (sample(number), length + SIZE);
        for other in bits(others).map(|other| crowd.position(other)) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantizing_is_rounding_to_a_pixel() {
        let mut rng = fastrand::Rng::with_seed(1);
        let edges = [
            0.499_999_97,
            -0.499_999_97,
            0.5,
            -0.5,
            -0.0,
            -0.2,
            1.5,
            2.5,
            4_194_303.5,
            f32::NAN,
            f32::INFINITY,
        ];
        for value in edges.into_iter().chain((0..200_000).map(|_| f32::from_bits(rng.u32(..)))) {
            for parts in [1.0, 256.0] {
                let want = pixel(value * parts) as f32 / parts;
                assert_eq!(
                    quantize(Vec2::new(value, 0.0), parts).x.to_bits(),
                    want.to_bits(),
                    "{value}"
                );
            }
        }
    }
}
