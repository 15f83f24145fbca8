//! Sines and arc tangents with the bits of glibc's `sinf`, `cosf` and `atanf`, on every platform.
//!
//! They aren't correctly rounded, and their last bit reaches a tee's path. The methods are those
//! of Arm's optimized routines and of fdlibm.

use core::f64::consts::{FRAC_2_PI, FRAC_PI_2};
use core::ops::{Add, Mul};

use tilehit::Vec2;

/// `(sin(r) - r) / r^3` and `cos(r)` in powers of `r^2`, lowest first.
const SINE: [f64; 3] = [-0.16666654943701084, 0.008332178146138854, -0.00019517298981385725];
const COSINE: [f64; 5] =
    [1.0, -0.49999999725108224, 0.041666623324344516, -0.001388676379437604, 2.4390450703564542e-5];

/// The odd and the even terms of `(u - atan(u)) / u^3`, in powers of `u^4`.
const ARC_ODD: [f32; 6] = [0.33333334, 0.14285715, 0.09090887, 0.06661073, 0.04976878, 0.01628582];
const ARC_EVEN: [f32; 5] = [-0.2, -0.111111104, -0.07691876, -0.058335703, -0.03653157];
/// The arc tangents of 0.5, 1, 1.5 and infinity, each as a float and what that lacks.
#[expect(clippy::approx_constant, reason = "these are a float below the nearest")]
const KNOWN_ARCS: [(f32, f32); 4] = [
    (0.4636476, 5.0121582e-9),
    (0.7853981, 3.7748947e-8),
    (0.9827937, 3.4473217e-8),
    (1.5707963, 7.5497894e-8),
];

fn polynomial<T: Copy + Add<Output = T> + Mul<Output = T>>(x: T, coefficients: &[T]) -> T {
    let highest_first = coefficients.iter().rev().copied();
    highest_first.reduce(|sum, coefficient| coefficient + x * sum).unwrap_or(x)
}

pub(super) fn sin_cos(angle: f32) -> (f32, f32) {
    let quarters = libm::round(f64::from(angle) * FRAC_2_PI);
    let rest = f64::from(angle) - quarters * FRAC_PI_2;
    let square = rest * rest;
    let sine = (rest + rest * square * polynomial(square, &SINE)) as f32;
    let cosine = polynomial(square, &COSINE) as f32;
    match (quarters as i64).rem_euclid(4) {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    }
}

/// The unit vector of an angle. Angle 0 points down, and angles grow anticlockwise.
pub(super) fn heading(angle: f32) -> Vec2 {
    let (sine, cosine) = sin_cos(angle);
    Vec2::new(sine, cosine)
}

pub(super) fn atan(tangent: f32) -> f32 {
    const AS_GOOD_AS_INFINITY: f32 = (1 << 25) as f32;
    let shortfall = |u: f32| {
        let (square, fourth) = (u * u, (u * u) * (u * u));
        u * (square * polynomial(fourth, &ARC_ODD) + fourth * polynomial(fourth, &ARC_EVEN))
    };
    let beyond = |(high, low): (f32, f32), u: f32| high - ((shortfall(u) - low) - u);
    let x = tangent.abs();
    let arc = match x {
        ..0.4375 => x - shortfall(x),
        ..0.6875 => beyond(KNOWN_ARCS[0], (2.0 * x - 1.0) / (2.0 + x)),
        ..1.1875 => beyond(KNOWN_ARCS[1], (x - 1.0) / (x + 1.0)),
        ..2.4375 => beyond(KNOWN_ARCS[2], (x - 1.5) / (1.0 + 1.5 * x)),
        AS_GOOD_AS_INFINITY.. => KNOWN_ARCS[3].0 + KNOWN_ARCS[3].1,
        _ => beyond(KNOWN_ARCS[3], -1.0 / x),
    };
    arc.copysign(tangent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_within_a_float_of_the_truth() {
        let mut rng = fastrand::Rng::with_seed(1);
        for x in (0..20_000).map(|_| (rng.f32() - 0.5) * 116.0 * rng.f32()) {
            let (sine, cosine) = sin_cos(x);
            let truths = [libm::sin, libm::cos, libm::atan].map(|exact| exact(x.into()) as f32);
            for (ours, truth) in [sine, cosine, atan(x)].into_iter().zip(truths) {
                assert!(ours.to_bits().abs_diff(truth.to_bits()) <= 1, "{x}: {ours} {truth}");
            }
        }
    }

    #[test]
    fn five_whole_degrees_are_rounded_the_wrong_way_as_in_glibc() {
        let differs = |&degrees: &i16| {
            let angle = f32::from(degrees) * (core::f32::consts::PI / 180.0);
            sin_cos(angle) != (libm::sin(angle.into()) as f32, libm::cos(angle.into()) as f32)
        };
        assert!((0..=360).filter(differs).eq([13, 19, 22, 103, 188]));
    }
}
