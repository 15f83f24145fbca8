//! Shortcuts for the usual case: whole solid tiles, inside the grid, and no tie.
//!
//! They only estimate *which* face is met, and give up whenever two answers are within their error
//! of each other. The numbers then come from the same formulas as in the general code, so a result
//! never shows which way it was found.

use core::hint::select_unpredictable;

use super::footprint::Cells;
use super::touch::{Leg, Surface, Touch};
use super::{Contact, Filter, axis_mask, narrow, offset_by, widen};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Grid, Shape, Vec2};

/// What a shortcut made of a query.
pub(super) enum Estimate<T> {
    /// Nothing is met.
    Clear,
    Meets(T),
    /// The general code must decide.
    Unsure,
}

/// Far more than the error of a time from 0 to 1 that is computed in `f32`.
const CLOSE_TIME: f32 = 1e-5;

impl Leg<'_> {
    /// Tests each solid tile around the leg, all of which are in one window.
    #[inline(always)]
    pub(super) fn estimate_touch(&self, reach: Cells) -> Estimate<Touch> {
        let Some(solid) = reach.whole_walls(self.grid, self.filter) else {
            return Estimate::Unsure;
        };
        let delta = self.rough_delta;
        let (backward, edges) = (delta.is_negative(), self.start.edges);
        // The leading edges, then the trailing ones, and the face of a tile that each one meets.
        let sides = backward.select(edges, edges.swap_halves());
        let [left, top] = reach.first;
        let faces = Quad::from_ints([left, top, left, top])
            .int_sub(backward ^ Quad::from_ints([0, 0, -1, -1]));
        let per_pixel = Quad::splat(1.0) / delta;

        let (mut earliest, mut first, mut is_unsure) = (Quad::splat(1.0), 0, 0);
        let mut tiles = solid;
        while tiles != 0 {
            let bit = tiles.trailing_zeros() as i32;
            tiles &= tiles - 1;
            let offset = Quad::from_ints([bit >> 3, bit & 7, bit >> 3, bit & 7]);
            let times = (self.grid.rulers.faces(faces.int_add(offset)) - sides) * per_pixel;
            let (entry, exit) =
                (times.max(times.swap_axes()), times.min(times.swap_axes()).swap_halves());
            // In lanes 0 and 1: it is entered by that axis, before it is left.
            let is_met = times.int_eq(entry) & entry.lt(exit);
            let is_close = |a: Quad, b: Quad| (a - b).abs().lt(Quad::splat(CLOSE_TIME));
            is_unsure |= (is_close(entry, exit)
                | is_close(times, times.swap_axes())
                | is_close(entry, Quad::splat(1.0))
                | entry.lt(Quad::splat(0.0)))
            .signs();
            let is_earlier = is_met & times.lt(earliest);
            earliest = is_earlier.select(times, earliest);
            let lanes = is_earlier.signs();
            first = select_unpredictable(lanes & 1 != 0, first & !0xff | bit, first);
            first = select_unpredictable(lanes & 2 != 0, first & 0xff | bit << 8, first);
        }

        let [x_time, y_time, ..] = earliest.floats();
        if is_unsure & 0b11 != 0 {
            return Estimate::Unsure;
        }
        if (x_time - y_time).abs() < CLOSE_TIME {
            return if x_time + y_time == 2.0 { Estimate::Clear } else { Estimate::Unsure };
        }
        let is_upright = x_time < y_time;
        let bit = select_unpredictable(is_upright, first, first >> 8) & 0xff;
        self.touch_on_face([left + (bit >> 3), top + (bit & 7)], is_upright)
    }

    /// The touch with a face, moved to the tile under the box's centre if that is part of the face.
    #[inline(always)]
    fn touch_on_face(&self, [column, row]: [i32; 2], is_upright: bool) -> Estimate<Touch> {
        let (cell, across) = (Quad::from_ints([column, row, column, row]), axis_mask(is_upright));
        let (backward, edges) = (self.rough_delta.is_negative(), self.start.edges);
        let face = self.grid.rulers.faces(cell.int_sub(backward));
        let lead = backward.select(edges, edges.swap_halves());
        let time = time_to(face, lead, self.delta, is_upright);

        // If the centre is in the same cell a little way to either side, that cell is the nearest.
        let center = (edges + edges.swap_halves()) * Quad::splat(0.5)
            + self.rough_delta * Quad::splat(time as f32);
        let around =
            self.grid.rulers.cells(center + (self.rounding() ^ Quad::new([-0.0, -0.0, 0.0, 0.0])));
        let under_center = across.select(cell, around);
        let [near_column, near_row, ..] = under_center.ints();
        let is_nearer = self.grid.solid.at(near_column, near_row) & 1 != 0;
        // A box that is larger than a tile may touch others on the far side of a gap.
        let is_small =
            (edges - edges.swap_halves()).abs().le(Quad::twice(self.grid.layout().tile_size()));
        if !(under_center.int_eq(under_center.swap_halves())
            & (is_small | Quad::int_splat(-i32::from(is_nearer))))
        .all()
        {
            return Estimate::Unsure;
        }
        let cell = [
            select_unpredictable(is_nearer, near_column, column),
            select_unpredictable(is_nearer, near_row, row),
        ];
        Estimate::Meets(Touch {
            time,
            surface: select_unpredictable(is_upright, Surface::Upright, Surface::Level),
            cell,
        })
    }
}

