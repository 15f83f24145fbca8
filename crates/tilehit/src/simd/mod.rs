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

#[cfg(all(target_arch = "x86_64", feature = "std", not(feature = "__portable")))]
pub(crate) mod avx2;
#[cfg_attr(all(target_arch = "x86_64", not(feature = "__portable")), path = "sse2.rs")]
#[cfg_attr(not(all(target_arch = "x86_64", not(feature = "__portable"))), path = "portable.rs")]
mod quad;

pub(crate) use quad::{Quad, sqrt};

use crate::Vec2;

/// What four and eight lanes have in common. A comparison gives all ones or all zeros in each lane.
pub(crate) trait Lanes:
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
    /// `[x, y, x, y]`.
    #[inline(always)]
    pub(crate) fn twice(vector: Vec2) -> Self {
        Self::new([vector.x, vector.y, vector.x, vector.y])
    }

    #[inline(always)]
    pub(crate) fn from_ints(lanes: [i32; 4]) -> Self {
        Self::new(lanes.map(|lane| f32::from_bits(lane as u32)))
    }

    /// A mask that is set in all lanes, or in none.
    #[inline(always)]
    pub(crate) fn mask(is_set: bool) -> Self {
        Self::int_splat(-i32::from(is_set))
    }

    /// `[-a, -b, c, d]`. Added to a point twice, it gives the `[left, top, right, bottom]` around
    /// it.
    #[inline(always)]
    pub(crate) fn either_way(self) -> Self {
        self ^ Self::new([-0.0, -0.0, 0.0, 0.0])
    }

    /// The first two lanes.
    #[inline(always)]
    pub(crate) fn xy(self) -> Vec2 {
        let [x, y, ..] = self.floats();
        Vec2::new(x, y)
    }

    /// Whether a mask is set in all four lanes.
    #[inline(always)]
    pub(crate) fn all(self) -> bool {
        self.signs() == 0b1111
    }
}
