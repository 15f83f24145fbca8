//! The fast senses against the plain ones, on maps full of everything.

use alloc::format;

use fastrand::Rng;
use tilehit::ddnet::{Layers, Tiles, ids};
use tilehit::internal::tunes::TUNES;
use tilehit::{Aabb, Vec2};

use crate::Input;
use crate::ddnet::map::move_box_by_steps;
use crate::ddnet::plain::Plain;
use crate::ddnet::tick::Tick;
use crate::ddnet::{Line, MAX_TEES, Map, Selection, Weapon, World};

extern crate std;

const SIZE: [u32; 2] = [30, 20];

fn cases(usual: u64) -> u64 {
    std::env::var("TILEHIT_CASES").map_or(usual, |count| count.parse().unwrap())
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn add_random_tile(rng: &mut Rng, tiles: &mut Tiles) {
    let (flags, number) = (pick(rng, &[0, 8, 3, 11, 1, 10]), rng.u8(..4));
    let any = match rng.u8(..4) {
        0 => pick(rng, &[2, 4, 5, 6, 60, 61, 62, 64, 65, 66, 67, 96, 98, 99, 112, 128]),
        1 => rng.u8(9..=35),
        2 => rng.u8(ids::SPAWN..=ids::DOOR_HUB),
        _ => pick(rng, &[210, 211, 212, 215, 216, 240, 21, 88, 106, 145]),
    };
    match rng.u8(..8) {
        0..3 => (tiles.game, tiles.game_flags) = (any, flags),
        3 => (tiles.front, tiles.front_flags) = (any, flags),
        4 => (tiles.switch, tiles.switch_number, tiles.switch_delay) = (any, number, rng.u8(..3)),
        5 => {
            (tiles.tele, tiles.tele_number) =
                (pick(rng, &[10, 14, 15, 26, 27, 27, 29, 30, 63]), number)
        }
        6 => (tiles.tune, tiles.tune_zone) = (ids::tune::ZONE, number),
        _ => {
            tiles.speedup = rng.u8(28..=29);
            tiles.speedup_force = rng.u8(..40);
            tiles.speedup_cap = pick(rng, &[0, 50]);
            tiles.speedup_angle = rng.i16(..);
        }
    }
}

fn random_map(rng: &mut Rng) -> Map {
    let mut layers = Layers::new(SIZE).unwrap();
    let rarity = pick(rng, &[2, 10, 60]);
    for cell in layers.layout().cells() {
        let fill = |tiles: &mut Tiles| {
            tiles.game = pick(rng, &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 3]);
            while rng.u8(..rarity) == 0 {
                add_random_tile(rng, tiles);
            }
        };
        layers.edit(cell, fill).unwrap();
    }
    for _ in 0..rng.u8(..30) {
        let (_, name, hundredths) = pick(rng, TUNES);
        let value = (hundredths.max(50) as f32 / 100.0) * pick(rng, &[0.0, 0.5, 2.5, -1.0]);
        layers.settings.push(format!("tune_zone {} {name} {value}", rng.u8(..4)));
    }
    let lines = [
        "sv_no_weak_hook 1",
        "sv_old_teleport_weapons 1",
        "sv_old_teleport_hook 1",
        "sv_dragger_range 150; sv_plasma_range 100",
        "sv_dragger_range 9999",
        "sv_freeze_delay 1",
    ];
    layers.settings.extend(lines.into_iter().filter(|_| rng.u8(..3) == 0).map(Into::into));
    Map::new(layers).unwrap()
}

/// Mostly in the map, and often on a whole pixel or a tile's edge.
fn random_point(rng: &mut Rng) -> Vec2 {
    let step = pick(rng, &[0.001, 0.5, 1.0, 16.0]);
    SIZE.map(|side| libm::roundf((rng.f32() * 1.1 - 0.05) * side as f32 * 32.0 / step) * step)
        .into()
}

