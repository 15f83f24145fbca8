//! When a moving box first touches one edge.
//!
//! Three axes can separate them: the box's two, and the edge's normal. They overlap from the last
//! moment at which one of those stops separating them, and that axis is the surface that is met.

use super::Blocking;
use crate::float::{NOISE, SAME_TIME};
use crate::geometry::Bounds;
use crate::outline::Edge;
use crate::sweep::exact::leg::Surface;
use crate::sweep::exact::math::dot;

/// A box and the straight line that it moves along, for time from 0 to 1.
#[derive(Clone, Copy)]
pub(in crate::sweep) struct Path {
    pub(in crate::sweep) start: Bounds,
    pub(in crate::sweep) delta: [f64; 2],
}

pub(in crate::sweep) struct EdgeTouch {
    pub(in crate::sweep) time: f64,
    pub(super) surface: Surface,
    /// With its outward side toward the box.
    pub(super) edge: Edge,
}

impl Path {
    /// The span of time in which the box and some bounds overlap on an axis. It may be empty.
    #[inline(always)]
    fn span(&self, axis: usize, bounds: Bounds) -> [f64; 2] {
        let ahead = f64::from(bounds.min[axis]) - f64::from(self.start.max[axis]);
        let behind = f64::from(bounds.max[axis]) - f64::from(self.start.min[axis]);
        let delta = self.delta[axis];
        if delta == 0.0 {
            let always = ahead < 0.0 && behind > 0.0;
            [if always { f64::NEG_INFINITY } else { f64::INFINITY }, f64::INFINITY]
        } else if delta > 0.0 {
            [ahead / delta, behind / delta]
        } else {
            [behind / delta, ahead / delta]
        }
    }

    /// Around the box at its start and at its end.
    #[inline(always)]
    pub(super) fn bounds(self) -> Bounds {
        let moved =
            |sides: [f32; 2]| [0, 1].map(|axis| (f64::from(sides[axis]) + self.delta[axis]) as f32);
        self.start.union(Bounds { min: moved(self.start.min), max: moved(self.start.max) })
    }

    /// A test for bounds that the box may touch. It errs toward yes, and needs no division.
    #[inline(always)]
    pub(in crate::sweep) fn nearness(self) -> impl Fn(Bounds) -> bool + Copy {
        let around = self.bounds();
        let is_long = around.perimeter() > 4.0 * self.start.perimeter();
        move |bounds| bounds.touches(around) && (!is_long || self.passes_by(bounds))
    }

    /// Whether some bounds reach the strip that the box sweeps, if it goes on for ever.
    fn passes_by(&self, bounds: Bounds) -> bool {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let from = |side: f32, edge: f32| f64::from(side) - f64::from(edge);
            [
                from(bounds.min[axis], self.start.max[axis]),
                from(bounds.max[axis], self.start.min[axis]),
            ]
        });
        let [dx, dy] = self.delta;
        let [across, down] = [[left * dy, right * dy], [top * dx, bottom * dx]]
            .map(|[a, b]| if a < b { [a, b] } else { [b, a] });
        across[0] <= down[1] && down[0] <= across[1]
    }

    /// `None` also if the edge passes through the box from the start, so that it can move out.
    #[inline(always)]
    pub(in crate::sweep) fn touch(&self, edge: Edge, blocking: Blocking) -> Option<EdgeTouch> {
        let (edge, approach) = self.facing(edge, blocking)?;
        let [[enter_x, exit_x], [enter_y, exit_y]] =
            [0, 1].map(|axis| self.span(axis, edge.bounds()));
        let mut time = enter_x.max(enter_y);
        let exit = exit_x.min(exit_y);
        let mut surface = match enter_x - enter_y {
            lead if lead > SAME_TIME => Surface::Upright,
            lead if lead < -SAME_TIME => Surface::Level,
            _ => Surface::Corner,
        };

        if edge.is_slanted() {
            let [near, far] = edge.near_and_far_corner(self.start).map(|corner| edge.gap(corner));
            let noise = NOISE * (far - near + self.scale_of(edge));
            // Gaps are compared, and not times, which mean little on a course that is nearly parallel.
            if approach == 0.0 {
                // A line that is met end on must pass between the box's corners.
                (near < -noise).then_some(())?;
            } else if near - approach * time >= -noise {
                time = time.max(near / approach);
                surface = Surface::Slope;
            }
            let is_past = far - approach * time.max(0.0) <= noise;
            if is_past && surface != Surface::Slope || far <= 0.0 {
                return None;
            }
        }

        let lasts = time < 1.0 && time.max(0.0) + SAME_TIME < exit;
        let lands = match surface {
            Surface::Upright => false,
            Surface::Level | Surface::Corner => self.delta[1] > 0.0,
            Surface::Slope | Surface::Notch => edge.outward()[1] < 0.0,
        };
        let blocks = lands || blocking != Blocking::OneWay;
        let time = if time > 0.0 { time } else { 0.0 };
        (lasts && blocks && !edge.passes_through(self.start)).then_some(EdgeTouch {
            time,
            surface,
            edge,
        })
    }

    /// The edge with its outward side toward the box, and how fast the gap to it shrinks. `None` if
    /// it can't be met from this side.
    #[inline(always)]
    fn facing(&self, edge: Edge, blocking: Blocking) -> Option<(Edge, f64)> {
        let outward = edge.outward();
        let approach = -dot(self.delta, outward);
        // What is left after sliding is parallel to the edge but for rounding.
        let is_parallel = approach.abs() <= (self.delta[0] * outward[0]).abs() * NOISE;
        match blocking {
            Blocking::Line if is_parallel => Some((edge, 0.0)),
            Blocking::Line if approach < 0.0 => Some((edge.reversed(), -approach)),
            // A box that draws away from a one-way slope's line can still come down on its tip.
            Blocking::OneWay if is_parallel => Some((edge, 0.0)),
            Blocking::OneWay if approach < 0.0 => Some((edge.reversed(), -approach)),
            _ => (approach > 0.0 && !is_parallel).then_some((edge, approach)),
        }
    }

    /// The size of the products that make up a gap to an edge during the move.
    #[inline(always)]
    fn scale_of(&self, edge: Edge) -> f64 {
        let [x, y] = edge.outward().map(f64::abs);
        x * (y + self.delta[0].abs()) + y * (x + self.delta[1].abs())
    }
}
