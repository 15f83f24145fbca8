//! What an action game asks of a platformer. Each scene runs mirrored, far out and with other tiles,
//! and among platforms as well as among bodies.

use tilehit::bodies::{Bodies, Body};
use tilehit::{Aabb, Outline, Surface, Tags, Tile};
use tilehit_characters::platformer::{Platformer, Settings, State};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::Character;
use tilehit_characters::walker::Walker;
use tilehit_characters::{Clock, Event, Input, Report};

use crate::stage::{JUMP, REST, Stage, stages};
use crate::support;
use crate::support::scene::variations;

const UP: Input = REST.with_vertical(-1);
const DOWN: Input = REST.with_vertical(1);

fn count(reports: &[Report], event: Event) -> usize {
    reports.iter().filter(|report| report.events.contains(event)).count()
}

fn agile(rows: &str, start: [f32; 2]) -> impl Iterator<Item = Stage> + use<> {
    stages(rows, start).map(|mut stage| {
        stage.hero.settings = Settings::agile(stage.scene.grid.layout().tile_size());
        stage
    })
}

/// The least height that the hero reaches, in the scene's coordinates.
fn peak(stage: &mut Stage, ticks: usize, keys: impl Fn(usize) -> Input) -> f32 {
    let mut peak = stage.place().y;
    for tick in 0..ticks {
        stage.step(keys(tick));
        peak = peak.min(stage.place().y);
    }
    peak
}

fn pave(stage: &mut Stage, row: i32, surface: Surface) {
    let grid = &mut stage.scene.grid;
    let id = grid.add_surface(surface).unwrap();
    for column in 0..grid.size()[0] as i32 {
        grid.set_surface([column, row], Some(id)).unwrap();
    }
}

#[test]
fn a_dash_flies_level_slips_past_lips_and_keeps_a_jump() {
    for (y, end) in [(10.0, [68.0, 9.0]), (38.0, [68.0, 39.0]), (16.0, [26.0, 16.0])] {
        for mut stage in stages(".....|..###|.....", [8.0, y]) {
            stage.hero.dash(stage.scene.vector([6.0, 0.0]), 10).unwrap();
            stage.run(stage.toward(-1), 10);
            assert_eq!(stage.hero.state(), State::Dash);
            assert!((stage.place() - end.into()).length() < 0.02, "{y} {stage:?}");
            stage.step(REST);
            assert!(stage.hero.velocity.x.abs() <= stage.hero.settings.run_speed);
        }
    }
    for mut stage in stages(".........|#########", [8.0, 9.0]) {
        stage.add_platform([40.0, 15.5], [16.0, 1.0], [0.0; 2], false);
        stage.step(REST);
        stage.hero.dash(stage.scene.vector([6.0, 0.0]), 15).unwrap();
        assert_eq!(count(&stage.run(JUMP, 15), Event::Jumped), 0);
        stage.expect([98.0, 9.0]);
        assert!(stage.step(JUMP).events.contains(Event::Jumped), "{stage:?}");
    }
}

#[test]
fn no_key_cuts_a_launch_short_beside_a_wall_on_a_ladder_or_with_an_air_jump() {
    let shaft = format!("{}|###", ["#.H"; 12].join("|"));
    for x in [22.0, 40.0] {
        for mut stage in agile(&shaft, [x, 185.0]) {
            stage.hero.settings.air_jumps = 1;
            stage.run(REST, 3);
            stage.hero.launch(stage.scene.vector([0.0, -9.0]));
            let free = peak(&mut stage.clone(), 28, |_| REST);
            assert!(free < 65.0);
            for tap in 0..28 {
                let keys = |tick| UP.with_jump(tick == tap);
                assert_eq!(peak(&mut stage.clone(), 28, keys), free, "{x} {tap}");
            }
        }
    }
}

#[test]
fn a_launch_throws_a_climber_off_and_a_ground_pound_keeps_its_speed() {
    for throw in [[4.0, -3.0], [4.0, 0.0]] {
        for mut stage in stages("H..|H..|H..|H..|###", [8.0, 57.0]) {
            stage.run(UP, 25);
            stage.hero.launch(stage.scene.vector(throw));
            stage.run(UP, 10);
            assert!(stage.place().x > 30.0 && !stage.hero.is_climbing(), "{stage:?}");
        }
    }
    for mut stage in agile(&["H#"; 12].join("|"), [10.0, 8.0]) {
        stage.hero.launch(stage.scene.vector([0.0, 14.0]));
        stage.run(stage.toward(1).with_vertical(1), 10);
        stage.expect([10.0, 148.0]);
    }
}

