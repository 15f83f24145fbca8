//! DDNet's boxes by way of the classic solver's.
//!
//! The two differ when a box bounces, and when a step goes nowhere: DDNet stops there, while the
//! classic solver takes the step. That matters to a box in a wall, which then ends where it began,
//! since one that has moved at all is in no wall. And it turns a coordinate of -0 into 0.

use tilehit::classic::{Classic, Rules};
use tilehit::{Aabb, Vec2};

use crate::ddnet::MovedBox;
use crate::ddnet::map::move_box_by_steps;

#[inline(always)]
pub(in crate::ddnet) fn move_box(
    walls: &Classic,
    aabb: Aabb,
    velocity: Vec2,
    elasticity: Vec2,
) -> MovedBox {
    let bits = |vector: Vec2| vector.to_array().map(f32::to_bits);
    let moved = walls.with_rules(Rules::V06).move_box(aabb, velocity, 0.0);
    let may_bounce = bits(elasticity) != [0; 2]
        && (bits(moved.velocity) != bits(velocity) || elasticity.length().is_nan());
    let is_stuck = || moved.position == aabb.center && walls.test_box(aabb);
    let has_negative_zero = bits(aabb.center).contains(&(-0.0_f32).to_bits());
    if may_bounce || has_negative_zero || is_stuck() {
        return by_steps(walls, aabb, velocity, elasticity);
    }
    MovedBox {
        position: moved.position,
        velocity: moved.velocity,
        bounced: false,
        refused: moved.refused,
    }
}

#[cold]
#[inline(never)]
fn by_steps(walls: &Classic, aabb: Aabb, velocity: Vec2, elasticity: Vec2) -> MovedBox {
    move_box_by_steps(walls, aabb, velocity, elasticity)
}
