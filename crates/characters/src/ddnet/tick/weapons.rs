//! Choosing a weapon and firing it; the hammer, the jetpack and the ninja.

use core::mem::replace;

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::Events;
use crate::ddnet::map::Tune;
use crate::ddnet::math::{trunc, unit};
use crate::ddnet::player::Hands;
use crate::ddnet::tee::RIFLES;
use crate::ddnet::tee_set::TeeSet;
use crate::ddnet::{Ability, SECOND, Tee, Weapon};
use crate::geometry::distance;
use crate::tee::SIZE;
use crate::tee::forces::MAX_SPEED;

const NINJA_TICKS: i32 = 15 * SECOND;
const DASH_TICKS: i32 = 10;
const DASH_SPEED: f32 = 50.0;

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
            Weapon::Ninja => {
                let Tee { ninja, velocity, .. } = self.tee_mut(id);
                ninja.direction = direction;
                ninja.speed = trunc(velocity.length().min(MAX_SPEED));
                ninja.dash_ticks = DASH_TICKS;
                ninja.cut = TeeSet::EMPTY;
            }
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

    fn swing_hammer(&mut self, id: usize, muzzle: Vec2) {
        if self.tee(id).has(Ability::MutedHammer) {
            return;
        }
        let (tuning, seen) = (self.tuning_of(id), self.tee(id).seen);
        for other in self.partners(id) {
            let struck = self.tee_mut(other);
            if distance(struck.seen, muzzle) >= SIZE * 1.5 {
                continue;
            }
            let blow = unit(unit(struck.seen - seen) + Vec2::new(0.0, -1.1)) * 10.0;
            let allowed_blow = struck.tile_stops.restrain(struck.velocity + blow) - struck.velocity;
            struck.kick((Vec2::new(0.0, -1.0) + allowed_blow) * tuning[Tune::HammerStrength]);
            struck.thaw();
            self.tee_mut(id).reload =
                trunc(tuning[Tune::HammerHitFireDelay] * SECOND as f32 / 1000.0);
        }
    }

    #[inline(never)]
    fn run_ninja(&mut self, id: usize) {
        let now = self.world.now;
        let tee = self.tee_mut(id);
        if now.wrapping_sub(tee.ninja.since) > NINJA_TICKS {
            tee.disown(Weapon::Ninja);
            tee.ninja.dash_ticks = 0;
            tee.weapon = tee.ninja.fallback;
            return;
        }
        tee.ninja.dash_ticks = tee.ninja.dash_ticks.saturating_sub(1);
        match tee.ninja.dash_ticks {
            ..0 => {}
            0 => tee.velocity = tee.ninja.direction * tee.ninja.speed as f32,
            1.. => self.dash(id),
        }
    }

    fn dash(&mut self, id: usize) {
        let (tee, elasticity) = (self.tee(id), self.tuning_of(id).elasticity());
        let velocity = tee.ninja.direction * DASH_SPEED;
        let moved = self.senses.move_box(&self.walls, tee.hitbox(), velocity, elasticity);
        let tee = self.tee_mut(id);
        tee.position = moved.position;
        tee.velocity = Vec2::ZERO;

        let (seen, already_cut) = (tee.seen, tee.ninja.cut);
        for other in self.partners(id).filter(|&other| !already_cut.contains(other)) {
            if distance(self.tee(other).seen, seen) <= SIZE * 2.0 {
                self.tee_mut(other).kick(Vec2::new(0.0, -10.0));
                self.tee_mut(id).ninja.cut.set(other, true);
            }
        }
    }

    /// The other tees that this one can affect.
    fn partners(&self, id: usize) -> TeeSet {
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
