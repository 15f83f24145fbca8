//! Shortcuts for the usual case: whole solid tiles, inside the grid, and no tie.
//!
//! A [`Swath`] only tells *which* face is met, and gives up near a tie. The numbers then come from
//! the same formulas as in the general code, so a result never shows which way it was found.

use core::hint::select_unpredictable;

use super::outlook::{Outlook, Walls};
use super::touch::{Leg, Surface, Touch};
use super::{Contact, Filter, axis_mask, beside, is_well_within, later, times_to, widen};
use crate::grid::heights::{Heights, slope_of};
use crate::grid::swath::{Estimate, Frame, Swath};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Grid, Outside, Shape, Tile, Vec2};

impl Leg<'_> {
    #[inline(always)]
    pub(super) fn estimate_touch(&self, reach: Quad) -> Estimate<Touch> {
        let Some(walls) = Walls::within(self.grid, self.filter, reach) else {
            return Estimate::Unsure;
        };
        let outlook = Outlook::new(self.grid, &walls, self.start.edges, self.rough_delta);
        outlook.first_wall(self.delta).and_then(|wall| {
            let time = later(times_to(outlook.faces(wall.last), outlook.lead, self.delta));
            let [column, row, ..] = outlook.nearest_to_center(&wall)?.ints();
            let is_upright = wall.across.signs() & 1 != 0;
            let surface = select_unpredictable(is_upright, Surface::Upright, Surface::Level);
            is_well_within(time).then_some(Touch { time: time.abs(), surface, cell: [column, row] })
        })
    }
}

/// Follows a ray that starts well inside an empty cell, a window at a time, to the first whole wall.
#[inline(always)]
pub(super) fn estimate_ray(
    grid: &Grid,
    origin: Vec2,
    delta: Vec2,
    filter: Filter,
) -> Estimate<Contact> {
    let (start, direction) = (Quad::twice(origin), Quad::twice(delta));
    let place = grid.rulers.in_tiles(start);
    let mut frame = Frame { corner: place.to_int(), backward: direction.is_negative() };
    let mut point = (place - frame.corner.int_sub(frame.backward).to_float()).abs();
    let mut margin = place * Quad::splat(2.0 * f32::EPSILON) + grid.rulers.margin();
    let motion = direction.abs() * grid.rulers.cells_per_pixel();
    let total = motion + motion.swap_axes();
    let is_plain = margin.lt(point.min(Quad::splat(1.0) - point))
        & grid.rulers.contain(place)
        & Quad::splat(1e-9).lt(total)
        & total.lt(Quad::splat(1e30));
    if !is_plain.all() {
        return Estimate::Unsure;
    }
    let (mut tiles, slope) = (frame.read(&grid.occupied), slope_of(motion));
    if tiles & 1 != 0 {
        return Estimate::Unsure;
    }
    loop {
        let Some((stop, sideways)) = next_stop(tiles, point, slope, margin) else {
            return Estimate::Unsure;
        };
        let offset = windows::first_cell(stop);
        frame.corner = frame.to_grid(offset);
        let [column, row, ..] = frame.corner.ints();
        let Some(index) = grid.layout().index_of([column, row]) else {
            return if grid.outside() == Outside::Empty {
                Estimate::Clear
            } else {
                Estimate::Unsure
            };
        };
        // The window tells sooner than the tile does, which makes a wrong prediction cheaper.
        let tile = if tiles & stop == 0 { Tile::EMPTY } else { grid.tiles[index] };
        let shape = filter.shape_of(tile);
        if shape == Shape::Full {
            return hit_face(grid, frame, start, delta, sideways, tile);
        }
        // The further away the start, the more the arithmetic rounds.
        (point, margin) = (point - offset.to_float(), margin + Quad::splat(Swath::ROUNDING / 4.0));
        if (point + margin + motion).signs() != 0 {
            return Estimate::Clear;
        }
        if shape != Shape::Empty {
            return Estimate::Unsure;
        }
        tiles = frame.read(&grid.occupied);
    }
}

