//! The fast tick against its definition.

use alloc::vec::Vec;

use fastrand::Rng;
use tilehit::classic::Rules;
use tilehit::{Grid, Layout, Shape, Tile, Vec2};

use crate::Input;
use crate::tee::plain::PlainWorld;
use crate::tee::{MAX_TEES, Tee, Tune, World};

extern crate std;

fn random_grid(rng: &mut Rng) -> Grid {
    let slope = Tile::new(Shape::SlopeBottomLeft);
    let kinds = [Tile::SOLID, Tile::SOLID, Tile::NO_HOOK, Tile::DEATH, Tile::ONE_WAY, slope];
    let layout = Layout::new([20, 12], [32.0; 2], [0.0; 2]).unwrap();
    Grid::from_fn(layout, |_| kinds.get(rng.usize(..40)).copied().unwrap_or_default()).unwrap()
}

/// Tees under scattered ids. One world in three has a tuning of its own.
fn random_world(rng: &mut Rng) -> World {
    let mut world = World::with_rules([Rules::V06, Rules::V07][rng.usize(..2)]);
    if rng.u8(..3) == 0 {
        for &tune in Tune::ALL {
            let factor = [0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 2.5, -1.0][rng.usize(..8)];
            let value = world.tuning()[tune] * factor;
            // A value that is refused leaves the default.
            _ = world.tuning_mut().set(tune, value);
        }
    }
    // Far from the origin, floats are coarse enough to test the margins.
    let left = [0.0, 0.0, 1e6][rng.usize(..3)];
    for _ in 0..[1, 2, 5, 12, 40, 200][rng.usize(..6)] {
        let mut tee = Tee::new([left + rng.f32() * 640.0, rng.f32() * 384.0]);
        tee.velocity = Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 200.0;
        world.insert(rng.usize(..MAX_TEES), tee).unwrap();
    }
    world
}

fn random_input(rng: &mut Rng) -> Input {
    let keys = Input::NONE.with_direction(rng.i32(-1..=1)).with_jump(rng.bool());
    keys.with_hook(rng.u8(..8) > 0).with_aim([rng.i32(-9..=9), rng.i32(-9..=9)])
}

fn slots(world: &World) -> Vec<Option<Tee>> {
    (0..MAX_TEES).map(|id| world.get(id).copied()).collect()
}

#[test]
fn the_fast_tick_equals_the_plain_one() {
    let worlds = std::env::var("TILEHIT_CASES").map_or(150, |count| count.parse().unwrap());
    for seed in 0..worlds {
        let rng = &mut Rng::with_seed(seed);
        let grid = random_grid(rng);
        let mut world = random_world(rng);
        let map = grid.classic(world.rules()).unwrap();
        for tick in 0..80 {
            world.remove(rng.usize(..4 * MAX_TEES));
            for id in 0..MAX_TEES {
                if let Some(tee) = world.get_mut(id) {
                    tee.set_input(random_input(rng));
                }
            }
            let mut expected = slots(&world);
            PlainWorld { map: &map, tuning: world.tuning(), slots: &mut expected }.tick();
            world.tick(&grid).unwrap();
            for (id, (fast, plain)) in slots(&world).into_iter().zip(expected).enumerate() {
                assert_eq!(fast, plain, "seed {seed}, tick {tick}, tee {id}");
            }
        }
    }
}

/// Like `model`, but with one tee. A few are very fast or far away.
fn lone_world(rng: &mut Rng, model: &World) -> World {
    let mut world = World::with_rules(model.rules());
    *world.tuning_mut() = *model.tuning();
    let id = world.add([rng.f32() * 640.0, rng.f32() * 384.0]).unwrap();
    let tee = world.get_mut(id).unwrap();
    let speed = [5.0, 5.0, 40.0, 40.0, 200.0, 20_000.0][rng.usize(..6)];
    tee.velocity = Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * speed;
    match rng.u8(..64) {
        0 => tee.position.x = 4_194_000.0,
        1 => tee.position.y = -6500.0,
        2 => tee.hook.direction.x = 1e9,
        _ => {}
    }
    world
}

#[test]
fn worlds_in_lanes_tick_as_each_does_alone() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let runs = std::env::var("TILEHIT_CASES").map_or(60, |count| count.parse().unwrap());
    for seed in 0..runs {
        let rng = &mut Rng::with_seed(seed);
        let (grid, model) = (random_grid(rng), random_world(rng));
        let mut worlds: Vec<_> = (0..33).map(|_| lone_world(rng, &model)).collect();
        for tick in 0..80 {
            for world in &mut worlds {
                if rng.u8(..4) == 0 {
                    let direction = rng.i32(-2..=2);
                    world.set_input(0, random_input(rng).with_direction(direction)).unwrap();
                }
            }
            // From here on they are no longer all alike.
            match (tick, seed % 4, &mut worlds[9]) {
                (70, 0, world) => world.tuning_mut().set(Tune::VelrampCurvature, 3.0).unwrap(),
                (70, 1, world) => {
                    world.tees[0] = Tee::from_net(&world.tees[0].to_net()).unwrap_or_default()
                }
                (70, 2, world) => world.tees[0].hook.tee = Some(5),
                (70, 3, world) => world.tees[0].position.x = f32::NAN,
                _ => {}
            }
            let mut expected = worlds.clone();
            expected.iter_mut().for_each(|world| world.tick(&grid).unwrap());
            pool.install(|| crate::tee::tick_worlds(&grid, &mut worlds, 1, |_, _, _| {})).unwrap();
            for (index, (world, alone)) in worlds.iter().zip(&expected).enumerate() {
                assert_eq!(world.tees, alone.tees, "seed {seed}, tick {tick}, world {index}");
            }
        }
    }
}
