//! Finds the place nearest to a goal, among those that a box can get to.
//!
//! If the box can't get to the goal, then it touches a wall at that place. So the place is on a face of a
//! grown wall: where the face comes nearest to the goal, or where another grown wall cuts the face off.

use alloc::vec::Vec;

use tilehit::Vec2;

use super::Nav;
use super::regions::Regions;
use crate::NoWay;
use crate::plane::{Point, Rect, along, distance, dot, length, minus, narrow, widen};

/// A place that rounding has put into a wall is tried this many margins further along its face. The tip of a
/// sharp wedge needs the larger ones.
const BACK_OFFS: [f64; 5] = [0.0, 0.5, 4.0, 32.0, 256.0];

#[derive(Clone, Debug, Default)]
pub(super) struct Nearest {
    /// Clear places, each with its distance from the goal.
    candidates: Vec<(f64, Vec2)>,
}

/// A rectangle or an edge, grown by the box: the points within `half` of the line between two ends.
#[derive(Clone, Copy)]
struct GrownWall {
    ends: [Point; 2],
    half: Point,
}

/// One side of a grown wall.
#[derive(Clone, Copy)]
struct Face {
    start: Point,
    /// From its start to its end.
    step: Point,
    /// -1, 0 or 1 for each axis.
    outward: Point,
}

impl Nearest {
    /// `regions` has been connected to `from`. `limit` is the most places to try.
    pub(super) fn find(
        &mut self,
        nav: &Nav,
        regions: &Regions,
        [from, goal]: [Vec2; 2],
        limit: usize,
    ) -> Result<Vec2, NoWay> {
        let mut best = from;
        for (id, node) in (0..).zip(&nav.graph.nodes) {
            if regions.is_connected(id) && distance(node.corner.place, goal) < distance(best, goal)
            {
                best = node.corner.place;
            }
        }
        let can_get_to = |place: Vec2| {
            let mut has_way = nav.walls.leg(from, place).is_some();
            if !has_way && regions.bounds().is_some() {
                nav.graph.for_each_grazed(&nav.walls, place, regions.bounds(), |corner| {
                    has_way = has_way
                        || (regions.is_connected(corner.id)
                            && nav.walls.leg(corner.place, place).is_some());
                });
            }
            has_way
        };

        // The place is mostly close by, so the search widens in rings.
        let (mut inner, mut outer) = (0.0, length(widen(nav.walls.grid.layout().tile_size())));
        let mut work = 0;
        while inner < distance(best, goal) {
            self.list_candidates(nav, goal, [inner, outer.min(distance(best, goal))]);
            for &(_, place) in &self.candidates {
                if work == limit {
                    return Err(NoWay::OutOfWork);
                }
                work += 1;
                if can_get_to(place) {
                    return Ok(place);
                }
            }
            (inner, outer) = (outer, outer * 2.0);
        }
        Ok(best)
    }

    /// Lists the candidates between two distances from the goal, the nearest first.
    fn list_candidates(&mut self, nav: &Nav, goal: Vec2, [inner, outer]: [f64; 2]) {
        self.candidates.clear();
        let area = Rect::at(goal).grown(narrow([outer; 2]));
        if !area.touches(Rect::of_grid(nav.walls.grid.layout())) {
            return;
        }
        let margin = f64::from(nav.walls.margin);
        let mut try_face = |face: Face| {
            let (face_length, to_goal) = (length(face.step), minus(widen(goal), face.start));
            if face_length == 0.0 {
                return;
            }
            let mut add = |time: f64, direction: f64| {
                let place = along(face.start, face.step, time);
                if (inner..outer).contains(&length(minus(place, widen(goal)))) {
                    let onward = face.step.map(|part| part * direction / face_length);
                    if let Some(place) = clear_place(nav, place, onward, face.outward) {
                        self.candidates.push((distance(place, goal), place));
                    }
                }
            };
            let nearest = (dot(to_goal, face.step) / dot(face.step, face.step)).clamp(0.0, 1.0);
            if length(minus(along(face.start, face.step, nearest), widen(goal))) >= outer {
                return;
            }
            add(nearest, 0.0);
            let [start, end] = [0.0, 1.0].map(|time| narrow(along(face.start, face.step, time)));
            let around_face = Rect::at(start).union(Rect::at(end)).intersection(area);
            for_each_wall(nav, around_face, |other| {
                if let Some([enters, leaves]) = other.span_of(face, margin) {
                    if enters >= 0.0 {
                        add(enters, -1.0);
                    }
                    if leaves <= 1.0 {
                        add(leaves, 1.0);
                    }
                }
            });
        };
        for_each_wall(nav, area, |wall| wall.faces().for_each(&mut try_face));
        self.candidates.sort_unstable_by(|(a, first), (b, second)| {
            a.total_cmp(b).then(first.x.total_cmp(&second.x)).then(first.y.total_cmp(&second.y))
        });
        self.candidates.dedup();
    }
}

