//! The faults that games have met, and the abilities that they have asked for. Each scene runs
//! mirrored, far out and with other tiles, and among platforms as well as among bodies.

use tilehit::bodies::{Bodies, Body};
use tilehit::{Aabb, Filter, Flags, Grid, Outline, Tags, Tile, Vec2};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_characters::walker::{Collider, Response, Walker};
use tilehit_characters::{Event, Input, Report};

use crate::stage::{JUMP, REST, Stage, stages};
use crate::support;
use crate::support::scene::variations;

const UP: Input = REST.with_vertical(-1);
const DOWN: Input = REST.with_vertical(1);

fn count(reports: &[Report], event: Event) -> usize {
    reports.iter().filter(|report| report.events.contains(event)).count()
}

fn are_all_grounded(reports: &[Report]) -> bool {
    reports.iter().all(|report| report.ground.is_some())
}

#[test]
fn feet_that_start_or_grow_into_the_floor_are_pushed_out_and_told() {
    for floor in [".|#", ".|=", ".|."] {
        for mut stage in stages(floor, [8.0, 9.0]) {
            if floor == ".|." {
                stage.add_platform([8.0, 24.0], [16.0; 2], [0.0; 2], true);
            }
            stage.hero.position.y = (stage.hero.position.y + 0.001).next_up();
            let reports = stage.run(REST, 5);
            assert!(
                count(&reports, Event::PushedOut) == 1 && are_all_grounded(&reports),
                "{stage:?}"
            );

            stage.hero.settings.size.y *= 1.5;
            let reports = stage.run(REST, 5);
            assert!(
                count(&reports, Event::PushedOut) == 1 && are_all_grounded(&reports),
                "{stage:?}"
            );
            stage.expect([8.0, 5.5]);
        }
    }
    for mut stage in stages("#####|#####|#####|#####|#####", [40.0, 40.0]) {
        assert!(stage.step(REST).events.contains(Event::Stuck));
    }
}

#[test]
fn a_resize_keeps_the_feet_and_needs_room() {
    for mut stage in stages("..........|....../###|...../####|..../#####|##########", [8.0, 57.0]) {
        for tick in 0..295 {
            stage.step(
                stage.toward([1, 1, -1][tick / 20 % 3] * i32::from(tick < 100 || tick % 3 == 0)),
            );
            let feet = stage.hero.hitbox().max().y;
            let size = stage.scene.aabb([0.0; 2], [12.0, [22.4, 11.3][tick % 2]]).size;
            assert!(stage.hero.resize(&stage.scene.grid, size));
            assert!((0.0..0.02).contains(&(feet - stage.hero.hitbox().max().y)), "{stage:?}");
            assert!(!stage.scene.grid.overlaps(stage.hero.hitbox(), Filter::default()));
        }
    }
    for mut stage in stages("##|.#|##", [10.0, 25.0]) {
        let before = stage.hero;
        assert!(
            !stage.hero.resize(&stage.scene.grid, stage.scene.aabb([0.0; 2], [12.0, 22.4]).size)
        );
        assert_eq!(stage.hero, before);
        assert!(
            stage.hero.resize(&stage.scene.grid, stage.scene.aabb([0.0; 2], [16.0, 16.0]).size)
        );
        stage.expect([8.0, 24.0]);
    }
}

#[test]
fn a_resize_on_a_rising_lift_keeps_it_on_the_lift() {
    for mut stage in stages(".", [8.0, 9.0]) {
        stage.add_platform([8.0, 20.0], [32.0, 8.0], [0.3, -1.7], true);
        for height in [22.4, 11.3].repeat(20) {
            let report = stage.step(REST);
            assert!(report.ground.is_some() && report.events.bits() == 0, "{stage:?}");
            assert!(
                stage
                    .hero
                    .resize(&stage.scene.grid, stage.scene.aabb([0.0; 2], [12.0, height]).size)
            );
        }
    }
}

#[test]
fn one_that_is_moved_before_its_first_step_is_carried_from_there() {
    let (grid, mut bodies) = (support::grid(".", 16.0), Bodies::new());
    let mut hero = Platformer::new([0.0; 2], [16.0; 2]);
    hero.teleport([500.0, 9.0]);
    let id = bodies.insert(Body::actor(hero.hitbox())).unwrap();
    let lift = bodies.insert(Body::fixed(Aabb::new([500.0, 20.0], [32.0, 8.0]))).unwrap();
    _ = bodies.drive(&grid, [(lift, [1.0, -1.0])]).unwrap();
    hero.step_among(&grid, &mut bodies, id, REST).unwrap();
    assert_eq!(hero.position, Vec2::new(501.0, 8.0));
}

