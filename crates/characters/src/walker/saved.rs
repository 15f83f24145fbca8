//! The saved form of a walker.

use tilehit::{Aabb, Filter, Vec2};

use super::{Collider, Response, Walker};
use crate::Error;
use crate::saving::{demand, demand_finite, saved_by_fields};

saved_by_fields!(Walker, checked by check, {
    collider: Collider,
    response: Response,
    corner_rounding: f32,
    filter: Filter,
    hitbox: Aabb,
    to_center: Vec2,
    ended_at: Option<Vec2>,
}, without last_move);

fn check(walker: &Walker) -> Result<(), Error> {
    let Aabb { center, size } = walker.hitbox;
    demand_finite([center, size, walker.to_center])?;
    demand(size.x >= 0.0 && size.y >= 0.0, "a walker's size is negative")
}
