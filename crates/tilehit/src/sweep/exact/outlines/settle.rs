//! Turns the exact end of a leg into `f32` without letting the box into an outline or a body,
//! or past one.

use super::moving::{AnyTouch, TilesAndShapes};
use super::{Barrier, Barriers, Blocking};
use crate::float::SAME_TIME;
use crate::geometry::Bounds;
use crate::outline::Edge;
use crate::simd::Quad;
use crate::sweep::exact::Shortcuts;
use crate::sweep::exact::footprint::{self, Footprint};
use crate::sweep::exact::leg::Leg;
use crate::sweep::exact::math::{narrow, offset_by, widen};
use crate::sweep::exact::obstacles::Obstacles;
use crate::sweep::exact::path::Path;
use crate::sweep::exact::recent_blockers::Blockers;
use crate::sweep::exact::terrain::Place;
use crate::{Aabb, Vec2};

/// Tests places near the exact end of a leg.
struct Landing<'a, S, B, O> {
    terrain: &'a TilesAndShapes<'a, S, B, O>,
    leg: &'a Leg<'a>,
    /// The box, with its centre at the exact end, rounded.
    aabb: Aabb,
    /// That centre before it was rounded.
    exact: [f64; 2],
    time: f64,
    blockers: Blockers,
}

impl<S: Shortcuts, B: Barriers, O: Obstacles> TilesAndShapes<'_, S, B, O> {
    pub(super) fn clear_end(&self, leg: &Leg, aabb: Aabb, touch: Option<&AnyTouch>) -> Place {
        let time = touch.map_or(1.0, |any| any.touch.time);
        if time == 0.0 {
            return (aabb.center, leg.start);
        }
        let flat = touch.and_then(|any| Some((any.touch.flat_axis()?, any.bounds.lanes())));
        let rounded = leg.rounded_end(aabb, time, flat);
        let mut landing = self.landing(leg, aabb, offset_by(aabb.center, leg.delta, time), time);
        landing
            .if_clear(rounded)
            .or_else(|| leg.places_near(aabb, rounded).find_map(|center| landing.if_clear(center)))
            .or_else(|| self.further_back(leg, aabb, time))
            .unwrap_or((aabb.center, leg.start))
    }

    pub(super) fn clear_tip(
        &self,
        leg: &Leg,
        hovering: Aabb,
        outward: [f64; 2],
        time: f64,
    ) -> Option<Place> {
        let tip_near = |corner: Vec2, max_gap: Vec2| {
            let near = Bounds::at(corner).grown(max_gap);
            let end_near = |Barrier { edge, .. }| {
                [edge.from, edge.to].into_iter().find(|&end| near.touches(Bounds::at(end)))
            };
            let tip =
                self.outlines.find_in(near, leg.filter, |bounds| bounds.touches(near), end_near);
            tip.or_else(|| Some(leg.grid.faces.nearest(Quad::twice(corner)).xy()))
        };
        let center = Leg::set_down_on(hovering, outward, tip_near)?;
        self.landing(leg, hovering, widen(hovering.center), time).if_clear(center)
    }

    fn landing<'a>(
        &'a self,
        leg: &'a Leg,
        aabb: Aabb,
        exact: [f64; 2],
        time: f64,
    ) -> Landing<'a, S, B, O> {
        Landing {
            terrain: self,
            leg,
            aabb: aabb.at(narrow(exact)),
            exact,
            time,
            blockers: Blockers::default(),
        }
    }

    #[cold]
    fn further_back(&self, leg: &Leg, aabb: Aabb, time: f64) -> Option<Place> {
        leg.earlier_places(aabb, time).find_map(|(earlier, mut places)| {
            let exact = offset_by(aabb.center, leg.delta, earlier);
            let mut landing = self.landing(leg, aabb, exact, earlier);
            places.find_map(|center| landing.if_clear(center))
        })
    }
}

impl<S: Shortcuts, B: Barriers, O: Obstacles> Landing<'_, S, B, O> {
    fn if_clear(&mut self, center: Vec2) -> Option<Place> {
        let Self { leg, time, .. } = *self;
        let end = Footprint::new(leg.grid, self.aabb.at(center));
        if !S::surely_empty(leg.grid, end.cells)
            && self.blockers.any_in(end.cells, |cell| leg.is_blocked(&end, cell, time))
        {
            return None;
        }
        let near = end.bounds().union(footprint::edges(self.aabb).into());
        let spoils = |barrier| self.is_spoiled_by(barrier, center, end.bounds()).then_some(());
        let spoiled =
            self.terrain.outlines.find_in(near, leg.filter, |bounds| bounds.touches(near), spoils);
        (spoiled.is_none() && !self.is_spoiled_by_body(end.bounds())).then_some((center, end))
    }

    #[inline(always)]
    fn is_spoiled_by_body(&self, end: Bounds) -> bool {
        let path = Path { start: self.leg.start.bounds(), delta: self.leg.delta };
        let mut is_spoiled = false;
        self.terrain.obstacles.for_each_near(Path::still(end), &mut |obstacle| {
            is_spoiled |= obstacle.spoils(&path, self.time, end);
        });
        is_spoiled
    }

    /// Whether only rounding or a nudge has taken the box into an edge, or across it.
    fn is_spoiled_by(&self, barrier: Barrier, center: Vec2, end: Bounds) -> bool {
        let start = self.leg.start.bounds();
        let is_into = barrier.edge.passes_through(end);
        if !is_into && !self.is_across(barrier.edge, center) || barrier.edge.passes_through(start) {
            return false;
        }
        match barrier.blocking {
            // From the inside of a polygon, the way out is through its border.
            Blocking::Border => {
                !barrier.outline.overlaps(start) || self.stays_clear_of(barrier.edge)
            }
            Blocking::Line => true,
            Blocking::OneWay => self.stays_clear_of(barrier.edge) && !barrier.is_open_to(start),
        }
    }

    /// A nudge can be longer than a tiny box, and a line has no thickness to stop it.
    fn is_across(&self, edge: Edge, center: Vec2) -> bool {
        let nudge = [0, 1].map(|axis| widen(center)[axis] - self.exact[axis]);
        let side = |end: Vec2| {
            let [x, y] = [0, 1].map(|axis| widen(end)[axis] - self.exact[axis]);
            nudge[0] * y - nudge[1] * x
        };
        edge.gap(self.exact) * edge.gap(widen(center)) < 0.0
            && side(edge.from) * side(edge.to) <= 0.0
    }

    /// Whether the exact leg gets no further than touching an edge, from whichever side.
    fn stays_clear_of(&self, edge: Edge) -> bool {
        let path = Path { start: self.leg.start.bounds(), delta: self.leg.delta };
        path.touch(edge, Blocking::Line).is_none_or(|touch| touch.time + SAME_TIME >= self.time)
    }
}
