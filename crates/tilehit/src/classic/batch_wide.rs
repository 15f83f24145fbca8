//! The rules of `short_move` and the first test of `line`, on eight queries at once.
//!
//! A lane holds half a window, four columns of eight rows. A query that needs more, or that the
//! rule doesn't settle, goes to the single-query code.
//!
//! There are no closures over lanes here, because a closure is not compiled with AVX2.

use super::pace::Pace;
use super::progression::{Progression, wall_limit};
use super::{Body, Classic, Line, LineHit, MovedBox, Rules, cells, leap, line, short_move};
use crate::grid::Windows;
use crate::simd::avx2::{self, Kernel, Wide};
use crate::{Aabb, Vec2};

const LANES: usize = 8;
/// The queries that the lanes leave over are done after this many, so that no branch interrupts
/// them.
const BLOCK: usize = 64;
/// One bit in each of a lane's four columns.
const TOP_ROW: i32 = 0x0101_0101;

/// Returns how many bodies it has moved, from the start.
pub(super) fn move_boxes(
    map: &Classic,
    bodies: &[Body],
    size: Vec2,
    elasticity: f32,
    results: &mut [MovedBox],
) -> usize {
    let kernel = Boxes { map, bodies, size, elasticity, results };
    if leap::suits(size, elasticity) && avx2::run(kernel) {
        bodies.len() / LANES * LANES
    } else {
        0
    }
}

/// Returns how many lines it has traced, from the start.
pub(super) fn intersect_lines(
    map: &Classic,
    lines: &[Line],
    results: &mut [Option<LineHit>],
) -> usize {
    if avx2::run(Lines { map, lines, results }) { lines.len() / LANES * LANES } else { 0 }
}

/// A rectangle of cells in each lane.
struct Area<L> {
    first: [L; 2],
    /// Its bits in the half window at `first`.
    mask: L,
    /// The lanes in which half a window holds it.
    fits: L,
}

impl<L: Wide> Area<L> {
    #[inline(always)]
    fn new(map: &Classic, min: [L; 2], max: [L; 2]) -> Self {
        let (last_x, last_y) = (L::splat(map.last_pixel[0]), L::splat(map.last_pixel[1]));
        let first = [cells(min[0], last_x), cells(min[1], last_y)];
        let columns = cells(max[0], last_x).int_sub(first[0]);
        let rows = cells(max[1], last_y).int_sub(first[1]);
        let column_bits =
            L::int_splat(0x100).int_shl(columns.int_shl(L::int_splat(3))).int_sub(L::int_splat(1));
        let row_bits = L::int_splat(2 * TOP_ROW).int_shl(rows).int_sub(L::int_splat(TOP_ROW));
        let fits = is_zero(columns.int_shr::<2>() | rows.int_shr::<3>());
        Self { first, mask: column_bits & row_bits, fits }
    }

    #[inline(always)]
    fn read(&self, table: &Windows) -> L {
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

struct Boxes<'a> {
    map: &'a Classic<'a>,
    bodies: &'a [Body],
    size: Vec2,
    elasticity: f32,
    results: &'a mut [MovedBox],
}

impl Kernel for Boxes<'_> {
    #[inline(always)]
    fn run<L: Wide>(self) {
        let Self { map, bodies, size, elasticity, results } = self;
        let half = [L::splat(size.x * 0.5), L::splat(size.y * 0.5)];
        let mut groups = [Moves::new([L::splat(0.0); 4]); BLOCK / LANES];
        for (bodies, results) in bodies.chunks(BLOCK).zip(results.chunks_mut(BLOCK)) {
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
                let Body { position, velocity } = bodies[index];
                results[index] = map.move_box(Aabb::new(position, size), velocity, elasticity);
            }
        }
    }
}

/// Eight short moves. Each pair is for x and y.
#[derive(Clone, Copy)]
struct Moves<L> {
    position: [L; 2],
    velocity: [L; 2],
    pace: Pace<L>,
    /// The lanes that have a wall straight ahead, and its [`wall_limit`].
    walled: [L; 2],
    limit: [L; 2],
    /// The lanes that have nothing else in reach.
    simple: L,
}

impl<L: Wide> Moves<L> {
    #[inline(always)]
    fn new([x, y, vx, vy]: [L; 4]) -> Self {
        let (pace, none) = (Pace::new((vx * vx + vy * vy).sqrt()), L::int_splat(0));
        Self {
            position: [x, y],
            velocity: [vx, vy],
            pace,
            walled: [none; 2],
            limit: [none; 2],
            simple: none,
        }
    }

    #[inline(always)]
    fn find_walls(&mut self, map: &Classic, [half_x, half_y]: [L; 2], elasticity: f32) {
        let Self { position: [x, y], velocity: [vx, vy], .. } = *self;
        let ((far_x, short_x), (far_y, short_y)) =
            (short_move::reach(x, vx), short_move::reach(y, vy));
        let min = [x.min(far_x) - half_x, y.min(far_y) - half_y];
        let area = Area::new(map, min, [x.max(far_x) + half_x, y.max(far_y) + half_y]);
        let solid = area.read(&map.grid.solid);
        self.simple = short_x & short_y & area.fits;

        let (lead_x, ahead_x) = short_move::cells_ahead(x, vx, half_x, L::splat(map.last_pixel[0]));
        let (lead_y, ahead_y) = short_move::cells_ahead(y, vy, half_y, L::splat(map.last_pixel[1]));
        self.limit = [wall_limit(lead_x, vx), wall_limit(lead_y, vy)];
        let wall = L::int_splat(0xff)
            .int_shl(ahead_x.int_sub(area.first[0]).int_shl(L::int_splat(3)))
            & area.mask;
        let floor = L::int_splat(TOP_ROW).int_shl(ahead_y.int_sub(area.first[1])) & area.mask;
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
        let Self { position, velocity: [vx, vy], pace, walled, limit, simple } = *self;
        let x = Progression::new(position[0], vx, pace).stop_at(walled[0], limit[0], half[0]);
        let y = Progression::new(position[1], vy, pace).stop_at(walled[1], limit[1], half[1]);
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
        for (lines, results) in lines.chunks(BLOCK).zip(results.chunks_mut(BLOCK)) {
            let mut left_over = 0;
            for (group, lines) in lines.as_chunks::<LANES>().0.iter().enumerate() {
                let [x, y, to_x, to_y] = L::load(lines);
                let (far_x, far_y) = (line::reach(x, to_x), line::reach(y, to_y));
                let area =
                    Area::new(map, [x.min(far_x), y.min(far_y)], [x.max(far_x), y.max(far_y)]);
                left_over |=
                    unsettled(area.fits & is_zero(area.read(&map.grid.solid))) << (group * LANES);
            }
            results.fill(None);
            for index in set_bits(left_over) {
                results[index] = line::search(map, lines[index].from, lines[index].to);
            }
        }
    }
}