#[test]
fn a_knock_takes_the_keys_away_for_its_ticks() {
    for mut stage in stages("......|######", [8.0, 9.0]) {
        stage.hero.settings.air_jumps = 1;
        stage.step(REST);
        stage.hero.knock(stage.scene.vector([3.0, -4.0]), 12).unwrap();
        assert_eq!(stage.hero.state(), State::Stunned);
        let reports = stage.run(stage.toward(-1).with_jump(true), 12);
        assert_eq!((stage.place().x, count(&reports, Event::Jumped)), (44.0, 0));
        stage.step(stage.toward(-1));
        assert_eq!(stage.place().x, 46.75);
    }
}

#[test]
fn wind_moves_it_for_one_step_and_it_can_walk_away_from_a_wall_against_the_wind() {
    for mut stage in stages("...#|####", [8.0, 9.0]) {
        for _ in 0..50 {
            stage.hero.push(stage.scene.vector([1.0, 0.0])).unwrap();
            assert_eq!(stage.step(REST).events.bits(), 0);
        }
        stage.expect([42.0, 9.0]);
        for _ in 0..10 {
            stage.hero.push(stage.scene.vector([1.0, 0.0])).unwrap();
            stage.step(stage.toward(-1));
        }
        stage.expect([31.5, 9.0]);
        stage.hero.velocity.x = 0.0;
        stage.run(REST, 3);
        stage.expect([31.5, 9.0]);
    }
}

#[test]
fn air_jumps_are_counted_come_back_on_the_ground_and_yield_to_a_wall_jump() {
    for air_jumps in 0..3 {
        for mut stage in stages(".|#", [8.0, 9.0]) {
            stage.hero.settings.air_jumps = air_jumps;
            for _ in 0..2 {
                let reports: Vec<_> =
                    (0..20).map(|tick| stage.step(REST.with_jump(tick % 4 < 3))).collect();
                assert_eq!(count(&reports, Event::AirJumped), air_jumps as usize);
                stage.run(REST, 90);
            }
        }
    }
    for mut stage in agile(&[".#"; 8].join("|"), [10.0, 8.0]) {
        stage.hero.settings.air_jumps = 1;
        let reports = [JUMP, REST, REST, JUMP].map(|keys| stage.step(keys));
        assert!(reports[0].events.contains(Event::WallJumped));
        assert!(reports[3].events.contains(Event::AirJumped));
    }
}

#[test]
fn one_wall_cannot_be_climbed_and_an_actor_is_not_a_wall() {
    for (lock, climbs) in [(0, true), (6, false)] {
        for mut stage in agile(&[".#"; 40].join("|"), [10.0, 320.0]) {
            stage.hero.settings.wall_jump_lock_ticks = lock;
            // The key goes down as soon as the wall is in reach, and is held for the whole rise.
            let mut heights = Vec::new();
            for _ in 0..200 {
                let (place, is_rising) = (stage.place(), stage.hero.velocity.y < 0.0);
                let report = stage.step(stage.toward(1).with_jump(is_rising || place.x > 8.6));
                if report.events.contains(Event::WallJumped) {
                    heights.push(place.y);
                }
            }
            assert!(heights.len() > 2);
            assert!(heights.windows(2).all(|pair| (pair[1] < pair[0]) == climbs), "{heights:?}");
        }
    }
    let grid = support::grid(".", 16.0);
    let wall = Aabb::new([14.0, 0.0], [16.0, 200.0]);
    for (other, is_wall) in [(Body::fixed(wall), true), (Body::actor(wall), false)] {
        let mut hero =
            Platformer::new([0.0; 2], [16.0; 2]).with_settings(Settings::agile([16.0; 2]));
        let mut bodies = Bodies::new();
        let [id, _] = [Body::actor(hero.hitbox()), other].map(|body| bodies.insert(body).unwrap());
        hero.step_among(&grid, &mut bodies, id, REST.with_direction(1)).unwrap();
        assert_eq!(hero.state() == State::WallSlide, is_wall);
        let report = hero.step_among(&grid, &mut bodies, id, JUMP).unwrap();
        assert_eq!(report.events.contains(Event::WallJumped), is_wall);
    }
}

