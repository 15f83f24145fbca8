//! What the recorded traces in `conformance/` don't reach.

use fastrand::Rng;
use tilehit::classic::Rules;
use tilehit::{Grid, Vec2};
use tilehit_characters::tee::{HookState, MAX_TEES, Tee, Tune, Tuning, World};
use tilehit_characters::weapons::{Shot, Weapon};
use tilehit_characters::{Event, Input};

use crate::support;

const ROOM: &str =
    "############|#..........#|#..........N|#..........N|#..........#|#.......xx.#|############";
const ON_FLOOR: f32 = 177.0;

fn run(grid: &Grid, world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.tick(grid).unwrap());
}

fn weightless(positions: &[[f32; 2]]) -> (Grid, World) {
    let mut world = World::new();
    world.tuning_mut().set(Tune::Gravity, 0.0).unwrap();
    for &position in positions {
        world.add(position).unwrap();
    }
    (support::grid(".", 32.0), world)
}

fn hook(aim: [i32; 2]) -> Input {
    Input::default().with_hook(true).with_aim(aim)
}

fn random_input(rng: &mut Rng) -> Input {
    let keys = Input::default().with_direction(rng.i32(-1..=1)).with_jump(rng.bool());
    keys.with_hook(rng.u8(..4) > 0).with_aim([rng.i32(-9..9), rng.i32(-9..9)])
}

/// Plays seeded inputs that change every tenth tick.
fn play(grid: &Grid, world: &mut World, seed: u64, ticks: u32) {
    let (mut rng, count) = (Rng::with_seed(seed), world.tees().count());
    for _ in 0..ticks / 10 {
        (0..count).for_each(|id| world.set_input(id, random_input(&mut rng)).unwrap());
        run(grid, world, 10);
    }
}

fn crowd() -> World {
    let mut world = World::new();
    for id in 0..8 {
        world.add([60.0 + 30.0 * id as f32, 100.0]).unwrap();
    }
    world
}

#[test]
fn speed_is_capped_at_6000() {
    let (grid, mut world) = weightless(&[[0.0, 0.0]]);
    world.get_mut(0).unwrap().velocity = Vec2::new(0.0, 8192.0);
    run(&grid, &mut world, 1);
    assert_eq!(world.get(0).unwrap().velocity, Vec2::new(0.0, 6000.0));
    run(&grid, &mut world, 1);
    assert!(world.get(0).unwrap().events.contains(Event::LeftWorld));
}

#[test]
fn a_tee_at_nan_is_met_where_it_is_rounded_to() {
    let bystanders = (1..7).map(|place| [100.0 * place as f32, 500.0]);
    let places: Vec<_> = [[0.0, 100.0], [40.0, 100.0]].into_iter().chain(bystanders).collect();
    for count in [2, places.len()] {
        let (grid, mut world) = weightless(&places[..count]);
        world.get_mut(0).unwrap().position.x = f32::NAN;
        world.get_mut(1).unwrap().velocity.x = -20.0;
        run(&grid, &mut world, 1);
        assert_eq!(world.get(1).unwrap().position, [28.0, 100.0].into());
    }
}

#[test]
fn a_pull_from_infinitely_far_leaves_a_fast_tee_alone() {
    let (grid, mut world) = weightless(&[[100.0, 100.0], [200.0, 100.0]]);
    world.get_mut(1).unwrap().position.x = 1e20;
    let tee = world.get_mut(0).unwrap();
    tee.set_input(hook([1, 0]));
    (tee.velocity, tee.hook.state, tee.hook.tee) = ([20.0; 2].into(), HookState::Grabbed, Some(1));
    run(&grid, &mut world, 1);
    assert_eq!(world.get(0).unwrap().velocity, [19.0, 20.0].into());
}

#[test]
fn the_hook_takes_the_nearer_tee_and_the_first_on_a_tie() {
    for (second, caught) in [([200.0, 120.0], 1), ([190.0, 120.0], 2)] {
        let (grid, mut world) = weightless(&[[100.0, 100.0], [200.0, 80.0], second]);
        world.set_input(0, hook([1, 0])).unwrap();
        run(&grid, &mut world, 1);
        let tee = world.get(0).unwrap();
        assert_eq!(tee.hook.tee, Some(caught));
        assert!(tee.events.iter().eq([Event::HookLaunched, Event::HookCaughtTee]));
    }
}

