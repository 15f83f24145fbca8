//! Four lanes in NEON, for aarch64.

use core::arch::aarch64::*;

use super::Lanes;

/// Calls intrinsics that touch no memory.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: this file is only built for targets that have NEON.
        unsafe { $call }
    };
}

macro_rules! binary {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(neon!($intrinsic(self.0, other.0)))
        }
    };
}

macro_rules! int_binary {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self::from_integers(neon!($intrinsic(self.integers(), other.integers())))
        }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Quad(float32x4_t);

impl Quad {
    #[inline(always)]
    pub(crate) fn new(lanes: [f32; 4]) -> Self {
        // SAFETY: the types have the same size, and every bit pattern is valid in both.
        Self(unsafe { core::mem::transmute::<[f32; 4], float32x4_t>(lanes) })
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
        Self(neon!(vrev64q_f32(self.0)))
    }

    #[inline(always)]
    pub(crate) fn swap_halves(self) -> Self {
        Self(neon!(vextq_f32::<2>(self.0, self.0)))
    }

    #[inline(always)]
    pub(crate) fn join(self, other: Self) -> Self {
        Self(neon!(vcombine_f32(vget_low_f32(self.0), vget_low_f32(other.0))))
    }

    #[inline(always)]
    pub(crate) fn int_shl<const BITS: i32>(self) -> Self {
        Self::from_integers(neon!(vshlq_n_s32::<BITS>(self.integers())))
    }

    #[inline(always)]
    pub(crate) fn clamped_bytes(self, other: Self) -> u64 {
        neon!({
            let halves = vqmovn_high_s32(vqmovn_s32(self.integers()), other.integers());
            vget_lane_u64::<0>(vreinterpret_u64_u8(vqmovun_s16(halves)))
        })
    }

    #[inline(always)]
    fn integers(self) -> int32x4_t {
        neon!(vreinterpretq_s32_f32(self.0))
    }

    #[inline(always)]
    fn from_integers(lanes: int32x4_t) -> Self {
        Self(neon!(vreinterpretq_f32_s32(lanes)))
    }

    #[inline(always)]
    fn from_mask(lanes: uint32x4_t) -> Self {
        Self(neon!(vreinterpretq_f32_u32(lanes)))
    }
}

operators! { Quad, binary:
    Add add vaddq_f32;
    Sub sub vsubq_f32;
    Mul mul vmulq_f32;
    Div div vdivq_f32;
}

operators! { Quad, int_binary:
    BitAnd bitand vandq_s32;
    BitOr bitor vorrq_s32;
    BitXor bitxor veorq_s32;
}

impl Lanes for Quad {
    int_binary!(int_add vaddq_s32);
    int_binary!(int_sub vsubq_s32);

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(neon!(vdupq_n_f32(value)))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(neon!(vsqrtq_f32(self.0)))
    }

    /// NEON's own minimum differs for NaN and for zeros of either sign, and so does its maximum.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.lt(other).select(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        other.lt(self).select(self, other)
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Self {
        Self::from_mask(neon!(vcltq_f32(self.0, other.0)))
    }

    #[inline(always)]
    fn le(self, other: Self) -> Self {
        Self::from_mask(neon!(vcleq_f32(self.0, other.0)))
    }

    #[inline(always)]
    fn not_and(self, other: Self) -> Self {
        Self::from_integers(neon!(vbicq_s32(other.integers(), self.integers())))
    }

    #[inline(always)]
    fn to_int(self) -> Self {
        Self::from_integers(neon!(vcvtq_s32_f32(self.0)))
    }

    #[inline(always)]
    fn to_float(self) -> Self {
        Self(neon!(vcvtq_f32_s32(self.integers())))
    }

    #[inline(always)]
    fn int_eq(self, other: Self) -> Self {
        Self::from_mask(neon!(vceqq_s32(self.integers(), other.integers())))
    }

    #[inline(always)]
    fn int_shr<const BITS: i32>(self) -> Self {
        Self::from_integers(neon!(vshrq_n_s32::<BITS>(self.integers())))
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        let bits = self.is_negative() & Self::from_ints([1, 2, 4, 8]);
        neon!(vaddvq_s32(bits.integers())) as u32
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        Self(neon!(vbslq_f32(vreinterpretq_u32_f32(self.0), if_set.0, if_clear.0)))
    }
}

#[inline(always)]
pub(crate) fn sqrt(value: f32) -> f32 {
    neon!(vget_lane_f32::<0>(vsqrt_f32(vdup_n_f32(value))))
}