#[test]
fn it_hangs_from_a_ledge_at_any_falling_speed_and_jumps_up_or_lets_go() {
    for speed in [0.0, 1.3, 4.0, 8.0] {
        for mut stage in stages("....|.###|....|....|####", [10.0, 12.0]) {
            stage.hero.settings.ledge_grab = true;
            stage.hero.velocity = stage.scene.vector([0.0, speed]);
            assert_eq!(count(&stage.run(stage.toward(1), 20), Event::GrabbedLedge), 1);
            stage.run(REST, 20);
            assert_eq!(stage.hero.state(), State::Hang);
            stage.expect([10.0, 23.0]);

            let mut dropping = stage.clone();
            dropping.step(DOWN);
            dropping.run(REST, 30);
            dropping.expect([10.0, 57.0]);
            stage.run(stage.toward(1).with_jump(true), 18);
            stage.run(REST, 30);
            assert_eq!((stage.place().y, stage.hero.state()), (9.0, State::Idle));
        }
    }
    for mut stage in stages(".#|.#|.#|.#|##", [10.0, 12.0]) {
        stage.hero.settings.ledge_grab = true;
        assert_eq!(count(&stage.run(stage.toward(1), 40), Event::GrabbedLedge), 0);
    }
}

#[test]
fn a_moving_ledge_takes_whoever_hangs_from_it_along() {
    for motion in [[1.0, -0.5], [-1.0, 0.5], [0.0, -2.0]] {
        for mut stage in stages(".", [10.0, 12.0]) {
            stage.hero.settings.ledge_grab = true;
            stage.add_platform([24.0, 24.0], [16.0; 2], [0.0; 2], false);
            stage.run(stage.toward(1), 20);
            stage.platforms[0].motion = stage.scene.vector(motion);
            stage.run(REST, 40);
            stage.expect([10.0 + 40.0 * motion[0], 23.0 + 40.0 * motion[1]]);
        }
    }
}

#[test]
fn the_stick_steers_a_swimmer_who_floats_at_the_surface() {
    for mut stage in stages("..|~~|~~|~~|~~|~~|##", [16.0, 89.0]) {
        stage.run(UP, 20);
        assert_eq!(stage.hero.velocity.y, -stage.hero.settings.swim_speed);
        for _ in 0..80 {
            stage.step(UP);
            assert_eq!(stage.hero.state(), State::Swim);
        }
        assert!(stage.place().y < 17.0, "{stage:?}");
        assert!(peak(&mut stage.clone(), 30, |_| UP.with_jump(true)) < -20.0);
        stage.run(DOWN, 20);
        assert_eq!(stage.hero.velocity.y, stage.hero.settings.swim_speed);
    }
}

#[test]
fn a_patrol_stops_at_an_edge_and_not_on_a_slope_at_any_speed() {
    for speed in [0.3, 1.0, 2.5, 7.0] {
        for mut stage in stages(r"........|.##\....|.###==..|########", [32.0, 9.0]) {
            stage.hero.settings.stops_at_edges = true;
            stage.hero.settings.run_speed = stage.scene.vector([speed, 0.0]).x.abs();
            stage.step(REST);
            for (way, end) in [(1, [90.0, 25.0]), (-1, [22.0, 9.0])] {
                let keys = stage.toward(way);
                let is_at_edge = |it: &Stage| it.hero.is_at_edge(&it.scene.grid, keys.direction);
                for _ in 0..400 {
                    if !is_at_edge(&stage) {
                        assert!(stage.step(keys).ground.is_some(), "{stage:?}");
                    }
                }
                stage.run(keys, 10);
                assert!((stage.place() - end.into()).length() < 0.1, "{speed} {stage:?}");
                assert!(is_at_edge(&stage) && stage.hero.state() == State::Idle);
            }
        }
    }
}

#[test]
fn the_state_follows_a_run_a_jump_and_a_climb() {
    for mut stage in stages("H...|H...|####", [8.0, 25.0]) {
        let keys = [(REST, 2), (stage.toward(1), 1), (JUMP, 2), (REST, 12), (UP, 1)];
        let states = keys.map(|(keys, ticks)| {
            stage.run(keys, ticks);
            stage.hero.state()
        });
        assert_eq!(states, [State::Idle, State::Run, State::Jump, State::Fall, State::Climb]);
    }
}

