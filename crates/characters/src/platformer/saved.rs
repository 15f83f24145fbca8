//! The saved form of a platformer.

use tilehit::bodies::BodyId;
use tilehit::{Aabb, Vec2};

use super::{Platformer, Settings};
use crate::Error;
use crate::saving::{demand, demand_finite, saved_by_fields};

saved_by_fields!(Platformer, checked by check, {
    position: Vec2,
    velocity: Vec2,
    settings: Settings,
    grounded: Option<bool>,
    may_jump: u32,
    wants_jump: u32,
    jump_was_held: bool,
    is_jumping: bool,
    is_climbing: bool,
    is_swimming: bool,
    wall: i8,
    drift: f32,
    steering: Option<Vec2>,
    ground: Option<BodyId>,
    dropped_from: Option<BodyId>,
    is_crushed: bool,
    ended_at: Aabb,
    is_new: bool,
});

fn check(platformer: &Platformer) -> Result<(), Error> {
    let Platformer { position, velocity, settings, wall, .. } = *platformer;
    demand_finite([position, velocity, settings.size])?;
    demand(settings.size.x >= 0.0 && settings.size.y >= 0.0, "a platformer's size is negative")?;
    demand((-1..=1).contains(&wall), "a platformer's wall side is not -1, 0 or 1")
}