#[test]
fn a_hook_lets_go_of_a_tee_that_is_removed() {
    let (grid, mut world) = weightless(&[[100.0, 100.0], [200.0, 100.0]]);
    world.set_input(0, hook([1, 0])).unwrap();
    run(&grid, &mut world, 2);
    let position = world.get(0).unwrap().position;
    assert!(world.remove(1).unwrap().velocity.x < 0.0);
    run(&grid, &mut world, 1);
    let hook = world.get(0).unwrap().hook;
    assert_eq!((hook.state, hook.tee, hook.tip), (HookState::Retracted, None, position));
}

#[test]
fn events_tell_what_happened() {
    let grid = support::grid(ROOM, 32.0);
    let events = |x: f32, inputs: &[Input]| {
        let mut world = World::new();
        world.add([x, ON_FLOOR]).unwrap();
        let tick = |&input| {
            world.set_input(0, input).unwrap();
            run(&grid, &mut world, 1);
            world.get(0).unwrap().events.iter()
        };
        inputs.iter().flat_map(tick).collect::<Vec<_>>()
    };
    let (rest, jump) = (Input::default(), Input::default().with_jump(true));
    assert_eq!(
        events(100.0, &[jump, jump, rest, jump, rest, jump]),
        [Event::Jumped, Event::AirJumped]
    );
    assert_eq!(events(100.0, &[hook([0, 0]); 3]), [Event::HookLaunched, Event::HookAttached]);
    assert_eq!(
        events(200.0, &[hook([2, -1]); 6]),
        [Event::HookLaunched, Event::HookBounced, Event::HookRetracted]
    );
    assert_eq!(events(250.0, &[rest]), [Event::TouchedDeath]);
}

#[test]
fn tunings_take_effect() {
    let grid = support::grid(ROOM, 32.0);
    let mut world = World::new();
    for (name, value) in [
        ("ground_control_speed", 3.0),
        ("player_collision", 0.0),
        ("PLAYER_HOOKING", 0.0),
        ("hook_length", 100.0),
    ] {
        world.tuning_mut().set(name.parse().unwrap(), value).unwrap();
    }
    world.add([60.0, ON_FLOOR]).unwrap();
    world.add([120.0, ON_FLOOR]).unwrap();
    world.set_input(0, hook([1, 0]).with_direction(1)).unwrap();
    run(&grid, &mut world, 40);
    let [runner, bystander] = [0, 1].map(|id| *world.get(id).unwrap());
    assert_eq!(
        (runner.position.x, runner.velocity.x, runner.hook.state),
        (179.0, 3.0, HookState::Retracted)
    );
    assert_eq!(bystander.position.x, 120.0);
}

#[test]
fn no_accepted_tuning_gives_nan() {
    let refused = [
        (Tune::HookLength, 0.001),
        (Tune::VelrampRange, 0.0),
        (Tune::VelrampCurvature, -1.0),
        (Tune::Gravity, f32::NAN),
    ];
    for (tune, value) in refused {
        assert!(
            Tuning::default().set(tune, value).unwrap_err().to_string().starts_with(tune.name())
        );
    }
    let (grid, mut rng) = (support::grid(ROOM, 32.0), Rng::with_seed(1));
    for seed in 0..300 {
        let mut world = crowd();
        for _ in 0..5 {
            let value = support::pick(&mut rng, &[0.0, 0.01, -0.01, -3.0, 1e6, -1e6]);
            drop(world.tuning_mut().set(support::pick(&mut rng, Tune::ALL), value));
        }
        play(&grid, &mut world, seed, 30);
        assert!(!format!("{:?}", world.tees().collect::<Vec<_>>()).contains("NaN"), "{world:?}");
    }
}

#[test]
fn a_restored_snapshot_replays_to_the_same_bits() {
    let (grid, mut world) = (support::grid(ROOM, 32.0), crowd());
    play(&grid, &mut world, 1, 200);
    let (mut cloned, mut from_network) = (world.clone(), World::new());
    for (id, tee) in world.tees() {
        from_network.insert(id, Tee::from_net(&tee.to_net()).unwrap()).unwrap();
        assert_eq!(from_network.get(id).unwrap().to_net(), tee.to_net());
    }
    for world in [&mut world, &mut cloned, &mut from_network] {
        play(&grid, world, 2, 500);
    }
    assert!(world == cloned && world == from_network);
}

