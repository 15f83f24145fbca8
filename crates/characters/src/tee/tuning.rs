//! The numbers that shape a tee's movement and its weapons.

use core::ops::Index;

use tilehit::ErrorKind;

use super::ramp::Ramp;
use crate::Error;
use crate::names::named_enum;

macro_rules! tunes {
    ($($variant:ident $name:literal $hundredths:literal $doc:literal)*) => {
        named_enum! {
            /// One tuning value, with its Teeworlds name. [`Tune::ALL`] has the order of the
            /// network message.
            pub enum Tune as "tuning" { $(#[doc = $doc] $variant = $name,)* }
        }

        const DEFAULTS: [i32; COUNT] = [$($hundredths),*];
    };
}

const COUNT: usize = Tune::ALL.len();
const MAX_HUNDREDTHS: i32 = 100_000_000;

tunes! {
    GroundControlSpeed "ground_control_speed" 1000 "The top running speed."
    GroundControlAccel "ground_control_accel" 200 "Acceleration on the ground."
    GroundFriction "ground_friction" 50 "What a tick on the ground leaves of the speed, with no key held."
    GroundJumpImpulse "ground_jump_impulse" 1320 "The upward speed of a jump."
    AirJumpImpulse "air_jump_impulse" 1200 "The upward speed of the second jump."
    AirControlSpeed "air_control_speed" 500 "The top speed that the keys give in the air."
    AirControlAccel "air_control_accel" 150 "Acceleration in the air."
    AirFriction "air_friction" 95 "What a tick in the air leaves of the speed, with no key held."
    HookLength "hook_length" 38000 "How far the hook reaches. Must be positive."
    HookFireSpeed "hook_fire_speed" 8000 "How fast the hook flies."
    HookDragAccel "hook_drag_accel" 300 "How hard the hook pulls."
    HookDragSpeed "hook_drag_speed" 1500 "The top speed that the hook gives."
    Gravity "gravity" 50 "Added to the downward speed each tick."
    VelrampStart "velramp_start" 55000 "The speed, a second, above which sideways motion is damped."
    VelrampRange "velramp_range" 200000 "The speed over which damping grows by the curvature. Must not be zero."
    VelrampCurvature "velramp_curvature" 140 "The base of the damping. Must be positive."
    GunCurvature "gun_curvature" 125 "How much a bullet drops."
    GunSpeed "gun_speed" 220000 "A bullet's pixels a second."
    GunLifetime "gun_lifetime" 200 "A bullet's seconds."
    ShotgunCurvature "shotgun_curvature" 125 "How much a pellet drops."
    ShotgunSpeed "shotgun_speed" 275000 "A pellet's pixels a second."
    ShotgunSpeeddiff "shotgun_speeddiff" 80 "Kept for the game, which spreads the pellets."
    ShotgunLifetime "shotgun_lifetime" 20 "A pellet's seconds."
    GrenadeCurvature "grenade_curvature" 700 "How much a grenade drops."
    GrenadeSpeed "grenade_speed" 100000 "A grenade's pixels a second."
    GrenadeLifetime "grenade_lifetime" 200 "A grenade's seconds."
    LaserReach "laser_reach" 80000 "The length of a beam."
    LaserBounceDelay "laser_bounce_delay" 15000 "The milliseconds between bounces."
    LaserBounceNum "laser_bounce_num" 100 "How often a beam bounces."
    LaserBounceCost "laser_bounce_cost" 0 "The length that a bounce costs."
    LaserDamage "laser_damage" 500 "Kept for the game, which deals the damage."
    PlayerCollision "player_collision" 100 "Whether tees collide: zero or not."
    PlayerHooking "player_hooking" 100 "Whether hooks catch tees: zero or not."
}

/// A value for each [`Tune`], kept in whole hundredths as Teeworlds keeps it.
///
/// ```
/// use tilehit_characters::tee::{Tune, Tuning};
///
/// let mut tuning = Tuning::default();
/// tuning.set("gravity".parse()?, 0.259)?;
/// assert_eq!(tuning[Tune::Gravity], 0.25);
/// assert!(tuning.set(Tune::VelrampRange, 0.0).is_err());
/// # Ok::<(), tilehit_characters::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    hundredths: [i32; COUNT],
    values: [f32; COUNT],
    pub(super) ramp: Ramp,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::from_hundredths(DEFAULTS)
    }
}

impl Tuning {
    fn from_hundredths(hundredths: [i32; COUNT]) -> Self {
        let values = hundredths.map(|value| value as f32 / 100.0);
        let [start, range, curvature] =
            [Tune::VelrampStart, Tune::VelrampRange, Tune::VelrampCurvature]
                .map(|tune| values[tune as usize]);
        Self { hundredths, values, ramp: Ramp::new(start, range, curvature) }
    }

    /// Sets a value, cut to hundredths toward zero as the `tune` command cuts it.
    ///
    /// # Errors
    ///
    /// For NaN, beyond a million either way, and where a tick would divide by zero or give NaN.
    pub fn set(&mut self, tune: Tune, value: f32) -> Result<(), Error> {
        self.set_hundredths(tune, if value.is_nan() { i32::MAX } else { (value * 100.0) as i32 })
    }

    /// Sets a value from the integer of the network message.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set).
    pub fn set_hundredths(&mut self, tune: Tune, hundredths: i32) -> Result<(), Error> {
        let demand = match tune {
            _ if hundredths.unsigned_abs() > MAX_HUNDREDTHS as u32 => {
                "a number within a million of zero"
            }
            Tune::HookLength if hundredths <= 0 => "at least 0.01, since a tick divides by it",
            Tune::VelrampRange if hundredths == 0 => "other than zero, since a tick divides by it",
            Tune::VelrampCurvature if hundredths <= 0 => "at least 0.01, or a tick would give NaN",
            _ => {
                self.hundredths[tune as usize] = hundredths;
                *self = Self::from_hundredths(self.hundredths);
                return Ok(());
            }
        };
        Err(Error::new(ErrorKind::OutOfRange, format_args!("{tune} must be {demand}")))
    }

    /// Whether a tee that is alone moves the same under both tunings.
    #[cfg(feature = "parallel")]
    #[inline(always)]
    pub(super) fn moves_like(&self, other: &Self) -> bool {
        const MOTION: core::ops::RangeTo<usize> = ..Tune::GunCurvature as usize;
        let pairs = self.hundredths[MOTION].iter().zip(&other.hundredths[MOTION]);
        pairs.fold(0, |differences, (ours, theirs)| differences | (ours ^ theirs)) == 0
    }

    /// A value as the integer of the network message.
    pub fn hundredths(&self, tune: Tune) -> i32 {
        self.hundredths[tune as usize]
    }
}

impl Index<Tune> for Tuning {
    type Output = f32;

    #[inline]
    fn index(&self, tune: Tune) -> &f32 {
        &self.values[tune as usize]
    }
}
