//! The entities that the game brings to life: lifts and crates.

use tilehit::bodies::Role;
use tilehit::{Aabb, Vec2};
use tilehit_characters::simulation::{Command, Prop};
use tilehit_levels::editing::words_of;
use tilehit_levels::{Entity, Level};

const LIFTS: [&str; 4] = ["lift", "elevator", "mover", "moving"];
const CRATES: [&str; 3] = ["crate", "box", "pushable"];

/// A body as the level has it.
#[derive(Debug, PartialEq)]
pub(super) struct Plan {
    role: Role,
    aabb: Aabb,
    /// A lift's way there and back: where each leg starts, its motion, and its number of ticks.
    legs: Vec<(Vec2, Vec2, u32)>,
}

pub(super) fn plans_of(level: &Level) -> Vec<Plan> {
    let tile = level.grid.layout().tile_size();
    level.entities.iter().filter_map(|entity| Plan::of(entity, tile)).take(Prop::MAX).collect()
}

impl Plan {
    fn of(entity: &Entity, tile: Vec2) -> Option<Self> {
        let words = words_of(entity);
        let is_any = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
        if is_any(&CRATES) && entity.size != Vec2::ZERO {
            return Some(Self { role: Role::Pushable, aabb: entity.aabb(), legs: Vec::new() });
        }
        if !is_any(&LIFTS) {
            return None;
        }
        // A line that was drawn in an editor has no box of its own.
        let is_line = Aabb::around(entity.path.iter().copied()) == Some(entity.aabb());
        let has_box = !is_line && entity.size != Vec2::ZERO;
        let size = if has_box { entity.size } else { Vec2::new(3.0 * tile.x, tile.y / 2.0) };
        let mut stops: Vec<_> = (!is_line)
            .then_some(entity.position)
            .into_iter()
            .chain(entity.path.iter().copied())
            .collect();
        stops.extend(stops.clone().into_iter().rev());
        stops.dedup();

        let speed = entity.properties.get("speed").as_f32().filter(|speed| *speed > 0.0);
        let leg = |pair: &[Vec2]| {
            let way = pair[1] - pair[0];
            let ticks = (way.length() / speed.unwrap_or(tile.x / 16.0)).round().clamp(1.0, 1e6);
            (pair[0], way * (1.0 / ticks), ticks as u32)
        };
        Some(Self {
            role: Role::Fixed,
            aabb: Aabb::new(stops[0], size),
            legs: stops.windows(2).map(leg).collect(),
        })
    }

    pub(super) fn is_lift(&self) -> bool {
        self.role == Role::Fixed
    }

    /// What the body with this number needs once so many ticks have passed.
    pub(super) fn command_at(&self, number: usize, ticks: u32) -> Option<Command> {
        let mut prop = Prop::new(self.role, self.aabb);
        let round: u64 = self.legs.iter().map(|&(.., ticks)| u64::from(ticks)).sum();
        let Some(mut into_round) = u64::from(ticks).checked_rem(round) else {
            return (ticks == 0).then_some(Command::PutBody(number, prop));
        };
        for &(start, motion, ticks) in &self.legs {
            if into_round == 0 {
                (prop.aabb.center, prop.motion) = (start, motion);
                return Some(Command::PutBody(number, prop));
            }
            into_round = into_round.checked_sub(ticks.into())?;
        }
        None
    }
}
