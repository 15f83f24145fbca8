//! The pushes that leave a box resting on an outline or a body.
//!
//! Those for one edge lie on a few segments: the box's corner goes along the edge, or one of its
//! sides goes past an end. As among tiles, the shortest clear push is the nearest point of one such
//! segment, or the crossing of two.

use super::{Blocking, Shapes};
use crate::float::WEDGE_FLOATS;
use crate::geometry::Bounds;
use crate::outline::Edge;
use crate::sweep::exact::footprint;
use crate::sweep::exact::math::{dot, narrow, widen};
use crate::sweep::exact::path::Path;
use crate::sweep::exact::resting::Line;
use crate::{Aabb, Vec2};

/// The pushes on a line that are within some bounds.
#[derive(Clone, Copy)]
struct Segment {
    /// Its normal points to the side on which the box is free.
    line: Line,
    pushes: Bounds,
}

/// Calls `consider` with each push worth trying that is within `reach` on both axes.
pub(in crate::sweep) fn for_each_push(
    shapes: &Shapes,
    aabb: Aabb,
    reach: Vec2,
    mut consider: impl FnMut([f64; 2]),
) {
    let start: Bounds = footprint::edges(aabb).into();
    let float = footprint::float_spacing(Aabb::new(aabb.center, aabb.size + reach * 2.0));
    let in_reach = Bounds::at(Vec2::ZERO).grown(reach);
    shapes.for_each_edge(Path::still(start.grown(reach)), |edge, blocking, _| {
        for segment in
            segments(edge, blocking, start).filter(|segment| segment.pushes.touches(in_reach))
        {
            let pushes = segment.pushes.intersection(in_reach).grown(float);
            let is_on_it = |push| pushes.touches(Bounds::at(narrow(push)));
            if is_on_it(segment.line.nearest()) {
                consider(segment.line.nearest());
            }
            // All that the box could touch on its way along the segment.
            let swept = Bounds::from(start.lanes() + pushes.lanes());
            shapes.for_every_edge_in(swept, |edge, blocking| {
                for other in segments(edge, blocking, start) {
                    let crossing = segment.line.crossing(other.line);
                    if is_on_it(crossing)
                        && other.pushes.grown(float).touches(Bounds::at(narrow(crossing)))
                    {
                        consider(crossing);
                        consider(eased(segment.line, float).crossing(eased(other.line, float)));
                    }
                }
            });
        }
    });
}

fn eased(Line { normal, offset }: Line, float: Vec2) -> Line {
    Line { normal, offset: offset + WEDGE_FLOATS * dot(normal.map(f64::abs), widen(float)) }
}

fn segments(edge: Edge, blocking: Blocking, start: Bounds) -> impl Iterator<Item = Segment> {
    let sides = [
        (blocking != Blocking::OneWay).then_some(edge),
        (blocking == Blocking::Line).then(|| edge.reversed()),
    ];
    let along = sides.into_iter().flatten().filter(|edge| edge.is_slanted()).map(move |edge| {
        let [corner, _] = edge.near_and_far_corner(start);
        let pushes = Bounds::between(edge.from - narrow(corner), edge.to - narrow(corner));
        Segment { line: Line { normal: edge.outward(), offset: -edge.gap(corner) }, pushes }
    });
    let ways = [[0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]]
        .into_iter()
        .filter(move |_| blocking != Blocking::OneWay);
    along.chain(ways.map(move |way| past_end(edge, way.into(), start)))
}

/// The box is beyond the edge in one of the four directions, and touches the end that sticks out.
fn past_end(edge: Edge, way: Vec2, start: Bounds) -> Segment {
    let end = match (edge.from - edge.to).dot(way) {
        0.0 => edge.bounds(),
        0.0.. => Bounds::at(edge.from),
        _ => Bounds::at(edge.to),
    };
    let axis = usize::from(way.x == 0.0);
    let sign = f64::from(way.x + way.y);
    let side = if sign > 0.0 { start.min[axis] } else { start.max[axis] };
    let shift = f64::from(end.min[axis]) - f64::from(side);
    let mut pushes = Bounds::between(
        Vec2::from(end.min) - start.max.into(),
        Vec2::from(end.max) - start.min.into(),
    );
    pushes.min[axis] = shift as f32;
    pushes.max[axis] = shift as f32;
    Segment { line: Line { normal: widen(way), offset: sign * shift }, pushes }
}
