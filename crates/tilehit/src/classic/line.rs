//! Lines: find the first solid tile that the samples could touch, then look only at the two
//! samples on either side of its edge.
//!
//! Rounding never reverses an order, so each coordinate of a sample is monotone in its number.
//! The samples therefore pass through the cells row by row, and along each row in one direction.
//! (For a steep line, read columns for rows.) The search may name a tile that no sample touches,
//! but never skips one, and the answer always comes from the plain formula.

use core::hint::select_unpredictable;

use super::plain::Samples;
use super::{Classic, LineHit, TILE_SIZE, mirrored_exit};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{MAX_COORDINATE, Vec2};

/// A point that no sample lies beyond. Under rules 0.6 the last one can be a hair past the end.
#[inline(always)]
pub(super) fn reach<L: Lanes>(from: L, to: L) -> L {
    from + (to - from) * L::splat(1.0 + 4.0 * f32::EPSILON)
}

#[inline(always)]
pub(super) fn intersect(map: &Classic, from: Vec2, to: Vec2) -> Option<LineHit> {
    let (start, end) = (Quad::twice(from), Quad::twice(to));
    let far = reach(start, end);
    let [left, top, right, bottom] = map.cells(start.min(far).join(start.max(far))).ints();
    let (columns, rows) = (right - left, bottom - top);
    let is_small = (columns | rows) as u32 <= 7;
    if is_small && map.grid.solid.at(left, top) & windows::up_to(columns, rows) == 0 {
        return None;
    }
    search(map, from, to)
}

/// A cell, counted from the line's first in the direction of travel. The order of the fields is
/// the order in which the samples meet cells.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Place {
    across: i32,
    along: i32,
}

impl Place {
    const FIRST: Self = Self { across: 0, along: 0 };
}

/// A line mirrored so that both axes rise, and turned so that the longer one comes first.
struct Course {
    steep: bool,
    start: Quad,
    delta: Quad,
    first_cell: Quad,
    /// The distance from the start to the far face of its cell, on x and y.
    gap: Quad,
    last: Place,
}

impl Course {
    #[inline(always)]
    fn new(map: &Classic, start: Quad, end: Quad) -> Self {
        let (delta, first_cell) = (end - start, map.cells(start));
        let extent = delta.abs();
        let course = Self {
            steep: extent.lt(extent.swap_axes()).signs() & 1 == 1,
            start,
            delta,
            first_cell,
            gap: mirrored_exit(first_cell, delta) - (start ^ delta.sign_bits()),
            last: Place::FIRST,
        };
        Self { last: course.place_of(map, reach(start, end)), ..course }
    }

    /// Swaps x and y if the line is steep, which is its own inverse.
    #[inline(always)]
    fn turn(&self, lanes: Quad) -> Quad {
        Quad::mask(self.steep).select(lanes.swap_axes(), lanes)
    }

    /// Negates the integers of falling axes, which is its own inverse.
    #[inline(always)]
    fn mirror(&self, ints: Quad) -> Quad {
        let falling = self.delta.is_negative();
        (ints ^ falling).int_sub(falling)
    }

    #[inline(always)]
    fn place_of(&self, map: &Classic, point: Quad) -> Place {
        let [along, across, ..] =
            self.turn(self.mirror(map.cells(point).int_sub(self.first_cell))).ints();
        Place { across, along }
    }
}

#[inline(never)]
pub(super) fn search(map: &Classic, from: Vec2, to: Vec2) -> Option<LineHit> {
    let (start, end) = (Quad::twice(from), Quad::twice(to));
    if !start.join(end).abs().le(Quad::splat(MAX_COORDINATE)).all() {
        return None;
    }
    let (course, samples) = (Course::new(map, start, end), Samples::new(map.rules, from, to));
    let place = Rows::new(map, &course).next_solid(map, Place::FIRST, course.last)?;
    enter(map, &course, &samples, place).or_else(|| search_from(map, from, to, place))
}

/// Goes on from a solid cell that the line may only graze. It starts afresh, so that `search` has
/// nothing to keep for it.
#[cold]
#[inline(never)]
fn search_from(map: &Classic, from: Vec2, to: Vec2, mut place: Place) -> Option<LineHit> {
    let course = Course::new(map, Quad::twice(from), Quad::twice(to));
    let (samples, rows) = (Samples::new(map.rules, from, to), Rows::new(map, &course));
    loop {
        let index = first_sample_from(map, &course, &samples, place)?;
        if let Some(hit) = samples.hit(map, index) {
            return Some(hit);
        }
        let reached = course.place_of(map, Quad::twice(samples.at(index)));
        place = rows.next_solid(map, reached, course.last)?;
        if let Some(hit) = enter(map, &course, &samples, place) {
            return Some(hit);
        }
    }
}

