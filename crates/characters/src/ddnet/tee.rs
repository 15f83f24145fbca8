//! A DDNet tee's state, its abilities and the weapons that it owns.

use tilehit::{Aabb, Vec2};

use super::tee_set::TeeSet;
use super::{Race, Stops};
use crate::Events;
use crate::names::named_enum;
use crate::tee::{Hook, SIZE};

named_enum! {
    /// One of DDNet's weapons, in the order of their numbers.
    pub enum Weapon as "weapon" {
        /// Strikes and thaws.
        Hammer = "hammer",
        /// Harmless, but for the jetpack and the telegun.
        Gun = "gun",
        /// A beam that pulls.
        Shotgun = "shotgun",
        /// Explodes.
        Grenade = "grenade",
        /// A beam that thaws.
        Laser = "laser",
        /// Dashes, for 15 seconds.
        Ninja = "ninja",
    }
}

named_enum! {
    /// Something that tiles switch on and off for a tee.
    pub enum Ability as "ability" {
        /// The tee is frozen until a tile ends the deep freeze.
        DeepFreeze = "deep-freeze",
        /// The tee can neither run nor jump.
        LiveFreeze = "live-freeze",
        /// The tee and other tees can't affect each other.
        Solo = "solo",
        /// Its hook holds a tee for ever.
        EndlessHook = "endless-hook",
        /// The tee can jump any number of times in the air.
        EndlessJumps = "endless-jumps",
        /// The tee's gun pushes it.
        Jetpack = "jetpack",
        /// The tee doesn't collide with other tees.
        Ghost = "ghost",
        /// Its hook passes tees.
        HookPasses = "hook-passes",
        /// Its hammer spares others.
        MutedHammer = "muted-hammer",
        /// Its shotgun spares others.
        MutedShotgun = "muted-shotgun",
        /// Its grenades and bullets spare others.
        MutedGrenade = "muted-grenade",
        /// Its laser spares others.
        MutedLaser = "muted-laser",
        /// Its gun teleports it.
        TeleGun = "tele-gun",
        /// Its grenades teleport it.
        TeleGrenade = "tele-grenade",
        /// Its laser teleports it.
        TeleLaser = "tele-laser",
    }
}

impl Weapon {
    /// The ability that makes this weapon spare other tees.
    pub(super) fn muted_by(self) -> Option<Ability> {
        match self {
            Self::Hammer => Some(Ability::MutedHammer),
            Self::Shotgun => Some(Ability::MutedShotgun),
            Self::Grenade => Some(Ability::MutedGrenade),
            Self::Laser => Some(Ability::MutedLaser),
            Self::Gun | Self::Ninja => None,
        }
    }
}

pub(super) const ALL_MUTED: &[Ability] =
    &[Ability::MutedHammer, Ability::MutedShotgun, Ability::MutedGrenade, Ability::MutedLaser];
/// The weapons that can be picked up and lost again, the ninja aside.
pub(super) const RIFLES: [Weapon; 3] = [Weapon::Shotgun, Weapon::Grenade, Weapon::Laser];

/// One character. Change its fields freely between ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tee {
    /// Its centre. Whole pixels after every tick. Setting it acts as a teleporter does.
    pub position: Vec2,
    /// Pixels a tick. Multiples of 1/256 after every tick.
    pub velocity: Vec2,
    /// Its hook.
    pub hook: Hook,
    /// The jump key has been used since it went down.
    pub jump_used: bool,
    /// The tee has no jump left in the air.
    pub air_jump_used: bool,
    /// The number of jumps that the tee is allowed, or -1 for the one from the ground only.
    pub jumps: i32,
    /// The number of jumps that the tee has made in the air.
    pub air_jumps: i32,
    /// The ticks of freeze left.
    pub freeze: i32,
    /// The weapon in hand.
    pub weapon: Weapon,
    /// The ticks until it can fire.
    pub reload: i32,
    /// The tune zone of its last tick.
    pub zone: u8,
    /// The last teleporter checkpoint that it touched, or 0.
    pub checkpoint: u8,
    /// Its race.
    pub race: Race,
    /// What happened in the last tick.
    pub events: Events,

    /// Where the tee's last move ended. A teleport changes `position` at once, but this only with
    /// the next move. Tiles, shots and things see the tee here, and other tees see it at
    /// `position`.
    pub(super) seen: Vec2,
    /// Where the tee was when it last read the map. The next reading visits the cells from here to
    /// `seen`.
    pub(super) trail: Vec2,
    /// The directions that stoppers barred when the tee last steered.
    pub(super) steer_stops: Stops,
    /// The directions that stoppers barred when the tee last read the map.
    pub(super) tile_stops: Stops,
    /// Whether a wall stopped the last move sideways.
    pub(super) is_at_wall: bool,
    /// Whether the tee has moved sideways since its last wall jump.
    pub(super) has_left_wall: bool,
    /// Where the hook came out of a teleporter. The hook's length is measured from there.
    pub(super) anchor: Option<Vec2>,
    pub(super) frozen_at: i32,
    pub(super) has_just_thawed: bool,
    pub(super) latches: Latches,
    pub(super) has_had_input: bool,
    /// The weapon to take in hand once the tee has reloaded.
    pub(super) queued: Option<Weapon>,
    pub(super) ninja: Ninja,
    /// Where a telegun is about to send the tee.
    pub(super) destination: Option<Destination>,
    abilities: u16,
    owned: u8,
}

