//! The server's choice among a teleporter's exits.

use tilehit::Vec2;

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// Chooses one of a teleporter's exits: at random if the world has a seed, and otherwise the first.
pub(super) fn choose_exit(exits: &[Vec2], random: Option<&mut Random>) -> Option<Vec2> {
    match random {
        // The server draws no number for a single exit.
        Some(random) if exits.len() > 1 => Some(exits[random.draw() as usize % exits.len()]),
        _ => exits.first().copied(),
    }
}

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
