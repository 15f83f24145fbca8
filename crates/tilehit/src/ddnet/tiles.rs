//! One cell of a DDNet map.

/// What one cell holds, in all six layers. The tiles' numbers are in [`ids`](super::ids).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tiles {
    /// The game layer's tile.
    pub game: u8,
    /// How it is turned: 0, 8, 3 and 11 are none to three quarter turns with the clock.
    pub game_flags: u8,
    /// The front layer's tile.
    pub front: u8,
    /// How it is turned.
    pub front_flags: u8,
    /// The tele layer's tile.
    pub tele: u8,
    /// The number that joins entries, checkpoints and exits.
    pub tele_number: u8,
    /// The speed-up layer's tile.
    pub speedup: u8,
    /// What it adds to a speed in a tick.
    pub speedup_force: u8,
    /// Five times the speed at which it stops adding, or 0.
    pub speedup_cap: u8,
    /// Its direction, in degrees with the clock from the right.
    pub speedup_angle: i16,
    /// The switch layer's tile.
    pub switch: u8,
    /// Its switch.
    pub switch_number: u8,
    /// How it is turned.
    pub switch_flags: u8,
    /// Seconds, or whatever else the tile takes.
    pub switch_delay: u8,
    /// The tune layer's tile. Without one, the zone doesn't count.
    pub tune: u8,
    /// The tune zone.
    pub tune_zone: u8,
}

impl Tiles {
    /// Whether the game layer or the front layer holds this tile.
    #[inline]
    pub fn has(&self, id: u8) -> bool {
        self.game == id || self.front == id
    }

    /// The quarter turns with the clock that a tile's flags stand for. `None` if it is mirrored.
    #[inline]
    pub(crate) fn turns(flags: u8) -> Option<usize> {
        [0, 8, 3, 11].into_iter().position(|known| known == flags)
    }
}
