//! Choosing a weapon, when it fires and reloads, and the jetpack.

use core::mem::replace;

use super::{Senses, Tick};
use crate::Events;
use crate::ddnet::map::Tune;
use crate::ddnet::math::trunc;
use crate::ddnet::player::Hands;
use crate::ddnet::tee::RIFLES;
use crate::ddnet::tee_set::TeeSet;
use crate::ddnet::{Ability, SECOND, Tee, Weapon};
use crate::tee::SIZE;

impl<S: Senses> Tick<'_, S> {
    /// The server acts on weapon keys as they come, before the tick.
    #[inline(always)]
    pub(super) fn take_input(&mut self, id: usize) {
        let player = &mut self.world.players[id];
        let (hands, last) = (player.hands, replace(&mut player.last_hands, player.hands));
        if !self.world.living.contains(id) {
            player.wishes_to_spawn |= hands.fire.is_held();
            return;
        }
        player.tee.events = Events::default();
        if replace(&mut player.tee.has_had_input, true) {
            choose_weapon(&mut player.tee, hands, last);
            self.try_to_fire(id, hands.fire.presses_since(last.fire) > 0);
        }
    }

    #[inline(always)]
    pub(super) fn use_weapon(&mut self, id: usize) {
        if self.tee(id).weapon == Weapon::Ninja {
            self.run_ninja(id);
        }
        let strength = self.tuning_of(id)[Tune::JetpackStrength];
        let player = &mut self.world.players[id];
        let tee = &mut player.tee;
        if has_jetpack_in_hand(tee) && player.hands.fire.is_held() && tee.freeze == 0 {
            tee.kick(-player.input.aim_direction() * (strength / 100.0 / 6.11));
        }
        if tee.reload == 0 {
            self.try_to_fire(id, false);
        } else {
            tee.reload = tee.reload.wrapping_sub(1);
        }
    }

    /// Takes the queued weapon in hand if the tee can, and then fires if the key asks for that.
    #[inline(always)]
    fn try_to_fire(&mut self, id: usize, is_pressed: bool) {
        let player = &mut self.world.players[id];
        let tee = &mut player.tee;
        if tee.reload != 0 {
            return;
        }
        if let Some(queued) = tee.queued
            && !tee.owns(Weapon::Ninja)
            && tee.owns(queued)
            && queued != tee.weapon
        {
            tee.weapon = queued;
            tee.queued = None;
        }
        let repeats =
            || RIFLES.contains(&tee.weapon) || has_jetpack_in_hand(tee) || tee.has_just_thawed;
        if (is_pressed || player.hands.fire.is_held() && repeats()) && tee.freeze == 0 {
            self.fire(id);
        }
    }

    #[inline(never)]
    fn fire(&mut self, id: usize) {
        let (tuning, tee) = (self.tuning_of(id), self.tee(id));
        let (weapon, seen) = (tee.weapon, tee.seen);
        if weapon == Weapon::Hammer && tee.has(Ability::DeepFreeze) && !self.map.settings.deepfly {
            return;
        }
        let direction = self.world.players[id].input.aim_direction();
        let muzzle = seen + direction * SIZE * 0.75;
        match weapon {
            Weapon::Hammer => self.swing_hammer(id, muzzle),
            Weapon::Gun | Weapon::Grenade => self.launch(id, weapon, muzzle, direction),
            Weapon::Shotgun | Weapon::Laser => self.start_beam(id, weapon, direction),
            Weapon::Ninja => self.start_dash(id, direction),
        }
        let delay = match weapon {
            Weapon::Hammer => Tune::HammerFireDelay,
            Weapon::Gun => Tune::GunFireDelay,
            Weapon::Shotgun => Tune::ShotgunFireDelay,
            Weapon::Grenade => Tune::GrenadeFireDelay,
            Weapon::Laser => Tune::LaserFireDelay,
            Weapon::Ninja => Tune::NinjaFireDelay,
        };
        let tee = self.tee_mut(id);
        if tee.reload == 0 {
            tee.reload = trunc(tuning[delay] / 1000.0 * SECOND as f32);
        }
    }

    /// The other tees that this one can affect.
    pub(super) fn partners(&self, id: usize) -> TeeSet {
        let mut partners = self.world.living;
        for other in self.world.living {
            partners.set(other, other != id && !self.world.are_apart(id, other));
        }
        partners
    }
}

#[inline(always)]
fn has_jetpack_in_hand(tee: &Tee) -> bool {
    tee.has(Ability::Jetpack) && tee.weapon == Weapon::Gun
}

#[inline(always)]
fn choose_weapon(tee: &mut Tee, hands: Hands, last: Hands) {
    let choice = if hands.wanted.is_some() {
        last.wanted
    } else if (hands.next, hands.previous) == (last.next, last.previous) {
        // With no click of the wheel, the choice would be the queued weapon or the one in hand.
        return;
    } else {
        let forward = hands.next.presses_since(last.next);
        Some(by_wheel(tee, forward, hands.previous.presses_since(last.previous)))
    };
    if choice.is_some_and(|choice| tee.owns(choice) && choice != tee.weapon) {
        tee.queued = choice;
    }
}

/// The weapon that so many clicks of the wheel, forward and then back, lead to among those that the
/// tee owns.
fn by_wheel(tee: &Tee, forward: u8, back: u8) -> Weapon {
    const COUNT: usize = Weapon::ALL.len();
    let next_owned = |from: Weapon, step: usize| {
        let round = (1..=COUNT).map(|steps| Weapon::ALL[(from as usize + steps * step) % COUNT]);
        round.into_iter().find(|&weapon| tee.owns(weapon)).unwrap_or(from)
    };
    let ahead = (0..forward).fold(tee.queued.unwrap_or(tee.weapon), |from, _| next_owned(from, 1));
    (0..back).fold(ahead, |from, _| next_owned(from, COUNT - 1))
}
