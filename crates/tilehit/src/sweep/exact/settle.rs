//! Turns the exact end of a leg into `f32` without letting the box into a tile.
//!
//! A clear box stays clear because the end of each leg is put to the test that `overlaps` uses. If
//! rounding has spoiled it, places nearby are tried, then some further back, and last the leg's start.

use super::Shortcuts;
use super::footprint::{self, Footprint};
use super::leg::{Leg, Touch};
use super::math::{narrow, offset_by};
use super::recent_blockers::Blockers;
use super::solid::Solid;
use crate::float::{SAME_PLACE_FLOATS, SAME_TIME, SLOPE_GAP_FLOATS};
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Vec2};

/// The neighbouring floats, where 1 is onward along the leg. Backward comes first.
const NEIGHBOURS: [[f32; 2]; 8] = [
    [0.0, -1.0],
    [-1.0, 0.0],
    [0.0, 1.0],
    [1.0, 0.0],
    [-1.0, -1.0],
    [1.0, -1.0],
    [-1.0, 1.0],
    [1.0, 1.0],
];

/// The ways out of a wedge's tip, in steps of [`footprint::spacing_on_slope`].
const RETREATS: [[f32; 2]; 4] = [[0.0, -1.0], [-1.0, 0.0], [0.0, -2.0], [-2.0, 0.0]];

/// Each try further back along a leg goes this many times as far as the last.
const BACKING_OFF: f64 = 4.0;

/// On each axis, the centre that puts a box's leading edge on a face, or one float short of it.
/// `mirror` is the sign bits of the motion.
#[inline(always)]
pub(in crate::sweep) fn against_faces(faces: Quad, half: Quad, mirror: Quad) -> Quad {
    let face = faces ^ mirror;
    let center = face - half;
    let one_float = face.lt(center + half) & (center.is_negative() | Quad::int_splat(1));
    // Adding zero turns the -0 of a mirrored zero into 0.
    (center.int_sub(one_float) ^ mirror) + Quad::splat(0.0)
}

