//! DDNet's boxes by way of the classic solver's.
//!
//! The two solvers differ when a box bounces. They also differ when a step is too small to change
//! the position: DDNet stops there, while the classic solver takes the step. That shows in two
//! cases. A box that starts in a wall loses its velocity to that step; such a box ends where it
//! began, since a box that has moved at all is clear. And the step turns a coordinate of -0 into 0.
//! All these cases go to the definition.

use tilehit::classic::{Classic, Rules};
use tilehit::{Aabb, Vec2};

use crate::ddnet::MovedBox;
use crate::ddnet::map::boxes::move_box_by_steps;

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
