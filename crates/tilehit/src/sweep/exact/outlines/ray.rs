//! Rays among outlines and bodies.
//!
//! A ray that crosses an edge is stopped by it. Where it passes exactly through a corner, the rule
//! is that of tiles: it is stopped if something solid, of any kind, reaches that point on its
//! left and on its right.

use super::shapes::Owner;
use super::{Blocking, Shapes};
use crate::float::{PROBE, SPLAY};
use crate::geometry::Bounds;
use crate::outline::Edge;
use crate::simd::Quad;
use crate::sweep::Contact;
use crate::sweep::exact::footprint::{self, Cells};
use crate::sweep::exact::math::{dot, narrow, offset_by, unit, widen};
use crate::sweep::exact::path::Path;
use crate::sweep::exact::solid::Solid;
use crate::{Aabb, Vec2};

/// Directions off the axes and the diagonals, where seams are most likely.
const ALL_AROUND: [[f64; 2]; 8] = [
    [1.0, 0.43],
    [-1.0, 0.43],
    [1.0, -0.43],
    [-1.0, -0.43],
    [0.43, 1.0],
    [-0.43, 1.0],
    [0.43, -1.0],
    [-0.43, -1.0],
];

struct Ray<'a> {
    shapes: Shapes<'a>,
    origin: Vec2,
    delta: [f64; 2],
    /// The axis along which it moves most. A point on it is known by that coordinate.
    major: usize,
}

#[derive(Clone, Copy)]
struct Stop<'a> {
    time: f64,
    normal: [f64; 2],
    edge: Edge,
    owner: Owner<'a>,
}

/// `on_tile` is where the tiles alone stop the ray.
pub(in crate::sweep) fn cast(
    shapes: Shapes,
    origin: Vec2,
    delta: Vec2,
    on_tile: Option<Contact>,
) -> Option<Contact> {
    if on_tile.is_some_and(|contact| contact.started_inside) {
        return on_tile;
    }
    let ray = Ray {
        shapes,
        origin,
        delta: widen(delta),
        major: usize::from(delta.y.abs() > delta.x.abs()),
    };
    if let Some(contact) = ray.starts_inside() {
        return Some(contact);
    }
    let limit = on_tile.map_or(1.0, |contact| contact.time.next_up().into());
    let stop = ray
        .first_stop(limit)
        .filter(|stop| on_tile.is_none_or(|tile| (stop.time as f32) < tile.time));
    stop.map(|stop| ray.describe(stop)).or(on_tile)
}

impl<'a> Ray<'a> {
    /// It is inside if it is solid all around the origin, which may lie on a seam.
    fn starts_inside(&self) -> Option<Contact> {
        let mut holder = None;
        for way in ALL_AROUND {
            if !self.has_tile_toward(way) {
                holder = holder.or(Some(self.shape_toward(way)?));
            }
        }
        Some(holder?.name(self.shapes.tiles, Contact::inside(self.origin)))
    }

    /// Whether it is solid just ahead of the origin, on both sides.
    fn starts_into_solid(&self) -> bool {
        let [x, y] = unit(self.delta);
        let ways = [-SPLAY, SPLAY].map(|turn| [x - turn * y, y + turn * x]);
        ways.into_iter().all(|way| self.has_tile_toward(way) || self.shape_toward(way).is_some())
    }

    /// A point that is less than a float from the origin.
    fn probe(&self, way: [f64; 2]) -> [f64; 2] {
        let magnitude = 1.0 + f64::from(self.origin.x.abs().max(self.origin.y.abs()));
        offset_by(self.origin, way, PROBE * magnitude)
    }

    fn has_tile_toward(&self, way: [f64; 2]) -> bool {
        let around = Cells::of(self.shapes.tiles, Quad::twice(self.origin));
        let cell =
            [0, 1].map(|axis| if way[axis] > 0.0 { around.first[axis] } else { around.last[axis] });
        Solid::at(self.shapes.tiles, cell, self.shapes.filter).holds(self.probe(way))
    }

