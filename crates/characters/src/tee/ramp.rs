//! The damping of sideways motion at high speed.

use super::TICKS_PER_SECOND;

/// Where the original overflows into NaN, the power stays within these.
const POWER_RANGE: (f32, f32) = (1e-30, 8e37);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ramp {
    start: f32,
    range: f32,
    curvature: f32,
    log_curvature: f64,
}

impl Ramp {
    pub(super) fn new(start: f32, range: f32, curvature: f32) -> Self {
        Self { start, range, curvature, log_curvature: libm::log(curvature.into()) }
    }

    /// The factor for a speed in pixels a tick. `None` below the start, where it is 1.
    #[inline]
    pub(super) fn at(&self, speed: f32) -> Option<f32> {
        let speed = speed * TICKS_PER_SECOND as f32;
        (speed >= self.start).then(|| {
            let exponent = (speed - self.start) / self.range;
            1.0 / self.quick_power(exponent).unwrap_or_else(|| self.power(exponent))
        })
    }

    /// The definition: a portable power in `f64`, rounded to `f32`.
    #[cold]
    fn power(&self, exponent: f32) -> f32 {
        (libm::pow(self.curvature.into(), exponent.into()) as f32)
            .clamp(POWER_RANGE.0, POWER_RANGE.1)
    }

    /// The same bits from a short series, if both ends of its error round to the same `f32`.
    #[inline]
    fn quick_power(&self, exponent: f32) -> Option<f32> {
        // The series for e^x, to x^9, is within 1e-12 of it for |x| up to 1/4.
        const ERROR: f64 = 1e-11;
        let x = f64::from(exponent) * self.log_curvature / 2.0;
        let (x2, pair) = (x * x, |even: f64, odd: f64| 1.0 / even + x * (1.0 / odd));
        let x4 = x2 * x2;
        let low = pair(1.0, 1.0) + x2 * pair(2.0, 6.0);
        let high = pair(24.0, 120.0) + x2 * pair(720.0, 5040.0) + x4 * pair(40_320.0, 362_880.0);
        let root = low + x4 * high;
        let [least, most] =
            [1.0 - ERROR, 1.0 + ERROR].map(|margin| (root * (root * margin)) as f32);
        (x.abs() <= 0.25 && least == most).then_some(least)
    }
}

#[cfg(test)]
mod tests {
    use super::Ramp;

    #[test]
    fn the_series_gives_the_bits_of_the_power() {
        let (mut rng, mut answered) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let ramp = Ramp::new(550.0, 2000.0, rng.i32(1..400) as f32 / 100.0);
            for exponent in (0..500).map(|_| rng.f32() * 3.0 - 1.0) {
                let quick = ramp.quick_power(exponent);
                assert!(
                    quick.is_none_or(|quick| quick == ramp.power(exponent)),
                    "{ramp:?} {exponent}"
                );
                answered += u32::from(quick.is_some());
            }
        }
        assert!(answered > 300_000, "{answered}");
    }
}
