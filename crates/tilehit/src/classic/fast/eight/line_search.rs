//! The search of [`line`](crate::classic::fast::line), with a line in each lane. That module says
//! why it is exact.

use crate::MAX_COORDINATE;
use crate::classic::fast::cells::{clamped_cells, mirrored_exit};
use crate::classic::fast::line::{SAMPLE_ROUNDING, furthest_sample};
use crate::classic::releases::{Rules, TILE_SIZE};
use crate::classic::view::Classic;
use crate::simd::wide::Wide;
use crate::simd::{EXPONENT_BIAS, MANTISSA_BITS};

/// A lane's four bytes bring at least this many tiles of a run, and leave its sign bit alone.
const TILES_A_LOAD: f32 = 24.0;

/// One coordinate of the lines.
#[derive(Clone, Copy)]
struct Axis<L> {
    start: L,
    delta: L,
    last_pixel: L,
    first_cell: L,
    /// The distance from the start to the far face of its cell.
    gap: L,
    /// How many cells past the first a sample can be.
    cells_crossed: L,
}

impl<L: Wide> Axis<L> {
    #[inline(always)]
    fn new(start: L, end: L, last_pixel: f32) -> Self {
        let (delta, last_pixel) = (end - start, L::splat(last_pixel));
        let first_cell = clamped_cells(start, last_pixel);
        let last_cell = clamped_cells(furthest_sample(start, end), last_pixel);
        let gap = mirrored_exit(first_cell, delta) - (start ^ delta.sign_bits());
        let cells_crossed = last_cell.int_sub(first_cell).to_float().abs();
        Self { start, delta, last_pixel, first_cell, gap, cells_crossed }
    }

    #[inline(always)]
    fn cell_after(&self, cells: L) -> L {
        self.first_cell.int_add((cells ^ self.delta.sign_bits()).to_int())
    }

    /// About the number of the sample that enters the cell so many after the first.
    #[inline(always)]
    fn entry(&self, cells: L, divisor: L) -> L {
        let distance = self.gap + (cells - L::splat(1.0)) * L::splat(TILE_SIZE);
        L::splat(0.0).lt(cells) & (distance * (divisor / self.delta.abs()))
    }

    /// The coordinate at a share of the line, and a mask of the lanes in which it is in `cell`.
    #[inline(always)]
    fn sample(&self, share: L, cell: L) -> (L, L) {
        let coordinate = self.start + self.delta * share;
        (coordinate, clamped_cells(coordinate, self.last_pixel).int_eq(cell))
    }
}

pub(super) struct EightLines<L> {
    x: Axis<L>,
    y: Axis<L>,
    /// The lanes whose ends are within the limits.
    valid: L,
    steep: L,
}

/// A lane that neither hits nor misses is in doubt.
pub(super) struct Found<L> {
    pub(super) hits: L,
    pub(super) misses: L,
    pub(super) cell: [L; 2],
    /// The sample before a hit, and the hit.
    pub(super) step: [L; 4],
}

impl<L: Wide> EightLines<L> {
    #[inline(always)]
    pub(super) fn new(map: &Classic, [x, y, to_x, to_y]: [L; 4]) -> Self {
        let most = L::splat(MAX_COORDINATE);
        let valid = x.abs().le(most) & y.abs().le(most) & to_x.abs().le(most) & to_y.abs().le(most);
        let (x, y) = (Axis::new(x, to_x, map.last_pixel[0]), Axis::new(y, to_y, map.last_pixel[1]));
        Self { x, y, valid, steep: x.delta.abs().lt(y.delta.abs()) }
    }

    /// From x and y to along and across, and back.
    #[inline(always)]
    fn turn(&self, first: L, second: L) -> (L, L) {
        (self.steep.select(second, first), self.steep.select(first, second))
    }

    #[inline(always)]
    pub(super) fn search(&self, map: &Classic) -> Found<L> {
        let Self { x, y, .. } = self;
        let (has_wall, along, across) = self.first_solid(map);
        let (columns, rows) = self.turn(along, across);
        let cell = [x.cell_after(columns), y.cell_after(rows)];

        let (divisor, last) = self.samples(map.rules);
        let entry = x.entry(columns, divisor).max(y.entry(rows, divisor));
        let before = entry.max(L::splat(0.0)).min(last).trunc().abs();
        let (share, next_share) = (before / divisor, (before + L::splat(1.0)) / divisor);
        let (before_x, was_in_column) = x.sample(share, cell[0]);
        let (before_y, was_in_row) = y.sample(share, cell[1]);
        let (hit_x, is_in_column) = x.sample(next_share, cell[0]);
        let (hit_y, is_in_row) = y.sample(next_share, cell[1]);
        let enters = (was_in_column & was_in_row).not_and(is_in_column & is_in_row);
        Found {
            hits: has_wall & enters & before.lt(last),
            misses: has_wall.not_and(self.valid),
            cell,
            step: [before_x, before_y, hit_x, hit_y],
        }
    }

