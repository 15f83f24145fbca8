//! Vector arithmetic with the roundings of Teeworlds.

use tilehit::Vec2;

/// A vector scaled to length 1, with one division and two multiplications as in Teeworlds.
#[inline]
pub(crate) fn unit(vector: Vec2) -> Vec2 {
    vector * (1.0 / vector.length())
}

#[inline]
pub(crate) fn distance(a: Vec2, b: Vec2) -> f32 {
    (a - b).length()
}
