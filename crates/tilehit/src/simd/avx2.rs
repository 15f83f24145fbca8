//! Eight lanes in AVX2, chosen at run time.
//!
//! The lane type is private. Code outside meets it only as the type parameter of a [`Kernel`],
//! which [`run`] calls once it has seen that the processor has AVX2.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ptr::{from_mut, from_ref};

use super::Lanes;
use super::wide::{Kernel, Record, Wide};

/// Runs a kernel and returns true, if the processor has AVX2.
pub(super) fn run(kernel: impl Kernel) -> bool {
    #[target_feature(enable = "avx2")]
    fn run_with_avx2(kernel: impl Kernel) {
        kernel.run::<Octet>();
    }

    let available = std::is_x86_feature_detected!("avx2");
    if available {
        // SAFETY: the processor has AVX2.
        unsafe { run_with_avx2(kernel) };
    }
    available
}

/// Calls intrinsics that touch no memory.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: `Octet` is named only by `run`, after its check for AVX2.
        unsafe { $call }
    };
}

macro_rules! binary {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(avx2!($intrinsic(self.0, other.0)))
        }
    };
}

macro_rules! int_binary {
    ($method:ident $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self::from_integers(avx2!($intrinsic(self.integers(), other.integers())))
        }
    };
}

#[derive(Clone, Copy)]
struct Octet(__m256);

impl Octet {
    #[inline(always)]
    fn integers(self) -> __m256i {
        avx2!(_mm256_castps_si256(self.0))
    }

    #[inline(always)]
    fn from_integers(lanes: __m256i) -> Self {
        Self(avx2!(_mm256_castsi256_ps(lanes)))
    }

    /// Transposes the 4 x 4 numbers in the low halves, and those in the high halves.
    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        avx2!({
            let (ab_low, ab_high) = (_mm256_unpacklo_ps(a.0, b.0), _mm256_unpackhi_ps(a.0, b.0));
            let (cd_low, cd_high) = (_mm256_unpacklo_ps(c.0, d.0), _mm256_unpackhi_ps(c.0, d.0));
            [
                Self(_mm256_shuffle_ps::<0x44>(ab_low, cd_low)),
                Self(_mm256_shuffle_ps::<0xee>(ab_low, cd_low)),
                Self(_mm256_shuffle_ps::<0x44>(ab_high, cd_high)),
                Self(_mm256_shuffle_ps::<0xee>(ab_high, cd_high)),
            ]
        })
    }

    #[inline(always)]
    fn load_halves<R: Record>(low: &R, high: &R) -> Self {
        // SAFETY: AVX2 as above, and each record begins with the four floats that are read.
        Self(unsafe { _mm256_loadu2_m128(from_ref(high).cast(), from_ref(low).cast()) })
    }

    #[inline(always)]
    fn store_halves<R: Record>(self, low: &mut R, high: &mut R) {
        // SAFETY: AVX2 as above, and each record begins with the four floats that are written.
        unsafe { _mm256_storeu2_m128(from_mut(high).cast(), from_mut(low).cast(), self.0) }
    }
}

operators! { Octet, binary:
    Add add _mm256_add_ps;
    Sub sub _mm256_sub_ps;
    Mul mul _mm256_mul_ps;
    Div div _mm256_div_ps;
    BitAnd bitand _mm256_and_ps;
    BitOr bitor _mm256_or_ps;
    BitXor bitxor _mm256_xor_ps;
}

impl Lanes for Octet {
    binary!(min _mm256_min_ps);
    binary!(max _mm256_max_ps);
    binary!(lt _mm256_cmp_ps::<_CMP_LT_OQ>);
    binary!(le _mm256_cmp_ps::<_CMP_LE_OQ>);
    binary!(not_and _mm256_andnot_ps);
    int_binary!(int_add _mm256_add_epi32);
    int_binary!(int_sub _mm256_sub_epi32);
    int_binary!(int_eq _mm256_cmpeq_epi32);

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(avx2!(_mm256_set1_ps(value)))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(avx2!(_mm256_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn to_int(self) -> Self {
        Self::from_integers(avx2!(_mm256_cvttps_epi32(self.0)))
    }

    #[inline(always)]
    fn to_float(self) -> Self {
        Self(avx2!(_mm256_cvtepi32_ps(self.integers())))
    }

    #[inline(always)]
    fn int_shr<const BITS: i32>(self) -> Self {
        Self::from_integers(avx2!(_mm256_srai_epi32::<BITS>(self.integers())))
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        avx2!(_mm256_movemask_ps(self.0)) as u32
    }

    #[inline(always)]
    fn trunc(self) -> Self {
        Self(avx2!(_mm256_round_ps::<{ _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC }>(self.0)))
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        Self(avx2!(_mm256_blendv_ps(if_clear.0, if_set.0, self.0)))
    }
}

impl Wide for Octet {
    int_binary!(int_mul _mm256_mullo_epi32);
    int_binary!(int_shl _mm256_sllv_epi32);

    #[inline(always)]
    fn from_array(lanes: [f32; 8]) -> Self {
        // SAFETY: both types are 32 bytes, which may hold any value.
        Self(unsafe { transmute::<[f32; 8], __m256>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [f32; 8] {
        // SAFETY: as above.
        unsafe { transmute::<__m256, [f32; 8]>(self.0) }
    }

    #[inline(always)]
    fn load<R: Record>([a, b, c, d, e, f, g, h]: &[R; 8]) -> [Self; 4] {
        let halves = Self::load_halves;
        Self::transpose([halves(a, e), halves(b, f), halves(c, g), halves(d, h)])
    }

    #[inline(always)]
    fn store<R: Record>(fields: [Self; 4], [a, b, c, d, e, f, g, h]: &mut [R; 8]) {
        let [ae, bf, cg, dh] = Self::transpose(fields);
        ae.store_halves(a, e);
        bf.store_halves(b, f);
        cg.store_halves(c, g);
        dh.store_halves(d, h);
    }

    #[inline(always)]
    fn gather(bytes: &[u8], offsets: Self) -> Self {
        let last = bytes.len().checked_sub(4).and_then(|last| i32::try_from(last).ok());
        let last = Self::int_splat(last.expect("a table holds between 4 bytes and 2 GiB"));
        let offsets = avx2!(_mm256_min_epu32(offsets.integers(), last.integers()));
        // SAFETY: AVX2 as above, and each offset now leaves four bytes to read within `bytes`.
        Self::from_integers(unsafe { _mm256_i32gather_epi32::<1>(bytes.as_ptr().cast(), offsets) })
    }
}
