//! Bodies, as the solver sees them.

use super::contact::touching_point;
use super::edge_blocking::Blocking;
use super::footprint;
use super::leg::Surface;
use super::math::{face_normal, narrow, offset_by, widen};
use super::path::Path;
use super::settle::against_faces;
use super::solid::Solid;
use crate::body_id::BodyId;
use crate::float::SAME_TIME;
use crate::geometry::Bounds;
use crate::outline::Edge;
use crate::simd::{Lanes, Quad};
use crate::sweep::{Contact, Response};
use crate::{Aabb, Cell, Grid, Tile, Vec2};

/// A body that blocks the query at hand.
#[derive(Clone, Copy)]
pub(crate) struct Obstacle {
    pub(crate) id: BodyId,
    pub(crate) bounds: Bounds,
    pub(crate) kind: Tile,
    pub(crate) is_one_way: bool,
    pub(crate) response: Response,
}

/// How a query finds the bodies in its way.
pub(crate) trait Obstacles {
    /// Visits at least each one that the path touches. No result may depend on their order.
    fn for_each_near(&self, path: Path, visit: &mut dyn FnMut(Obstacle));

    /// The same for an area, and open to being inlined.
    #[inline(always)]
    fn for_each_in(&self, area: Bounds, mut visit: impl FnMut(Obstacle))
    where
        Self: Sized,
    {
        self.for_each_near(Path::still(area), &mut visit);
    }

    /// The lowest id of the solid ones that pass a test, which only those that touch `area` do.
    #[inline(always)]
    fn first_solid(&self, area: Bounds, test: &dyn Fn(Bounds) -> bool) -> Option<Obstacle> {
        let mut first: Option<Obstacle> = None;
        self.for_each_near(Path::still(area), &mut |obstacle| {
            let is_earlier = first.is_none_or(|first| obstacle.id < first.id);
            if is_earlier && !obstacle.is_one_way && test(obstacle.bounds) {
                first = Some(obstacle);
            }
        });
        first
    }

    /// The lowest id of the solid ones that a box overlaps.
    #[inline(always)]
    fn around(&self, area: Bounds) -> Option<Obstacle> {
        self.first_solid(area, &|bounds| bounds.overlaps(area))
    }
}

/// For the queries of a grid alone.
pub(in crate::sweep) struct NoObstacles;

impl Obstacles for NoObstacles {
    #[inline(always)]
    fn for_each_near(&self, _: Path, _: &mut dyn FnMut(Obstacle)) {}
}

impl Obstacle {
    #[inline(always)]
    pub(super) fn touch(&self, path: &Path) -> Option<(f64, Surface)> {
        let (time, surface) = path.touch_box(self.bounds)?;
        let lands = surface != Surface::Upright && path.delta[1] > 0.0;
        (lands || !self.is_one_way).then_some((time, surface))
    }

    /// Whether a box that has followed a path until `time`, and been rounded to `end`, is in it
    /// only by that rounding.
    pub(super) fn spoils(&self, path: &Path, time: f64, end: Bounds) -> bool {
        if !self.bounds.overlaps(end) || self.bounds.overlaps(path.start) {
            return false;
        }
        let exact_bottom = f64::from(path.start.max[1]) + path.delta[1] * time;
        let noise = path.delta[1].abs() * SAME_TIME;
        !self.is_one_way || exact_bottom - noise <= f64::from(self.bounds.min[1])
    }

    /// Its border, as if it were an outline.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Edge, Blocking)> {
        let (solid, blocking) = match self.is_one_way {
            true => (Solid::OneWay, Blocking::OneWay),
            false => (Solid::Full, Blocking::Border),
        };
        solid.edges(self.bounds).map(move |edge| (edge, blocking))
    }
}

/// Fills in what a contact says of the body that it met.
#[inline]
pub(crate) fn naming(grid: &Grid, id: BodyId, kind: Tile, contact: Contact) -> Contact {
    let Vec2 { x, y } = contact.point;
    let cell = Cell::new(grid.layout().index_at(0, x), grid.layout().index_at(1, y));
    Contact { cell, tile: kind, body: Some(id), ..contact }
}

/// One box against another, with nothing else around. The contact names neither.
pub(crate) fn cast(aabb: Aabb, delta: Vec2, other: Bounds) -> Option<Contact> {
    let start: Bounds = footprint::edges(aabb).into();
    if start.overlaps(other) {
        return Some(Contact::inside(aabb.center));
    }
    let delta = widen(delta);
    let (time, surface) = Path { start, delta }.touch_box(other)?;
    let axis = usize::from(surface != Surface::Upright);
    let normal = narrow(face_normal(axis, delta));
    let mut position = narrow(offset_by(aabb.center, delta, time)).to_array();
    if time > 0.0 {
        position[axis] = flush_with(aabb, other, normal).to_array()[axis];
    }
    let edges = footprint::edges(aabb.at(position));
    let point = touching_point(edges, other.lanes(), Quad::twice(normal));
    Some(Contact {
        time: time as f32,
        position: position.into(),
        point,
        normal,
        ..Contact::default()
    })
}

/// On each axis, the centre at which a box touches another's side that faces as `outward` does,
/// or is a float short of it.
pub(crate) fn flush_with(aabb: Aabb, other: Bounds, outward: Vec2) -> Vec2 {
    let inward = Quad::twice(-outward).sign_bits();
    let sides = other.lanes();
    let faces = inward.is_negative().select(sides.swap_halves(), sides);
    let half = footprint::half_size(aabb.at(faces.xy()));
    against_faces(faces, half, inward).xy()
}
