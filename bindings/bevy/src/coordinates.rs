//! The one place where `y` is flipped: it is down in a level, and up in Bevy.

use bevy::math::Vec2;

/// A level's point or direction in Bevy's coordinates.
pub fn to_world(vector: impl Into<[f32; 2]>) -> Vec2 {
    flipped(vector.into()).into()
}

/// Bevy's point or direction in a level's coordinates.
pub fn to_level(vector: Vec2) -> tilehit::Vec2 {
    flipped(vector.into()).into()
}

/// Unlike negating, subtracting leaves a zero without a sign.
fn flipped([x, y]: [f32; 2]) -> [f32; 2] {
    [x, 0.0 - y]
}
