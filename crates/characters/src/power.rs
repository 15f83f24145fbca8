//! Powers with the bits of glibc's `powf`, on every platform.
//!
//! Game servers call that function, and it isn't correctly rounded: a better power would differ
//! for one speed in 1,900. It works in `f64`, as `2^(exponent * log2(base))`, and takes each half
//! from a table and a short polynomial.

use core::f64::consts::SQRT_2;

/// The bits of 0.69921875. A base is scaled by a power of two into the octave that starts there.
const OCTAVE_START: u32 = 0x3f33_0000;
const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;

/// For each sixteenth of that octave, the factor that brings it near to 1.
#[rustfmt::skip]
const RECIPROCALS: [f64; 16] = [
    1.398907162146528, 1.3403141896637998, 1.286432210124115, 1.2367150214269895,
    1.1906977166711752, 1.1479821020556429, 1.1082251448272158, 1.0711297413057381,
    1.036437278977283, 1.0, 0.9492859795739057, 0.8951049428609004,
    0.8476821620351103, 0.8050314851692001, 0.7664671008843108, 0.731428603316328,
];

/// `log2(1 + r) / r`, lowest power first.
const LOG_SERIES: [f64; 5] = [
    1.4426950408774342,
    -0.7213474675006291,
    0.480898481472577,
    -0.36092606229713164,
    0.288457581109214,
];

/// `(2^r - 1) / r`, lowest power first.
const EXP_SERIES: [f64; 3] = [0.6931471806916203, 0.2402284522445722, 0.05550361559341535];

const STEPS_AN_OCTAVE: usize = 32;
/// `2^(n / 32)`.
const STEPS: [f64; STEPS_AN_OCTAVE] = [
    1.0,
    1.0218971486541166,
    1.0442737824274138,
    1.0671404006768237,
    1.0905077326652577,
    1.1143867425958924,
    1.1387886347566916,
    1.1637248587775775,
    1.189207115002721,
    1.215247359980469,
    1.241857812073484,
    1.2690509571917332,
    1.2968395546510096,
    1.3252366431597413,
    1.3542555469368927,
    1.383909881963832,
    SQRT_2,
    1.4451808069770467,
    1.4768261459394993,
    1.5091644275934228,
    1.5422108254079407,
    1.5759808451078865,
    1.6104903319492543,
    1.645755478153965,
    1.681792830507429,
    1.718619298122478,
    1.7562521603732995,
    1.7947090750031072,
    1.8340080864093424,
    1.8741676341103,
    1.9152065613971474,
    1.9571441241754002,
];

/// Floats of this size are whole 32nds, so adding it rounds to one, and leaves their count in the
/// sum's low bits.
const ROUNDER: f64 = (3_u64 << 46) as f64;

/// An `f32` is infinite from 2^128 up, and zero from 2^-150 down.
const LOG_RANGE: (f64, f64) = (-150.0, 128.0);

/// A positive, normal base, with its logarithm worked out once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Base {
    log2: f64,
}

impl Base {
    pub(crate) fn new(base: f32) -> Self {
        let above_start = base.to_bits().wrapping_sub(OCTAVE_START) as i32;
        let octave = above_start >> MANTISSA_BITS;
        let sixteenth = (above_start >> (MANTISSA_BITS - 4)) as usize % RECIPROCALS.len();
        let reciprocal = RECIPROCALS[sixteenth];

        let rest = libm::ldexp(base.into(), -octave) * reciprocal - 1.0;
        let series = LOG_SERIES.iter().rfold(0.0, |sum, coefficient| sum * rest + coefficient);
        Self { log2: f64::from(octave) - libm::log2(reciprocal) + rest * series }
    }

    #[inline]
    pub(crate) fn power(self, exponent: f32) -> f32 {
        if self.log2 == 0.0 {
            return 1.0;
        }
        let log2 = (f64::from(exponent) * self.log2).clamp(LOG_RANGE.0, LOG_RANGE.1);
        let rounded = log2 + ROUNDER;
        let rest = log2 - (rounded - ROUNDER);

        // 70 steps are two octaves, which go into the exponent's bits, and step 6 of the table.
        let steps = rounded.to_bits();
        let octaves = (steps / STEPS_AN_OCTAVE as u64) << (f64::MANTISSA_DIGITS - 1);
        let step = STEPS[steps as usize % STEPS_AN_OCTAVE];
        let coarse = f64::from_bits(step.to_bits().wrapping_add(octaves));

        let [first, second, third] = EXP_SERIES;
        let fine = (third * rest + second) * (rest * rest) + (first * rest + 1.0);
        (coarse * fine) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_holds_its_powers() {
        for (step, value) in STEPS.into_iter().enumerate() {
            assert!((value - libm::exp2(step as f64 / 32.0)).abs() <= f64::EPSILON, "{step}");
        }
    }

    #[test]
    fn the_ends_are_zero_one_and_infinity() {
        let powers = [f32::NEG_INFINITY, -1e9, 0.0, 1e9].map(|power| Base::new(1.4).power(power));
        assert_eq!(powers, [0.0, 0.0, 1.0, f32::INFINITY]);
        assert_eq!(Base::new(1.0).power(f32::INFINITY), 1.0);
    }

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn it_is_the_power_of_glibc() {
        extern crate std;
        let mut rng = fastrand::Rng::with_seed(1);
        for hundredths in (1..400).chain([5000, 100_000_000]) {
            let base = hundredths as f32 / 100.0;
            for exponent in (0..2000).map(|_| rng.f32().powi(4) * 200.0 - 1.0) {
                assert_eq!(
                    Base::new(base).power(exponent),
                    base.powf(exponent),
                    "{base} {exponent}"
                );
            }
        }
    }
}
