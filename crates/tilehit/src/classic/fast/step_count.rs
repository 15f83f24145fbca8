//! How a box's move is cut into steps.

use crate::classic::plain::REST_SPEED;
use crate::simd::{Lanes, Quad};

#[derive(Clone, Copy)]
pub(super) struct StepCount<L> {
    /// The part of the move that a step is. Zero for a box at rest.
    pub(super) fraction: L,
    /// The number of steps after the first.
    pub(super) more_steps: L,
}

impl<L: Lanes> StepCount<L> {
    #[inline(always)]
    pub(super) fn new(speed: L) -> Self {
        let one = L::splat(1.0);
        let more_steps = speed.trunc();
        let is_moving = L::splat(REST_SPEED).lt(speed);
        Self { fraction: is_moving & (one / (more_steps + one)), more_steps }
    }
}

/// The greatest square whose root is no more than [`REST_SPEED`].
const REST_SQUARE: f32 = 1e-10;
/// Above the square of any speed under a tile on each axis.
const SQUARES: usize = 2048;

impl StepCount<Quad> {
    #[inline(always)]
    pub(super) fn of(velocity: Quad) -> Self {
        Self::new(squared_length(velocity).sqrt())
    }

    /// The same for a move under a tile on each axis, from tables. The root and the division would
    /// be half of the time that such a move takes.
    ///
    /// `None` just below a whole square, where the root may round up.
    #[inline(always)]
    pub(super) fn of_short(velocity: Quad) -> Option<Self> {
        static ROOTS: [u8; SQUARES] = {
            let (mut roots, mut square) = ([0; SQUARES], 0);
            while square < SQUARES {
                roots[square] = square.isqrt() as u8;
                square += 1;
            }
            roots
        };
        static FRACTIONS: [f32; 256] = {
            let (mut fractions, mut root) = ([0.0; 256], 0);
            while root < 256 {
                fractions[root] = 1.0 / (root + 1) as f32;
                root += 1;
            }
            fractions
        };
        let square = squared_length(velocity);
        let root = ROOTS[square.to_int().ints()[0] as usize % SQUARES];
        let is_moving = Quad::splat(REST_SQUARE).lt(square);
        let fraction = is_moving & Quad::splat(FRACTIONS[usize::from(root)]);
        // Only the float just below a square can have its root, so two floats up is far enough to
        // look.
        let two_floats_up = square.int_add(Quad::int_splat(2));
        let is_certain = two_floats_up.to_int().int_eq(square.to_int()).all();
        is_certain.then_some(Self { fraction, more_steps: Quad::int_splat(root.into()).to_float() })
    }
}

#[inline(always)]
fn squared_length(vector: Quad) -> Quad {
    let squares = vector * vector;
    squares + squares.swap_axes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Vec2;

    #[test]
    fn the_tables_agree_with_the_root_around_every_change() {
        let bits = |steps: StepCount<Quad>| [steps.fraction.ints(), steps.more_steps.ints()];
        let (mut rng, mut answered) = (fastrand::Rng::with_seed(1), 0);
        for speed in (1..45_u8).map(f32::from).chain([REST_SPEED, 0.0]) {
            for _ in 0..2000 {
                let (sin, cos) = libm::sincosf(rng.f32());
                let velocity = Quad::twice(Vec2::new(sin, cos) * speed);
                if let Some(steps) = StepCount::of_short(velocity) {
                    assert_eq!(bits(steps), bits(StepCount::of(velocity)), "{}", velocity.xy());
                    answered += 1;
                }
            }
        }
        assert!(answered > 40_000, "{answered}");
    }
}
