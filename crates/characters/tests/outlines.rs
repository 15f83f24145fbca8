//! The platformer and the walker among outlines.

use fastrand::Rng;
use tilehit::{Aabb, Filter, Grid, Outline, Outside, Tile};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_characters::walker::{Collider, Response, Walker};
use tilehit_characters::{Event, Input};

use crate::stage::twin::Twin;
use crate::support::random::{clear_box, random_grid};
use crate::support::{self, pick};

const REST: Input = Input::NONE;

/// A floor at y = 160, and outlines. With a `side` of -1, they are mirrored about x = 320.
fn level(side: f32, outlines: impl IntoIterator<Item = Outline>) -> Grid {
    let mut grid = Grid::new([40, 11], [16.0; 2]).unwrap();
    grid.fill([0, 10], [40, 1], Tile::SOLID).unwrap();
    for outline in outlines {
        grid.add_outline(
            outline.transformed([320.0, 0.0], [[side.into(), 0.0], [0.0, 1.0]]).unwrap(),
        )
        .unwrap();
    }
    grid
}

fn polygon<const N: usize>(corners: [[f32; 2]; N]) -> Outline {
    Outline::polygon(corners).unwrap()
}

fn player(side: f32, [x, y]: [f32; 2]) -> Platformer {
    Platformer::new([320.0 + side * x, y], [16.0; 2])
}

fn toward(side: f32) -> Input {
    REST.with_direction(side as i32)
}

fn run(grid: &Grid, player: &mut Platformer, input: Input, ticks: usize) -> Vec<Platformer> {
    let mut twin = Twin::of(grid, *player);
    let step = |_| {
        player.step(grid, input, &[]);
        twin.follow(player, input);
        assert!(!grid.overlaps(player.hitbox(), Filter::default()));
        *player
    };
    (0..ticks).map(step).collect()
}

#[test]
fn a_steep_slope_is_a_wall_that_it_slides_down() {
    for side in [1.0, -1.0] {
        let grid = level(side, [polygon([[40.0, 160.0], [100.0, 70.0], [100.0, 160.0]])]);
        let mut climber = player(side, [0.0, 153.0]);
        assert!(run(&grid, &mut climber, toward(side), 35).iter().all(Platformer::is_grounded));
        assert!(climber.position.y < 120.0);

        for start in [[0.0, 153.0], [80.0, 40.0]] {
            let mut player = player(side, start);
            player.settings.max_slope = 1.0;
            let trace = run(&grid, &mut player, REST, 90).into_iter();
            assert!(trace.filter(Platformer::is_grounded).all(|state| state.position.y > 152.99));
            run(&grid, &mut player, toward(side), 60);
            assert!(
                (player.position - [320.0 + side * 34.0, 153.0].into()).length() < 0.01,
                "{player:?}"
            );
        }
    }
}

#[test]
fn it_can_jump_out_from_between_two_steep_sides() {
    let sides =
        [1.0, -1.0].map(|side| polygon([[0.0, 160.0], [side * 20.0, 100.0], [side * 20.0, 160.0]]));
    let grid = level(1.0, sides);
    let mut player = player(1.0, [3.0, 60.0]);
    run(&grid, &mut player, REST, 60);
    assert!(player.step(&grid, REST.with_jump(true), &[]).events.contains(Event::Jumped));
}

#[test]
fn it_jumps_through_a_one_way_slope_lands_on_it_and_drops_through() {
    for side in [1.0, -1.0] {
        let grid = level(
            side,
            [Outline::line([[-40.0, 140.0], [200.0, 80.0]]).unwrap().with_kind(Tile::ONE_WAY)],
        );
        let mut player = player(side, [-6.0, 153.0]);
        run(&grid, &mut player, REST.with_jump(true), 60);
        assert!(player.is_grounded() && (player.position.y - 123.0).abs() < 0.01, "{player:?}");
        for way in [side, -side] {
            assert!(run(&grid, &mut player, toward(way), 40).iter().all(Platformer::is_grounded));
        }
        run(&grid, &mut player, REST.with_vertical(1), 40);
        assert_eq!(player.position.y, 153.0);
    }
}

#[test]
fn it_falls_past_low_spikes_and_dies_on_them() {
    let spikes = Outline::rectangle(Aabb::from_corners([0.0, 154.0], [32.0, 160.0]))
        .unwrap()
        .with_kind(Tile::DEATH);
    let grid = level(1.0, [spikes]);
    let dies = |height: f32| {
        let mut player = player(1.0, [-8.0, height]);
        player.launch([48.0, 0.0]);
        player.step(&grid, REST, &[]).events.contains(Event::TouchedDeath)
    };
    assert_eq!([dies(137.0), dies(150.0)], [false, true]);
}