    fn shape_toward(&self, way: [f64; 2]) -> Option<Owner<'a>> {
        self.shapes.holding(self.probe(way), self.origin)
    }

    fn first_stop(&self, limit: f64) -> Option<Stop<'a>> {
        if self.delta == [0.0; 2] {
            return None;
        }
        // Scaling the ray has rounded it, so the search is a float wider.
        let start = footprint::edges(Aabb::new(self.origin, Vec2::ZERO)).into();
        let path = Path { start, delta: self.delta.map(|part| part * limit) };
        let mut first: Option<Stop> = None;
        self.shapes.for_each_edge(path, |edge, blocking, owner| {
            let rank = |stop: &Stop| {
                (stop.time, dot(stop.normal, self.delta), -stop.normal[1].abs(), stop.owner.rank())
            };
            let counts_at_end = matches!(owner, Owner::Outline(..));
            if let Some(stop) = self.stop_on(edge, blocking, owner)
                && (stop.time < 1.0 || stop.time == 1.0 && counts_at_end)
                && first.is_none_or(|first| rank(&stop) < rank(&first))
            {
                first = Some(stop);
            }
        });
        first
    }

    /// Which side of the ray a point is on, as a sign. Zero on its line.
    fn side(&self, point: Vec2) -> f64 {
        let [x, y] = [0, 1].map(|axis| widen(point)[axis] - widen(self.origin)[axis]);
        self.delta[0] * y - self.delta[1] * x
    }

    /// The edge with its outward side toward the ray, unless it can't be met from there.
    fn facing(&self, edge: Edge, blocking: Blocking) -> Option<Edge> {
        match dot(self.delta, edge.outward()) < 0.0 {
            true => Some(edge),
            false => (blocking == Blocking::Line).then(|| edge.reversed()),
        }
    }

    fn stop_on(&self, edge: Edge, blocking: Blocking, owner: Owner<'a>) -> Option<Stop<'a>> {
        let sides = [edge.from, edge.to].map(|end| self.side(end));
        let at_corner = |place: f32| {
            let (time, normal) = self.stop_at(place)?;
            Some(Stop { time, normal, edge, owner })
        };
        match sides {
            [0.0, 0.0] if blocking == Blocking::Border => {
                self.places_along(edge).find_map(at_corner)
            }
            [0.0, 0.0] => None,
            [0.0, _] => at_corner(edge.from.to_array()[self.major]),
            [_, 0.0] => at_corner(edge.to.to_array()[self.major]),
            [from, to] if (from < 0.0) == (to < 0.0) => None,
            _ => {
                let edge = self.facing(edge, blocking)?;
                let time = edge.gap(widen(self.origin)) / -dot(self.delta, edge.outward());
                // A ray that starts on a line may leave it to either side.
                let is_ahead = time > 0.0 || time == 0.0 && blocking != Blocking::Line;
                is_ahead.then(|| Stop {
                    time: time.abs(),
                    normal: unit(edge.outward()),
                    edge,
                    owner,
                })
            }
        }
    }

    /// Where a ray that runs along an edge can meet a corner of a tile, or of the edge, in order.
    fn places_along(&self, edge: Edge) -> impl Iterator<Item = f32> {
        let (axis, bounds) = (self.major, edge.bounds());
        let cells = Cells::of(self.shapes.tiles, bounds.lanes());
        let faces = (cells.first[axis] + 1..=cells.last[axis])
            .map(move |face| self.shapes.tiles.faces[axis].face(face));
        let mut rising = [bounds.min[axis]].into_iter().chain(faces).chain([bounds.max[axis]]);
        core::iter::from_fn(
            move || if self.delta[axis] > 0.0 { rising.next() } else { rising.next_back() },
        )
    }

    /// The time and the normal, if solid reaches a point of the ray on both sides.
    #[cold]
    fn stop_at(&self, place: f32) -> Option<(f64, [f64; 2])> {
        let time = (f64::from(place) - widen(self.origin)[self.major]) / self.delta[self.major];
        if !(0.0..1.0).contains(&time) {
            return None;
        }
        let point = narrow(offset_by(self.origin, self.delta, time));
        let near: Bounds = footprint::edges(Aabb::new(point, Vec2::ZERO)).into();

        let mut reached = [false; 2];
        let mut has_ledge = false;
        let mut squarest: Option<[f64; 2]> = None;
        self.shapes.for_every_edge_in(near, |edge, blocking| {
            let Some((side, normal)) = self.reach(edge, blocking, place, time) else { return };
            reached[usize::from(side > 0.0)] = true;
            has_ledge |= blocking == Blocking::OneWay;
            let rank = |normal: [f64; 2]| (dot(normal, self.delta), -normal[1].abs());
            if let Some(normal) =
                normal.filter(|&normal| squarest.is_none_or(|other| rank(normal) < rank(other)))
            {
                squarest = Some(normal);
            }
        });
        // A ray that starts here has not come through what lies behind it.
        let is_ahead = || time > 0.0 || has_ledge || self.starts_into_solid();
        (reached == [true; 2] && is_ahead())
            .then(|| (time.abs(), squarest.unwrap_or(unit(self.delta.map(|part| -part)))))
    }

    /// The side from which an edge reaches a point of the ray, and its normal if it faces the ray.
    fn reach(
        &self,
        edge: Edge,
        blocking: Blocking,
        place: f32,
        time: f64,
    ) -> Option<(f64, Option<[f64; 2]>)> {
        let [from, to] =
            [edge.from, edge.to].map(|end| (self.side(end), end.to_array()[self.major]));
        if from.0 == 0.0 && to.0 == 0.0 {
            let last =
                if (from.1 < to.1) == (self.delta[self.major] > 0.0) { to.1 } else { from.1 };
            let is_left_behind = time == 0.0 && last == place;
            let runs_by = (from.1.min(to.1)..=from.1.max(to.1)).contains(&place) && !is_left_behind;
            let [x, y] = edge.outward();
            return (runs_by && blocking == Blocking::Border)
                .then_some((self.delta[1] * x - self.delta[0] * y, None));
        }
        let other_end =
            if from == (0.0, place) { to } else { (to == (0.0, place)).then_some(from)? };
        let edge =
            self.facing(edge, blocking).filter(|_| time > 0.0 || blocking != Blocking::Line)?;
        Some((other_end.0, Some(unit(edge.outward()))))
    }

    /// On an edge along an axis, the point is exactly on it.
    fn describe(&self, Stop { time, normal, edge, owner }: Stop) -> Contact {
        let Bounds { min, max } = edge.bounds();
        let reached = narrow(offset_by(self.origin, self.delta, time));
        let point = Vec2::new(reached.x.clamp(min[0], max[0]), reached.y.clamp(min[1], max[1]));
        let normal = narrow(normal) + Vec2::ZERO;
        let contact =
            Contact { time: time as f32, position: point, point, normal, ..Contact::default() };
        owner.name(self.shapes.tiles, contact)
    }
}