/// The first clear float at a place on a face, or a little `onward` or `outward` from there.
fn clear_place(nav: &Nav, place: Point, onward: Point, outward: Point) -> Option<Vec2> {
    let margin = f64::from(nav.walls.margin);
    for back_off in BACK_OFFS {
        // The small stand-offs are for a gap that the box fits with only a float to spare.
        for stand_off in [0.0, 0.5, 0.125, 0.03125, -0.03125] {
            let place = along(along(place, onward, back_off * margin), outward, stand_off * margin);
            if nav.walls.is_clear(narrow(place)) {
                return Some(nav.walls.attainable(narrow(place)));
            }
        }
    }
    None
}

/// Visits the grown walls that may touch an area, and those that the grid's border makes.
fn for_each_wall(nav: &Nav, area: Rect, mut visit: impl FnMut(GrownWall)) {
    let (layout, rows) = (nav.walls.grid.layout(), &nav.graph.rows);
    let half = widen(nav.walls.half_size());
    let of_rect = |Rect { min, max }: Rect| {
        let extent = minus(widen(max), widen(min));
        GrownWall { ends: [along(widen(min), extent, 0.5); 2], half: along(half, extent, 0.5) }
    };
    let around = area.grown(nav.walls.half_size() + nav.walls.margins());
    let [_, near_rows] = around.cells(layout);
    for row in near_rows.map(|row| row as usize) {
        let blockers = &rows.blockers[row];
        let first = blockers.partition_point(|it| it.sides[1] < around.min.x);
        for blocker in blockers[first..].iter().take_while(|it| it.sides[0] <= around.max.x) {
            visit(match blocker.edge {
                Some(edge) => GrownWall { ends: edge.map(widen), half },
                None => of_rect(Rect {
                    min: Vec2::new(blocker.sides[0], rows.faces[row]),
                    max: Vec2::new(blocker.sides[1], rows.faces[row + 1]),
                }),
            });
        }
    }
    let (grid, tile) = (Rect::of_grid(layout), layout.tile_size());
    let Rect { min, max } = grid.grown(tile);
    for side in [
        Rect { min, max: Vec2::new(max.x, grid.min.y) },
        Rect { min, max: Vec2::new(grid.min.x, max.y) },
        Rect { min: Vec2::new(min.x, grid.max.y), max },
        Rect { min: Vec2::new(grid.max.x, min.y), max },
    ] {
        visit(of_rect(side));
    }
}

impl GrownWall {
    /// The directions along which it has faces: the two axes, and the normal of its edge.
    fn axes(&self) -> impl Iterator<Item = Point> + use<> {
        let step = minus(self.ends[1], self.ends[0]);
        let is_slanted = step[0] != 0.0 && step[1] != 0.0;
        let normal = is_slanted.then(|| [-step[1], step[0]].map(|part| part / length(step)));
        [[1.0, 0.0], [0.0, 1.0]].into_iter().chain(normal)
    }

    fn faces(self) -> impl Iterator<Item = Face> {
        self.axes().flat_map(move |[x, y]| [self.face_toward([x, y]), self.face_toward([-x, -y])])
    }

    fn face_toward(&self, normal: Point) -> Face {
        let outward = normal.map(|part| if part == 0.0 { 0.0 } else { part.signum() });
        let shift = [outward[0] * self.half[0], outward[1] * self.half[1]];
        let [a, b] = self.ends.map(|end| along(end, shift, 1.0));
        let Some(flat_axis) = outward.iter().position(|&part| part == 0.0) else {
            return Face { start: a, step: minus(b, a), outward };
        };
        // A flat face is the box's own side at the outer end, or at both ends if they are level.
        let lead = dot(minus(b, a), normal);
        let [a, b] = if lead == 0.0 { [a, b] } else { [if lead > 0.0 { b } else { a }; 2] };
        let (mut start, mut step) = (a, [0.0; 2]);
        start[flat_axis] = a[flat_axis].min(b[flat_axis]) - self.half[flat_axis];
        step[flat_axis] = (a[flat_axis] - b[flat_axis]).abs() + 2.0 * self.half[flat_axis];
        Face { start, step, outward }
    }

    /// From when to when a point that goes along a face is in this wall. The face takes the times 0 to 1.
    fn span_of(&self, face: Face, margin: f64) -> Option<[f64; 2]> {
        let [mut enters, mut leaves] = [f64::NEG_INFINITY, f64::INFINITY];
        for axis in self.axes() {
            let reach = self.half[0] * axis[0].abs() + self.half[1] * axis[1].abs();
            let [a, b] = self.ends.map(|end| dot(minus(end, face.start), axis));
            let (least, most, speed) = (a.min(b) - reach, a.max(b) + reach, dot(face.step, axis));
            if speed == 0.0 {
                if least > margin || most < -margin {
                    return None;
                }
            } else {
                enters = enters.max((least / speed).min(most / speed));
                leaves = leaves.min((least / speed).max(most / speed));
            }
        }
        let slack = margin / length(face.step);
        (enters <= leaves + slack && enters <= 1.0 && leaves >= 0.0).then_some([enters, leaves])
    }
}
