//! Which switches are on, and until when.

use alloc::vec::Vec;

use super::copying::copy_into;

#[derive(Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Switches {
    /// A bit for each switch number. A switch that the map doesn't have is off.
    on: [u64; 4],
    /// The switches that are on a timer, each with the tick at which it flips.
    deadlines: Vec<(u8, i32)>,
}

impl Switches {
    #[inline]
    pub(super) fn is_on(&self, number: u8) -> bool {
        self.on[usize::from(number / 64)] >> (number % 64) & 1 == 1
    }

    /// Whether a thing with this switch number is active. Number 0 means that it has no switch, and
    /// is always active.
    #[inline]
    pub(super) fn powers(&self, number: u8) -> bool {
        number == 0 || self.is_on(number)
    }

    pub(super) fn set(&mut self, number: u8, is_on: bool, deadline: Option<i32>) {
        if self.is_on(number) != is_on {
            flip(&mut self.on, number);
        }
        self.deadlines.retain(|&(timed, _)| timed != number);
        self.deadlines.extend(deadline.map(|tick| (number, tick)));
    }

    #[inline]
    pub(super) fn flip_those_due(&mut self, now: i32) {
        if self.deadlines.is_empty() {
            return;
        }
        for (number, _) in self.deadlines.extract_if(.., |&mut (_, deadline)| deadline <= now) {
            flip(&mut self.on, number);
        }
    }
}

fn flip(bits: &mut [u64; 4], number: u8) {
    bits[usize::from(number / 64)] ^= 1 << (number % 64);
}

impl Clone for Switches {
    fn clone(&self) -> Self {
        Self { on: self.on, deadlines: self.deadlines.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.on = source.on;
        copy_into(&mut self.deadlines, &source.deadlines);
    }
}