#[test]
fn a_tee_from_a_snapshot_keeps_running_and_holding_on() {
    let (grid, mut world) = (support::grid(ROOM, 32.0), World::new());
    world.add([100.0, ON_FLOOR]).unwrap();
    world.set_input(0, hook([1, -1]).with_direction(1)).unwrap();
    run(&grid, &mut world, 5);
    let mut predicted = World::new();
    predicted.insert(0, Tee::from_net(&world.get(0).unwrap().to_net()).unwrap()).unwrap();
    for world in [&mut world, &mut predicted] {
        run(&grid, world, 20);
    }
    assert_eq!(predicted.get(0).unwrap().to_net(), world.get(0).unwrap().to_net());
}

#[test]
fn ids_are_reused_and_limited() {
    let mut world = World::new();
    assert!((0..MAX_TEES).all(|id| world.add([0.0, 0.0]) == Ok(id)));
    assert!(world.add([0.0, 0.0]).unwrap_err().to_string().contains("too many"));
    assert!(world.remove(7).is_some() && world.set_input(7, Input::default()).is_err());
    assert!(world.add([f32::NAN, 0.0]).is_err());
    assert_eq!(world.add([0.0, 0.0]), Ok(7));
}

#[test]
fn a_laser_runs_out_of_energy() {
    let grid = support::grid("#...#", 32.0);
    let map = grid.classic(Rules::V06).unwrap();
    let mut tuning = Tuning::default();
    for (tune, value) in
        [(Tune::LaserReach, 300.0), (Tune::LaserBounceNum, 99.0), (Tune::LaserBounceCost, 100.0)]
    {
        tuning.set(tune, value).unwrap();
    }
    let mut beam = Shot::new(Weapon::Laser, [64.0, 16.0], [1.0, 0.0], &tuning);
    assert!(beam.path(&map).map(|segment| segment.to.x).eq([127.0, 32.0]));
    let bounce_ticks: Vec<_> = (0..30).filter(|_| beam.tick(&map).is_some()).collect();
    assert_eq!((bounce_ticks, beam.is_over()), (vec![0, 8], true));
    assert!(Shot::new(Weapon::Gun, [f32::NAN, 0.0], [1.0, 0.0], &tuning).is_over());
}

#[cfg(feature = "parallel")]
#[test]
fn the_number_of_threads_does_not_show() {
    let grid = support::grid(ROOM, 32.0);
    let control = |index: usize, tick: u32, world: &mut World| {
        let mut rng = Rng::with_seed(index as u64 * 1000 + u64::from(tick));
        world.set_input(rng.usize(..8), random_input(&mut rng)).unwrap();
    };
    let [one, five] = [1, 5].map(|threads| {
        let mut worlds = vec![crowd(); 40];
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| tilehit_characters::tee::tick_worlds(&grid, &mut worlds, 100, control))
            .unwrap();
        worlds
    });
    assert!(one == five && one[0] != one[1]);
}

#[test]
fn an_idle_hook_stays_with_a_tee_that_has_no_keys() {
    let (grid, mut world) = (tilehit::Grid::new([9, 9], [32.0; 2]).unwrap(), World::new());
    let net = tilehit_characters::tee::NetTee { position: [100, 50], ..Default::default() };
    world.insert(3, Tee::from_net(&net).unwrap()).unwrap();
    world.steer(&grid, 3).unwrap();
    let net = world.get(3).unwrap().to_net();
    assert_eq!((net.hook_tip, net.hooked_tee), ([100, 50], -1));
}

#[test]
fn a_grid_without_32_px_tiles_is_refused_and_nothing_moves() {
    let (grid, mut world) = (support::grid(ROOM, 16.0), crowd());
    let error = world.tick(&grid).unwrap_err();
    assert!(error.to_string().contains("32"), "{error}");
    assert!(world.steer(&grid, 0).is_err() && world.advance(&grid, 0).is_err());
    assert_eq!(world, crowd());
}

#[test]
fn the_rules_are_the_worlds_whether_it_gets_a_grid_or_a_view() {
    // Only under 0.7 does a tee die of a tile that it passes within one move.
    let grid = support::grid(".|.|x|.|.|.", 32.0);
    for (rules, dies) in [(Rules::V06, false), (Rules::V07, true)] {
        let mut world = World::with_rules(rules);
        world.add([16.0, 16.0]).unwrap();
        world.get_mut(0).unwrap().velocity.y = 130.0;
        let mut by_view = world.clone();
        world.tick(&grid).unwrap();
        by_view.tick(&grid.classic(Rules::V06).unwrap()).unwrap();
        assert_eq!(world.get(0).unwrap().events.contains(Event::TouchedDeath), dies);
        assert_eq!(world, by_view);
    }
}
