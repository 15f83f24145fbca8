//! Four lanes in WebAssembly's vectors, for a build with `-C target-feature=+simd128`.

use core::arch::wasm32::*;

use super::Lanes;

macro_rules! binary {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self($intrinsic(self.0, other.0))
        }
    };
}

/// For an intrinsic that takes the two the other way round.
macro_rules! reversed {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self($intrinsic(other.0, self.0))
        }
    };
}

macro_rules! unary {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self) -> Self {
            Self($intrinsic(self.0))
        }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Quad(v128);

impl Quad {
    #[inline(always)]
    pub(crate) fn new([a, b, c, d]: [f32; 4]) -> Self {
        Self(f32x4(a, b, c, d))
    }

    #[inline(always)]
    pub(crate) fn floats(self) -> [f32; 4] {
        // SAFETY: the types have the same size, and every bit pattern is valid in both.
        unsafe { core::mem::transmute(self.0) }
    }

    #[inline(always)]
    pub(crate) fn ints(self) -> [i32; 4] {
        // SAFETY: the types have the same size, and every bit pattern is valid in both.
        unsafe { core::mem::transmute(self.0) }
    }

    #[inline(always)]
    pub(crate) fn swap_axes(self) -> Self {
        Self(i32x4_shuffle::<1, 0, 3, 2>(self.0, self.0))
    }

    #[inline(always)]
    pub(crate) fn swap_halves(self) -> Self {
        Self(i32x4_shuffle::<2, 3, 0, 1>(self.0, self.0))
    }

    #[inline(always)]
    pub(crate) fn join(self, other: Self) -> Self {
        Self(i64x2_shuffle::<0, 2>(self.0, other.0))
    }

    #[inline(always)]
    pub(crate) fn int_shl<const BITS: i32>(self) -> Self {
        Self(i32x4_shl(self.0, BITS as u32))
    }

    #[inline(always)]
    pub(crate) fn clamped_bytes(self, other: Self) -> u64 {
        let halves = i16x8_narrow_i32x4(self.0, other.0);
        u64x2_extract_lane::<0>(u8x16_narrow_i16x8(halves, halves))
    }
}

operators! { Quad, binary:
    Add add f32x4_add;
    Sub sub f32x4_sub;
    Mul mul f32x4_mul;
    Div div f32x4_div;
    BitAnd bitand v128_and;
    BitOr bitor v128_or;
    BitXor bitxor v128_xor;
}

impl Lanes for Quad {
    reversed!(min f32x4_pmin);
    reversed!(max f32x4_pmax);
    reversed!(not_and v128_andnot);
    binary!(lt f32x4_lt);
    binary!(le f32x4_le);
    binary!(int_add i32x4_add);
    binary!(int_sub i32x4_sub);
    binary!(int_eq i32x4_eq);
    unary!(sqrt f32x4_sqrt);
    unary!(to_int i32x4_trunc_sat_f32x4);
    unary!(to_float f32x4_convert_i32x4);

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(f32x4_splat(value))
    }

    #[inline(always)]
    fn int_shr<const BITS: i32>(self) -> Self {
        Self(i32x4_shr(self.0, BITS as u32))
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        i32x4_bitmask(self.0).into()
    }
}

#[inline(always)]
pub(crate) fn sqrt(value: f32) -> f32 {
    f32x4_extract_lane::<0>(f32x4_sqrt(f32x4_splat(value)))
}
