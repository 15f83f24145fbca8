//! The first tile that a box moving in a straight line touches.

use core::cmp::Ordering;

use super::Shortcuts;
use super::leg::{Leg, Surface, Touch};
use super::solid::{Slope, Solid};
use super::traversal::{Strip, Traversal};
use crate::bitboard::Estimate;
use crate::float::SAME_TIME;
use crate::simd::Quad;

/// `cells` is [`Leg::cells`].
#[inline(always)]
pub(in crate::sweep) fn find<S: Shortcuts>(leg: &Leg, cells: Quad) -> Option<Touch> {
    match S::estimate_touch(leg, cells) {
        Estimate::Clear => None,
        Estimate::Meets(touch) => Some(touch),
        Estimate::Unsure => search::<S>(leg),
    }
}

#[inline(never)]
fn search<S: Shortcuts>(leg: &Leg) -> Option<Touch> {
    let mut traversal = Traversal::new(leg.grid, &leg.start, leg.delta);
    let mut first = None;
    if !S::surely_empty(leg.grid, leg.start.cells) {
        for cell in leg.start.cells.corners() {
            keep_earlier(leg, &mut first, from_within(leg, &traversal, cell));
        }
    }
    // A slope is met some time after its cell is entered, so the search goes on until then.
    let limit = |first: Option<Touch>| first.map_or(1.0, |touch| (touch.time + SAME_TIME).min(1.0));
    while let Some(strip) = traversal.next_before(limit(first)) {
        if !S::surely_empty(leg.grid, strip.cells) {
            for cell in strip.cells.iter() {
                keep_earlier(leg, &mut first, on_entry(leg, &traversal, &strip, cell));
            }
        }
    }
    first
}

/// A box that starts in a slope's cell, and clear of the slope, can still run into it. Only a corner
/// of the box can be in such a cell.
fn from_within(leg: &Leg, traversal: &Traversal, cell: [i32; 2]) -> Option<Touch> {
    let solid = leg.solid(cell);
    let slope = solid.slope().filter(|_| !solid.overlaps(&leg.start))?;
    on_slope(leg, traversal, slope, Touch { time: 0.0, surface: Surface::Slope, cell })
}

#[inline(always)]
fn on_entry(leg: &Leg, traversal: &Traversal, strip: &Strip, cell: [i32; 2]) -> Option<Touch> {
    let surface = match strip.axis {
        1 => Surface::Level,
        _ if strip.corner_row == Some(cell[1]) => Surface::Corner,
        _ => Surface::Upright,
    };
    let entry = Touch { time: strip.time, surface, cell };
    match leg.solid(cell) {
        Solid::Empty => None,
        Solid::Full => Some(entry),
        Solid::OneWay => (surface != Surface::Upright && leg.delta[1] > 0.0).then_some(entry),
        Solid::Slope(slope) => on_slope(leg, traversal, slope, entry),
    }
}

/// The box is in a slope while it is both in the cell and behind the long side.
fn on_slope(leg: &Leg, traversal: &Traversal, slope: Slope, entry: Touch) -> Option<Touch> {
    let (from, until) = slope.time_behind(slope.nearest_corner(&leg.start), leg.delta);
    let touch = if from >= entry.time - SAME_TIME {
        Touch { time: from.max(entry.time), surface: Surface::Slope, ..entry }
    } else {
        entry
    };
    let lasts = touch.time + SAME_TIME < until.min(traversal.exit_time(entry.cell));
    (lasts && touch.time < 1.0).then_some(touch)
}

#[inline(always)]
fn keep_earlier(leg: &Leg, first: &mut Option<Touch>, other: Option<Touch>) {
    let Some(other) = other else { return };
    *first = Some(match *first {
        Some(first) if first.time < other.time - SAME_TIME => first,
        Some(first) if first.time <= other.time + SAME_TIME => break_tie(leg, first, other),
        _ => other,
    });
}

/// Chooses between touches at the same moment, in a way that mirrors: by the surface, then the one
/// nearest to the box's centre, then the one furthest ahead.
fn break_tie(leg: &Leg, first: Touch, other: Touch) -> Touch {
    let rank = |touch: &Touch| {
        let behind = -leg.delta[0] * f64::from(touch.cell[0]);
        (touch.surface, off_center(leg, touch), behind)
    };
    let are_facing_slopes =
        || first.surface == Surface::Slope && leg.outward(&first)[0] * leg.outward(&other)[0] < 0.0;
    match rank(&other).partial_cmp(&rank(&first)) {
        Some(Ordering::Less) => other,
        Some(Ordering::Equal) if are_facing_slopes() => Touch { surface: Surface::Notch, ..first },
        _ => first,
    }
}

/// How far along the surface the touched cell is from the box's centre.
fn off_center(leg: &Leg, touch: &Touch) -> f64 {
    let along = usize::from(touch.surface == Surface::Upright);
    let start = (f64::from(leg.start.min()[along]) + f64::from(leg.start.max()[along])) * 0.5;
    let center = start + leg.delta[along] * touch.time;
    let face = |offset| f64::from(leg.grid.faces[along].face(touch.cell[along] + offset));
    (face(0) - center).max(center - face(1))
}