#[test]
fn down_does_not_weaken_a_jump_from_a_sinking_lift() {
    for mut stage in stages(".", [8.0, 9.0]) {
        stage.add_platform([8.0, 20.0], [32.0, 8.0], [0.0, 2.0], false);
        stage.run(REST, 3);
        stage.step(DOWN.with_jump(true));
        assert_eq!(stage.hero.velocity.y, -stage.hero.settings.jump_speed);
    }
}

#[test]
fn it_feels_what_it_is_pushed_through_and_what_runs_into_it() {
    for mut stage in stages("..x...|######", [18.0, 9.0]) {
        stage.add_platform([4.0, 8.0], [16.0; 2], [40.0, 0.0], false);
        assert!(stage.step(REST).events.contains(Event::TouchedDeath), "{stage:?}");
    }
    let deadly_wall = Tile::DEATH.with_flags(Flags::SOLID);
    let grid = support::grid("...|###", 16.0);
    let aabb = Aabb::new([60.0, 9.0], [4.0; 2]);
    let killers =
        [Body::fixed(aabb).with_kind(deadly_wall), Body::trigger(aabb).with_kind(Tile::DEATH)];
    for (killer, is_driven) in killers.into_iter().flat_map(|body| [(body, true), (body, false)]) {
        let (mut bodies, mut hero) = (Bodies::new(), Platformer::new([24.0, 9.0], [16.0; 2]));
        let [id, other] =
            [Body::actor(hero.hitbox()), killer].map(|body| bodies.insert(body).unwrap());
        if is_driven {
            _ = bodies.drive(&grid, [(other, [-40.0, 0.0])]).unwrap();
        } else {
            bodies.move_by(&grid, other, [-60.0, 0.0]).unwrap();
        }
        let [first, second] =
            [(); 2].map(|()| hero.step_among(&grid, &mut bodies, id, REST).unwrap());
        assert!(first.events.contains(Event::TouchedDeath) && first.bodies().eq([other]));
        // A touch is reported once. It comes again only from a killer that is still on the hero.
        let is_still_touching = bodies.get(other).unwrap().aabb.overlaps(hero.hitbox());
        let expected = if is_still_touching { &[Event::TouchedDeath][..] } else { &[] };
        assert_eq!(second.events.iter().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_dash_sets_off_any_number_of_triggers_and_a_trigger_can_be_a_ladder() {
    let (grid, mut bodies) = (support::grid(".", 16.0), Bodies::new());
    let mut hero = Platformer::new([0.0; 2], [16.0; 2]).with_settings(Settings::agile([16.0; 2]));
    let id = bodies.insert(Body::actor(hero.hitbox())).unwrap();
    for place in 1..=12 {
        bodies.insert(Body::trigger(Aabb::new([place as f32 * 20.0, 0.0], [2.0; 2]))).unwrap();
    }
    hero.steer([300.0, 0.0]);
    hero.step_among(&grid, &mut bodies, id, REST).unwrap();
    assert_eq!(bodies.trigger_events().count(), 24);

    let ladder = Tile::EMPTY.with_tags(hero.settings.ladders);
    bodies.insert(Body::trigger(Aabb::new([300.0, 0.0], [16.0, 40.0])).with_kind(ladder)).unwrap();
    (0..40).for_each(|_| _ = hero.step_among(&grid, &mut bodies, id, UP).unwrap());
    assert_eq!((hero.position.y, hero.is_grounded()), (-27.0, true));
}

#[test]
fn it_walks_between_a_ledge_and_a_lift_that_is_nearly_level() {
    for (ledge, is_one_way) in [("....|..##", false), ("....|..==", true)] {
        for error in [-0.001, -0.000_01, 0.0, 0.000_01, 0.001, 0.05] {
            for mut stage in stages(ledge, [8.0, 8.0]) {
                stage.add_platform([16.0, 20.0 + error], [32.0, 8.0], [0.0; 2], is_one_way);
                stage.run(REST, 9);
                assert!(
                    are_all_grounded(&stage.run(stage.toward(1), 18)) && stage.place().x > 44.0,
                    "{stage:?}"
                );
                assert!(
                    are_all_grounded(&stage.run(stage.toward(-1), 20)) && stage.place().x < 24.0,
                    "{stage:?}"
                );
            }
        }
    }
}

#[test]
fn real_steps_take_a_setting() {
    for (step_height, x) in [(0.0, 26.0), (3.0, 26.0), (4.0, 74.0)] {
        for mut stage in stages(".....#|######", [8.0, 9.0]) {
            stage.hero.settings.step_height = stage.scene.vector([0.0, step_height]).y;
            stage.add_platform([40.0, 14.0], [16.0, 4.0], [0.0; 2], false);
            assert!(are_all_grounded(&stage.run(stage.toward(1), 40)), "{stage:?}");
            stage.expect([x, 9.0]);
        }
    }
}

#[test]
fn it_rides_a_very_tall_platform() {
    for mut stage in stages(".", [8.0, 0.0]) {
        stage.add_platform([8.0, 1030.0], [64.0, 2043.3], [0.0, -0.7], false);
        stage.run(REST, 5);
        let reports = stage.run(REST, 600);
        assert!(
            are_all_grounded(&reports) && reports.iter().all(|report| report.events.bits() == 0)
        );
        assert!(!stage.hero.hitbox().overlaps(stage.platforms[0].aabb));
    }
}

#[test]
fn the_side_of_a_platform_is_a_contact() {
    for mut stage in stages("....|####", [8.0, 9.0]) {
        stage.add_platform([40.0, 8.0], [16.0; 2], [0.0; 2], false);
        let report = stage.run(stage.toward(1), 20)[19];
        // The contacts come in the order of the move: first the side, and then the floor.
        let [contact, floor] = report.contacts().collect::<Vec<_>>()[..] else {
            panic!("{report:?}")
        };
        assert_eq!(contact.normal, Vec2::new(-stage.toward(1).direction as f32, 0.0));
        assert!(contact.body.is_some() && report.bodies().eq(contact.body));
        assert_eq!((floor.body, floor.normal), (None, Vec2::new(0.0, -1.0)));
    }
}

#[test]
fn a_crusher_that_barely_catches_it_nudges_it_clear_within_a_setting() {
    for (squeeze, x, is_crushed) in [(0.0, 24.0, true), (0.05, 24.0, true), (1.0, 24.125, false)] {
        for mut stage in stages("...|###", [24.0, 9.0]) {
            stage.hero.settings.squeeze = stage.scene.vector([squeeze, 0.0]).x.abs();
            stage.add_platform([10.125, -10.0], [16.0; 2], [0.0, 1.0], false);
            assert_eq!(count(&stage.run(REST, 12), Event::Crushed) > 0, is_crushed, "{stage:?}");
            stage.expect([x, 9.0]);
        }
    }
}

#[test]
fn a_jump_on_a_ferry_lands_on_it_by_a_setting() {
    for inherits in [false, true] {
        for mut stage in stages(".", [8.0, 9.0]) {
            stage.hero.settings.inherits_velocity = inherits;
            stage.add_platform([8.0, 20.0], [32.0, 8.0], [2.0, 0.0], false);
            stage.run(REST, 5);
            stage.run(JUMP, 60);
            let offset = stage.hero.position.x - stage.platforms[0].aabb.center.x;
            assert_eq!(
                (stage.hero.is_grounded(), offset.abs() < 0.01),
                (inherits, inherits),
                "{stage:?}"
            );
        }
    }
}

#[test]
fn one_tick_of_down_drops_it_from_a_sinking_lift() {
    for speed in [0.0, 0.5, 2.0, 4.0] {
        for mut stage in stages(".", [8.0, 9.0]) {
            stage.add_platform([8.0, 20.0], [32.0, 8.0], [0.0, speed], true);
            stage.run(REST, 5);
            stage.step(DOWN);
            assert!(stage.hero.hitbox().max().y > stage.platforms[0].aabb.min().y, "{stage:?}");
            assert!(stage.run(REST, 40).iter().all(|report| report.ground.is_none()), "{stage:?}");
        }
    }
}

#[test]
fn a_one_way_lift_takes_it_diagonally_past_a_corner() {
    for mut stage in stages("#..|...|...", [21.0, 23.5]) {
        stage.add_platform([21.0, 34.5], [48.0, 8.0], [0.0; 2], true);
        stage.step(REST);
        stage.platforms[0].motion = stage.scene.vector([2.0, -1.0]);
        assert!(are_all_grounded(&stage.run(REST, 10)), "{stage:?}");
        stage.expect([41.0, 13.5]);
    }
}

#[test]
fn it_stays_grounded_while_it_is_pushed_down_a_slope() {
    for speed in [1.0, 6.0] {
        for mut stage in stages(r"........|##\.....|###\....|########", [20.0, 9.0]) {
            stage.add_platform([0.0, 20.0], [8.0, 80.0], [speed, 0.0], false);
            let reports = stage.run(REST, (90.0 / speed) as usize);
            assert!(are_all_grounded(&reports) && count(&reports, Event::Landed) == 0, "{stage:?}");
            stage.expect([100.0, 41.0]);
        }
    }
}

#[test]
fn a_dash_over_a_pit_flies_level_and_a_run_off_a_cliff_falls() {
    for mut stage in stages("......|#....#|######", [8.0, 9.0]) {
        stage.step(REST);
        let mut with_weight = stage.clone();
        let dash = stage.scene.vector([16.0, 0.0]);
        let settings = &mut stage.hero.settings;
        (settings.gravity, settings.run_speed) = (0.0, dash.x.abs());
        stage.hero.velocity = dash;
        stage.run(stage.toward(1), 5);
        stage.expect([88.0, 9.0]);

        with_weight.hero.steer(with_weight.scene.vector([16.0, 0.5]));
        assert_eq!(with_weight.step(REST).ground, None);
        with_weight.expect([24.0, 9.5]);
    }
}

#[test]
fn a_corner_never_throws_it_against_its_run_and_a_body_has_corners_too() {
    for rows in [".#.|...", "...|..."] {
        for (run, x) in [(1.0, 12.0), (0.0, 10.0), (-0.25, 10.0)] {
            for mut stage in stages(rows, [11.0, 24.0]) {
                if !rows.contains('#') {
                    stage.add_platform([24.0, 8.0], [16.0; 2], [0.0; 2], false);
                }
                stage.hero.steer(stage.scene.vector([run, -3.0]));
                stage.step(REST);
                stage.expect([x, if run > 0.0 { 23.0 } else { 21.0 }]);
            }
        }
    }
}

#[test]
fn a_stick_that_is_nearly_straight_finds_the_doorway() {
    for scene in variations(".#.|...|.#.", 16.0) {
        for (y, drift) in
            [(21.0, 0.0), (21.0, 0.001), (21.0, -0.001), (27.0, 0.001), (27.0, -0.001)]
        {
            let mut walker = Walker::from_hitbox(scene.aabb([4.0, y], [16.0; 2]));
            walker.corner_rounding = scene.vector([0.0, 6.0]).y;
            (0..20).for_each(|_| _ = walker.step(&scene.grid, scene.vector([1.5, drift])));
            assert!(
                (walker.hitbox().center.x - scene.point([0.0; 2]).x).abs()
                    > scene.vector([20.0, 0.0]).x.abs(),
                "{scene:?} {y} {drift}"
            );
        }
    }
}

#[test]
fn a_walker_that_becomes_a_point_inside_a_wall_stays_in_the_level() {
    for scene in variations("####|#..#|#..#|####", 16.0) {
        for &response in Response::ALL {
            let room = scene.aabb([32.0; 2], [32.0; 2]);
            let tile = scene.grid.layout().tile_size();
            let mut walker = Walker::new(room.min() - tile * 0.625, tile * 0.625, tile * 0.25);
            (walker.collider, walker.response) = (Collider::Point, response);
            let reports: Vec<_> = (0..60).map(|_| walker.step(&scene.grid, [-1.0, -1.0])).collect();
            assert_eq!(
                (walker.pixel(), count(&reports, Event::PushedOut)),
                (room.min(), 1),
                "{scene:?}"
            );
        }
    }
}

fn agile(rows: &str, start: [f32; 2]) -> impl Iterator<Item = Stage> {
    stages(rows, start).map(|mut stage| {
        stage.hero.settings = Settings::agile(stage.scene.grid.layout().tile_size());
        stage
    })
}

#[test]
fn it_climbs_a_ladder_stands_still_on_top_and_climbs_down() {
    for rows in ["...|#H#|.H.|.H.|===", "...|.H.|.H.|.H.|###"] {
        for mut stage in agile(rows, [24.0, 57.0]) {
            stage.run(UP, 10);
            stage.run(REST, 10);
            assert!(stage.hero.is_climbing());
            stage.expect([24.0, 42.0]);
            stage.run(UP, 22);
            for input in [UP, REST, UP].repeat(9) {
                assert!(
                    stage.step(input).ground.is_some() && !stage.hero.is_climbing(),
                    "{stage:?}"
                );
                stage.expect([24.0, 9.0]);
            }
            stage.run(JUMP, 60);
            stage.expect([24.0, 9.0]);
            stage.run(DOWN, 60);
            stage.expect([24.0, 57.0]);

            stage.run(UP, 4);
            assert_eq!(count(&stage.run(JUMP, 2), Event::Jumped), 1);
            assert!(!stage.hero.is_climbing());
            stage.run(REST, 60);
            stage.expect([24.0, 57.0]);
        }
    }
}

#[test]
fn it_sinks_slowly_in_water_and_swims_up_and_out() {
    for mut stage in agile("...|~##|~##|~##|###", [8.0, 0.0]) {
        stage.run(REST, 20);
        assert!(
            stage.hero.is_swimming()
                && stage.hero.velocity.y == stage.hero.settings.max_fall_speed / 4.0
        );
        stage.run(REST, 40);
        stage.expect([8.0, 57.0]);
        for tick in 0..60 {
            stage.step(
                stage
                    .toward(i32::from(stage.place().x < 20.0))
                    .with_jump(tick % 10 < 8 && stage.place().y > 9.0),
            );
        }
        stage.run(REST, 40);
        assert!(stage.place().y == 9.0 && !stage.hero.is_swimming(), "{stage:?}");
    }
}

#[test]
fn it_slides_down_a_wall_and_jumps_off_it() {
    for mut stage in agile(&[".#"; 8].join("|"), [8.0, 8.0]) {
        let toward = stage.toward(1);
        stage.run(toward, 30);
        assert_eq!(
            (stage.hero.wall_side(), stage.hero.velocity.y),
            (toward.direction, stage.hero.settings.wall_slide_speed)
        );
        let height = stage.place().y;
        assert_eq!(count(&stage.run(stage.toward(-1).with_jump(true), 10), Event::WallJumped), 1);
        assert!(stage.place().x < -10.0 && stage.place().y < height - 30.0, "{stage:?}");
    }
}

#[test]
fn down_with_jump_drops_through_a_ledge_and_jumps_on_a_floor() {
    for mut stage in agile(".|=|.|#", [8.0, 9.0]) {
        stage.run(DOWN, 9);
        stage.expect([8.0, 9.0]);
        assert_eq!(count(&stage.run(DOWN.with_jump(true), 30), Event::Jumped), 0);
        stage.expect([8.0, 41.0]);
        stage.step(REST);
        assert!(stage.step(DOWN.with_jump(true)).events.contains(Event::Jumped));
    }
}

#[test]
fn half_a_stick_is_half_the_speed_and_ice_counts_only_underfoot() {
    const ICE: Tags = Tags::from_bits(4);
    for mut stage in stages("....|####", [8.0, 9.0]) {
        for cell in [[1, 1], [3, 0]] {
            stage.scene.grid.set(stage.scene.cell(cell), Tile::SOLID.with_tags(ICE)).unwrap();
        }
        let stick = REST.with_stick([0.5 * stage.toward(1).direction as f32, 0.3]);
        let report = stage.run(stick, 12)[11];
        assert_eq!(
            (stage.hero.velocity.x.abs() * 2.0, report.tags_underfoot()),
            (stage.hero.settings.run_speed, ICE)
        );
        let report = stage.run(stick, 30)[29];
        assert_eq!((report.tags, report.tags_underfoot()), (ICE, Tags::NONE));
    }
}

#[test]
fn a_jump_has_its_height_and_its_time_at_any_tick_rate() {
    let grid = support::grid(".|#", 16.0);
    for rate in [20.0, 30.0, 60.0, 144.0, 240.0] {
        let plain = Settings::for_tile_size([16.0; 2]);
        for settings in
            [plain.with_jump(50.0, 0.5, rate), plain.with_jump(50.0, 0.5, 60.0).retimed(60.0, rate)]
        {
            let mut hero = Platformer::new([8.0, 9.0], [16.0; 2]).with_settings(settings);
            (0..rate as usize / 2).for_each(|_| _ = hero.step(&grid, JUMP, &[]));
            assert!(
                (hero.position.y + 41.0).abs() < 0.01 && hero.velocity.y.abs() < settings.gravity,
                "{rate}: {hero:?}"
            );
        }
    }
}

#[test]
fn a_platformer_shoves_crates_at_full_speed_up_a_slope_and_sets_off_triggers() {
    for scene in variations("..........#|....../####|###########", 16.0) {
        let mut bodies = Bodies::new();
        let mut hero = Platformer::new(scene.point([8.0, 25.0]), scene.grid.layout().tile_size());
        let id = bodies.insert(Body::actor(hero.hitbox())).unwrap();
        let row = [30.0, 50.0]
            .map(|x| bodies.insert(Body::pushable(scene.aabb([x, 24.0], [16.0; 2]))).unwrap());
        let coin = bodies.insert(Body::trigger(scene.aabb([60.0, 20.0], [1.0; 2]))).unwrap();
        let right = REST.with_direction(scene.vector([1.0, 0.0]).x.signum() as i32);
        let mut visits = 0;
        for tick in 0..90 {
            row.iter().for_each(|&id| {
                _ = bodies.walk(&scene.grid, id, scene.vector([0.0, 4.0])).unwrap()
            });
            let report = hero.step_among(&scene.grid, &mut bodies, id, right).unwrap();
            assert!(
                !(8..40).contains(&tick)
                    || hero.velocity.x.abs() == hero.settings.run_speed
                        && report.bodies().any(|met| met == row[0]),
                "{scene:?} {tick}"
            );
            visits += bodies
                .trigger_events()
                .filter(|event| (event.trigger, event.body) == (coin, id))
                .count();
        }
        assert_eq!(
            (hero.position, hero.velocity.x, visits),
            (scene.point([122.0, 9.0]), 0.0, 2),
            "{scene:?}"
        );
        bodies.remove(id);
        assert!(hero.step_among(&scene.grid, &mut bodies, id, right).is_err());
    }
}

#[test]
fn a_walker_shoves_a_crate_and_is_pushed_by_a_door() {
    let (grid, mut bodies) = (Grid::new([9, 9], [16.0; 2]).unwrap(), Bodies::top_down());
    let mut walker = Walker::new([0.0; 2], [0.0; 2], [16.0; 2]);
    let id = bodies.insert(Body::actor(walker.hitbox())).unwrap();
    let chest = bodies.insert(Body::pushable(walker.hitbox().at([8.0, 28.0]))).unwrap();
    let door = bodies.insert(Body::fixed(walker.hitbox().at([-12.0, 18.0]))).unwrap();
    (0..10).for_each(|_| _ = walker.step_among(&grid, &mut bodies, id, [0.0, 1.0]).unwrap());
    _ = bodies.drive(&grid, [(door, [6.0, 0.0])]).unwrap();
    walker.step_among(&grid, &mut bodies, id, [0.0; 2]).unwrap();
    assert_eq!(
        [walker.hitbox(), bodies.get(chest).unwrap().aabb].map(|aabb| aabb.center.to_array()),
        [[10.0, 18.0], [8.0, 34.0]]
    );
}

#[test]
fn a_resize_in_the_air_just_under_a_ledge_pushes_nothing_out() {
    for (depth, height) in [(0.06, 8.0), (0.12, 8.0), (0.06, 22.4), (0.12, 22.4)] {
        for mut stage in stages(".|=|.|.", [8.0, 9.0]) {
            stage.step(REST);
            stage.hero.steer(stage.scene.vector([0.0, depth]));
            stage.step(DOWN);
            let size = stage.scene.aabb([0.0; 2], [12.0, height]).size;
            assert!(stage.hero.resize(&stage.scene.grid, size));
            let reports = stage.run(REST, 5);
            assert!(reports.iter().all(|report| report.events.bits() == 0), "{stage:?}");
            assert!(!stage.hero.is_grounded());
        }
    }
}

#[test]
fn a_resize_never_takes_it_up_through_a_thin_roof() {
    for mut stage in stages("...|###", [24.0, 15.0]) {
        stage.hero.settings.size = stage.scene.aabb([0.0; 2], [12.0, 2.0]).size;
        for (center, size) in
            [([15.0, 15.0], [2.0; 2]), ([33.0, 15.0], [2.0; 2]), ([24.0, 13.5], [20.0, 1.0])]
        {
            let piece = Outline::rectangle(stage.scene.aabb(center, size)).unwrap();
            stage.scene.grid.add_outline(piece).unwrap();
        }
        stage.step(REST);
        let wide = stage.scene.aabb([0.0; 2], [24.0, 2.0]).size;
        assert!(!stage.hero.resize(&stage.scene.grid, wide), "{stage:?}");
    }
}
