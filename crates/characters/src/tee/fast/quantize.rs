//! Rounding to what the network can carry, without leaving the floats.

use tilehit::Vec2;
use tilehit::classic::pixel;

/// Floats from here up are whole numbers, so adding this and taking it away again rounds.
const WHOLE: f32 = (1 << 23) as f32;

/// What each part of a place and of a motion is multiplied by, before it is rounded.
const PARTS: [f32; 4] = [1.0, 1.0, 256.0, 256.0];

/// Rounds a place to pixels and a motion to 256ths of one.
#[inline(always)]
pub(super) fn quantize(place: Vec2, motion: Vec2) -> [Vec2; 2] {
    try_quantize(place, motion)
        .unwrap_or_else(|| rounded(place, motion, |value| pixel(value) as f32))
}

/// `None` for NaN, and for values that are too large for the quick way.
#[inline(always)]
pub(crate) fn try_quantize(place: Vec2, motion: Vec2) -> Option<[Vec2; 2]> {
    let mut are_small = true;
    for (value, parts) in [place.x, place.y, motion.x, motion.y].iter().zip(PARTS) {
        are_small &= (value * parts).abs() < WHOLE / 2.0;
    }
    are_small.then(|| rounded(place, motion, small_pixel))
}

#[inline(always)]
fn rounded(place: Vec2, motion: Vec2, round: impl Fn(f32) -> f32) -> [Vec2; 2] {
    let mut values = [place.x, place.y, motion.x, motion.y];
    for (value, parts) in values.iter_mut().zip(PARTS) {
        *value = round(*value * parts) / parts;
    }
    [Vec2::new(values[0], values[1]), Vec2::new(values[2], values[3])]
}

/// [`pixel`] for a value below half of [`WHOLE`]: 2.5 gives 3, and -0.2 gives 0, not -0.
#[inline(always)]
fn small_pixel(value: f32) -> f32 {
    let size = value.abs() + 0.5;
    let nearest = (size + WHOLE) - WHOLE;
    let floor = nearest - if nearest > size { 1.0 } else { 0.0 };
    floor.copysign(value) + 0.0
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
