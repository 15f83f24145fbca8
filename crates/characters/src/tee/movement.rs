//! The second half of a tick: a tee moves, and is rounded to what the network can carry.

use tilehit::classic::{Body, Classic, MovedBox, pixel};
use tilehit::{Aabb, Vec2};

use super::crowd::{Crowd, near};
use super::world::bits;
use super::{SIZE, Tee, Tune, Tuning, distance};
use crate::Event;

/// The box whose corners feel death tiles.
const VITAL_SIZE: f32 = SIZE / 3.0 * 2.0;
/// More than rounding to a pixel moves a tee.
const MAX_QUANTIZING: f32 = 0.75;

#[inline(always)]
pub(super) fn advance(map: &Classic, tuning: &Tuning, tees: &mut [Tee], index: usize) {
    let (Body { position, velocity }, undamp) = set_off(tuning, &tees[index]);
    let mut moved = map.move_box(tees[index].hitbox(), velocity, 0.0);
    if tees.len() > 1 && tuning[Tune::PlayerCollision] != 0.0 {
        // The velocity bounds the line, so the neighbours are known before the move's end is.
        // Each of its steps can add a rounding.
        let speed = velocity.length();
        let others =
            near(tees, index, position, speed + SIZE + rounding(position, speed) * (speed + 2.0));
        moved.position = stop_at_others(tees, others, position, moved.position);
    }
    arrive(map, &mut tees[index], moved, undamp);
}

/// [`advance`] for each tee. Walls stop them all at once, and then they stop at each other in turn.
#[inline(always)]
pub(super) fn advance_crowd<const MOST: usize>(
    map: &Classic,
    tuning: &Tuning,
    tees: &mut [Tee],
    crowd: &mut Crowd,
) {
    let (mut bodies, mut undamps) = ([Body::default(); MOST], [0.0; MOST]);
    for ((body, undamp), tee) in bodies.iter_mut().zip(&mut undamps).zip(&*tees) {
        (*body, *undamp) = set_off(tuning, tee);
    }
    let (bodies, moves) = (&bodies[..tees.len()], &mut [MovedBox::default(); MOST][..tees.len()]);
    map.move_boxes(bodies, [SIZE; 2], 0.0, moves).expect("the slices are as long as each other");

    // Wherever a tee ends up, it is within a circle around its line.
    crowd.survey(bodies.iter().zip(&*moves).map(|(body, moved)| {
        let length = distance(body.position, moved.position);
        let radius = (length + SIZE) / 2.0 + MAX_QUANTIZING / 2.0 + rounding(body.position, length);
        ((body.position + moved.position) * 0.5, radius)
    }));
    for (index, (&(mut moved), &undamp)) in moves.iter().zip(&undamps).enumerate() {
        if tuning[Tune::PlayerCollision] != 0.0 {
            let (others, start) = (crowd.neighbors(index), tees[index].position);
            moved.position = stop_at_others(tees, others, start, moved.position);
        }
        arrive(map, &mut tees[index], moved, undamp);
    }
}

/// The move that a tee tries, and the factor that undoes the damping of its sideways part.
#[inline(always)]
fn set_off(tuning: &Tuning, tee: &Tee) -> (Body, f32) {
    let Vec2 { x, y } = tee.velocity;
    // With no sideways motion there is nothing to damp.
    let ramp = if x == 0.0 { None } else { tuning.ramp.at(tee.velocity.length()) };
    match ramp {
        Some(ramp) => (Body::new(tee.position, [x * ramp, y]), 1.0 / ramp),
        None => (Body::new(tee.position, tee.velocity), 1.0),
    }
}

#[inline(always)]
fn arrive(map: &Classic, tee: &mut Tee, moved: MovedBox, undamp: f32) {
    let velocity = Vec2::new(moved.velocity.x * undamp, moved.velocity.y);
    [tee.position, tee.velocity] = quantize(moved.position, velocity);
    [tee.hook.tip, tee.hook.direction] = quantize(tee.hook.tip, tee.hook.direction);
    tee.events
        .add_if(map.touches_death(Aabb::new(tee.position, [VITAL_SIZE; 2])), Event::TouchedDeath);
    tee.events.add_if(map.is_out_of_world(tee.position), Event::LeftWorld);
}

/// Rounds a place to pixels and a motion to 256ths of one.
#[inline(always)]
fn quantize(place: Vec2, motion: Vec2) -> [Vec2; 2] {
    const PARTS: [f32; 4] = [1.0, 1.0, 256.0, 256.0];
    // Adding 2^23 rounds to a whole number, which is `pixel` without leaving the floats.
    const WHOLE: f32 = (1 << 23) as f32;
    let mut values = [place.x, place.y, motion.x, motion.y];
    let mut are_small = true;
    for (value, parts) in values.iter().zip(PARTS) {
        are_small &= (value * parts).abs() < WHOLE / 2.0;
    }
    if are_small {
        for (value, parts) in values.iter_mut().zip(PARTS) {
            let size = (*value * parts).abs() + 0.5;
            let nearest = (size + WHOLE) - WHOLE;
            *value =
                ((nearest - if nearest > size { 1.0 } else { 0.0 }).copysign(*value) + 0.0) / parts;
        }
    } else {
        for (value, parts) in values.iter_mut().zip(PARTS) {
            *value = pixel(*value * parts) as f32 / parts;
        }
    }
    [Vec2::new(values[0], values[1]), Vec2::new(values[2], values[3])]
}

/// More than rounding can move one point of a line.
#[inline(always)]
fn rounding(start: Vec2, length: f32) -> f32 {
    (start.x.abs() + start.y.abs() + length + SIZE) * (8.0 * f32::EPSILON)
}

/// Walks the samples of a 0.6 line to `goal`, and stops before the first that is inside a tee.
///
/// Samples are a pixel apart. So from one that is `n` pixels clear of all tees, the next `n` are
/// clear too.
#[inline(always)]
fn stop_at_others(tees: &[Tee], others: u64, start: Vec2, goal: Vec2) -> Vec2 {
    if others == 0 {
        return goal;
    }
    let length = distance(start, goal);
    if length == 0.0 {
        return goal;
    }
    let sample = |number: i32| start + (goal - start) * (number as f32 / length);
    let (mut number, mut point) = (0, start);
    loop {
        let mut clearance = length + SIZE;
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
        number += 1 + (clearance - SIZE - rounding(start, length)).max(0.0) as i32;
        if number >= (length + 1.0) as i32 {
            return goal;
        }
        point = sample(number);
    }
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
            let got = quantize(Vec2::new(value, 0.0), Vec2::new(0.0, value));
            for (got, parts) in [(got[0].x, 1.0), (got[1].y, 256.0)] {
                let want = pixel(value * parts) as f32 / parts;
                assert_eq!(got.to_bits(), want.to_bits(), "{value}");
            }
        }
    }
}
