//! The second half of a tick: a tee moves, and is rounded to what the network can carry.

use tilehit::classic::{Body, Classic, MovedBox, Rules};
use tilehit::{Aabb, Vec2};

use super::crowd::{Crowd, near};
use super::quantize::quantize;
use crate::Event;
use crate::geometry::distance;
use crate::tee::ids::bits;
use crate::tee::{SIZE, Tee, Tune, Tuning};

/// The side of the box whose corners are tested for death tiles.
pub(super) const VITAL_SIZE: f32 = SIZE / 3.0 * 2.0;
/// More than rounding to a pixel moves a tee.
const MAX_QUANTIZING: f32 = 0.75;
/// More than the roundings of one sample of a line, as a share of its coordinates.
const SAMPLE_ROUNDING: f32 = 8.0 * f32::EPSILON;

#[inline(always)]
pub(super) fn advance(map: &Classic, tuning: &Tuning, tees: &mut [Tee], index: usize) {
    let (Body { position, velocity }, undamp) = set_off(tuning, body_of(&tees[index]));
    let mut moved = map.move_box(tees[index].hitbox(), velocity, 0.0);
    if tees.len() > 1 && tuning[Tune::PlayerCollision] != 0.0 {
        // The velocity bounds the line, so the neighbours are known before the move's end is.
        // Each of its steps can add a rounding.
        let speed = velocity.length();
        let others =
            near(tees, index, position, speed + SIZE + rounding(position, speed) * (speed + 2.0));
        moved.position = stop_at_others(map, tees, others, position, moved.position);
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
    let mut bodies = [Body::default(); MOST];
    let mut undamps = [0.0; MOST];
    for ((body, undamp), tee) in bodies.iter_mut().zip(&mut undamps).zip(&*tees) {
        (*body, *undamp) = set_off(tuning, body_of(tee));
    }
    let bodies = &bodies[..tees.len()];
    let moves = &mut [MovedBox::default(); MOST][..tees.len()];
    map.move_boxes(bodies, [SIZE; 2], 0.0, moves).expect("the slices are as long as each other");

    // Wherever a tee ends up, it is within a circle around its line.
    crowd.survey(bodies.iter().zip(&*moves).map(|(body, moved)| {
        let length = distance(body.position, moved.position);
        let radius = (length + SIZE) / 2.0 + MAX_QUANTIZING / 2.0 + rounding(body.position, length);
        ((body.position + moved.position) * 0.5, radius)
    }));
    for (index, (&(mut moved), &undamp)) in moves.iter().zip(&undamps).enumerate() {
        if tuning[Tune::PlayerCollision] != 0.0 {
            let others = crowd.neighbors(index);
            let start = tees[index].position;
            moved.position = stop_at_others(map, tees, others, start, moved.position);
        }
        arrive(map, &mut tees[index], moved, undamp);
    }
}

#[inline(always)]
fn body_of(tee: &Tee) -> Body {
    Body::new(tee.position, tee.velocity)
}

/// Damps the sideways velocity of a fast tee. Returns the move that the tee tries, and the factor
/// that undoes the damping afterwards.
#[inline(always)]
pub(super) fn set_off(tuning: &Tuning, tee: Body) -> (Body, f32) {
    let Vec2 { x, y } = tee.velocity;
    // With no sideways motion there is nothing to damp.
    let ramp = if x == 0.0 { None } else { tuning.ramp.at(tee.velocity.length()) };
    match ramp {
        Some(ramp) => (Body::new(tee.position, [x * ramp, y]), 1.0 / ramp),
        None => (tee, 1.0),
    }
}

/// Ends a tee's move: undoes the damping, rounds its state, and notes whether it has died or left
/// the world.
#[inline(always)]
pub(super) fn arrive(map: &Classic, tee: &mut Tee, moved: MovedBox, undamp: f32) {
    let velocity = Vec2::new(moved.velocity.x * undamp, moved.velocity.y);
    [tee.position, tee.velocity] = quantize(moved.position, velocity);
    [tee.hook.tip, tee.hook.direction] = quantize(tee.hook.tip, tee.hook.direction);
    let dies = match map.rules() {
        Rules::V06 => map.touches_death(Aabb::new(tee.position, [VITAL_SIZE; 2])),
        _ => moved.death,
    };
    tee.events.add_if(dies, Event::TouchedDeath);
    tee.events.add_if(map.is_out_of_world(tee.position), Event::LeftWorld);
}

/// More than rounding can move one point of a line.
#[inline(always)]
fn rounding(start: Vec2, length: f32) -> f32 {
    (start.x.abs() + start.y.abs() + length + SIZE) * SAMPLE_ROUNDING
}

/// Walks the samples of a 0.6 line to `goal`, and stops before the first that is inside a tee.
///
/// Samples are a pixel apart. So from one that is `n` pixels clear of all tees, the next `n` are
/// clear too.
#[inline(always)]
fn stop_at_others(map: &Classic, tees: &[Tee], others: u64, start: Vec2, goal: Vec2) -> Vec2 {
    if others == 0 {
        return goal;
    }
    let length = distance(start, goal);
    if length == 0.0 {
        return goal;
    }
    let sample = |number: i32| start + (goal - start) * (number as f32 / length);
    let mut number = 0;
    let mut point = start;
    loop {
        let mut clearance = length + SIZE;
        for other in bits(others).map(|other| tees[other].position) {
            let gap = distance(point, other);
            if gap < SIZE && (gap > 0.0 || map.rules() != Rules::V06) {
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
