//! When a moving box first touches one edge.
//!
//! Three axes can separate them: the box's two, and the edge's normal. They overlap from the last
//! moment at which one of those stops separating them, and that axis is the surface that is met.

use super::Blocking;
use crate::float::{NOISE, SAME_TIME};
use crate::outline::Edge;
use crate::sweep::exact::leg::Surface;
use crate::sweep::exact::math::dot;
use crate::sweep::exact::path::{Passage, Path};

pub(in crate::sweep) struct EdgeTouch {
    pub(in crate::sweep) time: f64,
    pub(super) surface: Surface,
    /// With its outward side toward the box.
    pub(super) edge: Edge,
}

impl Path {
    /// `None` also if the edge passes through the box from the start, so that it can move out.
    #[inline(always)]
    pub(in crate::sweep) fn touch(&self, edge: Edge, blocking: Blocking) -> Option<EdgeTouch> {
        let (edge, approach) = self.facing(edge, blocking)?;
        let Passage { entry: mut time, exit, mut surface } = self.passage(edge.bounds());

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
