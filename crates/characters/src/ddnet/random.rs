//! The server's choice among a teleporter's exits.

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// The PCG32 generator (XSH-RR).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Random {
    state: u64,
    increment: u64,
}

impl Random {
    pub(super) fn new(state: u64, stream: u64) -> Self {
        let increment = stream << 1 | 1;
        let mut random = Self { state: state.wrapping_add(increment), increment };
        random.draw();
        random
    }

    pub(super) fn draw(&mut self) -> u32 {
        let state = self.state;
        self.state = state.wrapping_mul(MULTIPLIER).wrapping_add(self.increment);
        (((state >> 18 ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
    }
}
