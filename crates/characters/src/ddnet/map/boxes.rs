//! The definition of a box's move.

use tilehit::classic::Classic;
use tilehit::{Aabb, MAX_COORDINATE, MAX_SPEED, Vec2};

use crate::ddnet::math::trunc;

/// A box at or below this speed doesn't move.
const REST_SPEED: f32 = 0.00001;

/// The outcome of [`Map::move_box`](super::Map::move_box).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MovedBox {
    /// The new centre.
    pub position: Vec2,
    /// The new velocity.
    pub velocity: Vec2,
    /// Whether the box bounced off a floor.
    pub bounced: bool,
    /// The input was NaN or beyond the limits, so nothing changed.
    pub refused: bool,
}

pub(in crate::ddnet) fn move_box_by_steps(
    walls: &Classic,
    aabb: Aabb,
    velocity: Vec2,
    elasticity: Vec2,
) -> MovedBox {
    let is_within = |vector: Vec2, limit| vector.x.abs() <= limit && vector.y.abs() <= limit;
    let is_valid = is_within(aabb.center, MAX_COORDINATE)
        && is_within(aabb.size, MAX_COORDINATE)
        && is_within(velocity, MAX_SPEED)
        && is_within(elasticity, f32::INFINITY);
    let mut moved =
        MovedBox { position: aabb.center, velocity, bounced: false, refused: !is_valid };
    if !is_valid || velocity.length() <= REST_SPEED {
        return moved;
    }

    let elasticity = Vec2::from(elasticity.to_array().map(|part| part.clamp(-1.0, 1.0)));
    let is_blocked = |x, y| walls.test_box(aabb.at([x, y]));
    let steps = trunc(velocity.length()) + 1;
    for _ in 0..steps {
        let last = moved.position;
        let mut next = last + moved.velocity * (1.0 / steps as f32);
        if next == last {
            break;
        }
        if is_blocked(next.x, next.y) {
            let (x_alone, y_alone) = (is_blocked(next.x, last.y), is_blocked(last.x, next.y));
            if y_alone || !x_alone {
                moved.bounced |= elasticity.y > 0.0 && moved.velocity.y > 0.0;
                next.y = last.y;
                moved.velocity.y *= -elasticity.y;
            }
            if x_alone || !y_alone {
                next.x = last.x;
                moved.velocity.x *= -elasticity.x;
            }
        }
        moved.position = next;
    }
    moved
}
