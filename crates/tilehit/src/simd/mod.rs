//! Vector lanes: the only module with `unsafe`.
//!
//! A lane is 32 bits, used as a float, an integer or a mask. Every operation rounds as the scalar
//! one does, so the choice of instructions never shows in a result.

#![allow(unsafe_code)]

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Sub};

/// Implements the operator traits of a lane type with the named functions.
macro_rules! operators {
    ($lanes:ident, $binary:ident: $($trait:ident $method:ident $operation:expr;)*) => {$(
        impl core::ops::$trait for $lanes {
            type Output = Self;
            $binary!($method $operation);
        }
    )*};
}

#[cfg(avx2)]
mod avx2;
#[cfg_attr(sse2, path = "sse2.rs")]
#[cfg_attr(neon, path = "neon.rs")]
#[cfg_attr(simd128, path = "simd128.rs")]
#[cfg_attr(not(any(sse2, neon, simd128)), path = "portable.rs")]
mod quad;
pub mod wide;

pub(crate) use quad::{Quad, sqrt};

/// Runs a kernel and returns true, if the processor has eight lanes.
pub fn run_on_eight_lanes(kernel: impl wide::Kernel) -> bool {
    #[cfg(avx2)]
    return avx2::run(kernel);
    #[cfg(not(avx2))]
    {
        drop(kernel);
        false
    }
}

/// The bits of an `f32` below its exponent.
pub(crate) const MANTISSA_BITS: i32 = 23;
/// The stored exponent of 1.0.
pub(crate) const EXPONENT_BIAS: i32 = 127;

/// What four and eight lanes have in common. A comparison gives all ones or all zeros in each lane.
#[allow(
    missing_docs,
    reason = "only `internal` exports it, and most methods are named as those of `f32`"
)]
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn splat(value: f32) -> Self;
    fn sqrt(self) -> Self;
    /// `other` if either is NaN.
    fn min(self, other: Self) -> Self;
    /// `other` if either is NaN.
    fn max(self, other: Self) -> Self;
    fn lt(self, other: Self) -> Self;
    fn le(self, other: Self) -> Self;
    /// `!self & other`.
    fn not_and(self, other: Self) -> Self;
    /// Floats to integers, toward zero. Only for values that fit.
    fn to_int(self) -> Self;
    fn to_float(self) -> Self;
    fn int_add(self, other: Self) -> Self;
    fn int_sub(self, other: Self) -> Self;
    fn int_eq(self, other: Self) -> Self;
    /// An arithmetic shift to the right.
    fn int_shr<const BITS: i32>(self) -> Self;
    /// The top bit of each lane, lane 0 lowest.
    fn signs(self) -> u32;

    #[inline(always)]
    fn int_splat(value: i32) -> Self {
        Self::splat(f32::from_bits(value as u32))
    }

    /// Only the sign bits. XOR with them mirrors a lane.
    #[inline(always)]
    fn sign_bits(self) -> Self {
        self & Self::splat(-0.0)
    }

    /// A mask of the lanes whose sign bit is set.
    #[inline(always)]
    fn is_negative(self) -> Self {
        self.int_shr::<31>()
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::splat(-0.0).not_and(self)
    }

    #[inline(always)]
    fn trunc(self) -> Self {
        self.to_int().to_float()
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        (self & if_set) | self.not_and(if_clear)
    }
}

impl Quad {
    #[inline(always)]
    pub(crate) fn from_ints(lanes: [i32; 4]) -> Self {
        Self::new(lanes.map(|lane| f32::from_bits(lane as u32)))
    }

    /// A mask that is set in all lanes, or in none.
    #[inline(always)]
    pub(crate) fn mask(is_set: bool) -> Self {
        Self::int_splat(-i32::from(is_set))
    }

    /// A mask of the x lanes, or else of the y lanes.
    #[inline(always)]
    pub(crate) fn axis_mask(is_x: bool) -> Self {
        Self::mask(is_x) ^ Self::from_ints([0, -1, 0, -1])
    }

    /// Each lane's sign and exponent: 300 gives 256, and -300 gives -256.
    #[inline(always)]
    pub(crate) fn without_mantissa(self) -> Self {
        self & Self::splat(f32::NEG_INFINITY)
    }

    /// Only each lane's exponent: 300 and -300 both give 256.
    #[inline(always)]
    pub(crate) fn power_below(self) -> Self {
        self & Self::splat(f32::INFINITY)
    }

    /// The integer `1 << (lane - EXPONENT_BIAS)`, or 0 for less than the bias. SSE2 can't shift each
    /// lane by its own count, so the count is made the exponent of a float.
    #[inline(always)]
    pub(crate) fn biased_bit(self) -> Self {
        self.int_shl::<MANTISSA_BITS>().to_int()
    }

    /// `[-a, -b, c, d]`. Added to a point twice, it gives the `[left, top, right, bottom]` around
    /// it.
    #[inline(always)]
    pub(crate) fn either_way(self) -> Self {
        self ^ Self::new([-0.0, -0.0, 0.0, 0.0])
    }

    /// Whether a mask is set in all four lanes.
    #[inline(always)]
    pub(crate) fn all(self) -> bool {
        self.signs() == 0b1111
    }
}
