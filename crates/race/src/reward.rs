//! What a racer earns in a step.

use tilehit::classic::TILE_SIZE;
use tilehit_characters::ddnet::Tee;

use crate::Course;

/// A racer earns 1 for each tile that it gets nearer to the finish, and this much for finishing.
const FINISH_REWARD: f32 = 10.0;
const DEATH_PENALTY: f32 = 10.0;

pub(crate) struct Earned {
    pub(crate) reward: f32,
    /// The pixels to the finish, from which the next step's reward is counted.
    pub(crate) distance: f32,
}

/// `before` is the racer's distance before the step. A racer that has died has no tee.
#[inline]
pub(crate) fn earned(
    course: &Course,
    tee: Option<&Tee>,
    has_finished: bool,
    before: f32,
) -> Earned {
    let (distance, bonus) = match tee {
        _ if has_finished => (0.0, FINISH_REWARD),
        Some(tee) => (course.remainder(tee).map_or(before, |it| it.distance), 0.0),
        None => (before, -DEATH_PENALTY),
    };
    Earned { reward: (before - distance) / TILE_SIZE + bonus, distance }
}
