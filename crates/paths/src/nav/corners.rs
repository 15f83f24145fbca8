//! Finds the places where a shortest path can turn: the outer corners of the walls, grown by the box.

use tilehit::{Aabb, Shape, Vec2, internal};

use super::shapes::{for_each_vertex, tile_vertices};
use super::walls::Walls;
use crate::plane::{Point, Rect, dot, length, minus, narrow, widen};

/// A place where the box touches a vertex of a wall with one of its own corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub(super) place: Vec2,
    /// The unit normals of the two faces that meet here. Both lie in one quadrant.
    pub(super) normals: [Vec2; 2],
}

impl Corner {
    /// Whether the line from here to another place only grazes the corner. A shortest path has no use for
    /// any other line, since that leads into the wall at one of its ends.
    #[inline]
    pub(super) fn is_grazed_toward(&self, other: Vec2, margin: f32) -> bool {
        let [first, second] = self.normals.map(|normal| normal.dot(other - self.place));
        first.min(second) <= margin && first.max(second) >= -margin
    }
}

/// Visits each corner whose place is in an area.
pub(super) fn for_each_corner(walls: &Walls, area: Rect, mut visit: impl FnMut(Corner)) {
    let around = area.grown(walls.half_size() + walls.margins() * 2.0);
    let mut visit_vertex = |vertex: Vec2, edges: &[Point]| {
        for quadrant in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
            if let Some(normals) = normals_in(quadrant, edges) {
                let place = place_beside(vertex, quadrant, walls.size);
                if !walls.is_clear(place) {
                    continue;
                }
                let place = walls.attainable_from(narrow(quadrant), place);
                if area.holds(place) {
                    visit(Corner { place, normals });
                }
            }
        }
    };
    for_each_tile_vertex(walls, around, &mut visit_vertex);
    for_each_vertex(walls, around, |vertex| {
        if around.holds(vertex.at) {
            let edge_to =
                |end: Option<Vec2>| minus(widen(end.unwrap_or(vertex.at)), widen(vertex.at));
            visit_vertex(vertex.at, &[edge_to(vertex.before), edge_to(vertex.after)]);
        }
    });
}

/// Visits the vertices of tiles, each with the directions of all the tiles' edges that leave it.
fn for_each_tile_vertex(walls: &Walls, area: Rect, visit: &mut impl FnMut(Vec2, &[Point])) {
    let layout = walls.grid.layout();
    let [width, height] = widen(layout.tile_size());
    let [columns, rows] = area.cells(layout);
    // Each of the four cells around a vertex has it in another of its own corners.
    let own_corners = [[1, 1], [1, 0], [0, 1], [0, 0]];
    for row in *rows.start()..=rows.end() + 1 {
        let shapes_of = |column| [row - 1, row].map(|row| walls.grid.tile([column, row]).shape());
        let mut right = shapes_of(columns.start() - 1);
        for column in *columns.start()..=columns.end() + 1 {
            let left = core::mem::replace(&mut right, shapes_of(column));
            let shapes = [left[0], left[1], right[0], right[1]];
            let count = |wanted| shapes.iter().filter(|&&shape| shape == wanted).count();
            if count(Shape::Empty) == 4 || count(Shape::Full) > 1 {
                continue;
            }
            let (mut edges, mut edge_count) = ([[0.0; 2]; 8], 0);
            for (shape, own) in shapes.into_iter().zip(own_corners) {
                let vertices = tile_vertices(shape);
                let Some(index) = vertices.iter().position(|&it| it == own) else { continue };
                for neighbour in [index + 1, index + vertices.len() - 1] {
                    let [x, y] = vertices[neighbour % vertices.len()];
                    edges[edge_count] =
                        [f64::from(x - own[0]) * width, f64::from(y - own[1]) * height];
                    edge_count += 1;
                }
            }
            if edge_count > 0 {
                visit(layout.cell_corner([column, row]), &edges[..edge_count]);
            }
        }
    }
}

/// The outermost of the directions in a quadrant that point away from all the edges that leave a vertex.
/// `None` if there is no span of those, so that the box can't turn round the vertex on that side.
fn normals_in(quadrant: Point, edges: &[Point]) -> Option<[Vec2; 2]> {
    let mut span = [[quadrant[0], 0.0], [0.0, quadrant[1]]];
    for &edge in edges.iter().filter(|&&edge| edge != [0.0; 2]) {
        let leanings = span.map(|normal| dot(normal, edge));
        if leanings[0] >= 0.0 && leanings[1] >= 0.0 {
            return None;
        }
        for (normal, leaning) in span.iter_mut().zip(leanings) {
            if leaning > 0.0 {
                *normal = [edge[1].abs() * quadrant[0], edge[0].abs() * quadrant[1]];
            }
        }
    }
    Some(span.map(|normal| narrow(normal.map(|part| part / length(normal)))))
}

/// The place of a box that lies in a quadrant as seen from a vertex, and touches that vertex. With a size
/// such as 22.4 that place is not a float, and the nearest one that is clear takes its place.
fn place_beside(vertex: Vec2, quadrant: Point, size: Vec2) -> Vec2 {
    let vertex = vertex.to_array();
    let mut place =
        [0, 1].map(|axis| vertex[axis] + quadrant[axis] as f32 * size.to_array()[axis] / 2.0);
    loop {
        let [min, max] = internal::rounded_corners(Aabb::new(place, size)).map(Vec2::to_array);
        let mut is_clear = true;
        for axis in 0..2 {
            if quadrant[axis] > 0.0 && min[axis] < vertex[axis] {
                place[axis] = (place[axis] + (vertex[axis] - min[axis])).max(place[axis].next_up());
                is_clear = false;
            } else if quadrant[axis] < 0.0 && max[axis] > vertex[axis] {
                place[axis] =
                    (place[axis] - (max[axis] - vertex[axis])).min(place[axis].next_down());
                is_clear = false;
            }
        }
        if is_clear {
            return place.into();
        }
    }
}
