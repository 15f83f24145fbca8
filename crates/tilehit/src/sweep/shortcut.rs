//! Shortcuts for the usual case: whole solid tiles, inside the grid, and no tie.
//!
//! A [`Swath`] only tells *which* face is met, and gives up near a tie. The numbers then come from
//! the same formulas as in the general code, so a result never shows which way it was found.

use core::hint::select_unpredictable;

use super::outlook::Outlook;
use super::touch::{Leg, Surface, Touch};
use super::{Contact, Filter, beside, is_well_within, later, times_to, widen};
use crate::grid::swath::{Estimate, Frame, Swath};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Grid, Outside, Shape, Tile, Vec2};

impl Leg<'_> {
    #[inline(always)]
    pub(super) fn estimate_touch(&self, reach: Quad) -> Estimate<Touch> {
        let Some(outlook) =
            Outlook::new(self.grid, self.filter, self.start.edges, self.rough_delta, reach)
        else {
            return Estimate::Unsure;
        };
        outlook.first_wall(self.delta).and_then(|wall| {
            let time = later(times_to(outlook.faces(wall.last), outlook.lead, self.delta));
            let [column, row, ..] = outlook.frame.to_grid(outlook.nearest_to_center(&wall)?).ints();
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
    let (start, direction, one) = (Quad::twice(origin), Quad::twice(delta), Quad::splat(1.0));
    let place = grid.rulers.in_tiles(start);
    let mut frame = Frame { corner: place.to_int(), backward: direction.is_negative() };
    let point = (place - (frame.corner.int_sub(frame.backward)).to_float()).abs();
    let motion = direction.abs() * grid.rulers.cells_per_pixel();
    let margin = place * Quad::splat(2.0 * f32::EPSILON) + grid.rulers.margin();
    let total = motion + motion.swap_axes();
    let is_plain = margin.lt(point.min(one - point))
        & grid.rulers.contain(place)
        & Quad::splat(1e-9).lt(total)
        & total.lt(Quad::splat(1e30));
    if !is_plain.all() {
        return Estimate::Unsure;
    }

    let (mut swath, mut ahead) = (Swath { trail: point, lead: point, motion, margin }, u64::MAX);
    let (across, cell, tile) = loop {
        let (tiles, far_sides) = (frame.read(&grid.occupied), windows::column(7) | windows::row(7));
        let stops = (tiles | far_sides) & ahead & swath.cells();
        let stop = windows::first_cell(stops);
        let Some((across, earliest)) = swath.entry(stop) else { return Estimate::Unsure };
        frame.corner = frame.to_grid(stop);
        let [column, row, ..] = frame.corner.ints();
        // The window tells sooner than the tile does, which makes a wrong prediction cheaper.
        let is_empty = tiles & stops & stops.wrapping_neg() == 0;
        let tile_at = |index: usize| if is_empty { Tile::EMPTY } else { grid.tiles[index] };
        match grid.layout().index_of([column, row]).map(tile_at) {
            Some(tile) if filter.shape_of(tile) == Shape::Full => {
                break (across, [column, row], tile);
            }
            None if grid.outside() == Outside::Empty => return Estimate::Clear,
            Some(_) if one.le(earliest).signs() != 0 => return Estimate::Clear,
            Some(tile) if filter.shape_of(tile) == Shape::Empty => {}
            _ => return Estimate::Unsure,
        }
        (swath, ahead) = (swath.seen_from(stop), !1);
    };

    let face = grid.rulers.faces(frame.corner.int_sub(frame.backward));
    let times = times_to(face, start, widen(delta));
    let time = later(times);
    if time >= 1.0 {
        return Estimate::Clear;
    }
    let point = across.select(face, beside(start, widen(delta), times)).xy();
    Estimate::Meets(Contact {
        time: time as f32,
        position: point,
        point,
        normal: (across & (Quad::splat(-1.0) ^ direction.sign_bits())).xy(),
        cell: cell.into(),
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
