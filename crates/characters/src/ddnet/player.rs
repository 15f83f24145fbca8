//! What a player keeps when its tee dies: its keys, and its wish to spawn.

use super::{Tee, Weapon};
use crate::Input;

/// A player's choice of weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selection {
    /// The player wants this weapon from now on, or none.
    Wanted(Option<Weapon>),
    /// One click of the wheel forward. No weapon is wanted after it.
    Next,
    /// One click back.
    Previous,
}

/// A key as the network protocol sends it. The count goes up by one whenever the key goes down or
/// up, so it is odd while the key is held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Counter(u8);

impl Counter {
    const MODULUS: u8 = 64;

    #[inline]
    pub(super) fn is_held(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub(super) fn set_held(&mut self, is_held: bool) {
        self.0 = self.0.wrapping_add(u8::from(is_held != self.is_held())) % Self::MODULUS;
    }

    fn click(&mut self) {
        self.set_held(true);
        self.set_held(false);
    }

    /// How often the key has gone down since the counter was at `earlier`.
    #[inline]
    pub(super) fn presses_since(self, earlier: Self) -> u8 {
        let changes = self.0.wrapping_sub(earlier.0) % Self::MODULUS;
        (changes + u8::from(!earlier.is_held())) / 2
    }
}

/// The keys for weapons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hands {
    pub(super) wanted: Option<Weapon>,
    pub(super) fire: Counter,
    pub(super) next: Counter,
    pub(super) previous: Counter,
}

impl Hands {
    pub(super) fn select(&mut self, selection: Selection) {
        self.wanted = None;
        match selection {
            Selection::Wanted(weapon) => self.wanted = weapon,
            Selection::Next => self.next.click(),
            Selection::Previous => self.previous.click(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Player {
    /// The default tee while the player has none.
    pub(super) tee: Tee,
    pub(super) input: Input,
    pub(super) hands: Hands,
    pub(super) last_hands: Hands,
    /// The tune zone that the player's tee was last in.
    pub(super) home_zone: u8,
    /// Whether the player comes back by itself after a death, as on a server.
    pub(super) respawns: bool,
    pub(super) wishes_to_spawn: bool,
    /// The ticks of its last two deaths, the latest first.
    pub(super) deaths: [i32; 2],
}

impl Player {
    pub(super) fn joining(now: i32) -> Self {
        Self { respawns: true, wishes_to_spawn: true, deaths: [now; 2], ..Self::default() }
    }

    pub(super) fn lose_tee(&mut self, now: i32) {
        self.tee = Tee::default();
        self.deaths = [now, self.deaths[0]];
    }
}
