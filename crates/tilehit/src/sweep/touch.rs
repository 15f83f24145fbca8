//! The first tile that a box moving in a straight line touches.

use core::cmp::Ordering;

use super::footprint::{self, Footprint};
use super::slope::Slope;
use super::walk::{Strip, Walk};
use super::{Contact, Filter, SAME_TIME, axis_mask, face_normal, flat_normal, narrow, unit, widen};
use crate::grid::swath::Estimate;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Grid, Shape, Vec2};

/// What part of a tile was met. At the same moment, the one listed first wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Surface {
    Level,
    Upright,
    /// Two slopes that face each other, met at once by a vertical move.
    Notch,
    Slope,
    Corner,
}

#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) time: f64,
    pub(super) surface: Surface,
    pub(super) cell: [i32; 2],
}

/// A box and the straight line that it moves along.
pub(super) struct Leg<'a> {
    pub(super) grid: &'a Grid,
    pub(super) filter: Filter,
    pub(super) start: Footprint,
    pub(super) delta: [f64; 2],
    /// `delta` in `f32`, twice, for estimates and signs.
    pub(super) rough_delta: Quad,
}

impl Touch {
    /// A mask of the axis that is blocked. `None` on a slope.
    #[inline(always)]
    pub(super) fn flat_axis(&self) -> Option<Quad> {
        (!matches!(self.surface, Surface::Slope | Surface::Notch))
            .then(|| axis_mask(self.surface == Surface::Upright))
    }
}

impl<'a> Leg<'a> {
    #[inline(always)]
    pub(super) fn new(grid: &'a Grid, filter: Filter, aabb: Aabb, delta: Vec2) -> Self {
        Self {
            grid,
            filter,
            start: Footprint::new(grid, aabb),
            delta: widen(delta),
            rough_delta: Quad::twice(delta),
        }
    }

    #[inline(always)]
    pub(super) fn turn(&mut self, start: Footprint, delta: [f64; 2]) {
        // Bounce after bounce can leave less than `f32` holds, which `reach` would not see.
        let kept = |part: f64| if part as f32 == 0.0 { 0.0_f64.copysign(part) } else { part };
        (self.start, self.delta) = (start, [kept(delta[0]), kept(delta[1])]);
        self.rough_delta = Quad::twice(narrow(delta));
    }

    /// The cells that the leg could touch, with room for the rounding of its end.
    #[inline(always)]
    pub(super) fn reach(&self) -> Quad {
        let (edges, delta) = (self.start.edges, self.rough_delta);
        let end = edges
            + delta
            + (Quad::splat(0.0).lt(delta.abs())
                & (footprint::rounding(edges, delta) | delta.sign_bits()));
        self.grid.rulers.cells(edges.min(end).join(edges.max(end).swap_halves()))
    }

    #[inline(always)]
    pub(super) fn first_touch(&self, reach: Quad) -> Option<Touch> {
        match self.estimate_touch(reach) {
            Estimate::Clear => None,
            Estimate::Meets(touch) => Some(touch),
            Estimate::Unsure => self.walk_to_first_touch(),
        }
    }

    #[inline(never)]
    pub(super) fn walk_to_first_touch(&self) -> Option<Touch> {
        let mut walk = Walk::new(self.grid, &self.start, self.delta);
        let mut first = None;
        if !self.start.cells.surely_empty(self.grid) {
            for cell in self.start.cells.iter() {
                self.keep_earlier(&mut first, self.touch_from_within(&walk, cell));
            }
        }
        // A slope is met some time after its cell is entered, so the walk goes on until then.
        let limit =
            |first: &Option<Touch>| first.map_or(1.0, |touch| (touch.time + SAME_TIME).min(1.0));
        while let Some(strip) = walk.next_before(limit(&first)) {
            if !strip.cells.surely_empty(self.grid) {
                for cell in strip.cells.iter() {
                    self.keep_earlier(&mut first, self.touch_on_entry(&walk, &strip, cell));
                }
            }
        }
        first
    }

    #[inline(always)]
    fn keep_earlier(&self, first: &mut Option<Touch>, other: Option<Touch>) {
        let Some(other) = other else { return };
        *first = Some(match *first {
            Some(first) if first.time < other.time - SAME_TIME => first,
            Some(first) if first.time <= other.time + SAME_TIME => self.break_tie(first, other),
            _ => other,
        });
    }

    /// Chooses between touches at the same moment in a way that mirrors.
    fn break_tie(&self, first: Touch, other: Touch) -> Touch {
        let rank = |touch: &Touch| {
            (touch.surface, self.off_center(touch), -self.delta[0] * f64::from(touch.cell[0]))
        };
        match rank(&other).partial_cmp(&rank(&first)) {
            Some(Ordering::Less) => other,
            Some(Ordering::Equal)
                if first.surface == Surface::Slope
                    && self.outward(&first)[0] * self.outward(&other)[0] < 0.0 =>
            {
                Touch { surface: Surface::Notch, ..first }
            }
            _ => first,
        }
    }

