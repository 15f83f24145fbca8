//! The platformer's scenes from bug reports, and each of its comforts.

use tilehit::{Aabb, Filter, Grid, Vec2};
use tilehit_characters::platformer::{Platform, Platformer, Settings};
use tilehit_characters::{Event, Input};

use crate::stage::twin::Twin;
use crate::support;
use crate::support::scene::{Scene, variations};

const REST: Input = Input::NONE;
const RIGHT: Input = REST.with_direction(1);
const JUMP: Input = REST.with_jump(true);

/// A platformer of one tile's size, and the input that walks it to the scene's right.
fn in_scene(scene: &Scene, start: [f32; 2]) -> (Platformer, Input) {
    let mut player = Platformer::new(scene.point(start), scene.grid.layout().tile_size());
    player.settings.size = scene.grid.layout().tile_size();
    (player, REST.with_direction(scene.vector([1.0, 0.0]).x.signum() as i32))
}

fn player(start: [f32; 2]) -> Platformer {
    Platformer::new(start, [16.0; 2])
}

/// [`trace_alone`], while a twin does the same mirrored and far out.
fn trace(grid: &Grid, player: Platformer, inputs: &[(Input, usize)]) -> Vec<Platformer> {
    let (states, mut twin) = (trace_alone(grid, player, inputs), Twin::of(grid, player));
    let each_tick = inputs.iter().flat_map(|&(input, ticks)| std::iter::repeat_n(input, ticks));
    for (state, input) in states.iter().zip(each_tick) {
        twin.follow(state, input);
    }
    states
}

/// Steps through inputs held for so many ticks, and returns the state after each tick. This is for a
/// test that chooses its own tile sizes and origins.
fn trace_alone(grid: &Grid, mut player: Platformer, inputs: &[(Input, usize)]) -> Vec<Platformer> {
    let step = |input| {
        player.step(grid, input, &[]);
        assert!(!grid.overlaps(player.hitbox(), Filter::default()));
        player
    };
    inputs.iter().flat_map(|&(input, ticks)| std::iter::repeat_n(input, ticks)).map(step).collect()
}

fn peak(trace: &[Platformer]) -> f32 {
    trace.iter().map(|state| state.position.y).fold(f32::MAX, f32::min)
}

#[test]
fn it_gets_over_a_crest_and_down_a_hill_without_hopping() {
    for (rows, start, height) in
        [("....|./##|####", [8.0, 24.0], 8.0), ("....|#\\..|####", [8.0, 8.0], 24.0)]
    {
        for scene in variations(rows, 16.0) {
            let (player, forward) = in_scene(&scene, start);
            let trace = trace(&scene.grid, player, &[(forward, 22)]);
            assert!(trace.iter().all(Platformer::is_grounded), "{scene:?}");
            let beyond = trace[21].position - scene.point([56.0, height]);
            assert!(
                beyond.x * forward.direction as f32 >= 0.0 && beyond.y == 0.0,
                "{scene:?} {beyond}"
            );
        }
    }
}

#[test]
fn it_walks_on_a_rising_lift() {
    for scene in variations(".", 16.0) {
        let (mut player, forward) = in_scene(&scene, [16.0, 40.0]);
        let speed = scene.vector([1.0, 0.0]).x.abs();
        (player.settings.run_speed, player.settings.ground_acceleration) = (speed, speed);
        let mut lift =
            Platform::one_way(scene.aabb([24.0, 52.0], [48.0, 8.0]), scene.vector([0.0, -1.0]));
        for _ in 0..10 {
            player.step(&scene.grid, forward, &[lift]);
            lift.advance();
            assert!(player.is_grounded());
        }
        assert_eq!(player.position, scene.point([26.0, 30.0]));
    }
}

