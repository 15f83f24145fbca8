//! The area that is visible from a point, worked out one triangle at a time with no list of edges.
//!
//! The square around the eye is swept in four quarters. In a quarter, a ray is known by its slope,
//! from -1 to 1, and a point by its depth along the quarter's middle. A straight wall's nearness,
//! which is one over that depth, is then a linear function of the slope. The sweep follows the
//! nearest wall until that ends or another becomes nearer.

use super::Space;
use crate::geometry::Bounds;
use crate::outline::Edge;
use crate::{MAX_COORDINATE, Vec2};

/// The middle of each quarter, clockwise on the screen.
const QUARTERS: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

/// A wall is looked for this far past the slope at which the last one ended, and a wall must be
/// nearer by this share to hide another. That is far below a float, and far above the noise of `f64`.
const HAIR: f64 = 1e-9;

/// An edge that faces the eye. Its nearness is `offset + rate * slope`, between two slopes.
#[derive(Clone, Copy)]
struct Wall {
    offset: f64,
    rate: f64,
    first: f64,
    last: f64,
}

impl Wall {
    fn nearness(self, slope: f64) -> f64 {
        self.offset + self.rate * slope
    }

    /// The first slope from `from` to `to` at which this wall is in front of another.
    fn starts_to_hide(self, other: Self, from: f64, to: f64) -> Option<f64> {
        let (from, to) = (from.max(self.first), to.min(self.last));
        if from >= to {
            return None;
        }
        let lead = |slope| self.nearness(slope) - other.nearness(slope);
        let is_in_front = |slope| lead(slope) > HAIR * other.nearness(slope);
        if is_in_front(from) {
            Some(from)
        } else if is_in_front(to) {
            let share = (lead(from) / (lead(from) - lead(to))).max(0.0);
            Some(from + (to - from) * share)
        } else {
            None
        }
    }
}

pub(super) struct VisibleArea<'a> {
    space: Space<'a>,
    eye: Vec2,
    range: f64,
    /// Whether the eye lies on an edge, and so may look straight into a wall.
    is_on_edge: bool,
    /// The index of the quarter that is being swept, and the slope that the sweep has reached.
    quarter: usize,
    slope: f64,
}

impl<'a> VisibleArea<'a> {
    pub(super) fn new(space: Space<'a>, eye: Vec2, range: f32) -> Self {
        let mut area =
            Self { space, eye, range: range.into(), is_on_edge: false, quarter: 0, slope: -1.0 };
        let is_valid = eye.is_within(MAX_COORDINATE) && range > 0.0 && range <= MAX_COORDINATE;
        if !is_valid || space.cast_ray(eye, [1.0, 0.0]).is_some_and(|hit| hit.started_inside) {
            area.quarter = QUARTERS.len();
            return area;
        }
        let mut is_on_edge = false;
        area.for_each_face(Bounds::at(eye), |edge| is_on_edge |= area.passes_through_eye(edge));
        Self { is_on_edge, ..area }
    }

    fn for_each_face(&self, area: Bounds, visit: impl FnMut(Edge)) {
        let wider = Bounds { min: area.min.map(f32::next_down), max: area.max.map(f32::next_up) };
        self.space.solver(&self.space.blocking(None)).for_each_face_in(wider, visit);
    }

    fn passes_through_eye(&self, edge: Edge) -> bool {
        edge.gap(self.eye.to_array().map(f64::from)) == 0.0
            && edge.bounds().touches(Bounds::at(self.eye))
    }

    /// A point's depth along the quarter's middle, and its distance to the side of that.
    fn seen_from_eye(&self, point: Vec2) -> [f64; 2] {
        let [forward_x, forward_y] = QUARTERS[self.quarter];
        let x = f64::from(point.x) - f64::from(self.eye.x);
        let y = f64::from(point.y) - f64::from(self.eye.y);
        [x * forward_x + y * forward_y, y * forward_x - x * forward_y]
    }

    fn offset_at(&self, slope: f64, depth: f64) -> [f64; 2] {
        let [x, y] = QUARTERS[self.quarter];
        [(x - y * slope) * depth, (y + x * slope) * depth]
    }