    fn center_at(&self, axis: usize, time: f64) -> f64 {
        let edges = self.start.edges.floats();
        (f64::from(edges[axis]) + f64::from(edges[axis + 2])) * 0.5 + self.delta[axis] * time
    }

    /// How far along the surface the touched cell is from the box's centre.
    fn off_center(&self, touch: &Touch) -> f64 {
        let along = usize::from(touch.surface == Surface::Upright);
        let center = self.center_at(along, touch.time);
        let face = |offset| f64::from(self.grid.rulers[along].face(touch.cell[along] + offset));
        (face(0) - center).max(center - face(1))
    }

    #[inline(always)]
    fn touch_on_entry(&self, walk: &Walk, strip: &Strip, cell: [i32; 2]) -> Option<Touch> {
        let surface = match strip.axis {
            1 => Surface::Level,
            _ if strip.corner_row == Some(cell[1]) => Surface::Corner,
            _ => Surface::Upright,
        };
        let entry = Touch { time: strip.time, surface, cell };
        match self.filter.shape_of(self.grid.tile(cell)) {
            Shape::Empty => None,
            Shape::Full => Some(entry),
            Shape::OneWay => (surface != Surface::Upright && self.delta[1] > 0.0).then_some(entry),
            slope => self.touch_slope(walk, Slope::new(self.grid, cell, slope)?, entry),
        }
    }

    /// A box that starts in a slope's cell, and clear of the slope, can still run into it.
    fn touch_from_within(&self, walk: &Walk, cell: [i32; 2]) -> Option<Touch> {
        let slope = self
            .slope_in(cell)
            .filter(|slope| slope.gap(slope.nearest_corner(&self.start)) >= 0.0)?;
        let start = Touch { time: 0.0, surface: Surface::Slope, cell };
        self.touch_slope(walk, slope, start)
    }

    fn touch_slope(&self, walk: &Walk, slope: Slope, entry: Touch) -> Option<Touch> {
        let (from, until) = slope.time_behind(slope.nearest_corner(&self.start), self.delta);
        let touch = if from >= entry.time - SAME_TIME {
            Touch { time: from.max(entry.time), surface: Surface::Slope, ..entry }
        } else {
            entry
        };
        let lasts = touch.time + SAME_TIME < until.min(walk.exit_time(entry.cell));
        (lasts && touch.time < 1.0).then_some(touch)
    }

    fn slope_in(&self, cell: [i32; 2]) -> Option<Slope> {
        Slope::new(self.grid, cell, self.filter.shape_of(self.grid.tile(cell)))
    }

    /// The direction out of the touched surface. For a slope it is not of unit length.
    #[inline(always)]
    pub(super) fn outward(&self, touch: &Touch) -> [f64; 2] {
        match touch.flat_axis() {
            Some(across) => widen(flat_normal(across, self.rough_delta).xy()),
            None if touch.surface == Surface::Notch => face_normal(1, self.delta),
            None => self.slope_in(touch.cell).map_or([0.0; 2], |slope| slope.outward),
        }
    }

    /// The `[left, top, right, bottom]` of a touched cell.
    #[inline(always)]
    pub(super) fn bounds(&self, touch: &Touch) -> Quad {
        let [column, row] = touch.cell;
        let faces = Quad::from_ints([column, row, column + 1, row + 1]);
        if self.grid.layout().index_of(touch.cell).is_some() {
            self.grid.rulers.faces(faces)
        } else {
            self.grid.rulers.look_up(faces)
        }
    }

    /// Describes a touch, given where the box is at that moment.
    #[inline(always)]
    pub(super) fn contact(&self, touch: &Touch, position: Vec2, end: &Footprint) -> Contact {
        let outward = self.outward(touch);
        let normal = narrow(if touch.flat_axis().is_some() { outward } else { unit(outward) });
        let point = touching_point(end.edges, self.bounds(touch), Quad::twice(normal));
        let cell = if self.grid.layout().index_of(touch.cell).is_some() {
            touch.cell.into()
        } else {
            self.grid.cell_of_contact(touch.cell, point)
        };
        Contact {
            time: touch.time as f32,
            position,
            point,
            normal,
            cell,
            tile: self.grid.tile(touch.cell),
            started_inside: false,
        }
    }
}

/// The middle of the side or corner of a box that faces a surface, cut to the cell's `bounds`.
#[inline(always)]
pub(super) fn touching_point(edges: Quad, bounds: Quad, normal: Quad) -> Vec2 {
    let (min, max) = (edges, edges.swap_halves());
    let middle = (min.max(bounds) + max.min(bounds.swap_halves())) * Quad::splat(0.5);
    Quad::splat(0.0).lt(normal.abs()).select(normal.is_negative().select(max, min), middle).xy()
}
