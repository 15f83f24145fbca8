//! Lines: find the first solid tile that the samples could touch, then look only at the two
//! samples on either side of its edge.
//!
//! Rounding never reverses an order, so each coordinate of a sample is monotone in its number.
//! The samples therefore pass through the cells row by row, and along each row in one direction.
//! (For a steep line, read columns for rows.) The search may name a tile that no sample touches,
//! but never skips one, and the answer always comes from the plain formula.

use core::hint::select_unpredictable;

use super::cells::{cells_of, mirrored_exit};
use crate::bitboard::masks;
use crate::classic::plain::Samples;
use crate::classic::records::LineHit;
use crate::classic::releases::TILE_SIZE;
use crate::classic::view::Classic;
use crate::simd::{Lanes, Quad};
use crate::{MAX_COORDINATE, Vec2};

/// Under rules 0.6, the last sample can lie past the end by up to this share of the line.
const OVERSHOOT: f32 = 4.0 * f32::EPSILON;
/// A sample strays from the true line by less than this share of the numbers that make it.
pub(super) const SAMPLE_ROUNDING: f32 = 1.0 / (1 << 22) as f32;

/// A point that no sample lies beyond.
#[inline(always)]
pub(super) fn furthest_sample<L: Lanes>(from: L, to: L) -> L {
    from + (to - from) * L::splat(1.0 + OVERSHOOT)
}

#[inline(always)]
pub(in crate::classic) fn intersect_line(map: &Classic, from: Vec2, to: Vec2) -> Option<LineHit> {
    let (start, end) = (Quad::twice(from), Quad::twice(to));
    let far = furthest_sample(start, end);
    let [left, top, right, bottom] = cells_of(map, start.min(far).join(start.max(far))).ints();
    let (columns, rows) = (right - left, bottom - top);
    if masks::fits(columns, rows) && map.grid.solid.at(left, top) & masks::up_to(columns, rows) == 0
    {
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
struct MirroredLine {
    steep: bool,
    start: Quad,
    delta: Quad,
    first_cell: Quad,
    /// The distance from the start to the far face of its cell, on x and y.
    gap: Quad,
    last: Place,
}

impl MirroredLine {
    #[inline(always)]
    fn new(map: &Classic, start: Quad, end: Quad) -> Self {
        let delta = end - start;
        let first_cell = cells_of(map, start);
        let extent = delta.abs();
        let line = Self {
            steep: extent.lt(extent.swap_axes()).signs() & 1 == 1,
            start,
            delta,
            first_cell,
            gap: mirrored_exit(first_cell, delta) - (start ^ delta.sign_bits()),
            last: Place::FIRST,
        };
        Self { last: line.place_of(map, furthest_sample(start, end)), ..line }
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
            self.turn(self.mirror(cells_of(map, point).int_sub(self.first_cell))).ints();
        Place { across, along }
    }
}

#[inline(never)]
pub(super) fn search(map: &Classic, from: Vec2, to: Vec2) -> Option<LineHit> {
    let (start, end) = (Quad::twice(from), Quad::twice(to));
    if !start.join(end).abs().le(Quad::splat(MAX_COORDINATE)).all() {
        return None;
    }
    let line = MirroredLine::new(map, start, end);
    let samples = Samples::new(map.rules, from, to);
    let place = Rows::new(map, &line).next_solid(map, Place::FIRST, line.last)?;
    enter(map, &line, &samples, place).or_else(|| search_from(map, from, to, place))
}

/// Goes on from a solid cell that the line may only graze. It starts afresh, so that `search` has
/// nothing to keep for it.
#[cold]
#[inline(never)]
fn search_from(map: &Classic, from: Vec2, to: Vec2, mut place: Place) -> Option<LineHit> {
    let line = MirroredLine::new(map, Quad::twice(from), Quad::twice(to));
    let samples = Samples::new(map.rules, from, to);
    let rows = Rows::new(map, &line);
    loop {
        let index = first_sample_from(map, &line, &samples, place)?;
        if let Some(hit) = samples.hit(map, index) {
            return Some(hit);
        }
        let reached = line.place_of(map, Quad::twice(samples.at(index)));
        place = rows.next_solid(map, reached, line.last)?;
        if let Some(hit) = enter(map, &line, &samples, place) {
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
    fn new(map: &Classic, line: &MirroredLine) -> Self {
        let falling = line.turn(line.delta).signs();
        let [column, row, ..] = line.first_cell.ints();
        let (first_bit, stride) =
            map.grid.solid_runs.locate([column, row], line.steep.into(), falling & 1 != 0);

        let extent = line.delta.abs();
        let slope = extent.max(extent.swap_axes()) / extent.min(extent.swap_axes());
        let magnitude = line.start.abs() + extent * Quad::splat(4.0);
        let magnitudes = magnitude + magnitude.swap_axes() + Quad::splat(4.0 * TILE_SIZE);
        // Back in the lanes of the least place, and forward in those of the greatest.
        let stray = (magnitudes * Quad::splat(SAMPLE_ROUNDING)) ^ Quad::new([-0.0, 0.0, -0.0, 0.0]);
        let [gap_along, gap_across, ..] = line.turn(line.gap).floats();
        let exit = (Quad::splat(gap_across) + stray) * slope
            + (stray - Quad::splat(gap_along - TILE_SIZE));
        Self {
            first_bit,
            bit_stride: select_unpredictable(falling & 2 != 0, -stride, stride),
            first_exit: exit * Quad::splat(1.0 / TILE_SIZE),
            slope,
            last_along: Quad::splat(line.last.along as f32),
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
            across += 1;
            along = earliest_exit;
            bit += self.bit_stride;
            row = row + Quad::splat(1.0);
        }
        None
    }
}

/// Guesses the first sample in a solid cell, and returns the hit if the guess proves right.
#[inline(always)]
fn enter(map: &Classic, line: &MirroredLine, samples: &Samples, place: Place) -> Option<LineHit> {
    let (zero, one) = (Quad::splat(0.0), Quad::splat(1.0));
    let offset = line.turn(Quad::from_ints([place.along, place.across, place.along, place.across]));
    let cell = line.first_cell.int_add(line.mirror(offset));

    let divisor = Quad::splat(samples.divisor);
    let distance = line.gap + (offset.to_float() - one) * Quad::splat(TILE_SIZE);
    let entry = offset.int_eq(zero).not_and(distance * (divisor / line.delta.abs()));
    let before =
        entry.max(entry.swap_axes()).max(zero).min(Quad::splat(samples.last as f32)).trunc();

    // The guessed sample before the cell, and the next one.
    let numbers = before + Quad::new([0.0, 0.0, 1.0, 1.0]);
    let points = line.start + line.delta * (numbers / divisor);
    let in_cell = cells_of(map, points).int_eq(cell).signs();
    let exists = before.floats()[0] < samples.last as f32;
    // The second is in the cell on both axes, and the first is not.
    let enters = (0b1100..0b1111).contains(&in_cell);
    (exists && enters).then(|| {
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
    line: &MirroredLine,
    samples: &Samples,
    place: Place,
) -> Option<i32> {
    let is_before = |index| line.place_of(map, Quad::twice(samples.at(index))) < place;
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