#[test]
fn it_walks_over_the_lips_of_a_sloppy_drawing_but_not_up_a_step() {
    for side in [1.0, -1.0] {
        let slab = |left: f32, top: f32| {
            Outline::rectangle(Aabb::from_corners([left, top], [left + 16.0, 160.0])).unwrap()
        };
        let grid = level(
            side,
            [slab(20.0, 159.8), slab(36.0, 159.0), slab(52.0, 159.9), slab(100.0, 157.0)],
        );
        let mut player = player(side, [0.0, 153.0]);
        assert!(run(&grid, &mut player, toward(side), 60).iter().all(Platformer::is_grounded));
        assert_eq!(player.position, [320.0 + side * 94.0, 153.0].into());
    }
}

#[test]
fn it_walks_onto_a_one_way_outline_that_starts_a_little_too_high() {
    let one_way =
        |from: [f32; 2], to: [f32; 2]| Outline::line([from, to]).unwrap().with_kind(Tile::ONE_WAY);
    for side in [1.0, -1.0] {
        for (lip, height) in [(0.1, 100.0), (1.0, 100.0), (3.0, 160.0)] {
            let ramp = one_way([20.0, 160.0 - lip], [70.0, 130.0]);
            let rest =
                [one_way([70.0, 129.2], [110.0, 101.0]), one_way([110.0, 100.0], [300.0, 100.0])];
            let grid = level(side, rest.into_iter().chain([ramp]));
            let mut player = player(side, [0.0, 153.0]);
            assert!(run(&grid, &mut player, toward(side), 80).iter().all(Platformer::is_grounded));
            assert_eq!(player.hitbox().max().y, height, "{side} {lip}");
        }
    }
}

/// Where the ledge ends, a platformer near outlines follows the ground down onto the slope, and one
/// among tiles alone falls.
#[test]
fn an_outline_far_away_does_not_change_a_run_off_a_ledge() {
    let room = support::grid("..............|..............|#####/########|##############", 16.0);
    let mut world = room.clone();
    world.add_outline(Outline::line([[9000.0, 9000.0], [9010.0, 9000.0]]).unwrap()).unwrap();
    let [alone, in_world] = [room, world].map(|grid| {
        let mut player = Platformer::new([24.0, 24.0], [16.0; 2]);
        run(&grid, &mut player, REST, 20);
        run(&grid, &mut player, toward(1.0), 70)
    });
    assert!(alone.iter().any(|state| !state.is_grounded()));
    assert_eq!(alone, in_world);
}

#[test]
fn a_room_plays_the_same_with_an_outline_all_around_it() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..100 {
        let mut room = random_grid(rng);
        room.set_outside(Outside::Solid);
        // The bounds of this line hold the whole room, but the line itself is nowhere near.
        let bounds = room.layout().bounds();
        let far = Aabb::new(bounds.center, bounds.size * 3.0);
        let (min, max) = (far.min(), far.max());
        let fence = Outline::line([[min.x, min.y], [min.x, max.y], [max.x, max.y]]).unwrap();
        let mut world = room.clone();
        world.add_outline(fence.with_kind(pick(rng, &[Tile::SOLID, Tile::ONE_WAY]))).unwrap();

        let tile = room.layout().tile_size();
        let settings = pick(rng, &[Settings::for_tile_size(tile), Settings::agile(tile)]);
        let mut alone = Platformer::new(clear_box(rng, &room).center, tile).with_settings(settings);
        while room.overlaps(alone.hitbox(), Filter::default()) {
            alone.teleport(clear_box(rng, &room).center);
        }
        let (mut in_world, mut keys) = (alone, REST);
        for tick in 0..300 {
            if tick % 15 == 0 {
                keys = REST.with_direction(rng.i32(-1..=1)).with_jump(rng.bool());
            }
            alone.step(&room, keys, &[]);
            in_world.step(&world, keys, &[]);
            assert_eq!(alone, in_world, "tick {tick} in {room:?}");
        }
    }
}

#[test]
fn a_jump_slips_past_the_corner_of_an_outline() {
    let grid = level(1.0, [polygon([[4.5, 120.0], [40.0, 120.0], [40.0, 130.0], [4.5, 130.0]])]);
    let mut player = player(1.0, [0.0, 153.0]);
    run(&grid, &mut player, REST.with_jump(true), 15);
    assert!(player.position.x == 318.5 && player.position.y < 120.0, "{player:?}");
}

#[test]
fn every_walker_is_stopped_by_the_outline_and_not_by_its_stand_in() {
    let grid =
        level(1.0, [Outline::rectangle(Aabb::from_corners([25.0, 0.0], [60.0, 160.0])).unwrap()]);
    for (collider, stop) in [(Collider::Box, 337.0), (Collider::Point, 344.0)] {
        for &response in Response::ALL {
            let mut walker = Walker::new([320.0, 80.0], [0.0; 2], [8.0; 2]);
            (walker.collider, walker.response) = (collider, response);
            (0..60).for_each(|_| _ = walker.step(&grid, [1.0, 0.0]));
            assert_eq!(walker.pixel().x, stop, "{collider} {response}");
        }
    }
}