#[test]
fn it_obeys_and_reports_ice_a_belt_and_rubber() {
    for plain in stages("........|########", [8.0, 9.0]) {
        let mut ice = plain.clone();
        pave(&mut ice, 1, Surface::new("ice").with_grip(0.125));
        ice.step(REST);
        ice.run(ice.toward(1), 8);
        assert_eq!(ice.hero.velocity, ice.scene.vector([0.5, 0.0]));
        assert_eq!(ice.hero.surface(&ice.scene.grid).unwrap().name, "ice");
        ice.step(JUMP);
        assert_eq!(ice.hero.surface(&ice.scene.grid), None);

        let mut belt = plain.clone();
        let speed = belt.scene.vector([1.5, 0.0]).x;
        pave(&mut belt, 1, Surface::new("belt").with_belt_speed(speed));
        belt.run(REST, 21);
        belt.expect([38.0, 9.0]);
        assert_eq!(belt.hero.state(), State::Idle);

        let mut rubber = plain.clone();
        pave(&mut rubber, 1, Surface::new("rubber").with_bounce(0.5));
        rubber.hero.teleport(rubber.scene.point([8.0, -200.0]));
        while !rubber.step(REST).events.contains(Event::Bounced) {
            assert!(!rubber.hero.is_grounded());
        }
        assert_eq!(rubber.hero.velocity, rubber.scene.vector([0.0, -4.0]));
        assert!(peak(&mut rubber, 120, |_| REST) < -14.0);
        assert_eq!(count(&rubber.run(REST, 20), Event::Landed), 0);
        rubber.expect([8.0, 9.0]);
    }
}

#[test]
fn a_ladder_through_a_floor_is_entered_from_above_and_below_wherever_the_middle_is_on_it() {
    for quarter in -31..=31 {
        let x = 24.0 + quarter as f32 / 4.0;
        for (from, keys, to) in [(9.0, DOWN, 73.0), (73.0, UP, 9.0)] {
            for mut stage in agile("...|#H#|#H#|.H.|.H.|###", [x, from]) {
                stage.run(keys, 50);
                assert_eq!(stage.place().y, to, "{x} {stage:?}");
            }
        }
    }
}

#[test]
fn a_moving_ladder_carries_its_climber_and_whoever_stands_on_its_top() {
    for scene in variations(".", 16.0) {
        for motion in [[1.0, 0.0], [-0.7, -1.3], [0.3, 2.1]] {
            let mut hero = Platformer::new(scene.point([0.0; 2]), scene.grid.layout().tile_size());
            let ladder = Body::fixed(scene.aabb([0.0; 2], [16.0, 64.0]))
                .with_kind(Tile::EMPTY.with_tags(Tags::from_bits(1)));
            let mut bodies = Bodies::new();
            let [id, ladder] =
                [Body::actor(hero.hitbox()), ladder].map(|it| bodies.insert(it).unwrap());
            hero.step_among(&scene.grid, &mut bodies, id, UP).unwrap();
            for (keys, height, state) in [(REST, -1.5, State::Climb), (UP, -39.0, State::Idle)] {
                for _ in 0..60 {
                    _ = bodies.drive(&scene.grid, [(ladder, scene.vector(motion))]).unwrap();
                    hero.step_among(&scene.grid, &mut bodies, id, keys).unwrap();
                }
                let place = bodies.get(ladder).unwrap().aabb.center + scene.vector([0.0, height]);
                assert!((hero.position - place).length() < 0.05, "{motion:?} {hero:?}");
                assert_eq!(hero.state(), state);
            }
        }
    }
}

#[test]
fn one_tap_drops_through_a_sinking_raft_of_any_number_of_planks() {
    for (speed, width) in [(0.5, 32.0), (1.0, 32.0), (4.0, 32.0), (2.0, 2.0)] {
        for mut stage in stages(".", [0.0, 9.0]) {
            for plank in -8..8 {
                let center = [(plank as f32 + 0.5) * width, 20.0];
                stage.add_platform(center, [width, 8.0], [0.0, speed], true);
            }
            assert!(stage.run(REST, 5)[4].ground.is_some());
            stage.step(DOWN);
            let reports = stage.run(stage.toward(1), 30);
            assert!(reports.iter().all(|report| report.ground.is_none()), "{stage:?}");
        }
    }
}

