//! Which bodies are in a place. These queries see every body, and ignore the level.

use super::sorted_search::{BATCH_SIZE, Batch, sorted};
use super::{Bodies, Body, BodyId};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{Path, edges, is_valid_box, is_valid_ray};
use crate::{Aabb, Sector, Vec2};

impl Bodies {
    /// The bodies that overlap a box, lowest id first. Touching is not overlapping.
    pub fn overlapping(&self, aabb: Aabb) -> impl Iterator<Item = BodyId> + '_ {
        let area = Bounds::from(edges(aabb));
        self.matching(is_valid_box(aabb).then_some(area), move |bounds| bounds.overlaps(area))
    }

    /// The bodies that overlap a circle or a sector, lowest id first.
    pub fn in_sector(&self, sector: Sector) -> impl Iterator<Item = BodyId> + '_ {
        self.matching(Some(sector.bounds()), move |bounds| sector.overlaps_bounds(bounds))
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
    /// which the ray enters it. A ray misses a body that it only grazes.
    pub fn along_ray(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
    ) -> impl Iterator<Item = (BodyId, f32)> + '_ {
        let (origin, delta) = (Vec2::of(origin), Vec2::of(delta));
        let path = Path { start: Bounds::at(origin), delta: delta.to_array().map(f64::from) };
        let entries = sorted(move |batch| {
            if is_valid_ray(origin, delta) {
                self.for_each_near(path, |id, _, bounds| {
                    if let Some(time) = path.entry_into(bounds) {
                        batch.offer((time, id));
                    }
                });
            }
        });
        entries.map(|(time, id)| (id, time.max(0.0) as f32))
    }

    /// Visits at least each body that a path touches, with its bounds, in no particular order.
    #[inline(always)]
    pub(super) fn for_each_near(&self, path: Path, mut visit: impl FnMut(BodyId, &Body, Bounds)) {
        self.broad_phase.for_each_near(path, |index, bounds| {
            if let Some((id, body)) = self.entry(index) {
                visit(id, body, bounds);
            }
        });
    }

    /// Visits each body that touches an area, with its bounds, in no particular order.
    #[inline(always)]
    pub(super) fn for_each_in(&self, area: Bounds, mut visit: impl FnMut(BodyId, &Body, Bounds)) {
        self.broad_phase.for_each_in(
            area,
            #[inline(always)]
            |index, bounds| {
                if let Some((id, body)) = self.entry(index) {
                    visit(id, body, bounds);
                }
            },
        );
    }

    /// The bodies whose bounds pass a test, lowest id first. Only bodies that touch `area` may pass
    /// the test. `area` is `None` for input that is out of range, which finds nothing.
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
        let first = Batch::collect(None, search);
        // With many results, one look at every body is less work than a search for each batch.
        let cost_of_batches = first.offered.saturating_mul(first.offered / BATCH_SIZE);
        let (mut by_scan, mut by_batches) = (None, None);
        if cost_of_batches > self.slots.len() {
            by_scan =
                Some(self.iter().filter(move |(_, body)| test(body.bounds())).map(|(id, _)| id));
        } else {
            by_batches = Some(first.and_the_rest(search));
        }
        // The two iterators differ in type, so both are chained, and one of them is empty.
        by_scan.into_iter().flatten().chain(by_batches.into_iter().flatten())
    }
}
