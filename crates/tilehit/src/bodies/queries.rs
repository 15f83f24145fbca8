//! Which bodies are in a place. These see every body, and no level.

use super::in_order::{BATCH, Batch, in_order};
use super::{Bodies, Body, BodyId};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{Path, edges, is_valid_box, is_valid_ray};
use crate::{Aabb, Vec2};

impl Bodies {
    /// The bodies that overlap a box, lowest id first. Touching is not overlapping.
    pub fn overlapping(&self, aabb: Aabb) -> impl Iterator<Item = BodyId> + '_ {
        let area = Bounds::from(edges(aabb));
        self.matching(is_valid_box(aabb).then_some(area), move |bounds| bounds.overlaps(area))
    }

    /// The bodies that a point is on, lowest id first. As a cell does, a body owns its left and
    /// top edges.
    pub fn at_point(&self, point: impl Into<[f32; 2]>) -> impl Iterator<Item = BodyId> + '_ {
        let point = point.into();
        let is_valid = is_valid_ray(point.into(), Vec2::ZERO);
        let holds = move |Bounds { min, max }| {
            (0..2).all(|axis| (min[axis]..max[axis]).contains(&point[axis]))
        };
        self.matching(is_valid.then(|| Bounds::at(point.into())), holds)
    }

    /// The bodies that a ray passes through, nearest first, each with the time from 0 to 1 at
    /// which it enters. It misses one that it only grazes.
    pub fn along_ray(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
    ) -> impl Iterator<Item = (BodyId, f32)> + '_ {
        let (origin, delta) = (Vec2::of(origin), Vec2::of(delta));
        let path = Path { start: Bounds::at(origin), delta: delta.to_array().map(f64::from) };
        let entries = in_order(move |batch| {
            if is_valid_ray(origin, delta) {
                self.for_each_near(path, |id, _, bounds| {
                    path.entry_into(bounds).into_iter().for_each(|time| batch.offer((time, id)));
                });
            }
        });
        entries.map(|(time, id)| (id, time.max(0.0) as f32))
    }

    /// Visits at least each body that a path touches, with its bounds, in no particular order.
    #[inline(always)]
    pub(super) fn for_each_near(&self, path: Path, mut visit: impl FnMut(BodyId, &Body, Bounds)) {
        self.index.for_each_near(path, |index, bounds| {
            if let Some((id, body)) = self.entry(index) {
                visit(id, body, bounds);
            }
        });
    }

    /// The same for those that touch an area.
    #[inline(always)]
    pub(super) fn for_each_in(&self, area: Bounds, mut visit: impl FnMut(BodyId, &Body, Bounds)) {
        self.index.for_each_in(
            area,
            #[inline(always)]
            |index, bounds| {
                if let Some((id, body)) = self.entry(index) {
                    visit(id, body, bounds);
                }
            },
        );
    }

    /// Those that pass a test, which only bodies that touch `area` do.
    fn matching(
        &self,
        area: Option<Bounds>,
        test: impl Fn(Bounds) -> bool + Copy,
    ) -> impl Iterator<Item = BodyId> {
        let search = move |batch: &mut Batch<BodyId>| {
            let Some(area) = area else { return };
            self.for_each_in(area, |id, _, bounds| {
                if test(bounds) {
                    batch.offer(id);
                }
            });
        };
        let first = Batch::of(None, search);
        // For so many, one look at every body is less work than a search for each batch.
        let are_many = first.count.saturating_mul(first.count / BATCH) > self.slots.len();
        let of_all = are_many.then(|| self.iter().filter(move |(_, body)| test(body.bounds())));
        let by_batch = (!are_many).then(|| first.and_the_rest(search));
        of_all.into_iter().flatten().map(|(id, _)| id).chain(by_batch.into_iter().flatten())
    }
}
