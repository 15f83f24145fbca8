//! Getting round a corner that a box only just caught: a platformer's corner correction, and a
//! walker's corner rounding.

use tilehit::bodies::{Body, Role, Space};
use tilehit::sweep::{Contact, Response};
use tilehit::{Aabb, Vec2};

use crate::leaning::squared_normal;
use crate::spaces::{ignoring, is_with};

/// The shortest move along the surface of a contact, after which the box can go on past what it
/// met. Only moves that pass `is_allowed` count. Returns `None` if there is no such move, or if the
/// surface is a slope. A side that only leans a little is not a slope.
pub(crate) fn sidestep(
    space: &Space,
    aabb: Aabb,
    contact: &Contact,
    is_allowed: impl Fn(Vec2) -> bool,
) -> Option<Vec2> {
    sidestep_against(space, aabb, contact, squared_normal(contact)?, is_allowed)
}

/// A [`sidestep`] for a box that moves against `normal`, which is along an axis, whatever the slope of
/// the surface that it has met.
pub(crate) fn sidestep_against(
    space: &Space,
    aabb: Aabb,
    contact: &Contact,
    normal: Vec2,
    is_allowed: impl Fn(Vec2) -> bool,
) -> Option<Vec2> {
    // The axis that the surface runs along.
    let axis = normal.to_array().iter().position(|part| *part == 0.0)?;
    let tile_size = space.grid().layout().tile_size();
    // The way counts as open if the box can go on for a quarter of a tile.
    let onward = -normal * (tile_size.dot(normal).abs() / 4.0);
    let leads_past = |shift: Vec2| {
        space.cast_box(aabb, shift).is_none()
            && is_open(space, aabb.at(aabb.center + shift), onward)
    };
    // Rounding can leave the exact shift a float short, so a slightly longer one is tried too.
    let float = (aabb.center.to_array()[axis].abs() + aabb.size.to_array()[axis]) * f32::EPSILON;

    let mut shortest: Option<Vec2> = None;
    for_each_corner(space, contact, |corner| {
        for (box_corner, to_center) in
            [(aabb.max(), -aabb.size * 0.5), (aabb.min(), aabb.size * 0.5)]
        {
            let exact = (corner - box_corner).to_array()[axis];
            // A gap that the box fits exactly needs a shift that is free of its corner's rounding.
            let by_center = (corner + to_center - aabb.center).to_array()[axis];
            for length in [exact, exact + (2.0 * float).copysign(exact), by_center] {
                let shift = if axis == 0 { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) };
                let is_shorter = shortest.is_none_or(|best| shift.length() < best.length());
                if is_shorter && is_allowed(shift) && leads_past(shift) {
                    shortest = Some(shift);
                    break;
                }
            }
        }
    });
    shortest
}

/// Whether a box can make a move along an axis, and meets nothing but sides that lean into its way.
fn is_open(space: &Space, aabb: Aabb, delta: Vec2) -> bool {
    let Some(first) = space.cast_box(aabb, delta) else { return true };
    let is_grazed = |contact: Contact| {
        !contact.started_inside && squared_normal(&contact).is_some_and(|it| it.dot(delta) == 0.0)
    };
    if !is_grazed(first) {
        return false;
    }
    // Two sides that lean toward each other can wedge the box.
    let moved = space.sweep(aabb, delta, Response::Slide);
    moved.contacts().all(is_grazed) && moved.velocity.dot(delta) > 0.0
}

/// A [`sidestep`] for a box that shoves blocks. A gap in a wall is open even with a block in it.
pub(crate) fn sidestep_among_blocks(
    space: &Space,
    aabb: Aabb,
    contact: &Contact,
    is_allowed: impl Fn(Vec2) -> bool,
) -> Option<Vec2> {
    if is_with(space, contact, Role::Pushable) {
        return sidestep(space, aabb, contact, is_allowed);
    }
    let is_block = |_, body: &Body| body.role == Role::Pushable;
    ignoring(*space, is_block, |space| sidestep(&space, aabb, contact, is_allowed))
}

/// Visits the corners of the outline, body or tile that a contact is with. Two opposite corners
/// stand for a rectangle.
fn for_each_corner(space: &Space, contact: &Contact, visit: impl FnMut(Vec2)) {
    let grid = space.grid();
    if let Some(outline) = contact.outline.and_then(|id| grid.outline(id)) {
        outline.corners().for_each(visit);
    } else if let Some(body) = contact.body.and_then(|id| space.body(id)) {
        [body.aabb.min(), body.aabb.max()].into_iter().for_each(visit);
    } else {
        let (column, row) = (contact.cell.column, contact.cell.row);
        let cells = [[column, row], [column + 1, row + 1]];
        cells.into_iter().map(|cell| grid.layout().cell_corner(cell)).for_each(visit);
    }
}