    /// The divisor and the last number of `plain::Samples`.
    #[inline(always)]
    fn samples(&self, rules: Rules) -> (L, L) {
        let length = (self.x.delta * self.x.delta + self.y.delta * self.y.delta).sqrt();
        let count = (length + L::splat(1.0)).trunc();
        let stops_short = L::int_splat(-i32::from(rules == Rules::V06)) & L::splat(0.0).lt(length);
        (stops_short.select(length, count), count - (stops_short & L::splat(1.0)))
    }

    /// A mask of the lanes that may meet a solid cell, and how far along and across the first is.
    #[inline(always)]
    fn first_solid(&self, map: &Classic) -> (L, L, L) {
        let (zero, one, load) = (L::splat(0.0), L::splat(1.0), L::splat(TILES_A_LOAD));
        let (last_along, last_across) = self.turn(self.x.cells_crossed, self.y.cells_crossed);
        let (slope, [earliest_exit, latest_exit]) = self.first_row();
        let (mut row_bit, bit_stride) = self.locate(map);
        let (mut along, mut across, mut searching) = (zero, zero, self.valid);
        let (mut walls, mut walls_along, mut walls_across) = (zero, zero, zero);
        // Where a lane looks next doesn't depend on what it finds, so the loads overlap.
        while searching.signs() != 0 {
            let exit = (latest_exit + across * slope).max(zero).min(last_along).trunc();
            let left_in_row = across.lt(last_across).select(exit, last_along) - along;

            let bit = row_bit.int_add(along.to_int());
            let skipped = bit & L::int_splat(7);
            let more = left_in_row.min(load - one).to_int();
            let wanted = L::int_splat(2).int_shl(more).int_sub(L::int_splat(1)).int_shl(skipped);
            let solid = L::gather(map.grid.solid_runs.raw(), bit.int_shr::<3>()) & wanted;
            walls = searching.select(solid, walls);
            walls_along = searching.select(along - skipped.to_float(), walls_along);
            walls_across = searching.select(across, walls_across);

            let ends_row = left_in_row.lt(load);
            let next_row = (earliest_exit + across * slope).max(zero).min(last_along).trunc();
            along = ends_row.select(next_row, along + load);
            across = across + (ends_row & one);
            row_bit = row_bit.int_add(ends_row & bit_stride);
            searching = searching & solid.is_zero() & across.le(last_across);
        }
        (walls.is_zero().is_zero(), walls_along + trailing_zeros(walls), walls_across)
    }

    /// The cells along for each one across, and the least and the greatest place along at which
    /// the line leaves its first row.
    #[inline(always)]
    fn first_row(&self) -> (L, [L; 2]) {
        let Self { x, y, .. } = self;
        let (tile, four) = (L::splat(TILE_SIZE), L::splat(4.0));
        let (length, width) = self.turn(x.delta.abs(), y.delta.abs());
        let magnitudes = x.start.abs() + y.start.abs() + (length + width + tile) * four;
        let (slope, stray) = (length / width, magnitudes * L::splat(SAMPLE_ROUNDING));
        let (gap_along, gap_across) = self.turn(x.gap, y.gap);
        let earliest = (gap_across - stray) * slope + (tile - gap_along - stray);
        let latest = (gap_across + stray) * slope + (tile - gap_along + stray);
        let to_tiles = L::splat(1.0 / TILE_SIZE);
        (slope, [earliest * to_tiles, latest * to_tiles])
    }

    /// As `Runs::locate`: the bit of the first cell, and the step to the next row of the line.
    #[inline(always)]
    fn locate(&self, map: &Classic) -> (L, L) {
        let [columns, rows] = map.grid.size().map(|side| side as i32);
        let middle =
            self.steep.select(L::int_splat(3 * columns * rows), L::int_splat(columns * rows));
        let (stride, _) = self.turn(L::int_splat(columns), L::int_splat(rows));
        let (cell_along, cell_across) = self.turn(self.x.first_cell, self.y.first_cell);
        let (backward, upward) = self.turn(self.x.delta.is_negative(), self.y.delta.is_negative());
        let index = cell_across.int_mul(stride).int_add(cell_along);
        let flip = backward ^ upward;
        (middle.int_add(index ^ backward), (stride ^ flip).int_sub(flip))
    }
}

/// As a float. The lowest bit alone is a power of two, whose exponent is the count.
#[inline(always)]
fn trailing_zeros<L: Wide>(bits: L) -> L {
    let lowest = bits & L::int_splat(0).int_sub(bits);
    lowest.to_float().int_shr::<MANTISSA_BITS>().int_sub(L::int_splat(EXPONENT_BIAS)).to_float()
}
