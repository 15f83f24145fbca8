//! Slopes, outlines and doors as lists of vertices.

use alloc::vec::Vec;

use tilehit::{Layout, Shape, Vec2, internal};

use super::walls::Walls;
use crate::plane::Rect;

/// The vertices of a tile, clockwise, in cells from its top left. An empty tile has none.
pub(super) fn tile_vertices(shape: Shape) -> &'static [[i32; 2]] {
    match shape.slope_corner() {
        Some([false, false]) => &[[0, 0], [1, 0], [0, 1]],
        Some([true, false]) => &[[0, 0], [1, 0], [1, 1]],
        Some([true, true]) => &[[1, 0], [1, 1], [0, 1]],
        Some([false, true]) => &[[0, 0], [1, 1], [0, 1]],
        None if shape == Shape::Empty => &[],
        None => &[[0, 0], [1, 0], [1, 1], [0, 1]],
    }
}

pub(super) fn tile_edges(
    layout: &Layout,
    [column, row]: [i32; 2],
    shape: Shape,
) -> impl Iterator<Item = [Vec2; 2]> {
    let vertices = tile_vertices(shape);
    let vertex = move |index: usize| {
        let [x, y] = vertices[index % vertices.len()];
        layout.cell_corner([column + x, row + y])
    };
    (0..vertices.len()).map(move |index| [vertex(index), vertex(index + 1)])
}

/// A vertex of an outline or a door, with the vertices before and after it. The first vertex of a line has
/// none before it, and the last has none after it.
pub(super) struct Vertex {
    pub(super) before: Option<Vec2>,
    pub(super) at: Vec2,
    pub(super) after: Option<Vec2>,
}

/// Visits every vertex of each outline and door that touches an area, in a fixed order.
pub(super) fn for_each_vertex(walls: &Walls, area: Rect, mut visit: impl FnMut(Vertex)) {
    let area = area.grown(walls.margins()).aabb();
    let mut outlines = Vec::new();
    walls.grid.for_each_outline_near(area, |id, outline| outlines.push((id, outline)));
    outlines.sort_unstable_by_key(|(id, _)| *id);
    let mut vertices = Vec::new();
    for (_, outline) in outlines {
        vertices.clear();
        vertices.extend(outline.corners());
        visit_chain(&vertices, outline.has_inside(), &mut visit);
    }
    for door in walls.doors.overlapping(area) {
        let [min, max] = internal::rounded_corners(door);
        visit_chain(&Rect { min, max }.corners(), true, &mut visit);
    }
}

fn visit_chain(vertices: &[Vec2], is_closed: bool, visit: &mut impl FnMut(Vertex)) {
    for (index, &at) in vertices.iter().enumerate() {
        let mut before = vertices[..index].last();
        let mut after = vertices.get(index + 1);
        if is_closed {
            before = before.or(vertices.last());
            after = after.or(vertices.first());
        }
        visit(Vertex { before: before.copied(), at, after: after.copied() });
    }
}
