//! The state of all that flies or shines, and of the draggers and turrets that aim. The rules for
//! each are in `tick/`.

use core::f32::consts::FRAC_PI_2;

use tilehit::Vec2;

use super::map::{Bullet, Tune};
use super::tee_set::TeeSet;
use super::trigonometry::heading;
use super::{Map, SECOND, Weapon};

/// A bullet or a grenade. Its position follows from its start and its age, along a parabola.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Projectile {
    pub(super) source: Source,
    pub(super) start: Vec2,
    pub(super) direction: Vec2,
    /// The tick in which it was fired, or last bounced or teleported.
    pub(super) born: i32,
    pub(super) zone: u8,
}

/// What fired a projectile: a player, or one of the map's tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Source {
    Tee { owner: u8, weapon: Weapon, life: i32 },
    Map { explodes: bool, bounces_sideways: bool, switch: Option<u8> },
}

impl Projectile {
    /// One of the map's bullets, as it starts.
    pub(super) fn of_map(map: &Map, bullet: &Bullet, now: i32) -> Self {
        let &Bullet { position, turns, explodes, switch } = bullet;
        Self {
            source: Source::Map { explodes, bounces_sideways: turns % 2 == 1, switch },
            start: position,
            direction: heading(turns as f32 * FRAC_PI_2),
            born: now,
            zone: map.zone_at(position),
        }
    }

    pub(super) fn owner(&self) -> Option<usize> {
        match self.source {
            Source::Tee { owner, .. } => Some(owner.into()),
            Source::Map { .. } => None,
        }
    }

    /// The two points on the projectile's curve for the tick before `now`, and for `now`.
    pub(super) fn stretch(&self, map: &Map, now: i32) -> [Vec2; 2] {
        let tunes = match self.source {
            Source::Tee { weapon: Weapon::Grenade, .. } => {
                [Tune::GrenadeSpeed, Tune::GrenadeCurvature]
            }
            Source::Tee { .. } => [Tune::GunSpeed, Tune::GunCurvature],
            Source::Map { .. } => [Tune::ShotgunSpeed, Tune::ShotgunCurvature],
        };
        let [speed, curvature] = tunes.map(|tune| map.tuning(self.zone)[tune]);
        let age = now.wrapping_sub(self.born);
        [age.saturating_sub(1).max(0), age].map(|ticks| {
            let flown = ticks as f32 / SECOND as f32 * speed;
            self.start
                + self.direction * flown
                + Vec2::new(-0.0, curvature / 10000.0 * (flown * flown))
        })
    }

    /// Turns one of the map's bullets back. `before` is its last free point before the wall.
    pub(super) fn bounce(&mut self, before: Vec2, sideways: bool, now: i32) {
        let Vec2 { x, y } = self.direction;
        let turned = if sideways { [-x, y] } else { [x, -y] };
        let turned = Vec2::from(turned.map(|part| if part.abs() < 1e-6 { 0.0 } else { part }));
        self.start = before - self.direction * 4.0 + turned;
        self.direction = turned;
        self.born = now;
    }
}

/// The server keeps these three in one list, which it runs after the projectiles and before the
/// map's own things.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Ray {
    Beam(Beam),
    Tether(Tether),
    Plasma(Plasma),
}

impl Ray {
    pub(super) fn owner(&self) -> usize {
        let (Self::Beam(Beam { owner, .. })
        | Self::Tether(Tether { owner, .. })
        | Self::Plasma(Plasma { owner, .. })) = *self;
        owner.into()
    }
}

/// A shotgun's or a laser's beam. The stretch between two bounces is a leg.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Beam {
    pub(super) owner: u8,
    pub(super) weapon: Weapon,
    /// The two ends of the beam's latest leg.
    pub(super) from: Vec2,
    pub(super) end: Vec2,
    /// Where the next leg starts, if the latest leg ended in a teleporter.
    pub(super) exit: Option<Vec2>,
    pub(super) direction: Vec2,
    /// The pixels that the beam can still travel. It is negative once the beam is spent.
    pub(super) energy: f32,
    pub(super) zone: u8,
    pub(super) traced_at: i32,
    pub(super) bounces: i32,
    pub(super) can_meet_owner: bool,
    pub(super) last_leg_was_nothing: bool,
    /// For a telegun: whether the beam's last hit was on something other than a pad.
    pub(super) is_barred: bool,
    /// For a telegun: whether the beam's last hit was on a blue pad, which keeps the owner's
    /// velocity.
    pub(super) is_blue: bool,
}

/// What a dragger or a turret remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Watch {
    /// The closest tee that was last chosen among those that aren't solo, and the tick of that
    /// choice.
    pub(super) closest: Option<u8>,
    pub(super) chosen_at: i32,
    /// The players that a dragger holds. A [`Tether`] to any other player ends in its next turn.
    pub(super) tethered: TeeSet,
}

/// A turret's latest shot at a solo player. A turret reloads for each solo player separately, and
/// the entry is kept until it has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SoloShot {
    /// The turret's index and the player's id. The world's list is sorted by this.
    pub(super) key: (u32, u8),
    pub(super) tick: i32,
}

/// A dragger's hold on the tee of the player `owner`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tether {
    pub(super) owner: u8,
    pub(super) dragger: u32,
}

/// A turret's shot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Plasma {
    /// The player that the plasma was fired at.
    pub(super) owner: u8,
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) life: u8,
    pub(super) freezes: bool,
    pub(super) explodes: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bounce_drops_the_tiny_part_of_a_direction() {
        let source = Source::Map { explodes: false, bounces_sideways: true, switch: None };
        let direction = heading(FRAC_PI_2);
        assert!(direction.y != 0.0 && direction.y.abs() < 1e-6);
        let mut bullet = Projectile { source, start: Vec2::ZERO, direction, born: 0, zone: 0 };
        bullet.bounce(Vec2::new(100.0, 48.0), true, 9);
        assert_eq!((bullet.direction, bullet.start), ([-1.0, 0.0].into(), [95.0, 48.0].into()));
    }
}