#[test]
fn a_platform_that_passes_inside_a_floor_drags_nobody() {
    for (floor, speed) in [("....|####", 0.4), ("....|####", 3.0), ("....|....", 1.0)] {
        for mut stage in stages(floor, [32.0, 9.0]) {
            stage.add_platform([0.0, 20.0], [16.0, 8.0], [speed, 0.0], false);
            if !floor.contains('#') {
                stage.add_platform([32.0, 24.0], [64.0, 16.0], [0.0; 2], false);
            }
            stage.run(REST, 150);
            stage.expect([32.0, 9.0]);
        }
    }
}

#[test]
fn a_growth_with_no_room_waits_for_room() {
    for mut stage in stages(".....|###..|.....|#####", [24.0, 42.0]) {
        stage.hero.settings.size = stage.scene.aabb([0.0; 2], [12.0; 2]).size;
        stage.run(REST, 3);
        stage.hero.settings.size.y *= 2.0;
        assert!(stage.run(REST, 30).iter().all(|report| report.events.bits() == 0));
        stage.expect([24.0, 42.0]);
        stage.run(stage.toward(1), 18);
        assert_eq!((stage.place().y, stage.hero.hitbox().size), (36.0, stage.hero.settings.size));
    }
    for mut stage in stages("#####|#####|#####|#####|#####", [40.0, 40.0]) {
        stage.run(REST, 30);
        stage.expect([40.0, 40.0]);
    }
}

#[test]
fn a_body_that_is_placed_before_the_first_step_takes_its_character_there() {
    let (grid, mut bodies) = (support::grid(".", 16.0), Bodies::new());
    let mut walker = Walker::from_hitbox(Aabb::new([0.0; 2], [8.0; 2]));
    let id = bodies.insert(Body::actor(walker.hitbox())).unwrap();
    bodies.place(id, [100.0, 50.0]).unwrap();
    walker.step_among(&grid, &mut bodies, id, [1.0, 0.0]).unwrap();
    assert_eq!(walker.hitbox().center, [101.0, 50.0].into());
    assert_eq!(walker.drawn_at(0.5), [96.5, 46.0].into());

    // A new character that takes over a body stays where it was made, until that body is placed.
    for (place, x) in [(None, 0.0), (Some([300.0, 0.0]), 300.0)] {
        let mut hero = Platformer::new([0.0; 2], [16.0; 2]);
        if let Some(place) = place {
            bodies.place(id, place).unwrap();
        }
        hero.step_among(&grid, &mut bodies, id, REST).unwrap();
        assert_eq!(hero.position.x, x);
    }
}

#[test]
fn a_rider_and_its_lift_are_drawn_at_an_even_speed_at_any_frame_rate() {
    for frames_per_second in [24.0, 59.94, 60.0, 144.0, 1000.0] {
        let (grid, mut bodies) = (support::grid(".", 16.0), Bodies::new());
        let mut hero = Platformer::new([0.0, 9.0], [16.0; 2]);
        let lift = Body::fixed(Aabb::new([0.0, 20.0], [32.0, 8.0]));
        let [id, lift] = [Body::actor(hero.hitbox()), lift].map(|it| bodies.insert(it).unwrap());
        let mut clock = Clock::new(60.0).unwrap();
        for frame in 1..200 {
            for _ in 0..clock.advance(1.0 / frames_per_second) {
                bodies.begin_tick();
                _ = bodies.drive(&grid, [(lift, [2.0, 0.0])]).unwrap();
                hero.step_among(&grid, &mut bodies, id, REST).unwrap();
            }
            // The picture is one tick behind the clock.
            let x = 2.0 * (frame as f32 * 60.0 / frames_per_second - 1.0).max(0.0);
            assert!((hero.drawn_at(clock.alpha()).x - x).abs() < 0.01);
            assert!((bodies.drawn_at(lift, clock.alpha()).unwrap().x - x).abs() < 0.01);
        }
        hero.teleport([-50.0, 0.0]);
        bodies.place(lift, [-50.0, 0.0]).unwrap();
        assert_eq!([hero.drawn_at(0.0), bodies.drawn_at(lift, 0.0).unwrap()], [hero.position; 2]);
        assert_eq!([f32::NAN, -1.0, 1e30].map(|seconds| clock.advance(seconds)), [0, 0, 15]);
    }
}

