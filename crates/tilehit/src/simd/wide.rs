//! Eight lanes, where the processor has them.

#![allow(missing_docs)]

pub use super::Lanes;

pub const LANES: usize = 8;

/// A type that is read and written a vector at a time. Copied field by field, the same records
/// take a detour through the stack.
///
/// # Safety
///
/// It must begin with four `f32`, which may hold any value.
pub unsafe trait Record {}

/// Makes a struct a [`Record`]. It fails to compile unless the struct begins with the two named
/// fields, and each is two `f32`.
macro_rules! record {
    ($record:ident { $first:ident, $second:ident }) => {
        const _: () = {
            use core::mem::offset_of;
            let _ = |record: $record| -> [f32; 4] {
                [record.$first.x, record.$first.y, record.$second.x, record.$second.y]
            };
            assert!(offset_of!($record, $first.x) == 0 && offset_of!($record, $first.y) == 4);
            assert!(offset_of!($record, $second.x) == 8 && offset_of!($record, $second.y) == 12);
        };
        #[allow(unsafe_code)]
        // SAFETY: the assertions above are the trait's condition.
        unsafe impl $crate::simd::wide::Record for $record {}
    };
}

pub(crate) use record;

/// Eight lanes, with the operations that SSE2 lacks.
pub trait Wide: Lanes {
    fn from_array(lanes: [f32; 8]) -> Self;
    fn to_array(self) -> [f32; 8];
    /// Turns eight records into four vectors, one for each of their first four numbers.
    fn load<R: Record>(records: &[R; 8]) -> [Self; 4];
    /// The reverse of `load`.
    fn store<R: Record>(fields: [Self; 4], records: &mut [R; 8]);
    fn int_mul(self, other: Self) -> Self;
    /// Shifts each lane left by its own count. A count of 32 or more gives zero.
    fn int_shl(self, counts: Self) -> Self;
    /// The four bytes at each offset. Offsets past the end read the last four.
    fn gather(bytes: &[u8], offsets: Self) -> Self;

    #[inline(always)]
    fn from_ints(lanes: [i32; 8]) -> Self {
        Self::from_array(lanes.map(|lane| f32::from_bits(lane as u32)))
    }

    #[inline(always)]
    fn ints(self) -> [i32; 8] {
        self.to_array().map(|lane| lane.to_bits() as i32)
    }

    /// A mask of the lanes that have no bit set.
    #[inline(always)]
    fn is_zero(self) -> Self {
        self.int_eq(Self::int_splat(0))
    }
}

/// Work to do on eight lanes. Only what is inlined into `run` is compiled with AVX2, so it has no
/// closures over lanes.
pub trait Kernel {
    fn run<L: Wide>(self);
}
