//! Rounding a tee to what the network can carry.

use crate::Vec2;
use crate::simd::{Lanes, Quad};

/// What each part of a place and of a motion is multiplied by, before it is rounded.
const PARTS: [f32; 4] = [1.0, 1.0, 256.0, 256.0];
/// Below this, a float fits an integer whatever is added to round it.
const LIMIT: f32 = (1 << 22) as f32;

/// Rounds a place to pixels, and a motion to 256ths of one. `None` for NaN,
/// and for values that are too large for the quick way. For `tilehit-characters`; not API.
#[inline(always)]
pub fn try_quantize(place: Vec2, motion: Vec2) -> Option<[Vec2; 2]> {
    let values = Quad::new([place.x, place.y, motion.x, motion.y]);
    let (rounded, is_right) = quantize_lanes(values, Quad::new(PARTS));
    is_right.all().then(|| [rounded.xy(), rounded.swap_halves().xy()])
}

/// Rounds each lane to one in so many `parts`, a power of two. The mask is of the lanes in which
/// that is right. For `tilehit-characters`; not API.
#[inline(always)]
pub fn quantize_lanes<L: Lanes>(values: L, parts: L) -> (L, L) {
    let scaled = values * parts;
    // By way of an integer, so that no zero is negative.
    let whole = (scaled + (L::splat(0.5) | scaled.sign_bits())).to_int().to_float();
    (whole / parts, scaled.abs().lt(L::splat(LIMIT)))
}
