//! A touch as the caller sees it.

use super::footprint::Footprint;
use super::leg::{Leg, Touch};
use super::math::{narrow, unit};
use crate::simd::{Lanes, Quad};
use crate::sweep::Contact;
use crate::{Cell, Grid, Vec2};

/// Describes a touch, given where the box is at that moment.
#[inline(always)]
pub(super) fn of_touch(leg: &Leg, touch: &Touch, position: Vec2, footprint: &Footprint) -> Contact {
    let outward = leg.outward(touch);
    let normal = narrow(if touch.flat_axis().is_some() { outward } else { unit(outward) });
    let point = touching_point(footprint.edges, leg.bounds(touch.cell), Quad::twice(normal));
    let is_in_grid = leg.grid.layout().index_of(touch.cell).is_some();
    Contact {
        time: touch.time as f32,
        position,
        point,
        normal,
        cell: if is_in_grid { touch.cell.into() } else { true_cell(leg.grid, touch.cell, point) },
        tile: leg.grid.stored_tile(touch.cell),
        outline: None,
        body: None,
        started_inside: false,
    }
}

/// The contact of a cast that starts inside a cell's tile.
pub(super) fn inside(grid: &Grid, cell: [i32; 2], position: Vec2) -> Contact {
    let tile = grid.stored_tile(cell);
    Contact { cell: true_cell(grid, cell, position), tile, ..Contact::inside(position) }
}

/// The cell of a contact at a point. The solver counts all that is beyond a border as one cell.
#[inline(never)]
pub(super) fn true_cell(grid: &Grid, mut cell: [i32; 2], point: Vec2) -> Cell {
    for (axis, index) in cell.iter_mut().enumerate() {
        let count = grid.faces[axis].count;
        if !(0..count).contains(index) {
            let actual = grid.layout().index_at(axis, point.to_array()[axis]);
            *index = if *index < 0 { actual.min(-1) } else { actual.max(count) };
        }
    }
    cell.into()
}

/// The middle of the side or corner of a box that faces a surface, cut to the surface's `bounds`.
#[inline(always)]
pub(in crate::sweep) fn touching_point(edges: Quad, bounds: Quad, normal: Quad) -> Vec2 {
    let (min, max) = (edges, edges.swap_halves());
    let middle = (min.max(bounds) + max.min(bounds.swap_halves())) * Quad::splat(0.5);
    let facing_side = normal.is_negative().select(max, min);
    Quad::splat(0.0).lt(normal.abs()).select(facing_side, middle).xy()
}