/// Which tiles the tee is still on, of those that act only once for each visit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Latches {
    pub(super) refill: bool,
    pub(super) penalty: bool,
    pub(super) bonus: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ninja {
    /// The tick of the pickup.
    pub(super) since: i32,
    /// The weapon to take in hand afterwards.
    pub(super) fallback: Weapon,
    pub(super) dash_ticks: i32,
    pub(super) direction: Vec2,
    /// The tee's speed before the dash, which it gets back afterwards.
    pub(super) speed: i32,
    /// The tees that this dash has hit already.
    pub(super) cut: TeeSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Destination {
    pub(super) position: Vec2,
    pub(super) keeps_velocity: bool,
}

/// A new tee at `(0, 0)`.
impl Default for Tee {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            hook: Hook::default(),
            jump_used: false,
            air_jump_used: false,
            jumps: 2,
            air_jumps: 0,
            freeze: 0,
            weapon: Weapon::Gun,
            reload: 0,
            zone: 0,
            checkpoint: 0,
            race: Race::default(),
            events: Events::default(),
            seen: Vec2::ZERO,
            trail: Vec2::ZERO,
            steer_stops: Stops::default(),
            tile_stops: Stops::default(),
            is_at_wall: false,
            has_left_wall: false,
            anchor: None,
            frozen_at: 0,
            has_just_thawed: false,
            latches: Latches::default(),
            has_had_input: false,
            queued: None,
            ninja: Ninja {
                since: 0,
                fallback: Weapon::Hammer,
                dash_ticks: 0,
                direction: Vec2::ZERO,
                speed: 0,
                cut: TeeSet::EMPTY,
            },
            destination: None,
            abilities: 0,
            owned: 1 << Weapon::Hammer as u8 | 1 << Weapon::Gun as u8,
        }
    }
}

impl Tee {
    /// Its box.
    #[inline]
    pub fn hitbox(&self) -> Aabb {
        Aabb::new(self.position, [SIZE; 2])
    }

    /// Whether an ability is on.
    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities >> ability as u8 & 1 == 1
    }

    /// Switches an ability on or off.
    #[inline]
    pub fn set(&mut self, ability: Ability, is_on: bool) {
        let bit = 1 << ability as u8;
        self.abilities = if is_on { self.abilities | bit } else { self.abilities & !bit };
    }

    /// Whether it has a weapon. [`World::give`](super::World::give) gives one.
    #[inline]
    pub fn owns(&self, weapon: Weapon) -> bool {
        self.owned >> weapon as u8 & 1 == 1
    }

    pub(super) fn give(&mut self, weapon: Weapon, now: i32) {
        self.owned |= 1 << weapon as u8;
        if weapon == Weapon::Ninja {
            self.ninja.since = now;
            if self.weapon != Weapon::Ninja {
                self.ninja.fallback = self.weapon;
            }
            self.weapon = Weapon::Ninja;
        }
    }

    /// Takes a weapon from the tee's inventory. If the tee has it in hand, it stays there.
    pub(super) fn disown(&mut self, weapon: Weapon) {
        self.owned &= !(1 << weapon as u8);
    }

    pub(super) fn disarm(&mut self) {
        RIFLES.into_iter().for_each(|weapon| self.disown(weapon));
        if RIFLES.contains(&self.weapon) {
            self.weapon = Weapon::Gun;
        }
    }

    /// Adds to the velocity, except in a direction that a stopper bars.
    #[inline]
    pub(super) fn kick(&mut self, force: Vec2) {
        self.velocity = self.tile_stops.restrain(self.velocity + force);
    }
}