#[test]
fn absurd_numbers_get_an_error_and_change_nothing() {
    let mut hero = Platformer::new([0.0; 2], [16.0; 2]);
    let before = hero;
    for bad in [f32::NAN, f32::INFINITY, -1e9] {
        assert!(hero.dash([bad, 0.0], 5).is_err() && hero.knock([0.0, bad], 5).is_err());
        assert!(hero.push([bad, 0.0]).is_err() && Clock::new(bad).is_err());
        for name in ["swim_speed", "air_jumps", "wall_jump_lock_ticks", "ledge_grab", "carries"] {
            assert!(hero.settings.set_by_name(name, bad).is_err());
        }
        let mut settings = hero.settings;
        settings.gravity = bad;
        assert!(settings.check().unwrap_err().to_string().starts_with("gravity must be from 0"));
        assert!(support::grid(".", 16.0).add_surface(Surface::new("x").with_grip(bad)).is_err());
        assert!(Bodies::new().fall(&support::grid(".", 16.0), bad, 8.0).is_err());
    }
    assert!(hero.dash([1.0, 0.0], u32::MAX).is_err() && hero == before);
    for (text, message) in [
        ("spawn 0 0 platformer\ndash 1 0 1e9 0 5\nend 1", "line 2: a dash can move at most"),
        ("version 3\nend 1", "line 1: a replay's version must be from 1 to 2, not 3"),
        ("end 1\nversion 2", "line 2: `version` must be the first line"),
    ] {
        let error = text.parse::<Replay>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn only_a_replay_with_a_version_climbs_by_default() {
    assert!(Replay::new().to_string().starts_with("version 2\n"));
    for (head, state) in [("", State::Idle), ("version 2\nrules 0.7\n", State::Climb)] {
        let text = format!("{head}spawn 8 25 platformer\ninput 1 0 0 0 0 0 0 -1\nend 5\n");
        let replay: Replay = text.parse().unwrap();
        assert_eq!(replay.to_string(), text);
        let mut playback = replay.play(support::grid("H|H|#", 16.0)).unwrap();
        while playback.step().is_some() {}
        let hero = playback.simulation().actor(0).unwrap().character;
        assert!(matches!(hero, Character::Platformer(hero) if hero.state() == state));
    }
}

#[test]
fn neither_a_ladder_nor_a_jump_cuts_short_a_slow_dive_or_a_level_throw() {
    for (throw, keys) in
        [([0.0, 0.1], DOWN), ([0.0, 3.0], DOWN), ([0.0, 6.4], JUMP), ([9.0, 0.0], UP)]
    {
        for mut stage in agile(&["H.HH"; 9].join("|"), [8.0, 8.0]) {
            stage.hero.settings.air_jumps = 1;
            stage.hero.launch(stage.scene.vector(throw));
            let mut free = stage.clone();
            free.run(REST, 12);
            stage.run(keys, 12);
            assert_eq!(stage.place(), free.place(), "{throw:?}");
        }
    }
}

#[test]
fn a_dash_keeps_a_late_jump_past_an_edge_and_slips_down_past_a_corner() {
    for mut stage in stages("..|##", [8.0, 9.0]) {
        stage.step(REST);
        stage.hero.dash(stage.scene.vector([4.0, 0.0]), 30).unwrap();
        stage.run(REST, 25);
        assert_eq!(count(&stage.run(JUMP, 6), Event::Jumped), 1);
    }
    for (x, end) in [(20.0, [22.0, 64.0]), (17.0, [17.0, 25.0])] {
        for mut stage in stages("..|..|#.", [x, 4.0]) {
            stage.hero.dash(stage.scene.vector([0.0, 6.0]), 10).unwrap();
            stage.run(REST, 10);
            assert!((stage.place() - end.into()).length() < 0.05, "{stage:?}");
        }
    }
}

#[test]
fn a_wall_jump_does_not_replace_a_throw_from_that_wall() {
    for mut stage in agile("#.|#.|#.", [22.0, 24.0]) {
        stage.hero.launch(stage.scene.vector([10.0, 0.0]));
        assert_eq!(count(&stage.run(JUMP, 2), Event::WallJumped), 0);
        stage.expect([22.0 + 9.75 + 9.5, 24.0 + 0.3125 + 0.625]);
    }
}

#[test]
fn a_ladder_does_not_catch_a_throw_along_the_ground() {
    for mut stage in stages("..H...|..H...|######", [8.0, 25.0]) {
        stage.step(REST);
        stage.hero.launch(stage.scene.vector([10.0, 0.0]));
        let mut free = stage.clone();
        free.run(REST, 8);
        stage.run(UP, 8);
        assert_eq!(stage.place(), free.place());
    }
}

#[test]
fn a_ladder_is_climbed_down_from_its_top_however_fast_it_sinks() {
    for scene in variations(".", 16.0) {
        for speed in [0.0, 1.0, 1.5, 4.0] {
            let mut hero =
                Platformer::new(scene.point([0.0, -39.0]), scene.grid.layout().tile_size());
            let ladder = Body::fixed(scene.aabb([0.0; 2], [16.0, 64.0]))
                .with_kind(Tile::EMPTY.with_tags(Tags::from_bits(1)));
            let mut bodies = Bodies::new();
            let [id, ladder] =
                [Body::actor(hero.hitbox()), ladder].map(|it| bodies.insert(it).unwrap());
            hero.step_among(&scene.grid, &mut bodies, id, REST).unwrap();
            for _ in 0..30 {
                _ = bodies.drive(&scene.grid, [(ladder, scene.vector([0.0, speed]))]).unwrap();
                hero.step_among(&scene.grid, &mut bodies, id, DOWN).unwrap();
            }
            let place = bodies.get(ladder).unwrap().aabb.center + scene.vector([0.0, 6.0]);
            assert!((hero.position - place).length() < 0.05, "{speed} {hero:?}");
        }
    }
}

#[test]
fn a_rising_ledge_is_caught_from_any_height() {
    for speed in [0.5, 2.0, 5.0] {
        for start in 0..20 {
            for mut stage in stages(".", [10.0, 12.0 - 0.7 * start as f32]) {
                stage.hero.settings.ledge_grab = true;
                stage.add_platform([24.0, 52.0], [16.0, 64.0], [0.0, -speed], false);
                // Until the hero's feet are beside the wall, pressing toward it would land on its top.
                while stage.hero.hitbox().max().y <= stage.platforms[0].aabb.min().y {
                    stage.step(REST);
                }
                let reports = stage.run(stage.toward(1), 20);
                assert_eq!(count(&reports, Event::GrabbedLedge), 1, "{speed} {start}");
            }
        }
    }
}

#[test]
fn a_spring_that_fires_on_landing_gives_the_air_jump_back() {
    for mut stage in stages(".|#", [8.0, -30.0]) {
        stage.hero.settings.air_jumps = 1;
        assert!(stage.step(JUMP).events.contains(Event::AirJumped));
        while stage.step(REST).ground.is_none() {}
        stage.hero.launch(stage.scene.vector([0.0, -9.0]));
        stage.run(REST, 35);
        assert!(stage.step(JUMP).events.contains(Event::AirJumped));
    }
}

#[test]
fn on_the_seam_between_a_belt_and_plain_ground_the_ground_counts() {
    for mut stage in stages("..|##", [16.0, 9.0]) {
        let belt = Surface::new("belt").with_belt_speed(stage.scene.vector([1.0, 0.0]).x);
        let (cell, grid) = (stage.scene.cell([1, 1]), &mut stage.scene.grid);
        let belt = grid.add_surface(belt).unwrap();
        grid.set_surface(cell, Some(belt)).unwrap();
        stage.run(REST, 10);
        stage.expect([16.0, 9.0]);
    }
}

#[test]
fn an_old_replay_and_its_save_keep_a_share_that_is_above_one() {
    let text = "tune 0 platformer.jump_cut 50\nspawn 8 9 platformer\nend 2\n";
    let replay: Replay = text.parse().unwrap();
    let mut playback = replay.play(support::grid(".|#", 16.0)).unwrap();
    while playback.step().is_some() {}
    let Character::Platformer(hero) = playback.simulation().actor(0).unwrap().character else {
        panic!("the actor is not a platformer");
    };
    let loaded: Platformer = serde_json::from_str(&serde_json::to_string(&hero).unwrap()).unwrap();
    assert_eq!(loaded.settings.jump_cut, 50.0);
    assert!(loaded.settings.check().is_err());
}

#[test]
fn a_bounce_ends_a_dash_in_any_tick_and_keeps_its_speed_and_a_waiting_jump() {
    for (bounce, buffer) in [(0.9, 6), (0.5, 6), (0.5, 0)] {
        for (ticks, keys) in [(4, REST), (4, JUMP), (5, REST), (5, JUMP), (20, REST), (20, JUMP)] {
            for mut stage in stages("....|####", [8.0, -21.0]) {
                pave(&mut stage, 1, Surface::new("rubber").with_bounce(bounce));
                stage.hero.settings.jump_buffer_ticks = buffer;
                stage.hero.dash(stage.scene.vector([5.0, 8.0]), ticks).unwrap();
                let reports = stage.run(keys, 5);
                assert_eq!(count(&reports, Event::Bounced), 1);
                assert_eq!(count(&reports, Event::Jumped), usize::from(keys.jump));
                assert!(stage.hero.velocity.x.abs() <= stage.hero.settings.run_speed);

                let speed = f32::max(8.0 * bounce, if keys.jump { 5.75 } else { 0.0 });
                let height = 9.0 - peak(&mut stage, 24, |_| keys);
                let free_flight = speed * speed / (2.0 * 0.3125);
                assert!((height - free_flight).abs() < 4.0, "{bounce} {ticks} {height}");
            }
        }
    }
}

#[test]
fn a_jump_that_a_dash_keeps_is_a_drop_only_if_down_came_with_it() {
    for (down_from, drops) in
        [(0, true), (1, true), (7, true), (9, false), (16, false), (20, false)]
    {
        for mut stage in agile("........|========", [8.0, 9.0]) {
            stage.step(REST);
            stage.hero.dash(stage.scene.vector([4.0, 0.0]), 20).unwrap();
            let mut reports = Vec::new();
            for tick in 0..60 {
                let keys = if tick >= down_from { DOWN } else { REST };
                reports.push(stage.step(keys.with_jump(tick == 1)));
            }
            assert_eq!(count(&reports, Event::Jumped) == 0, drops, "{down_from}");
            assert_eq!(stage.place().y > 9.0, drops, "{down_from}");
        }
    }
}

#[test]
fn a_patrol_of_any_shape_stops_at_an_edge_under_a_low_ceiling_or_ledge() {
    for ([width, height], gap) in [([12.0, 8.0], 8.0), ([48.0, 14.0], 16.0), ([64.0, 14.0], 14.0)] {
        for (thickness, is_one_way) in [(40.0, false), (0.5, false), (0.5, true)] {
            for speed in [0.3, 2.5, 7.0] {
                for mut stage in agile(".....|#####", [40.0, 16.0 - height / 2.0]) {
                    let roof = [80.0, 16.0 - gap - thickness / 2.0];
                    stage.add_platform(roof, [200.0, thickness], [0.0; 2], is_one_way);
                    let settings = &mut stage.hero.settings;
                    settings.size = stage.scene.aabb([0.0; 2], [width, height]).size;
                    settings.run_speed = stage.scene.vector([speed, 0.0]).x.abs();
                    settings.stops_at_edges = true;
                    stage.step(REST);
                    stage.run(stage.toward(1), 20 + (40.0 / speed) as usize);
                    let end = [80.0 - width / 2.0, 16.0 - height / 2.0];
                    assert!((stage.place() - end.into()).length() < 0.1, "{stage:?}");
                }
            }
        }
    }
}

#[test]
fn a_patrol_walks_up_a_one_way_slope_and_stops_at_its_end() {
    for rise in [2.0, 12.0] {
        for mut stage in stages("..|##", [8.0, 9.0]) {
            let ends = [[32.0, 16.0], [80.0, 16.0 - rise]].map(|end| stage.scene.point(end));
            let slope = Outline::line(ends).unwrap().with_kind(Tile::ONE_WAY);
            stage.scene.grid.add_outline(slope).unwrap();
            stage.hero.settings.stops_at_edges = true;
            stage.step(REST);
            stage.run(stage.toward(1), 60);
            assert!((stage.place() - [74.0, 9.0 - rise].into()).length() < 0.2, "{stage:?}");
        }
    }
}

#[test]
fn one_tap_on_a_sinking_lift_does_not_drop_through_a_body_that_the_lift_passes() {
    for speed in [1.0, 2.0, 4.0] {
        for ticks_above in 2..8 {
            for mut stage in stages(".", [0.0, 9.0]) {
                let top = 16.0 + speed * (ticks_above + 1) as f32;
                stage.add_platform([0.0, 20.0], [32.0, 8.0], [0.0; 2], true);
                stage.add_platform([0.0, top + 4.0], [160.0, 8.0], [0.0; 2], true);
                stage.step(REST);
                stage.platforms[0].motion = stage.scene.vector([0.0, speed]);
                stage.step(DOWN);
                stage.run(REST, 30);
                stage.expect([0.0, top - 7.0]);
            }
        }
    }
}
