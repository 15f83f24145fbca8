//! Tells one state of a level's graph from another.

/// A digest of all that has been done to a graph. What a search has worked out holds for as long as the
/// stamp stays the same. A counter wouldn't do, since a game may roll back and then edit differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stamp(u64);

impl Stamp {
    pub(crate) fn add(&mut self, word: u64) {
        // Any large odd factor spreads a change over the higher bits, and the shift brings it back down.
        let spread = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = spread ^ (spread >> 32);
    }

    pub(crate) fn add_pair(&mut self, [first, second]: [u32; 2]) {
        self.add(u64::from(first) << 32 | u64::from(second));
    }

    pub(crate) fn add_point(&mut self, point: tilehit::Vec2) {
        self.add_pair(point.to_array().map(f32::to_bits));
    }
}