fn press_keys(rng: &mut Rng, map: &Map, world: &mut World, id: usize) {
    let keys = Input::NONE.with_direction(rng.i32(-1..=1)).with_jump(rng.bool());
    let keys = keys.with_hook(rng.u8(..4) > 0).with_aim([rng.i32(-9..=9), rng.i32(-9..=9)]);
    let weapon = pick(rng, Weapon::ALL);
    match rng.u8(..40) {
        _ if world.get(id).is_none() => world.spawn(map, id, random_point(rng)).unwrap(),
        0..6 => world.set_input(id, keys).unwrap(),
        6..12 => world.set_fire_key(id, rng.bool()).unwrap(),
        12 => world
            .select(id, pick(rng, &[Selection::Wanted(Some(weapon)), Selection::Next]))
            .unwrap(),
        13 => world.give(id, weapon),
        14 if rng.u8(..8) == 0 => world.kill(id),
        15 => world.get_mut(id).unwrap().freeze = 0,
        _ => {}
    }
}

#[test]
fn the_fast_tick_equals_the_plain_one() {
    for seed in 0..cases(60) {
        let rng = &mut Rng::with_seed(seed);
        let map = random_map(rng);
        let mut world = World::new(&map);
        world.seed(seed, 1);
        let (count, stride) = pick(rng, &[(1, 1), (1, 1), (3, 1), (16, 1), (20, MAX_TEES / 20)]);
        for tick in 0..200 {
            (0..count).for_each(|place| press_keys(rng, &map, &mut world, place * stride));
            let mut expected = world.clone();
            Tick::run(&map, &mut expected.state, Plain);
            world.tick(&map);
            assert_eq!(world, expected, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn the_fast_queries_equal_the_plain_ones() {
    for seed in 0..cases(30) {
        let rng = &mut Rng::with_seed(seed);
        let map = random_map(rng);
        for _ in 0..500 {
            let from = random_point(rng);
            let delta = (random_point(rng) - from) * pick(rng, &[0.0, 1e-7, 0.03, 0.1, 1.0]);
            let delta =
                pick(rng, &[delta, delta, Vec2::new(delta.x, 0.0), Vec2::new(-0.0, delta.y)]);
            let line = pick(rng, &[Line::Plain, Line::Hook, Line::Laser, Line::Sight, Line::Xray]);
            let plain = map.trace_by_steps(line, from, from + delta);
            assert_eq!(map.trace(line, from, from + delta), plain, "seed {seed}: {from} {delta}");

            let aabb = Aabb::new(from, [28.0; 2]);
            let elasticity = [(); 2].map(|()| pick(rng, &[0.0, 0.0, 0.0, 0.5, -2.0]));
            let plain = move_box_by_steps(&map.walls(), aabb, delta, elasticity.into());
            // As text, so that the sign of a zero counts.
            let [fast, plain] =
                [map.move_box(aabb, delta, elasticity), plain].map(|moved| format!("{moved:?}"));
            assert_eq!(fast, plain, "seed {seed}: {from} {delta}");
        }
    }
}

#[test]
fn a_step_that_goes_nowhere_keeps_the_sign_of_a_zero() {
    let mut layers = Layers::new(SIZE).unwrap();
    for x in 0..SIZE[0] as i32 {
        layers.edit([x, 1], |tiles| tiles.game = 1).unwrap();
    }
    let map = Map::new(layers).unwrap();
    let moved_to = |aabb, velocity: [f32; 2]| {
        map.move_box(aabb, velocity, [0.0; 2]).position.to_array().map(f32::to_bits)
    };

    let too_slow_to_move = Aabb::new([683.0, -0.0], [28.0; 2]);
    assert_eq!(moved_to(too_slow_to_move, [2e-5, 0.0]), [683.0, -0.0].map(f32::to_bits));

    // The first step stops `y`, and takes `x` to where floats are too far apart for a second.
    let under_the_row = Aabb::new([512.0_f32.next_down(), -0.0], [28.0, 127.0]);
    assert_eq!(moved_to(under_the_row, [4e-5, -1.5]), [512.0, -0.0].map(f32::to_bits));
}
