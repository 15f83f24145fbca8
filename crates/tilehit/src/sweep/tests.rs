//! The shortcuts give the same bits as the general code.

use alloc::format;

use super::touch::{Leg, Surface, Touch};
use super::{Filter, Moved, Response};
use crate::grid::swath::Estimate;
use crate::{Aabb, Cell, Grid, Layout, Outside, Tags, Tile, Vec2};

/// Calls `check` with a grid, a box, two motions of a few tiles and a long one.
fn for_cases(rounds: usize, mut check: impl FnMut(&Grid, Aabb, [Vec2; 3])) {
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
            let (parts, largest) = ([2.0, 8.0, 1e6][rng.usize(..3)], [1.0, 2.5][rng.usize(..2)]);
            let crawl = [1.0, 1.0, 1.0, 1e-2, 1e-4, 1e-30, 1e-45][rng.usize(..7)];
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
fn casts_agree_with_the_general_code() {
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

#[test]
fn a_slide_at_once_is_the_slide_leg_by_leg() {
    let (filter, mut decided) = (Filter::default(), 0);
    for_cases(200, |grid, mut aabb, [first, second, _]| {
        // The second move starts where the first has left the box, often against a wall.
        for delta in [first, second] {
            let (mut quick, mut general) = (Moved::new(aabb, delta), Moved::new(aabb, delta));
            grid.advance_leg_by_leg(&mut general, Response::Slide, 0.0, filter);
            if grid.slide_at_once(&mut quick, grid.cells_around(aabb, delta), filter).is_some() {
                // As text, -0 differs from 0.
                assert_eq!(format!("{quick:?}"), format!("{general:?}"), "{grid:?}");
                decided += quick.contacts().count();
            }
            aabb = aabb.at(general.position);
        }
    });
    assert!(decided > 40_000, "{decided}");
}

#[test]
fn a_bounce_that_fades_to_nothing_lets_the_box_go_on() {
    let layout = Layout::new([3, 6], [16.0; 2], [0.0; 2]).unwrap();
    let shaft =
        |cell: Cell| if cell.column != 1 || cell.row == 5 { Tile::SOLID } else { Tile::EMPTY };
    let (grid, aabb) = (Grid::from_fn(layout, shaft).unwrap(), Aabb::new([24.0, 40.0], [16.0; 2]));
    // A filter that ignores something turns the shortcuts off.
    for filter in [Filter::default(), Filter::default().ignoring_tags(Tags::from_bits(1))] {
        let moved = grid.sweep(aabb, [10.0, 40.0], Response::Bounce(1e-10), filter);
        assert_eq!(moved.position, [24.0, 72.0].into());
    }
}
