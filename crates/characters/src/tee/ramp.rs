//! The damping of sideways motion at high speed.

use super::TICKS_PER_SECOND;
use crate::power::Base;

/// The original's power can overflow, which leads to NaN. Ours is clamped to these two.
const LEAST_POWER: f32 = 1e-30;
const MOST_POWER: f32 = 8e37;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ramp {
    start: f32,
    range: f32,
    curvature: Base,
}

impl Ramp {
    pub(super) fn new(start: f32, range: f32, curvature: f32) -> Self {
        Self { start, range, curvature: Base::new(curvature) }
    }

    /// The factor for a speed in pixels a tick. Returns `None` below the speed at which the ramp
    /// starts, where the factor is 1.
    #[inline]
    pub(super) fn at(&self, speed: f32) -> Option<f32> {
        let speed = speed * TICKS_PER_SECOND as f32;
        (speed >= self.start).then(|| {
            let exponent = (speed - self.start) / self.range;
            1.0 / self.curvature.power(exponent).clamp(LEAST_POWER, MOST_POWER)
        })
    }
}
