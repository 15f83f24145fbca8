//! Vector arithmetic with the roundings of Teeworlds.

use tilehit::Vec2;

/// One division and two multiplications, as in the original.
#[inline]
pub(crate) fn unit(vector: Vec2) -> Vec2 {
    vector * (1.0 / vector.length())
}

#[inline]
pub(crate) fn distance(a: Vec2, b: Vec2) -> f32 {
    (a - b).length()
}
