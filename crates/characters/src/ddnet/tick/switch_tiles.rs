//! What the switch layer's tiles do: switches and their timers, timed freeze, the number of
//! jumps, and time penalties and bonuses.

use core::mem::replace;

use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::{self, switch};

use super::{Senses, Tick};
use crate::ddnet::{Ability, SECOND, Weapon};

impl<S: Senses> Tick<'_, S> {
    pub(super) fn use_switch_tile(&mut self, id: usize, tiles: &Tiles) {
        let &Tiles { switch: tile, switch_number: number, switch_delay: delay, .. } = tiles;
        let now = self.world.now;
        let is_powered = self.world.switches.powers(number);
        let tee = &mut self.world.players[id].tee;
        let was_on_penalty = replace(&mut tee.latches.penalty, tile == switch::PENALTY);
        let was_on_bonus = replace(&mut tee.latches.bonus, tile == switch::BONUS);
        let race_ticks = SECOND * (60 * i32::from(delay) + i32::from(number));
        match tile {
            switch::TIMED_ON..=switch::OFF if number > 0 => {
                let is_on = matches!(tile, switch::ON | switch::TIMED_ON);
                let is_timed = matches!(tile, switch::TIMED_ON | switch::TIMED_OFF);
                let deadline = now.saturating_add(1 + SECOND * i32::from(delay));
                self.world.switches.set(number, is_on, is_timed.then_some(deadline));
            }
            ids::FREEZE if is_powered => tee.freeze_for(delay.into(), now),
            ids::DEEP_FREEZE_ON | ids::DEEP_FREEZE_OFF if is_powered => {
                tee.set(Ability::DeepFreeze, tile == ids::DEEP_FREEZE_ON);
            }
            ids::LIVE_FREEZE_ON | ids::LIVE_FREEZE_OFF if is_powered => {
                tee.set(Ability::LiveFreeze, tile == ids::LIVE_FREEZE_ON);
            }
            ids::MUTE | ids::UNMUTE => {
                let weapon = Weapon::ALL.get(usize::from(delay));
                if let Some(muted) = weapon.and_then(|weapon| weapon.muted_by()) {
                    tee.set(muted, tile == ids::MUTE);
                }
            }
            switch::JUMPS => tee.jumps = if delay == u8::MAX { -1 } else { delay.into() },
            switch::PENALTY if !was_on_penalty => {
                tee.race.start = tee.race.start.wrapping_sub(race_ticks);
            }
            switch::BONUS if !was_on_bonus => {
                tee.race.start = tee.race.start.saturating_add(race_ticks).min(now);
            }
            _ => {}
        }
    }
}
