//! The entities of a level that become bodies in the game: lifts and crates.

use tilehit::bodies::Role;
use tilehit::{Aabb, MAX_SPEED, Vec2};
use tilehit_characters::simulation::{Command, Prop};
use tilehit_characters::{Leg, Route};
use tilehit_levels::{Entity, Level};

use super::Game;

/// The speed of a lift that has no property `speed`, in tiles a tick.
const USUAL_LIFT_SPEED: f32 = 1.0 / 16.0;

/// A lift or a crate, as the level describes it.
#[derive(Debug, PartialEq)]
pub(super) struct LevelBody {
    role: Role,
    /// Where the body starts.
    aabb: Aabb,
    /// A lift's way there and back. A crate, or a lift with no path, has no legs.
    legs: Vec<Leg>,
}

/// The lifts and crates of a level. The index of each is the number of its body.
pub(super) fn bodies_of(level: &Level) -> Vec<LevelBody> {
    let tile_size = level.grid.layout().tile_size();
    let bodies = level
        .entities
        .iter()
        .filter_map(|entity| LevelBody::of(entity, &level.source.game, tile_size));
    bodies.take(Prop::MAX).collect()
}

impl LevelBody {
    fn of(entity: &Entity, game: &tilehit_levels::Game, tile_size: Vec2) -> Option<Self> {
        if game.is_crate(entity) && entity.size != Vec2::ZERO {
            Some(Self { role: Role::Pushable, aabb: entity.aabb(), legs: Vec::new() })
        } else if game.is_lift(entity) {
            Some(Self::lift(entity, tile_size))
        } else {
            None
        }
    }

    fn lift(entity: &Entity, tile_size: Vec2) -> Self {
        // The box of a line that was drawn in an editor is only the bounds of its path. Such a lift
        // gets a usual size, and starts at the line's first point.
        let is_line = Aabb::around(entity.path.iter().copied()) == Some(entity.aabb());
        let size = if is_line || entity.size == Vec2::ZERO {
            Vec2::new(3.0 * tile_size.x, tile_size.y / 2.0)
        } else {
            entity.size
        };
        let mut stops = entity.path.clone();
        if !is_line {
            stops.insert(0, entity.position);
        }
        let speed = match entity.properties.get("speed").as_f32() {
            Some(speed) if speed > 0.0 => speed,
            _ => tile_size.x * USUAL_LIFT_SPEED,
        };
        let aabb = Aabb::new(stops[0], size);
        let legs = match Route::to_and_fro(stops, speed.min(MAX_SPEED)) {
            Ok(route) => route.legs().collect(),
            // A stop is beyond the limits, so the lift stays where it is.
            Err(_) => Vec::new(),
        };
        Self { role: Role::Fixed, aabb, legs }
    }

    pub(super) fn is_lift(&self) -> bool {
        self.role == Role::Fixed
    }

    /// The command, if any, that the body with this number needs once `ticks` ticks have passed.
    /// Every body is put at the start, and a lift is put anew at the start of each leg.
    pub(super) fn command_at(&self, number: usize, ticks: u32) -> Option<Command> {
        let mut prop = Prop::new(self.role, self.aabb);
        if let Some(leg) = self.leg_that_starts_at(ticks) {
            prop.aabb.center = leg.from;
            prop.motion = leg.motion;
        } else if ticks > 0 {
            return None;
        }
        Some(Command::PutBody(number, prop))
    }

    fn leg_that_starts_at(&self, ticks: u32) -> Option<&Leg> {
        if self.legs.is_empty() {
            return None;
        }
        let ticks_a_round: u64 = self.legs.iter().map(|leg| u64::from(leg.ticks)).sum();
        let ticks_into_round = u64::from(ticks) % ticks_a_round;
        let mut leg_start = 0;
        for leg in &self.legs {
            if leg_start == ticks_into_round {
                return Some(leg);
            }
            leg_start += u64::from(leg.ticks);
        }
        None
    }
}

impl Game {
    /// Whether a level's lifts and crates differ from those that the game started with.
    pub fn has_other_bodies_than(&self, level: &Level) -> bool {
        self.level_bodies != bodies_of(level)
    }

    /// Sends each lift that has reached a stop on its next leg.
    pub(super) fn turn_lifts(&mut self) {
        let ticks = self.simulation.tick();
        if ticks == 0 {
            return; // `new` has given the commands for the start.
        }
        for number in 0..self.level_bodies.len() {
            if let Some(command) = self.level_bodies[number].command_at(number, ticks) {
                self.apply_or_ignore(command);
            }
        }
    }
}
