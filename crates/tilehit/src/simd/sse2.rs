//! Four lanes in SSE2, which every x86-64 processor has.

use core::arch::x86_64::*;

use super::Lanes;

/// Calls intrinsics that touch no memory.
macro_rules! sse2 {
    ($call:expr) => {
        // SAFETY: SSE2 is part of x86-64, the only architecture that this file is built for.
        unsafe { $call }
    };
}

macro_rules! binary {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(sse2!($intrinsic(self.0, other.0)))
        }
    };
}

macro_rules! int_binary {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self::from_integers(sse2!($intrinsic(self.integers(), other.integers())))
        }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Quad(__m128);

impl Quad {
    #[inline(always)]
    pub(crate) fn new([a, b, c, d]: [f32; 4]) -> Self {
        Self(sse2!(_mm_setr_ps(a, b, c, d)))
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

    /// `[b, a, d, c]` from `[a, b, c, d]`.
    #[inline(always)]
    pub(crate) fn swap_axes(self) -> Self {
        Self(sse2!(_mm_shuffle_ps::<0b10_11_00_01>(self.0, self.0)))
    }

    /// `[c, d, a, b]` from `[a, b, c, d]`.
    #[inline(always)]
    pub(crate) fn swap_halves(self) -> Self {
        Self(sse2!(_mm_shuffle_ps::<0b01_00_11_10>(self.0, self.0)))
    }

    /// The first half of `self`, then the first half of `other`.
    #[inline(always)]
    pub(crate) fn join(self, other: Self) -> Self {
        Self(sse2!(_mm_movelh_ps(self.0, other.0)))
    }

    #[inline(always)]
    pub(crate) fn int_shl<const BITS: i32>(self) -> Self {
        Self::from_integers(sse2!(_mm_slli_epi32::<BITS>(self.integers())))
    }

    /// The integers of `self` and then of `other`, each clamped to a byte, lowest first.
    #[inline(always)]
    pub(crate) fn clamped_bytes(self, other: Self) -> u64 {
        sse2!({
            let halves = _mm_packs_epi32(self.integers(), other.integers());
            _mm_cvtsi128_si64(_mm_packus_epi16(halves, halves)) as u64
        })
    }

    #[inline(always)]
    fn integers(self) -> __m128i {
        sse2!(_mm_castps_si128(self.0))
    }

    #[inline(always)]
    fn from_integers(lanes: __m128i) -> Self {
        Self(sse2!(_mm_castsi128_ps(lanes)))
    }
}

operators! { Quad, binary:
    Add add _mm_add_ps;
    Sub sub _mm_sub_ps;
    Mul mul _mm_mul_ps;
    Div div _mm_div_ps;
    BitAnd bitand _mm_and_ps;
    BitOr bitor _mm_or_ps;
    BitXor bitxor _mm_xor_ps;
}

impl Lanes for Quad {
    binary!(min _mm_min_ps);
    binary!(max _mm_max_ps);
    binary!(lt _mm_cmplt_ps);
    binary!(le _mm_cmple_ps);
    binary!(not_and _mm_andnot_ps);
    int_binary!(int_add _mm_add_epi32);
    int_binary!(int_sub _mm_sub_epi32);
    int_binary!(int_eq _mm_cmpeq_epi32);

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(sse2!(_mm_set1_ps(value)))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(sse2!(_mm_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn to_int(self) -> Self {
        Self::from_integers(sse2!(_mm_cvttps_epi32(self.0)))
    }

    #[inline(always)]
    fn to_float(self) -> Self {
        Self(sse2!(_mm_cvtepi32_ps(self.integers())))
    }

    #[inline(always)]
    fn int_shr<const BITS: i32>(self) -> Self {
        Self::from_integers(sse2!(_mm_srai_epi32::<BITS>(self.integers())))
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        sse2!(_mm_movemask_ps(self.0)) as u32
    }
}

#[inline(always)]
pub(crate) fn sqrt(value: f32) -> f32 {
    sse2!(_mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(value))))
}
