//! Rounding to what the network can carry.

use tilehit::Vec2;
use tilehit::internal::{pixel, try_quantize};

/// Rounds a place to pixels and a motion to 256ths of one.
#[inline(always)]
pub(super) fn quantize(place: Vec2, motion: Vec2) -> [Vec2; 2] {
    let rounded = |vector: Vec2, parts: f32| {
        Vec2::from(vector.to_array().map(|value| pixel(value * parts) as f32 / parts))
    };
    try_quantize(place, motion).unwrap_or_else(|| [rounded(place, 1.0), rounded(motion, 256.0)])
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