    fn point_at(&self, slope: f64, depth: f64) -> Vec2 {
        let [x, y] = self.offset_at(slope, depth);
        Vec2::new((f64::from(self.eye.x) + x) as f32, (f64::from(self.eye.y) + y) as f32)
    }

    fn point_on(&self, wall: Wall, slope: f64) -> Vec2 {
        let nearness = wall.nearness(slope.max(wall.first));
        self.point_at(slope, 1.0 / nearness.max(1.0 / self.range))
    }

    /// The wall that an edge is, unless it faces away from the eye or lies behind it.
    fn wall_of(&self, edge: Edge) -> Option<Wall> {
        // An edge that faces the eye runs anticlockwise around it.
        let [first_depth, first_side] = self.seen_from_eye(edge.to);
        let [last_depth, last_side] = self.seen_from_eye(edge.from);
        let area = edge.gap(self.eye.to_array().map(f64::from));
        if area <= 0.0 || first_depth <= 0.0 && last_depth <= 0.0 {
            return None;
        }
        Some(Wall {
            offset: (last_side - first_side) / area,
            rate: (first_depth - last_depth) / area,
            first: if first_depth > 0.0 { first_side / first_depth } else { f64::NEG_INFINITY },
            last: if last_depth > 0.0 { last_side / last_depth } else { f64::INFINITY },
        })
    }

    /// The side of the square, which ends every ray.
    fn horizon(&self) -> Wall {
        Wall { offset: 1.0 / self.range, rate: 0.0, first: -1.0, last: 1.0 }
    }

    fn nearest_wall(&self, slope: f64) -> Wall {
        let rank = |wall: Wall| (wall.nearness(slope), wall.rate, wall.last, wall.first);
        let mut nearest = self.horizon();
        // Most rays are short, so the search starts near the eye.
        let mut depth = f64::from(self.space.grid.layout().tile_size().length());
        loop {
            depth = (2.0 * depth).min(self.range);
            self.for_each_face(Bounds::between(self.eye, self.point_at(slope, depth)), |edge| {
                if let Some(wall) = self.wall_of(edge)
                    && (wall.first..wall.last).contains(&slope)
                    && rank(wall) > rank(nearest)
                {
                    nearest = wall;
                }
            });
            if depth == self.range || nearest.nearness(slope) * depth >= 1.0 {
                return nearest;
            }
        }
    }

    /// The slope up to which a wall, which is the nearest at `from`, stays the nearest.
    fn end_of_view(&self, wall: Wall, from: f64) -> f64 {
        let last = wall.last.min(1.0);
        let last = self.horizon().starts_to_hide(wall, from, last).unwrap_or(last);
        let far_side = Bounds::between(self.point_on(wall, from), self.point_on(wall, last));
        let mut end = last;
        self.for_each_face(far_side.union(Bounds::at(self.eye)), |edge| {
            if let Some(other) = self.wall_of(edge) {
                end = end.min(other.starts_to_hide(wall, from, last).unwrap_or(last));
            } else if self.is_on_edge && self.passes_through_eye(edge) {
                // Along such an edge, the view changes from open to blocked.
                for corner in [edge.from, edge.to] {
                    let [depth, side] = self.seen_from_eye(corner);
                    if depth > 0.0 && side / depth > from {
                        end = end.min(side / depth);
                    }
                }
            }
        });
        end
    }

    fn looks_into_wall(&self, slope: f64) -> bool {
        let way = self.offset_at(slope, self.range).map(|part| part as f32);
        self.is_on_edge && self.space.cast_ray(self.eye, way).is_some_and(|hit| hit.time == 0.0)
    }
}

impl Iterator for VisibleArea<'_> {
    type Item = [Vec2; 2];

    fn next(&mut self) -> Option<[Vec2; 2]> {
        while self.quarter < QUARTERS.len() {
            let from = self.slope;
            let wall = self.nearest_wall(from + HAIR);
            let to = self.end_of_view(wall, from + HAIR);
            let corners = [self.point_on(wall, from), self.point_on(wall, to)];
            let has_area = corners[0] != corners[1] && !self.looks_into_wall(from.midpoint(to));
            if to + 2.0 * HAIR < 1.0 {
                self.slope = to;
            } else {
                self.quarter += 1;
                self.slope = -1.0;
            }
            if has_area {
                return Some(corners);
            }
        }
        None
    }
}
