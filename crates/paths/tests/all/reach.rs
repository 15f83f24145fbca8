//! What a platformer can reach, with each proof played again.

use fastrand::Rng;
use tilehit::{Aabb, Grid, Vec2};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_characters::{Event, Input};
use tilehit_paths::{Reach, Routes};

use crate::levels::{any_settings, cave, level};
use crate::seeds;

fn play(grid: &Grid, mut hero: Platformer, inputs: &[Input]) -> Platformer {
    for &keys in inputs {
        assert!(!hero.step(grid, keys, &[]).events.contains(Event::TouchedDeath));
    }
    hero
}

fn proved_search(grid: &Grid, hero: Platformer, targets: &[Aabb]) -> Reach {
    let reach = Reach::search(grid, &hero, targets, 100_000_000, |_| {}).unwrap();
    assert!(reach.is_exhausted);
    for (proof, target) in reach.targets.iter().zip(targets) {
        let Some(proof) = proof else { continue };
        assert!(play(grid, hero, &proof.inputs[..proof.tick as usize]).hitbox().overlaps(*target));
        let end = play(grid, hero, &proof.inputs);
        assert!(
            !proof.returns || (end.is_grounded() && end.hitbox().overlaps(reach.home.unwrap()))
        );
    }
    for trap in &reach.traps {
        let end = play(grid, hero, &trap.inputs);
        assert!(end.is_grounded() && end.position == trap.position);
    }
    reach
}

/// The routes are found in quite another way, so what they can do is a floor for the search.
#[test]
fn the_search_finds_all_that_routes_or_random_keys_lead_to() {
    for seed in seeds(8) {
        let mut rng = Rng::with_seed(seed);
        let grid = cave(&mut rng);
        let settings = any_settings(&mut rng, &grid);
        let routes = Routes::new(&grid, settings).unwrap();
        let places: Vec<Vec2> = routes.places().collect();
        let start = places[rng.usize(0..places.len())];
        let hero = Platformer::new(start, grid.layout().tile_size()).with_settings(settings);
        let mut points = vec![start];
        let mut next = 0;
        while let Some(&place) = points.get(next) {
            next += 1;
            for [_, to] in routes.links().filter(|&[from, _]| from == place) {
                if !points.contains(&to) {
                    points.push(to);
                }
            }
        }
        let (mut wanderer, mut keys) = (hero, Input::NONE);
        for tick in 0..3000 {
            if rng.u8(0..12) == 0 {
                keys = Input::NONE
                    .with_direction(rng.i32(-1..=1))
                    .with_jump(rng.bool())
                    .with_vertical(rng.i32(-4..=4) / 4);
            }
            if wanderer.step(&grid, keys, &[]).events.contains(Event::TouchedDeath) {
                wanderer = hero;
            } else if tick % 50 == 0 {
                points.push(wanderer.position);
            }
        }
        let targets: Vec<Aabb> = points.iter().map(|&point| Aabb::new(point, Vec2::ZERO)).collect();
        let reach = proved_search(&grid, hero, &targets);
        let missed: Vec<_> =
            points.iter().zip(&reach.targets).filter(|(_, proof)| proof.is_none()).collect();
        assert!(missed.is_empty(), "seed {seed}: {missed:?}");
    }
}

fn search_in(rows: &str) -> Reach {
    let level = level(rows);
    let hero = Platformer::new(level.spawns().next().unwrap(), [16.0; 2])
        .with_settings(Settings::for_tile_size([16.0; 2]));
    let targets = level.entities.iter().filter(|it| !it.kind.is_spawn()).map(|it| it.aabb());
    proved_search(&level.grid, hero, &Vec::from_iter(targets))
}

#[test]
fn each_pit_is_one_trap() {
    let pits = "#...#####...#|".repeat(5);
    let reach = search_in(&format!("#.....S.....#|{pits}#.A.#####...#|#############"));
    assert_eq!(reach.traps.len(), 2);
    assert!(!reach.targets[0].as_ref().unwrap().returns);
    assert!(reach.places.iter().all(|place| place.is_trap == (place.position.y > 16.0)));
}

#[test]
fn a_target_that_is_first_touched_on_the_way_into_spikes_can_still_have_a_way_home() {
    let sky = "#..........#|".repeat(4);
    let reach = search_in(&format!("{sky}#S...A.....#|####...#####|####xxx#####|############"));
    assert!(reach.targets[0].as_ref().unwrap().returns);
}

#[test]
fn a_search_keeps_to_its_limit_and_a_spawn_over_nothing_has_no_home() {
    let grid = level("S.......|........|.....###").grid;
    let hero = Platformer::new([8.0, 8.0], [16.0; 2]);
    let short = Reach::search(&grid, &hero, &[], 100, |_| {}).unwrap();
    assert!(short.steps <= 100 && !short.is_exhausted);
    let whole = Reach::search(&grid, &hero, &[], u64::MAX, |_| {}).unwrap();
    assert!(whole.is_exhausted && whole.home.is_none() && whole.traps.is_empty());
}