/// The bit of the next tile or far side of a frame that a ray enters, and whether it does so
/// sideways. `None` if it passes within the margin of a corner on its way.
#[inline(always)]
fn next_stop(tiles: u64, point: Quad, slope: Quad, margin: Quad) -> Option<(u64, bool)> {
    // The highest that the ray can be, a column on, gives where it leaves each column.
    let highest =
        point + Quad::new([-1.0, 0.0, -1.0, 0.0]) + (margin ^ Quad::new([0.0, -0.0, 0.0, -0.0]));
    let exits = Heights::new(highest, slope);
    let up_to_exits = exits.rows_passed() << 1 | windows::row(0);
    let (before_entries, up_to_entries) = (exits.rows_passed() << 8, up_to_exits << 8);

    let far_sides = windows::column(7) | windows::row(7);
    let stops = (tiles & !1 | far_sides) & up_to_exits & !before_entries;
    let stop = stops & stops.wrapping_neg();
    let [margin_x, margin_y, ..] = (margin + margin).floats();
    let doubt = exits.first_doubt(Quad::splat(margin_x) * slope + Quad::splat(margin_y));
    (stop.trailing_zeros() / 8 < doubt).then_some((stop, stop & up_to_entries != 0))
}

/// The contact with the tile in the corner of a frame, if the ray gets that far.
#[inline(always)]
fn hit_face(
    grid: &Grid,
    frame: Frame,
    start: Quad,
    delta: Vec2,
    sideways: bool,
    tile: Tile,
) -> Estimate<Contact> {
    let (face, across) =
        (grid.rulers.faces_toward(frame.corner, frame.backward), axis_mask(sideways));
    let times = times_to(face, start, widen(delta));
    if later(times) >= 1.0 {
        return Estimate::Clear;
    }
    let point = across.select(face, beside(start, widen(delta), times)).xy();
    let [column, row, ..] = frame.corner.ints();
    Estimate::Meets(Contact {
        time: later(times) as f32,
        position: point,
        point,
        normal: (across & (Quad::splat(-1.0) ^ frame.backward.sign_bits())).xy(),
        cell: [column, row].into(),
        tile,
        started_inside: false,
    })
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::{Aabb, Layout};

    /// Calls `check` with a grid, a box, two motions of a few tiles and a long one.
    pub(in super::super) fn for_cases(
        rounds: usize,
        mut check: impl FnMut(&Grid, Aabb, [Vec2; 3]),
    ) {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..rounds {
            let (tile, origin) =
                [([16.0; 2], 0.0), ([7.3, 21.9], -99.9), ([0.3, 1.0], 70_000.1)][round % 3];
            let layout = Layout::new([24, 24], tile, [origin; 2]).unwrap();
            let mut grid =
                Grid::from_fn(layout, |_| if rng.u8(..6) == 0 { Tile::SOLID } else { Tile::EMPTY })
                    .unwrap();
            grid.set_outside([Outside::Empty, Outside::Solid, Outside::Clamp][rng.usize(..3)]);
            for _ in 0..1000 {
                // Coarse numbers make ties, and a crawl on one axis makes its times vague.
                let (parts, largest) =
                    ([2.0, 8.0, 1e6][rng.usize(..3)], [1.0, 2.5][rng.usize(..2)]);
                let crawl = [1.0, 1.0, 1.0, 1e-2, 1e-4, 1e-30][rng.usize(..6)];
                let mut in_tiles = |least: f32, most: f32| {
                    Vec2::from(tile.map(|side| {
                        side * libm::roundf((least + rng.f32() * (most - least)) * parts) / parts
                    }))
                };
                let aabb = Aabb::new(in_tiles(0.0, 24.0) + layout.origin(), in_tiles(0.0, largest));
                let mut motions = [3.0, 3.0, 30.0].map(|most| in_tiles(-most, most));
                motions[1].x *= crawl;
                check(&grid, aabb, motions);
            }
        }
    }

    #[test]
    fn the_shortcuts_agree_with_the_general_code() {
        let (filter, mut decided) = (Filter::default(), 0);
        let facts = |touch: Touch| (touch.time, touch.cell, touch.surface == Surface::Upright);
        for_cases(400, |grid, aabb, motions| {
            for delta in motions {
                let case = format_args!("{grid:?} {aabb:?} {delta}");
                let exact = grid.trace_exactly(aabb.center, delta, filter);
                assert_eq!(grid.cast_ray(aabb.center, delta, filter), exact, "{case}");

                let leg = Leg::new(grid, filter, aabb, delta);
                let exact = leg.walk_to_first_touch().map(facts);
                assert_eq!(leg.first_touch(leg.reach()).map(facts), exact, "{case}");
                decided += u32::from(matches!(leg.estimate_touch(leg.reach()), Estimate::Meets(_)));
            }
        });
        assert!(decided > 40_000, "{decided}");
    }
}