#[test]
fn it_stands_still_on_a_slope() {
    let trace = trace(&support::grid("..|./", 16.0), player([18.0, 0.0]), &[(REST, 40)]);
    assert_eq!((trace[39].position, trace[39].is_grounded()), (Vec2::new(18.0, 17.0), true));
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_one() {
    let grid = support::grid(".|#", 16.0);
    let height =
        |held| (9.0 - peak(&trace(&grid, player([8.0, 9.0]), &[(JUMP, held), (REST, 40)]))) / 16.0;
    assert!((3.1..3.9).contains(&height(40)), "{}", height(40));
    assert!((1.0..1.5).contains(&height(2)), "{}", height(2));
}

#[test]
fn it_jumps_up_through_a_ledge_and_drops_back() {
    let grid = support::grid(".|=|.|#", 16.0);
    let trace =
        trace(&grid, player([8.0, 41.0]), &[(JUMP, 50), (REST.with_vertical(1), 1), (REST, 30)]);
    assert_eq!([49, 80].map(|tick| trace[tick].position.y), [9.0, 41.0]);
}

#[test]
fn a_jump_may_be_a_little_late_or_early() {
    let jumps = |rows, start, before: &[(Input, usize)]| {
        let trace =
            trace(&support::grid(rows, 16.0), player(start), &[before, &[(JUMP, 20)]].concat());
        trace.iter().any(|state| state.velocity.y < 0.0)
    };
    let walk = trace(&support::grid("..|#.", 16.0), player([8.0, 9.0]), &[(RIGHT, 30)]);
    let off_edge = walk.iter().take_while(|state| state.is_grounded()).count();
    assert_eq!(
        [5, 6].map(|late| jumps("..|#.", [8.0, 9.0], &[(RIGHT, off_edge + late)])),
        [true, false]
    );

    let fall = trace(&support::grid(".|#", 16.0), player([8.0, -40.0]), &[(REST, 30)]);
    let landed = fall.iter().take_while(|state| !state.is_grounded()).count() + 1;
    assert_eq!(
        [6, 7].map(|early| jumps(".|#", [8.0, -40.0], &[(REST, landed - early)])),
        [true, false]
    );
}

#[test]
fn a_jump_slips_past_a_corner_that_it_barely_catches() {
    let grid = support::grid("#.|..|##", 16.0);
    let jump = |x| trace(&grid, player([x, 25.0]), &[(JUMP, 15)]);
    assert!(peak(&jump(19.0)) < 0.0 && jump(19.0)[14].position.x == 22.0);
    assert_eq!(peak(&jump(17.0)), 23.0);
}

#[test]
fn platforms_carry_push_and_crush() {
    let grid = support::grid("#####|....#|....#|....#|#####", 16.0);
    let after = |start: [f32; 2], mut platform: Platform, ticks| {
        let (mut player, mut crushed) = (player(start), false);
        for _ in 0..ticks {
            crushed |= player.step(&grid, REST, &[platform]).events.contains(Event::Crushed);
            platform.advance();
        }
        (player.position.to_array(), crushed)
    };
    let raft = Aabb::new([20.0, 44.0], [24.0, 8.0]);
    assert_eq!(after([20.0, 33.0], Platform::solid(raft, [1.5, 0.5]), 10), ([35.0, 38.0], false));
    assert_eq!(after([20.0, 33.0], Platform::solid(raft, [0.0, -1.0]), 10), ([20.0, 23.0], false));
    assert!(after([20.0, 33.0], Platform::solid(raft, [0.0, -1.0]), 11).1);
    assert!(!after([20.0, 33.0], Platform::one_way(raft, [0.0, -1.0]), 20).1);
    assert_eq!(after([20.0, 57.0], Platform::solid(raft, [0.0, 1.0]), 5), ([20.0, 57.0], true));
    let ram = Platform::solid(Aabb::new([0.0, 56.0], [8.0, 16.0]), [20.0, 0.0]);
    assert_eq!(after([20.0, 57.0], ram, 2), ([50.0, 57.0], false));
    assert_eq!(after([20.0, 57.0], ram, 3), ([58.0, 57.0], true));
}

#[test]
fn it_follows_any_hills_at_full_speed() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let tile = [(); 2].map(|()| support::between(&mut rng, 5.0, 40.0));
        let origin = [support::between(&mut rng, -1e5, 1e5), 77.7];
        let rows = r"................|.../\.../#\.....|../##\./###\/\..|################";
        let grid = support::grid(rows, 1.0).scaled(tile, origin).unwrap();
        let player = Platformer::new(grid.layout().cell_bounds([0, 2]).center, tile);
        let trace = trace_alone(&grid, player, &[(REST, 10), (RIGHT, 85)]);
        assert!(
            trace[15..]
                .iter()
                .all(|state| state.is_grounded() && state.velocity.x == state.settings.run_speed),
            "{grid:?}"
        );
    }
}

