//! The rules of `box_short`, for eight boxes.

use super::area::{Area, TOP_ROW};
use super::{ROUND, set_bits, unsettled};
use crate::Vec2;
use crate::classic::fast::progression::{Progression, wall_limit};
use crate::classic::fast::step_count::StepCount;
use crate::classic::fast::{box_short, touched_cells};
use crate::classic::records::{Body, MovedBox};
use crate::classic::releases::Rules;
use crate::classic::view::Classic;
use crate::simd::run_on_eight_lanes;
use crate::simd::wide::{Kernel, LANES, Wide, record};

record!(Body { position, velocity });
record!(MovedBox { position, velocity });

/// Returns how many bodies it has moved, from the start. `move_one` is for those left over.
pub(in crate::classic::fast) fn move_boxes(
    map: &Classic,
    bodies: &[Body],
    size: Vec2,
    elasticity: f32,
    results: &mut [MovedBox],
    move_one: impl Fn(&Body) -> MovedBox,
) -> usize {
    let kernel = Boxes { map, bodies, size, elasticity, results, move_one };
    let has_run = touched_cells::suits(size, elasticity) && run_on_eight_lanes(kernel);
    if has_run { bodies.len() / LANES * LANES } else { 0 }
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
        if map.rules == Rules::V07 {
            self.simple = self.simple & area.read(&map.grid.deadly).is_zero();
        }
        if solid.is_zero().signs() == 0xff {
            return;
        }

        let (lead_x, ahead_x) = box_short::cells_ahead(x, vx, half_x, L::splat(map.last_pixel[0]));
        let (lead_y, ahead_y) = box_short::cells_ahead(y, vy, half_y, L::splat(map.last_pixel[1]));
        self.limit = [wall_limit(lead_x, vx), wall_limit(lead_y, vy)];

        let column = ahead_x.int_sub(area.first[0]);
        let row = ahead_y.int_sub(area.first[1]);
        let wall = L::int_splat(0xff).int_shl(column.int_shl(L::int_splat(3))) & area.mask;
        let floor = L::int_splat(TOP_ROW).int_shl(row) & area.mask;
        let has_wall = wall.is_zero().not_and(solid.not_and(wall).is_zero());
        let has_floor = floor.is_zero().not_and(solid.not_and(floor).is_zero());
        self.walled = [has_wall, has_floor];
        let stoppers = if elasticity == 0.0 {
            (has_wall & wall) | (has_floor & floor)
        } else {
            L::int_splat(0)
        };
        self.simple = self.simple & solid.int_eq(stoppers);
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