/// The time at which a point reaches a face on one axis, exactly as the general code has it.
#[inline(always)]
fn time_to(face: Quad, point: Quad, delta: [f64; 2], sideways: bool) -> f64 {
    // Chosen by mask and by index, since a choice between floats compiles to a branch.
    let both = face.join(point);
    let [face, _, point, _] = axis_mask(sideways).select(both, both.swap_axes()).floats();
    ((f64::from(face) - f64::from(point)) / delta[usize::from(!sideways)]).abs()
}

impl Cells {
    /// The solid tiles as bits of a window, if the cells fit one, are all in the grid, and hold
    /// nothing else that could block.
    #[inline(always)]
    fn whole_walls(self, grid: &Grid, filter: Filter) -> Option<u64> {
        let Self { first: [left, top], last: [right, bottom] } = self;
        if !self.is_in_grid(grid) || (right - left) | (bottom - top) > 7 || filter.ignores_marks() {
            return None;
        }
        let area = windows::up_to(right - left, bottom - top);
        let solid = grid.solid.at(left, top) & area;
        (grid.occupied.at(left, top) & area == solid).then_some(solid)
    }
}

/// The most cells that a ray is followed through before the rounding of its steps could add up.
const MAX_RAY_STEPS: f32 = 256.0;

/// Walks a ray that starts strictly inside an empty cell, to the first whole wall.
#[inline(always)]
pub(super) fn estimate_ray(
    grid: &Grid,
    origin: Vec2,
    delta: Vec2,
    filter: Filter,
) -> Estimate<Contact> {
    let (start, motion, per_pixel) =
        (Quad::twice(origin), Quad::twice(delta), grid.rulers.cells_per_pixel());
    let (cell, backward) = (grid.rulers.cells(start), motion.is_negative());
    let [mut column, mut row, ..] = cell.ints();
    let crossings = motion.abs() * per_pixel;
    let total = crossings + crossings.swap_axes();
    let is_plain =
        cell.int_eq(cell.swap_halves()) & Quad::splat(1e-9).lt(total) & total.lt(Quad::splat(1e30));
    if !is_plain.all() || grid.layout().index_of([column, row]).is_none() {
        return Estimate::Unsure;
    }

    // `lead` is the time to the next column less the time to the next row. Taking away the total's
    // exponent gives units in which a step to each adds up to between 2^23 and 2^24.
    let gap = (grid.rulers.faces(cell.int_sub(backward ^ Quad::int_splat(-1))) - start).abs();
    let scale = Quad::int_splat((2 * 127 + 23) << 23).int_sub(total & Quad::splat(f32::INFINITY));
    let strides = crossings.swap_axes() * scale;
    let [stride_x, stride_y, first_x, first_y] =
        strides.join(strides * (gap * per_pixel)).to_int().ints();
    let (mut lead, doubt) =
        (first_x - first_y, grid.rulers.face_error + 8 * (MAX_RAY_STEPS as i32 + 16));

    // It walks the bits of a window that has it in a corner, up to a tile or the far side.
    let [back_x, back_y, ..] = backward.ints();
    let (corner_x, corner_y, far_sides) =
        (back_x & 7, back_y & 7, windows::column(!back_x) | windows::row(!back_y));
    let (step_x, step_y) = ((back_x | 1) * 8, back_y | 1);
    let (most_steps, mut steps) = (total.floats()[0] + 2.0, 0);
    let (sideways, tile) = loop {
        let (left, top, mut bit) = (column - corner_x, row - corner_y, corner_x * 8 + corner_y);
        let window = grid.occupied.at(left, top);
        if steps == 0 && window >> bit & 1 != 0 {
            return Estimate::Unsure;
        }
        let (stops, mut closest) = (window | far_sides, u32::MAX);
        let sideways = loop {
            let sideways = lead < 0;
            closest = closest.min((lead + doubt) as u32);
            bit += select_unpredictable(sideways, step_x, step_y);
            lead += select_unpredictable(sideways, stride_x, -stride_y);
            if stops.wrapping_shr(bit as u32) & 1 != 0 {
                break sideways;
            }
        };
        (column, row) = (left + (bit >> 3), top + (bit & 7));
        steps += (bit >> 3 ^ corner_x) + (bit & 7 ^ corner_y);
        match grid.layout().index_of([column, row]).map(|index| grid.tiles[index]) {
            _ if closest <= 2 * doubt as u32 => return Estimate::Unsure,
            Some(tile) if filter.shape_of(tile) == Shape::Full => break (sideways, tile),
            Some(tile) if filter.shape_of(tile) != Shape::Empty => return Estimate::Unsure,
            None if grid.outside() != crate::Outside::Empty => return Estimate::Unsure,
            None => return Estimate::Clear,
            Some(_) if steps as f32 > most_steps => return Estimate::Clear,
            Some(_) if steps as f32 > MAX_RAY_STEPS => return Estimate::Unsure,
            Some(_) => {}
        }
    };

    let face = grid.rulers.faces(Quad::from_ints([column, row, column, row]).int_sub(backward));
    let (time, across) = (time_to(face, start, widen(delta), sideways), axis_mask(sideways));
    if time >= 1.0 {
        return Estimate::Clear;
    }
    let point =
        across.select(face, Quad::twice(narrow(offset_by(origin, widen(delta), time)))).xy();
    let normal = (across & (Quad::splat(-1.0) ^ motion.sign_bits())).xy();
    Estimate::Meets(Contact {
        time: time as f32,
        position: point,
        point,
        normal,
        cell: [column, row].into(),
        tile,
        started_inside: false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Aabb, Layout, Tile};

    #[test]
    fn the_shortcuts_agree_with_the_general_code() {
        let (mut rng, filter, mut decided) = (fastrand::Rng::with_seed(1), Filter::default(), 0);
        for round in 0..600 {
            let (tile, origin) =
                [([16.0; 2], 0.0), ([7.3, 21.9], -99.9), ([0.3, 1.0], 70_000.1)][round % 3];
            let layout = Layout::new([24, 24], tile, [origin; 2]).unwrap();
            let grid =
                Grid::from_fn(layout, |_| if rng.u8(..6) == 0 { Tile::SOLID } else { Tile::EMPTY })
                    .unwrap();
            for _ in 0..1000 {
                // Coarse numbers make ties.
                let parts = [2.0, 8.0, 1e6][rng.usize(..3)];
                let mut in_tiles = |least: f32, most: f32| {
                    tile.map(|side| {
                        side * libm::roundf((least + rng.f32() * (most - least)) * parts) / parts
                    })
                };
                let aabb = Aabb::new(
                    Vec2::from(in_tiles(0.0, 24.0)) + layout.origin(),
                    in_tiles(0.0, 2.5),
                );
                let (delta, far) =
                    (Vec2::from(in_tiles(-3.0, 3.0)), Vec2::from(in_tiles(-30.0, 30.0)));
                assert_eq!(
                    grid.cast_ray(aabb.center, far, filter),
                    grid.trace_exactly(aabb.center, far, filter)
                );

                let leg = Leg::new(&grid, filter, aabb, delta);
                let facts =
                    |touch: Touch| (touch.time, touch.cell, touch.surface == Surface::Upright);
                assert_eq!(
                    leg.first_touch(leg.reach()).map(facts),
                    leg.walk_to_first_touch().map(facts),
                    "{grid:?} {aabb:?} {delta}"
                );
                decided += u32::from(matches!(leg.estimate_touch(leg.reach()), Estimate::Meets(_)));
            }
        }
        assert!(decided > 30_000, "{decided}");
    }
}
