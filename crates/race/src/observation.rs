//! What a racer observes: numbers from -1 to 1.

use serde::{Deserialize, Serialize};
use tilehit::Vec2;
use tilehit::ddnet::{Tiles, ids};
use tilehit_characters::ddnet::{Ability, Line, Obstacle, Tee};
use tilehit_characters::tee::HookState;

use crate::action::AIMS;
use crate::course::{Course, cell_of};
use crate::distances::{freezes, is_entry};
use crate::rays::{self, REACH, Ray};
use crate::{Error, check_range};

/// Speeds above this, in pixels a tick, all give the same observation.
const TOP_SPEED: f32 = 32.0;
/// The number of values for the racer's own state.
const OWN_STATE: usize = 12;

/// The parts of an observation, which follow the racer's own state in this order.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Senses {
    /// The number of rays, clockwise from the right. Each gives its distance to a wall, as a share
    /// of the longest distance that a ray reaches.
    pub rays: usize,
    /// For each aim: 1 if a hook would hold, -1 if it would bounce off, and 0 for a miss.
    pub hook_probes: bool,
    /// The radius, in tiles, of the square around the racer that is observed row by row. With 0
    /// there is no square.
    pub crop: usize,
}

impl Senses {
    /// The number of values in an observation.
    pub fn size(&self) -> usize {
        let side = if self.crop == 0 { 0 } else { 2 * self.crop + 1 };
        OWN_STATE + self.rays + usize::from(self.hook_probes) * AIMS.len() + side * side
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_range("rays", self.rays, 0, 1024)?;
        check_range("crop", self.crop, 0, 64)
    }

    pub(crate) fn fan(&self) -> Vec<Ray> {
        let angle = |ray: usize| std::f32::consts::TAU * ray as f32 / self.rays as f32;
        (0..self.rays).map(angle).map(Ray::at_angle).collect()
    }

    pub(crate) fn observe(&self, course: &Course, fan: &[Ray], tee: &Tee, values: &mut [f32]) {
        let (own, rest) = values.split_at_mut(OWN_STATE);
        let (shares, rest) = rest.split_at_mut(self.rays);
        let (probes, crop) = rest.split_at_mut(usize::from(self.hook_probes) * AIMS.len());
        own.copy_from_slice(&own_state(course, tee));

        let from = tee.position;
        rays::cast(&course.walls, fan, from, shares);
        for (value, aim) in probes.iter_mut().zip(AIMS) {
            let reach = Vec2::from(aim.map(|part| part as f32)) * (REACH / 100.0);
            let hit = course.map.trace(Line::Hook, from, from + reach);
            *value = hit.map_or(0.0, |hit| if hit.obstacle == Obstacle::Wall { 1.0 } else { -1.0 });
        }
        let ([column, row], radius) = (cell_of(from), self.crop as i32);
        let around =
            (-radius..=radius).flat_map(|down| (-radius..=radius).map(move |right| [right, down]));
        for (value, [right, down]) in crop.iter_mut().zip(around) {
            *value = look_of(&course.map.layers().get([column + right, row + down]));
        }
    }
}

fn own_state(course: &Course, tee: &Tee) -> [f32; OWN_STATE] {
    let remainder = course.remainder(tee);
    let heading = remainder.map_or(Vec2::ZERO, |it| it.heading);
    let (velocity, hook) = (tee.velocity / TOP_SPEED, (tee.hook.tip - tee.position) / REACH);
    let values = [
        velocity.x,
        velocity.y,
        course.map.walls().is_grounded(tee.hitbox()).into(),
        (!tee.air_jump_used).into(),
        tee.jump_used.into(),
        (tee.freeze > 0 || tee.has(Ability::DeepFreeze)).into(),
        match tee.hook.state {
            HookState::Idle => 0.0,
            HookState::Flying => 0.5,
            HookState::Grabbed => 1.0,
            _ => -1.0,
        },
        hook.x,
        hook.y,
        heading.x,
        heading.y,
        remainder.map_or(1.0, |it| it.distance / course.length),
    ];
    values.map(|value| value.clamp(-1.0, 1.0))
}

/// The value that stands for a cell in an observation.
fn look_of(tiles: &Tiles) -> f32 {
    match tiles.game {
        ids::SOLID => 1.0,
        ids::NO_HOOK => 0.75,
        _ if tiles.has(ids::DEATH) => -1.0,
        _ if freezes(tiles) => -0.5,
        _ if is_entry(tiles) => 0.25,
        _ => 0.0,
    }
}
