//! The rules of `box_short` and the first test of `line`, on eight queries at once.
//!
//! A lane holds half a block, four columns of eight rows. A query that needs more, or that the
//! rule doesn't settle, goes to the single-query code.
//!
//! There are no closures over lanes here, because a closure is not compiled with AVX2.

use super::cells::clamped_cells;
use super::progression::{Progression, wall_limit};
use super::step_count::StepCount;
use super::{box_short, line, touched_cells};
use crate::Vec2;
use crate::classic::records::{Body, Line, LineHit, MovedBox};
use crate::classic::rules::Rules;
use crate::classic::view::Classic;
use crate::grid::BlockTable;
use crate::simd::avx2::{self, Kernel, Wide, record};

record!(Body { position, velocity });
record!(Line { from, to });
record!(MovedBox { position, velocity });

const LANES: usize = 8;
/// The queries that the lanes leave over are done after this many, so that no branch interrupts
/// them.
const ROUND: usize = 64;
/// One bit in each of a lane's four columns.
const TOP_ROW: i32 = 0x0101_0101;

/// Returns how many bodies it has moved, from the start. `move_one` is for those left over.
pub(super) fn move_boxes(
    map: &Classic,
    bodies: &[Body],
    size: Vec2,
    elasticity: f32,
    results: &mut [MovedBox],
    move_one: impl Fn(&Body) -> MovedBox,
) -> usize {
    let kernel = Boxes { map, bodies, size, elasticity, results, move_one };
    let has_run = touched_cells::suits(size, elasticity) && avx2::run(kernel);
    if has_run { bodies.len() / LANES * LANES } else { 0 }
}

/// Returns how many lines it has traced, from the start.
pub(super) fn intersect_lines(
    map: &Classic,
    lines: &[Line],
    results: &mut [Option<LineHit>],
) -> usize {
    let has_run = avx2::run(Lines { map, lines, results });
    if has_run { lines.len() / LANES * LANES } else { 0 }
}

/// A rectangle of cells in each lane.
struct Area<L> {
    first: [L; 2],
    /// Its bits in the half block at `first`.
    mask: L,
    /// The lanes in which half a block holds it.
    fits: L,
}

impl<L: Wide> Area<L> {
    #[inline(always)]
    fn new(map: &Classic, min: [L; 2], max: [L; 2]) -> Self {
        let (last_x, last_y) = (L::splat(map.last_pixel[0]), L::splat(map.last_pixel[1]));
        let first = [clamped_cells(min[0], last_x), clamped_cells(min[1], last_y)];
        let columns = clamped_cells(max[0], last_x).int_sub(first[0]);
        let rows = clamped_cells(max[1], last_y).int_sub(first[1]);
        // All the bits of the first columns, and the first rows of every column.
        let column_bits =
            L::int_splat(0x100).int_shl(columns.int_shl(L::int_splat(3))).int_sub(L::int_splat(1));
        let row_bits = L::int_splat(2 * TOP_ROW).int_shl(rows).int_sub(L::int_splat(TOP_ROW));
        let fits = is_zero(columns.int_shr::<2>() | rows.int_shr::<3>());
        Self { first, mask: column_bits & row_bits, fits }
    }

    #[inline(always)]
    fn read(&self, table: &BlockTable) -> L {
        let (bytes, start, stride) = table.raw();
        let offsets = self.first[1].int_mul(L::int_splat(stride)).int_add(self.first[0]);
        L::gather(bytes, offsets.int_add(L::int_splat(start))) & self.mask
    }
}

#[inline(always)]
fn is_zero<L: Wide>(lanes: L) -> L {
    lanes.int_eq(L::int_splat(0))
}

/// A bit for each lane that a mask leaves clear.
#[inline(always)]
fn unsettled<L: Wide>(settled: L) -> u64 {
    (!settled.signs() as u8).into()
}

#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

struct Boxes<'a, F> {
    map: &'a Classic<'a>,
    bodies: &'a [Body],
    size: Vec2,
    elasticity: f32,
    results: &'a mut [MovedBox],
    move_one: F,
}

impl<F: Fn(&Body) -> MovedBox> Kernel for Boxes<'_, F> {
    #[inline(always)]
    fn run<L: Wide>(self) {
        let Self { map, bodies, size, elasticity, results, move_one } = self;
        let half = [L::splat(size.x * 0.5), L::splat(size.y * 0.5)];
        let mut groups = [Moves::new([L::splat(0.0); 4]); ROUND / LANES];
        for (bodies, results) in bodies.chunks(ROUND).zip(results.chunks_mut(ROUND)) {
            // In short loops the processor overlaps one group with the next. In one long one it
            // can't.
            for (group, bodies) in groups.iter_mut().zip(bodies.as_chunks::<LANES>().0) {
                *group = Moves::new(L::load(bodies));
            }
            for group in &mut groups[..bodies.len() / LANES] {
                group.find_walls(map, half, elasticity);
            }
            let mut left_over = 0;
            let outputs = results.as_chunks_mut::<LANES>().0;
            for (number, (group, results)) in groups.iter().zip(outputs).enumerate() {
                let (fields, settled) = group.finish(half, elasticity);
                L::store(fields, results);
                results.iter_mut().for_each(|moved| (moved.death, moved.refused) = (false, false));
                left_over |= unsettled(settled) << (number * LANES);
            }
            for index in set_bits(left_over) {
                results[index] = move_one(&bodies[index]);
            }
        }
    }
}

