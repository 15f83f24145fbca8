//! Four lanes in plain Rust, for every other processor. The compiler vectorises what it can.

use super::Lanes;

/// An array of four, written out. `array::map` and `from_fn` stay calls in code as large as ours.
macro_rules! each_lane {
    (|$lane:ident| $value:expr) => {
        each_lane!($lane, $value, [0, 1, 2, 3])
    };
    ($lane:ident, $value:expr, [$($index:literal),*]) => {
        [$({
            let $lane: usize = $index;
            $value
        }),*]
    };
}

macro_rules! int_binary {
    ($method:ident $operation:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            let operation: fn(i32, i32) -> i32 = $operation;
            Self(each_lane!(|lane| operation(self.0[lane], other.0[lane])))
        }
    };
}

macro_rules! binary {
    ($method:ident $operation:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            let operation: fn(f32, f32) -> f32 = $operation;
            let (left, right) = (self.floats(), other.floats());
            Self::new(each_lane!(|lane| operation(left[lane], right[lane])))
        }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Quad([i32; 4]);

impl Quad {
    #[inline(always)]
    pub(crate) fn new(lanes: [f32; 4]) -> Self {
        Self(each_lane!(|lane| lanes[lane].to_bits() as i32))
    }

    #[inline(always)]
    pub(crate) fn floats(self) -> [f32; 4] {
        each_lane!(|lane| f32::from_bits(self.0[lane] as u32))
    }

    #[inline(always)]
    pub(crate) fn ints(self) -> [i32; 4] {
        self.0
    }

    #[inline(always)]
    pub(crate) fn int_shl<const BITS: i32>(self) -> Self {
        Self(each_lane!(|lane| self.0[lane] << BITS))
    }

    #[inline(always)]
    pub(crate) fn swap_axes(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([b, a, d, c])
    }

    #[inline(always)]
    pub(crate) fn swap_halves(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a, b])
    }

    #[inline(always)]
    pub(crate) fn join(self, other: Self) -> Self {
        Self([self.0[0], self.0[1], other.0[0], other.0[1]])
    }

    #[inline(always)]
    pub(crate) fn clamped_bytes(self, other: Self) -> u64 {
        let low = u32::from_le_bytes(each_lane!(|lane| self.0[lane].clamp(0, 255) as u8));
        let high = u32::from_le_bytes(each_lane!(|lane| other.0[lane].clamp(0, 255) as u8));
        u64::from(low) | u64::from(high) << 32
    }
}

#[inline(always)]
fn mask(set: bool) -> f32 {
    f32::from_bits(if set { u32::MAX } else { 0 })
}

operators! { Quad, binary:
    Add add |a, b| a + b;
    Sub sub |a, b| a - b;
    Mul mul |a, b| a * b;
    Div div |a, b| a / b;
}

operators! { Quad, int_binary:
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    BitXor bitxor |a, b| a ^ b;
}

impl Lanes for Quad {
    binary!(min | a, b | if a < b { a } else { b });
    binary!(max | a, b | if a > b { a } else { b });
    binary!(lt | a, b | mask(a < b));
    binary!(le | a, b | mask(a <= b));
    int_binary!(not_and | a, b | !a & b);
    int_binary!(int_add i32::wrapping_add);
    int_binary!(int_sub i32::wrapping_sub);
    int_binary!(int_eq | a, b | -i32::from(a == b));

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::new([value; 4])
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self::new(each_lane!(|lane| sqrt(self.floats()[lane])))
    }

    #[inline(always)]
    fn to_int(self) -> Self {
        Self(each_lane!(|lane| self.floats()[lane] as i32))
    }

    #[inline(always)]
    fn to_float(self) -> Self {
        Self::new(each_lane!(|lane| self.0[lane] as f32))
    }

    #[inline(always)]
    fn int_shr<const BITS: i32>(self) -> Self {
        Self(each_lane!(|lane| self.0[lane] >> BITS))
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        let [a, b, c, d] = each_lane!(|lane| u32::from(self.0[lane] < 0) << lane);
        a | b | c | d
    }
}

#[inline(always)]
pub(crate) fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(value);
}
