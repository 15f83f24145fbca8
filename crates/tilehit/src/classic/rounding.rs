//! How Teeworlds rounds a coordinate to a pixel.

/// Rounds to a pixel as Teeworlds does. It isn't `f32::round`: 0.49999997 gives 1.
///
/// NaN gives 0, and values beyond `i32` its nearest end.
#[inline]
pub fn pixel(coordinate: f32) -> i32 {
    (coordinate + 0.5_f32.copysign(coordinate)) as i32
}
