//! Freeze: how long it lasts, when it is renewed, which keys it disables, and thawing.

use tilehit::ddnet::{Tiles, ids};

use super::{Senses, Tick};
use crate::Input;
use crate::ddnet::{Ability, SECOND, Tee, Weapon};

impl<S: Senses> Tick<'_, S> {
    /// Freezes a tee for the map's usual time.
    pub(super) fn freeze(&mut self, id: usize) {
        let (seconds, now) = (self.map.settings.freeze_delay, self.world.now);
        self.tee_mut(id).freeze_for(seconds, now);
    }

    /// Applies a freeze or a thaw tile. Neither acts on a tee in deep freeze.
    #[inline(always)]
    pub(super) fn use_freeze_tile(&mut self, id: usize, tiles: &Tiles) {
        if !self.tee(id).has(Ability::DeepFreeze) {
            if tiles.has(ids::FREEZE) {
                self.freeze(id);
            } else if tiles.has(ids::THAW) {
                self.tee_mut(id).thaw();
            }
        }
    }

    /// Freezes a tee again if it is in deep freeze.
    #[inline(always)]
    pub(super) fn renew_deep_freeze(&mut self, id: usize) {
        if self.tee(id).has(Ability::DeepFreeze) {
            self.freeze(id);
        }
    }
}

impl Tee {
    /// A freeze is renewed at most once a second, and never shortened.
    #[inline]
    pub(super) fn freeze_for(&mut self, seconds: i32, now: i32) {
        let is_fresh = self.freeze > 0 && self.frozen_at >= now.wrapping_sub(SECOND);
        if seconds != 0 && self.freeze <= seconds * SECOND && !is_fresh {
            self.freeze = seconds * SECOND;
            self.frozen_at = now;
        }
    }

    pub(super) fn thaw(&mut self) {
        if self.freeze > 0 {
            self.freeze = 0;
            self.frozen_at = 0;
            self.has_just_thawed = true;
            if !self.owns(self.weapon) {
                self.weapon = Weapon::Gun;
            }
        }
    }

    /// Counts one tick off the freeze. Returns the keys, without those that a freeze disables.
    #[inline(always)]
    pub(super) fn count_freeze_down(&mut self, mut input: Input) -> Input {
        if self.has(Ability::LiveFreeze) {
            input = input.with_direction(0).with_jump(false);
        }
        if self.freeze > 0 {
            self.freeze -= 1;
            input = input.with_direction(0).with_jump(false).with_hook(false);
            if self.freeze == 1 {
                self.thaw();
            }
        }
        input
    }
}
