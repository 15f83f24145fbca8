//! Arithmetic as DDNet's server does it on x86.

use tilehit::Vec2;

/// Rounds toward zero. NaN, and any value that doesn't fit, gives `i32::MIN`, as on x86. The paths
/// of runaway tees depend on that.
#[inline]
pub(super) fn trunc(value: f32) -> i32 {
    if value.abs() < 2_147_483_648.0 { value as i32 } else { i32::MIN }
}

/// Rounds to the nearest pixel, with halves away from zero.
#[inline]
pub(super) fn pixel(value: f32) -> i32 {
    trunc(value + 0.5_f32.copysign(value))
}

/// Rounds a place to pixels and a motion to 256ths of one.
pub(super) fn quantize(place: Vec2, motion: Vec2) -> [Vec2; 2] {
    [(place, 1.0), (motion, 256.0)].map(|(vector, parts)| {
        vector.to_array().map(|part| pixel(part * parts) as f32 / parts).into()
    })
}

/// The unit vector in the same direction, or zero for a vector of no length.
#[inline]
pub(super) fn unit(vector: Vec2) -> Vec2 {
    let length = vector.length();
    if length == 0.0 { Vec2::ZERO } else { vector * (1.0 / length) }
}

/// The point of a segment that is nearest to `point`. Returns `None` for a segment of no length.
#[inline]
pub(super) fn nearest(from: Vec2, to: Vec2, point: Vec2) -> Option<Vec2> {
    let along = to - from;
    let square = along.dot(along);
    (square > 0.0).then(|| from + along * ((point - from).dot(along) / square).clamp(0.0, 1.0))
}

/// The points at which a line is tested, about one a pixel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Samples {
    from: Vec2,
    delta: Vec2,
    divisor: f32,
    pub(super) count: i32,
}

impl Samples {
    /// Samples at both ends, and at even steps between them.
    pub(super) fn end_to_end(from: Vec2, to: Vec2) -> Self {
        let steps = trunc((to - from).length() + 1.0);
        Self { from, delta: to - from, divisor: steps as f32, count: steps.saturating_add(1) }
    }

    /// Samples at each whole pixel of the way, as in Teeworlds 0.6. A line of no length has none.
    #[inline]
    pub(super) fn by_pixel(from: Vec2, to: Vec2) -> Self {
        let length = (to - from).length();
        let count = if length > 0.0 { trunc(length + 1.0) } else { 0 };
        Self { from, delta: to - from, divisor: length, count }
    }

    /// The samples of [`by_pixel`](Self::by_pixel), without one that is exactly at the line's end.
    pub(super) fn short_of_the_end(from: Vec2, to: Vec2) -> Self {
        let samples = Self::by_pixel(from, to);
        Self { count: trunc(libm::ceilf(samples.divisor)), ..samples }
    }

    #[inline]
    pub(super) fn at(&self, number: i32) -> Vec2 {
        self.from + self.delta * (number as f32 / self.divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unit_of_zero_is_zero() {
        assert_eq!(unit(Vec2::ZERO), Vec2::ZERO);
        assert_eq!(unit(Vec2::new(0.0, -4.0)), Vec2::new(0.0, -1.0));
    }

    #[test]
    fn what_does_not_fit_is_the_least_integer() {
        assert_eq!([f32::NAN, 3e9, -3e9, f32::INFINITY].map(pixel), [i32::MIN; 4]);
        assert_eq!([2.9, -2.9].map(trunc), [2, -2]);
    }
}
