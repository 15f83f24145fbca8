//! Getting round a corner that a box only just caught.

use tilehit::sweep::Contact;
use tilehit::{Aabb, Filter, Grid, Vec2};

/// A vector along one axis.
pub(crate) fn along(axis: usize, length: f32) -> Vec2 {
    if axis == 0 { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) }
}

/// The shortest sideways move, up to `max_shift`, after which the box can go on past a flat contact.
pub(crate) fn sidestep(
    grid: &Grid,
    aabb: Aabb,
    contact: &Contact,
    max_shift: f32,
    filter: Filter,
) -> Option<Vec2> {
    let side = contact.normal.to_array().iter().position(|part| *part == 0.0)?;
    let aabb = aabb.at(contact.position);
    let layout = grid.layout();
    let onward = -contact.normal * (layout.tile_size().dot(contact.normal).abs() / 4.0);
    // Rounding can leave the exact shift a float short.
    let float = (aabb.center.to_array()[side].abs() + aabb.size.to_array()[side]) * f32::EPSILON;
    // It can get past at a corner of what it has met.
    let outline = contact.outline.and_then(|id| grid.outline(id));
    let cell_corners = [0, 1]
        .map(|step| layout.cell_corner([contact.cell.column + step, contact.cell.row + step]));
    let corners = outline
        .iter()
        .flat_map(|outline| outline.corners())
        .chain(cell_corners.into_iter().filter(|_| outline.is_none()));
    corners
        .flat_map(|corner| [corner - aabb.max(), corner - aabb.min()])
        .map(|shift| shift.to_array()[side])
        .flat_map(|shift| [shift, shift + (2.0 * float).copysign(shift)])
        .filter(|shift| shift.abs() <= max_shift)
        .map(|shift| along(side, shift))
        .filter(|&shift| {
            grid.cast_box(aabb, shift, filter).is_none()
                && grid.cast_box(aabb.at(aabb.center + shift), onward, filter).is_none()
        })
        .min_by(|a, b| a.length().total_cmp(&b.length()))
}