#[test]
fn a_game_can_launch_teleport_and_grant_jumps() {
    let grid = support::grid(".|#", 16.0);
    let standing = trace(&grid, player([8.0, 9.0]), &[(REST, 3)])[2];
    let after = |change: fn(&mut Platformer), inputs: &[(Input, usize)]| {
        let mut player = standing;
        change(&mut player);
        peak(&trace(&grid, player, inputs))
    };
    let spring = |player: &mut Platformer| player.launch([0.0, -10.0]);
    assert_eq!(after(spring, &[(JUMP, 2), (REST, 60)]), after(spring, &[(REST, 62)]));
    assert!(after(|player| player.teleport([8.0, -99.0]), &[(JUMP, 9)]) > -99.0);
    let on_ladder = |player: &mut Platformer| {
        player.teleport([8.0, -99.0]);
        player.allow_jump();
    };
    assert!(after(on_ladder, &[(JUMP, 9)]) < -130.0);
}

#[test]
fn a_report_names_the_platform_and_a_refused_move() {
    let (grid, mut player) = (support::grid(".", 16.0), player([8.0, 9.0]));
    let platforms =
        [99.0, 8.0].map(|x| Platform::solid(Aabb::new([x, 20.0], [30.0, 8.0]), [0.0, 0.5]));
    assert_eq!(player.step(&grid, REST, &platforms).platform, Some(1));
    player.velocity.x = f32::NAN;
    assert!(player.step(&grid, RIGHT, &[]).refused && !player.step(&grid, RIGHT, &[]).refused);
}

#[test]
fn it_stays_on_any_lift_and_on_a_ledge_between_slopes() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let mut between = |low, high| support::between(&mut rng, low, high);
        let (tile, origin) =
            ([between(5.0, 40.0), between(5.0, 40.0)], [between(-1e5, 1e5), between(-1e3, 1e5)]);
        let grid =
            support::grid(r"..........|../==\....|##########", 1.0).scaled(tile, origin).unwrap();
        let mut player = Platformer::new(grid.layout().cell_bounds([0, 1]).center, tile);
        let walk = trace_alone(&grid, player, &[(REST, 10), (RIGHT, 50)]);
        assert!(walk[10..].iter().all(Platformer::is_grounded), "{grid:?}");

        player.position.y -= 3000.0;
        let deck =
            Aabb::new(player.position + Vec2::new(0.0, tile[1]), [tile[0] * 9.1, tile[1] * 0.3]);
        let mut lift = Platform::solid(deck, Vec2::ZERO);
        lift.one_way = between(0.0, 1.0) < 0.5;
        for tick in 0..120 {
            if tick >= 20 && tick % 10 == 0 {
                lift.motion = Vec2::new(between(-9.0, 9.0), between(-20.0, 20.0));
            }
            let report = player.step(&grid, REST.with_direction(tick / 7 % 3 - 1), &[lift]);
            lift.advance();
            assert!(
                tick < 20 || report.platform == Some(0) && report.events.iter().next().is_none(),
                "{grid:?} {tick}"
            );
        }
    }
}

#[test]
fn a_setting_is_changed_by_its_name_and_a_bad_one_is_refused() {
    let defaults = Settings::for_tile_size([16.0; 2]);
    let (mut named, mut expected) = (defaults, defaults);
    for (name, value) in [("height", 9.0), ("coyote_ticks", 2.0), ("drops_with_jump", 1.0)] {
        named.set_by_name(name, value).unwrap();
    }
    (expected.size.y, expected.coyote_ticks, expected.drops_with_jump) = (9.0, 2, true);
    assert_eq!(named, expected);

    for (name, value, cause) in [
        ("charm", 1.0, "unknown platformer setting \"charm\"; use one of width, height, "),
        ("water", 256.0, "water must be from 0 to 255, not 256"),
        ("gravity", f32::NAN, "gravity must be from 0 to "),
        ("jump_cut", 50.0, "jump_cut must be from 0 to 1, not 50"),
        ("water_speed", 1.5, "water_speed must be from 0 to 1, not 1.5"),
        ("ledge_grab", 0.5, "ledge_grab must be a whole number, not 0.5"),
        ("ladders", 2.5, "ladders must be a whole number, not 2.5"),
    ] {
        let error = named.set_by_name(name, value).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    assert_eq!(named, expected);
}
