//! Teeworlds 0.6's shots against the map. Hitting tees, damage and ammunition are the game's.
//!
//! ```
//! use tilehit::classic::Rules;
//! use tilehit::{Grid, Tile};
//! use tilehit_characters::tee::Tuning;
//! use tilehit_characters::weapons::{Shot, Weapon};
//!
//! let mut grid = Grid::new([20, 10], [32.0, 32.0])?;
//! grid.fill([10, 0], [1, 10], Tile::SOLID)?;
//! let map = grid.classic(Rules::V06)?;
//!
//! let beam = Shot::new(Weapon::Laser, [100.0, 100.0], [1.0, 0.0], &Tuning::default());
//! let ends: Vec<f32> = beam.path(&map).map(|segment| segment.to.x).collect();
//! assert_eq!(ends, [319.0, -262.0]);
//! # Ok::<(), tilehit::Error>(())
//! ```

use tilehit::classic::{Classic, LineHit, Rules};
use tilehit::{MAX_COORDINATE, Vec2};

use crate::geometry::{distance, unit};
use crate::names::named_enum;
use crate::tee::{TICKS_PER_SECOND, Tune, Tuning};

const TICK_RATE: f32 = TICKS_PER_SECOND as f32;

named_enum! {
    /// What fired a shot.
    pub enum Weapon as "weapon" {
        /// A bullet.
        Gun = "gun",
        /// One pellet.
        Shotgun = "shotgun",
        /// A grenade.
        Grenade = "grenade",
        /// A beam that bounces.
        Laser = "laser",
    }
}

/// A straight piece of a shot's path: one tick of a projectile, or a beam between two bounces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Segment {
    /// Where the segment begins.
    pub from: Vec2,
    /// Where the segment ends.
    pub to: Vec2,
    /// The wall that ended the segment, if one did.
    pub hit: Option<LineHit>,
}

/// A projectile or a beam on its way. It keeps the tuning that it was fired with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shot {
    weapon: Weapon,
    /// Where a projectile was fired, or where a beam last bounced.
    origin: Vec2,
    direction: Vec2,
    segments: u32,
    flight: Flight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Flight {
    Projectile { speed: f32, curvature: f32, lifetime: i32 },
    Beam { energy: f32, bounce_cost: f32, max_bounces: f32, delay: u32, wait: u32 },
    Over,
}

impl Shot {
    /// Fires a shot. `direction` is used as given, and should be a unit vector.
    ///
    /// With NaN, or numbers beyond the limits, the shot is over from the start.
    pub fn new(
        weapon: Weapon,
        origin: impl Into<[f32; 2]>,
        direction: impl Into<[f32; 2]>,
        tuning: &Tuning,
    ) -> Self {
        let (origin, direction) = (origin.into(), direction.into());
        let projectile = |speed, curvature, lifetime| Flight::Projectile {
            speed: tuning[speed],
            curvature: tuning[curvature],
            lifetime: (TICK_RATE * tuning[lifetime]) as i32,
        };
        let flight = match weapon {
            _ if !origin.iter().chain(&direction).all(|value| value.abs() <= MAX_COORDINATE) => {
                Flight::Over
            }
            Weapon::Gun => projectile(Tune::GunSpeed, Tune::GunCurvature, Tune::GunLifetime),
            Weapon::Shotgun => {
                projectile(Tune::ShotgunSpeed, Tune::ShotgunCurvature, Tune::ShotgunLifetime)
            }
            Weapon::Grenade => {
                projectile(Tune::GrenadeSpeed, Tune::GrenadeCurvature, Tune::GrenadeLifetime)
            }
            Weapon::Laser if tuning[Tune::LaserReach] < 0.0 => Flight::Over,
            Weapon::Laser => Flight::Beam {
                energy: tuning[Tune::LaserReach],
                bounce_cost: tuning[Tune::LaserBounceCost],
                max_bounces: tuning[Tune::LaserBounceNum],
                delay: (TICK_RATE * tuning[Tune::LaserBounceDelay] / 1000.0) as u32,
                wait: 0,
            },
        };
        Self { weapon, origin: origin.into(), direction: direction.into(), segments: 0, flight }
    }

    /// The weapon that fired the shot.
    pub fn weapon(&self) -> Weapon {
        self.weapon
    }

    /// Whether the shot has no more segments.
    pub fn is_over(&self) -> bool {
        self.flight == Flight::Over
    }

    /// Advances by one tick. `None` once it is over, and while a beam waits for its next bounce.
    pub fn tick(&mut self, map: &Classic) -> Option<Segment> {
        if let Flight::Beam { wait: wait @ 1.., .. } = &mut self.flight {
            *wait -= 1;
            return None;
        }
        self.next_segment(map)
    }

    /// The rest of its path. A projectile has one segment a tick.
    pub fn path<'grid>(
        mut self,
        map: &Classic<'grid>,
    ) -> impl Iterator<Item = Segment> + use<'grid> {
        let map = *map;
        core::iter::from_fn(move || self.next_segment(&map))
    }

    fn next_segment(&mut self, map: &Classic) -> Option<Segment> {
        let map = map.with_rules(Rules::V06);
        let (origin, direction, count) =
            (self.origin, self.direction, self.segments.saturating_add(1));
        let (segment, goes_on) = match &mut self.flight {
            Flight::Over => return None,
            &mut Flight::Projectile { speed, curvature, lifetime } => {
                let [from, to] = [count - 1, count].map(|tick| {
                    let flown = tick as f32 / TICK_RATE * speed;
                    origin
                        + direction * flown
                        + Vec2::new(-0.0, curvature / 10000.0 * (flown * flown))
                });
                let hit = map.intersect_line(from, to);
                let to = hit.map_or(to, |hit| hit.position);
                let goes_on = hit.is_none() && !map.is_out_of_world(to) && count as i32 <= lifetime;
                (Segment { from, to, hit }, goes_on)
            }
            Flight::Beam { energy, bounce_cost, max_bounces, delay, wait } => {
                let end = origin + direction * *energy;
                let hit = map.intersect_line(origin, end);
                let bounce = hit.map(|hit| map.move_point(hit.before, direction * 4.0, 1.0));
                self.origin = bounce.map_or(end, |bounce| bounce.position);
                self.direction = bounce.map_or(direction, |bounce| unit(bounce.velocity));
                *energy -= distance(origin, self.origin) + *bounce_cost;
                *wait = *delay;
                let has_direction = self.direction.length().is_finite();
                let goes_on = hit.is_some()
                    && has_direction
                    && *energy >= 0.0
                    && count as f32 <= *max_bounces;
                (Segment { from: origin, to: self.origin, hit }, goes_on)
            }
        };
        self.segments = count;
        if !goes_on {
            self.flight = Flight::Over;
        }
        Some(segment)
    }
}
