//! Once their memory has grown to the job, searches, flows and followers allocate nothing.

use fastrand::Rng;
use tilehit::{Filter, Vec2};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_paths::{CellNav, CellSearch, Flow, Follower, Nav, Routes, Search};

use crate::levels::{any_cell, any_point, cave, top_down};

fn assert_second_run_allocates_nothing(mut run: impl FnMut()) {
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn searches_from_above() {
    for seed in 0..20 {
        let grid = top_down(&mut Rng::with_seed(seed));
        let nav = Nav::new(&grid, [6.0, 7.0], Filter::default()).unwrap();
        let cell_nav = CellNav::new(&grid, Filter::default());
        let (mut search, mut cell_search, mut flow) =
            (Search::new(), CellSearch::new(), Flow::new());
        assert_second_run_allocates_nothing(|| {
            let mut rng = Rng::with_seed(seed);
            for _ in 0..20 {
                let [from, to] = [(); 2].map(|()| any_point(&mut rng, grid.layout().bounds()));
                _ = search.nearest(&nav, from, to);
                _ = (flow.aim(&nav, to), flow.advance(&nav, from, 30.0));
                _ = cell_search.path(
                    &cell_nav,
                    any_cell(&mut rng, &grid),
                    any_cell(&mut rng, &grid),
                );
            }
        });
    }
}

#[test]
fn followers() {
    let grid = cave(&mut Rng::with_seed(1));
    let tile = grid.layout().tile_size();
    let routes = Routes::new(&grid, Settings::for_tile_size(tile)).unwrap();
    let places: Vec<Vec2> = routes.places().collect();
    let (mut follower, fresh) = (Follower::new(), Follower::new());
    assert_second_run_allocates_nothing(|| {
        follower.clone_from(&fresh);
        let mut mob = Platformer::new(places[0], tile);
        for tick in 0..1000 {
            let keys = follower.input(&routes, &grid, &mob, places[tick / 100 * 7 % places.len()]);
            mob.step(&grid, keys, &[]);
        }
    });
}
