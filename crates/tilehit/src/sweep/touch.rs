//! The first tile that a box moving in a straight line touches.

use core::cmp::Ordering;

use super::footprint::Footprint;
use super::slope::Slope;
use super::walk::{Strip, Walk};
use super::{Contact, Filter, SAME_TIME, face_normal, narrow, unit};
use crate::{Grid, Shape, Vec2};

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
    surface: Surface,
    pub(super) cell: [i32; 2],
}

/// A box and the straight line that it moves along.
pub(super) struct Leg<'a> {
    pub(super) grid: &'a Grid,
    pub(super) filter: Filter,
    pub(super) start: Footprint,
    pub(super) delta: [f64; 2],
}

impl Touch {
    /// The axis that is blocked. `None` on a slope.
    #[inline]
    pub(super) fn axis(&self) -> Option<usize> {
        match self.surface {
            Surface::Upright => Some(0),
            Surface::Level | Surface::Corner => Some(1),
            Surface::Slope | Surface::Notch => None,
        }
    }
}

impl Leg<'_> {
    #[inline(always)]
    pub(super) fn first_touch(&self) -> Option<Touch> {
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

    /// How far along the surface the touched cell is from the box's centre.
    fn off_center(&self, touch: &Touch) -> f64 {
        let along = usize::from(touch.surface == Surface::Upright);
        let edges = f64::from(self.start.min[along]) + f64::from(self.start.max[along]);
        let center = edges * 0.5 + self.delta[along] * touch.time;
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
    #[inline]
    pub(super) fn outward(&self, touch: &Touch) -> [f64; 2] {
        match touch.axis() {
            Some(axis) => face_normal(axis, self.delta),
            None if touch.surface == Surface::Notch => face_normal(1, self.delta),
            None => self.slope_in(touch.cell).map_or([0.0; 2], |slope| slope.outward),
        }
    }

    /// Describes a touch, given where the box is at that moment.
    #[inline(always)]
    pub(super) fn contact(&self, touch: &Touch, position: Vec2, end: &Footprint) -> Contact {
        let outward = self.outward(touch);
        let normal = if touch.axis().is_some() { outward } else { unit(outward) };
        // The side or corner of the box that faces the surface, cut to the cell.
        let point = Vec2::from([0, 1].map(|axis| {
            let face = |offset| self.grid.rulers[axis].face(touch.cell[axis] + offset);
            let (min, max) = (end.min[axis].max(face(0)), end.max[axis].min(face(1)));
            match normal[axis] {
                0.0 => (min + max) * 0.5,
                outward if outward > 0.0 => end.min[axis],
                _ => end.max[axis],
            }
        }));
        Contact {
            time: touch.time as f32,
            position,
            point,
            normal: narrow(normal),
            cell: self.grid.cell_of_contact(touch.cell, point),
            tile: self.grid.tile(touch.cell),
            started_inside: false,
        }
    }
}