/// The cells that the line covers in each row, widened by the most that a sample can stray.
struct Rows {
    /// The bit of the first cell in `Grid::solid_runs`, and the step to the next row.
    first_bit: i32,
    bit_stride: i32,
    /// The least and the greatest place along which the line leaves its first row.
    first_exit: Quad,
    slope: Quad,
    last_along: Quad,
}

impl Rows {
    #[inline(always)]
    fn new(map: &Classic, course: &Course) -> Self {
        let falling = course.turn(course.delta).signs();
        let [column, row, ..] = course.first_cell.ints();
        let (first_bit, stride) =
            map.grid.solid_runs.locate([column, row], course.steep.into(), falling & 1 != 0);

        let extent = course.delta.abs();
        let slope = extent.max(extent.swap_axes()) / extent.min(extent.swap_axes());
        let magnitude = course.start.abs() + extent * Quad::splat(4.0);
        let stray = (magnitude + magnitude.swap_axes() + Quad::splat(128.0))
            * Quad::splat(1.0 / (1 << 22) as f32);
        let stray = stray ^ Quad::new([-0.0, 0.0, -0.0, 0.0]);
        let [gap_along, gap_across, ..] = course.turn(course.gap).floats();
        let exit = (Quad::splat(gap_across) + stray) * slope
            + (stray - Quad::splat(gap_along - TILE_SIZE));
        Self {
            first_bit,
            bit_stride: select_unpredictable(falling & 2 != 0, -stride, stride),
            first_exit: exit * Quad::splat(1.0 / TILE_SIZE),
            slope,
            last_along: Quad::splat(course.last.along as f32),
        }
    }

    /// The first solid cell from `place` on that a sample could be in.
    #[inline(always)]
    fn next_solid(&self, map: &Classic, place: Place, last: Place) -> Option<Place> {
        let Place { mut across, mut along } = place;
        let mut bit = self.first_bit + across * self.bit_stride;
        let mut row = Quad::splat(across as f32);
        while across <= last.across {
            let exit =
                (self.first_exit + row * self.slope).max(Quad::splat(0.0)).min(self.last_along);
            let [earliest_exit, latest_exit, ..] = exit.to_int().ints();
            let end = select_unpredictable(across == last.across, last.along, latest_exit);
            if let Some(along) = map.grid.solid_runs.next_set(bit, along, end) {
                return Some(Place { across, along });
            }
            (across, along, bit) = (across + 1, earliest_exit, bit + self.bit_stride);
            row = row + Quad::splat(1.0);
        }
        None
    }
}

/// Guesses the first sample in a solid cell, and returns the hit if the guess proves right.
#[inline(always)]
fn enter(map: &Classic, course: &Course, samples: &Samples, place: Place) -> Option<LineHit> {
    let (zero, one) = (Quad::splat(0.0), Quad::splat(1.0));
    let offset =
        course.turn(Quad::from_ints([place.along, place.across, place.along, place.across]));
    let cell = course.first_cell.int_add(course.mirror(offset));

    let divisor = Quad::splat(samples.divisor);
    let distance = course.gap + (offset.to_float() - one) * Quad::splat(TILE_SIZE);
    let entry = offset.int_eq(zero).not_and(distance * (divisor / course.delta.abs()));
    let before =
        entry.max(entry.swap_axes()).max(zero).min(Quad::splat(samples.last as f32)).trunc();

    let numbers = before + Quad::new([0.0, 0.0, 1.0, 1.0]);
    let points = course.start + course.delta * (numbers / divisor);
    let in_cell = map.cells(points).int_eq(cell).signs();
    let exists = before.floats()[0] < samples.last as f32;
    (exists && (0b1100..0b1111).contains(&in_cell)).then(|| {
        let [column, row, ..] = cell.ints();
        LineHit {
            flags: map.flags(column, row),
            position: points.swap_halves().xy(),
            before: points.xy(),
        }
    })
}

/// The first sample at or after a place, by bisection.
fn first_sample_from(
    map: &Classic,
    course: &Course,
    samples: &Samples,
    place: Place,
) -> Option<i32> {
    let is_before = |index| course.place_of(map, Quad::twice(samples.at(index))) < place;
    if !is_before(0) {
        return Some(0);
    }
    if is_before(samples.last) {
        return None;
    }
    let (mut before, mut reached) = (0, samples.last);
    while reached - before > 1 {
        let middle = before.midpoint(reached);
        (before, reached) =
            select_unpredictable(is_before(middle), (middle, reached), (before, middle));
    }
    Some(reached)
}