impl Leg<'_> {
    /// The centre of the box at a touch or, with none, at the end of the leg.
    #[inline(always)]
    pub(super) fn settle<S: Shortcuts>(
        &self,
        aabb: Aabb,
        touch: Option<&Touch>,
    ) -> (Vec2, Footprint) {
        let time = touch.map_or(1.0, |touch| touch.time);
        if time == 0.0 {
            return (aabb.center, self.start);
        }
        let flat = touch.and_then(|touch| Some((touch.flat_axis()?, self.bounds(touch.cell))));
        let center = self.rounded_end(aabb, time, flat);
        let end = Footprint::new(self.grid, aabb.at(center));
        if S::surely_empty(self.grid, end.cells) {
            (center, end)
        } else {
            self.clear_place_near(aabb, center, time)
        }
    }

    /// The centre at a time, rounded. `flat` is a mask of the axis across a flat surface that is
    /// touched then, and the `[left, top, right, bottom]` of that surface.
    #[inline(always)]
    pub(super) fn rounded_end(&self, aabb: Aabb, time: f64, flat: Option<(Quad, Quad)>) -> Vec2 {
        let center = narrow(offset_by(aabb.center, self.delta, time));
        let Some((across, bounds)) = flat else { return center };
        let mirror = self.rough_delta.sign_bits();
        let faces = mirror.is_negative().select(bounds.swap_halves(), bounds);
        let against = against_faces(faces, footprint::half_size(aabb.at(center)), mirror);
        across.select(against, Quad::twice(center)).xy()
    }

    /// A box that follows a slope hovers a few floats above it. At the slope's tip that would snag
    /// it on a gap which it fits exactly, so there it is set down. `outward` is the slope's.
    ///
    /// `tip_near` takes the box's resting corner, and how far it can be from the tip. The caller
    /// must test that the centre which comes back is clear.
    pub(super) fn set_down_on(
        hovering: Aabb,
        outward: [f64; 2],
        tip_near: impl FnOnce(Vec2, Vec2) -> Option<Vec2>,
    ) -> Option<Vec2> {
        let half = footprint::half_size(hovering);
        let inward = Quad::twice(-narrow(outward)).sign_bits();
        let resting_corner = (Quad::twice(hovering.center) + (half | inward)).xy();
        let run_and_rise = narrow([outward[1].abs(), outward[0].abs()]);
        let spacing = footprint::float_spacing(hovering);
        let max_gap = footprint::spacing_on_slope(run_and_rise, spacing) * SLOPE_GAP_FLOATS;
        let center =
            against_faces(Quad::twice(tip_near(resting_corner, max_gap)?), half, inward).xy();

        let drop = center - hovering.center;
        let is_hovering = (0..2).all(|axis| {
            let inward = -drop.to_array()[axis] * outward[axis].signum() as f32;
            (0.0..=max_gap.to_array()[axis]).contains(&inward)
        });
        // Along a nearly level slope the tip can be far behind, and only the height matters.
        let max_nudge = SAME_PLACE_FLOATS * spacing.x.max(spacing.y);
        let is_nudge = Quad::twice(drop).abs().le(Quad::splat(max_nudge));
        let center = is_nudge.select(Quad::twice(center), Quad::twice(hovering.center)).xy();
        (is_hovering && center != hovering.center).then_some(center)
    }

    #[inline(never)]
    pub(super) fn set_down_on_tile(
        &self,
        hovering: Aabb,
        outward: [f64; 2],
        time: f64,
    ) -> Option<(Vec2, Footprint)> {
        let tip_near = |corner, _| Some(self.grid.faces.nearest(Quad::twice(corner)).xy());
        let center = Self::set_down_on(hovering, outward, tip_near)?;
        let end = Footprint::new(self.grid, hovering.at(center));
        let is_blocked = end.cells.iter().any(|cell| self.is_blocked(&end, cell, time));
        (!is_blocked).then_some((center, end))
    }

    #[inline(never)]
    fn clear_place_near(&self, aabb: Aabb, rounded: Vec2, time: f64) -> (Vec2, Footprint) {
        let mut blockers = Blockers::default();
        let mut if_clear = |center: Vec2, time| {
            let end = Footprint::new(self.grid, aabb.at(center));
            let is_blocked = blockers.any_in(end.cells, |cell| self.is_blocked(&end, cell, time));
            (!is_blocked).then_some((center, end))
        };
        if_clear(rounded, time)
            .or_else(|| self.places_near(aabb, rounded).find_map(|center| if_clear(center, time)))
            .or_else(|| {
                self.earlier_places(aabb, time).find_map(|(earlier, mut places)| {
                    places.find_map(|center| if_clear(center, earlier))
                })
            })
            .unwrap_or((aabb.center, self.start))
    }

    /// Where else a leg may end, nearest first. An axis that isn't moving is left alone.
    pub(super) fn places_near(&self, aabb: Aabb, rounded: Vec2) -> impl Iterator<Item = Vec2> {
        let (spacing, onward) = (coarsest_spacing(aabb, rounded), self.onward());
        let stepped = move |step: Vec2| {
            move |[x, y]: [f32; 2]| {
                rounded + Vec2::new(x * onward[0] * step.x, y * onward[1] * step.y)
            }
        };
        let neighbours = NEIGHBOURS.into_iter().map(stepped(spacing));
        // Among very narrow tiles one retreat is long, and could end behind the leg's own start.
        let longest_retreat =
            (rounded - aabb.center).length().max(SAME_PLACE_FLOATS * spacing.x.max(spacing.y));
        let retreats = RETREATS
            .into_iter()
            .map(stepped(footprint::spacing_on_slope(self.grid.layout().tile_size(), spacing)))
            .filter(move |&place| (place - rounded).length() <= longest_retreat);

        // A move by whole floats of the coarser axis rounds nothing, so it keeps a box between two
        // slopes that it fits exactly.
        let coarser = f64::from(spacing.x.max(spacing.y));
        let in_whole_floats = core::iter::once_with(move || {
            let moved = (rounded - aabb.center).to_array().map(f64::from);
            aabb.center + narrow(moved.map(|part| libm::round(part / coarser) * coarser))
        });
        neighbours.chain(retreats).chain(in_whole_floats)
    }

    /// Times ever further back along the leg, each with the places around its own. In a wedge, or in
    /// a gap that the box fits exactly, the room for a float may be far from the end.
    pub(super) fn earlier_places(
        &self,
        aabb: Aabb,
        time: f64,
    ) -> impl Iterator<Item = (f64, impl Iterator<Item = Vec2>)> {
        let (delta, onward) = (self.delta, self.onward());
        let spacing = coarsest_spacing(aabb, narrow(offset_by(aabb.center, delta, time)));
        let one_float = f64::from(spacing.x.max(spacing.y)) / delta[0].abs().max(delta[1].abs());
        let steps_back = core::iter::successors(Some(0.0), move |back: &f64| {
            Some(back.max(one_float) * BACKING_OFF)
        });
        steps_back.take_while(move |back| *back < time).map(move |back| {
            let center = narrow(offset_by(aabb.center, delta, time - back));
            let nudges = [1.0, 2.0].into_iter().flat_map(move |floats| {
                NEIGHBOURS.map(|[x, y]| {
                    Vec2::new(x * onward[0] * spacing.x, y * onward[1] * spacing.y) * floats
                })
            });
            (time - back, [Vec2::ZERO].into_iter().chain(nudges).map(move |nudge| center + nudge))
        })
    }

    /// -1, 0 or 1 on each axis.
    fn onward(&self) -> [f32; 2] {
        self.delta.map(|part| if part == 0.0 { 0.0 } else { part.signum() as f32 })
    }

    /// Whether the box ends in a tile that it didn't start in, or below the top of a one-way tile
    /// where only rounding has taken it. `cell` is one of `end`'s.
    #[inline(always)]
    pub(super) fn is_blocked(&self, end: &Footprint, cell: [i32; 2], time: f64) -> bool {
        match self.solid(cell) {
            Solid::OneWay => {
                let exact_bottom = f64::from(self.start.max()[1]) + self.delta[1] * time;
                let noise = self.delta[1].abs() * SAME_TIME;
                exact_bottom - noise <= f64::from(self.grid.faces[1].face(cell[1]))
            }
            solid => {
                let started_in = || self.start.cells.contains(cell) && solid.overlaps(&self.start);
                solid.overlaps(end) && !started_in()
            }
        }
    }
}

/// The distance between floats at a box's edges, where it is or at an end, whichever is more.
fn coarsest_spacing(aabb: Aabb, end: Vec2) -> Vec2 {
    let [at_start, at_end] = [aabb, aabb.at(end)].map(footprint::float_spacing);
    Vec2::new(at_start.x.max(at_end.x), at_start.y.max(at_end.y))
}