/// Eight short moves. Each pair is for x and y.
#[derive(Clone, Copy)]
struct Moves<L> {
    position: [L; 2],
    velocity: [L; 2],
    steps: StepCount<L>,
    /// The lanes that have a wall straight ahead, and its [`wall_limit`].
    walled: [L; 2],
    limit: [L; 2],
    /// The lanes that have no other tile to touch.
    simple: L,
}

impl<L: Wide> Moves<L> {
    #[inline(always)]
    fn new([x, y, vx, vy]: [L; 4]) -> Self {
        let steps = StepCount::new((vx * vx + vy * vy).sqrt());
        let none = L::int_splat(0);
        Self {
            position: [x, y],
            velocity: [vx, vy],
            steps,
            walled: [none; 2],
            limit: [none; 2],
            simple: none,
        }
    }

    #[inline(always)]
    fn find_walls(&mut self, map: &Classic, [half_x, half_y]: [L; 2], elasticity: f32) {
        let Self { position: [x, y], velocity: [vx, vy], .. } = *self;
        let (far_x, short_x) = box_short::furthest_end(x, vx);
        let (far_y, short_y) = box_short::furthest_end(y, vy);
        let min = [x.min(far_x) - half_x, y.min(far_y) - half_y];
        let max = [x.max(far_x) + half_x, y.max(far_y) + half_y];
        let area = Area::new(map, min, max);
        let solid = area.read(&map.grid.solid);
        self.simple = short_x & short_y & area.fits;

        let (lead_x, ahead_x) = box_short::cells_ahead(x, vx, half_x, L::splat(map.last_pixel[0]));
        let (lead_y, ahead_y) = box_short::cells_ahead(y, vy, half_y, L::splat(map.last_pixel[1]));
        self.limit = [wall_limit(lead_x, vx), wall_limit(lead_y, vy)];

        let column = ahead_x.int_sub(area.first[0]);
        let row = ahead_y.int_sub(area.first[1]);
        let wall = L::int_splat(0xff).int_shl(column.int_shl(L::int_splat(3))) & area.mask;
        let floor = L::int_splat(TOP_ROW).int_shl(row) & area.mask;
        let has_wall = is_zero(wall).not_and(is_zero(solid.not_and(wall)));
        let has_floor = is_zero(floor).not_and(is_zero(solid.not_and(floor)));
        self.walled = [has_wall, has_floor];
        let stoppers = if elasticity == 0.0 {
            (has_wall & wall) | (has_floor & floor)
        } else {
            L::int_splat(0)
        };
        self.simple = self.simple & solid.int_eq(stoppers);
        if map.rules == Rules::V07 {
            self.simple = self.simple & is_zero(area.read(&map.grid.deadly));
        }
    }

    /// The new positions and velocities, and the lanes in which they are right.
    #[inline(always)]
    fn finish(&self, half: [L; 2], elasticity: f32) -> ([L; 4], L) {
        let Self { position, velocity: [vx, vy], steps, walled, limit, simple } = *self;
        let x = Progression::new(position[0], vx, steps).stop_at(walled[0], limit[0], half[0]);
        let y = Progression::new(position[1], vy, steps).stop_at(walled[1], limit[1], half[1]);
        let fields =
            [x.position, y.position, x.velocity(vx, elasticity), y.velocity(vy, elasticity)];
        (fields, simple & x.exact & y.exact)
    }
}

struct Lines<'a> {
    map: &'a Classic<'a>,
    lines: &'a [Line],
    results: &'a mut [Option<LineHit>],
}

impl Kernel for Lines<'_> {
    #[inline(always)]
    fn run<L: Wide>(self) {
        let Self { map, lines, results } = self;
        for (lines, results) in lines.chunks(ROUND).zip(results.chunks_mut(ROUND)) {
            let mut left_over = 0;
            for (group, lines) in lines.as_chunks::<LANES>().0.iter().enumerate() {
                let [x, y, to_x, to_y] = L::load(lines);
                let (far_x, far_y) =
                    (line::furthest_sample(x, to_x), line::furthest_sample(y, to_y));
                let area =
                    Area::new(map, [x.min(far_x), y.min(far_y)], [x.max(far_x), y.max(far_y)]);
                let misses = area.fits & is_zero(area.read(&map.grid.solid));
                left_over |= unsettled(misses) << (group * LANES);
            }
            results.fill(None);
            for index in set_bits(left_over) {
                results[index] = line::search(map, lines[index].from, lines[index].to);
            }
        }
    }
}
