//! Getting round a corner that a box only just caught.

use tilehit::bodies::Space;
use tilehit::sweep::Contact;
use tilehit::{Aabb, Vec2};

/// A vector along one axis.
pub(crate) fn along(axis: usize, length: f32) -> Vec2 {
    if axis == 0 { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) }
}

/// The shortest sideways move that is allowed, after which the box can go on past a flat contact.
pub(crate) fn sidestep(
    space: &Space,
    aabb: Aabb,
    contact: &Contact,
    is_allowed: impl Fn(Vec2) -> bool,
) -> Option<Vec2> {
    let side = contact.normal.to_array().iter().position(|part| *part == 0.0)?;
    let grid = space.grid();
    let layout = grid.layout();
    let onward = -contact.normal * (layout.tile_size().dot(contact.normal).abs() / 4.0);
    // Rounding can leave the exact shift a float short.
    let float = (aabb.center.to_array()[side].abs() + aabb.size.to_array()[side]) * f32::EPSILON;
    // It can get past at a corner of what it has met.
    let outline = contact.outline.and_then(|id| grid.outline(id));
    let box_corners = match contact.body.and_then(|id| space.body(id)) {
        Some(body) => [body.aabb.min(), body.aabb.max()],
        None => [0, 1]
            .map(|step| layout.cell_corner([contact.cell.column + step, contact.cell.row + step])),
    };
    let corners = outline
        .iter()
        .flat_map(|outline| outline.corners())
        .chain(box_corners.into_iter().filter(|_| outline.is_none()));
    corners
        .flat_map(|corner| [corner - aabb.max(), corner - aabb.min()])
        .map(|shift| shift.to_array()[side])
        .flat_map(|shift| [shift, shift + (2.0 * float).copysign(shift)])
        .map(|shift| along(side, shift))
        .filter(|&shift| {
            is_allowed(shift)
                && space.cast_box(aabb, shift).is_none()
                && space.cast_box(aabb.at(aabb.center + shift), onward).is_none()
        })
        .min_by(|a, b| a.length().total_cmp(&b.length()))
}
