//! The small steps in a floor that a pushed box slides over, as a platformer walks over them.

use super::Space;
use crate::float::{BODY_LIP, OUTLINE_LIP, RESTING_FLOATS};
use crate::geometry::Bounds;
use crate::sweep::Contact;
use crate::sweep::among_bodies::float_spacing;
use crate::{Aabb, Grid, Vec2};

/// If what has stopped a box's sideways move is only a lip, returns the height that the box's
/// centre has on top of that lip.
pub(super) fn height_on_lip(space: &Space, aabb: Aabb, contact: &Contact) -> Option<f32> {
    let lip = highest_lip(space.grid(), aabb);
    if aabb.max().y - contact.point.y > lip {
        return None;
    }
    // A box that has begun to fall into a hole must not climb out again.
    space.cast_box(aabb, [0.0, lip])?;

    // A slanted edge has to be looked at further in, or any steep slope would pass for a lip.
    let reach = if contact.normal.y == 0.0 { RESTING_FLOATS * float_spacing(aabb).x } else { lip };
    let above = aabb.at(aabb.center + Vec2::new(-reach.copysign(contact.normal.x), -lip));
    // What rides on the box rises with it, so other bodies are not in the way here.
    let top = match contact.body {
        Some(id) => above.cast([0.0, lip], space.body(id)?.aabb)?,
        None => space.level_alone().cast_box(above, [0.0, lip])?,
    };
    if top.started_inside { None } else { Some(top.position.y) }
}

fn highest_lip(grid: &Grid, aabb: Aabb) -> f32 {
    let tile_height = grid.layout().tile_size().y;
    let outline_lip = tile_height * OUTLINE_LIP;
    let near = Aabb::new(aabb.center, aabb.size + Vec2::new(outline_lip, outline_lip) * 2.0);
    let mut is_near_outline = false;
    grid.for_each_outline_near(near, |_, outline| {
        is_near_outline |= outline.overlaps(Bounds::between(near.min(), near.max()));
    });
    if is_near_outline { outline_lip } else { tile_height * BODY_LIP }
}
