//! Characters that shove and carry crates, and are pushed themselves. Each scene runs mirrored, far
//! out and with other tiles, and at many speeds.

use tilehit::bodies::{Bodies, Body, BodyId, Role};
use tilehit::{Aabb, Grid, Outline, Surface, Vec2};
use tilehit_characters::platformer::{Platformer, Settings};
use tilehit_characters::simulation::{Command, Prop, Simulation};
use tilehit_characters::walker::Walker;
use tilehit_characters::{Event, Input};

use crate::stage::{JUMP, REST, stages};
use crate::support::scene::{Scene, variations};

const SPEEDS: [f32; 7] = [0.3, 0.7, 1.0, 1.9, 2.5, 3.3, 6.1];

#[derive(Debug)]
struct Yard {
    scene: Scene,
    bodies: Bodies,
    hero: Platformer,
    hero_body: BodyId,
}

/// An agile hero in each variation of a scene, at each running speed.
fn yards(rows: &str, start: [f32; 2]) -> Vec<(Yard, f32)> {
    let mut yards = Vec::new();
    for scene in variations(rows, 16.0) {
        for speed in SPEEDS {
            let tile = scene.grid.layout().tile_size();
            let mut hero = Platformer::new(scene.point(start), tile);
            hero.settings = Settings::agile(tile);
            hero.settings.run_speed = scene.vector([speed, 0.0]).x.abs();
            let mut bodies = Bodies::new();
            let hero_body = bodies.insert(Body::actor(hero.hitbox())).unwrap();
            yards.push((Yard { scene: scene.clone(), bodies, hero, hero_body }, speed));
        }
    }
    yards
}

impl Yard {
    fn add_crate(&mut self, center: [f32; 2]) -> BodyId {
        self.bodies.insert(Body::pushable(self.scene.aabb(center, [16.0; 2]))).unwrap()
    }

    fn right(&self) -> Input {
        REST.with_direction(self.scene.vector([1.0, 0.0]).x.signum() as i32)
    }

    fn run(&mut self, input: Input, ticks: f32) {
        let (grid, settings) = (&self.scene.grid, self.hero.settings);
        for _ in 0..ticks as u32 {
            self.bodies.fall(grid, settings.gravity, settings.max_fall_speed).unwrap();
            self.hero.step_among(grid, &mut self.bodies, self.hero_body, input).unwrap();
        }
    }

    fn resize(&mut self, size: Vec2) -> bool {
        self.hero.resize(self.bodies.space_of(&self.scene.grid, self.hero_body).unwrap(), size)
    }

    fn center(&self, id: BodyId) -> Vec2 {
        self.bodies.get(id).unwrap().aabb.center
    }

    #[track_caller]
    fn expect(&self, id: BodyId, center: [f32; 2]) {
        assert!((self.center(id) - self.scene.point(center)).length() < 0.05, "{self:?}");
    }
}

#[test]
fn a_crate_slides_over_the_lips_of_a_drawn_floor_but_not_up_a_step() {
    for lip in [0.05, 0.25, 0.9] {
        for (mut yard, speed) in yards(".", [8.0, 9.0]) {
            for (x, top) in [(24.0, 16.0), (72.0, 16.0 - lip), (120.0, 16.0), (168.0, 13.0)] {
                let slab = yard.scene.aabb([x, top + 8.0], [48.0, 16.0]);
                yard.scene.grid.add_outline(Outline::rectangle(slab).unwrap()).unwrap();
            }
            let chest = yard.add_crate([30.0, 8.0]);
            yard.run(yard.right(), 30.0 + 130.0 / speed);
            yard.expect(chest, [136.0, 8.0]);
        }
    }
}

#[test]
fn a_crate_drops_into_a_hole_that_it_fits_from_any_start() {
    for rows in ["........#|####.####|#########", "........#|====.===#|#########"] {
        for start in [8.0, 8.4, 9.13] {
            for (mut yard, speed) in yards(rows, [start, 9.0]) {
                let chest = yard.add_crate([30.0, 8.0]);
                yard.run(yard.right(), 40.0 + 120.0 / speed);
                // Under one-way ledges no wall keeps the falling crate from being shoved on.
                assert_eq!(yard.center(chest).y, yard.scene.point([0.0, 24.0]).y, "{yard:?}");
                if !rows.contains('=') {
                    yard.expect(chest, [72.0, 24.0]);
                    yard.expect(yard.hero_body, [122.0, 9.0]);
                }
            }
        }
    }
}

#[test]
fn a_hero_shoves_a_crate_down_a_slope_and_never_steps_over_it() {
    let rows = r"..........#|###\......#|####\.....#|#####\....#|###########";
    for (mut yard, speed) in yards(rows, [8.0, 9.0]) {
        let chest = yard.add_crate([30.0, 8.0]);
        yard.run(yard.right(), 60.0 + 140.0 / speed);
        yard.expect(chest, [152.0, 56.0]);
        yard.expect(yard.hero_body, [138.0, 57.0]);
    }
}

#[test]
fn a_stack_on_the_head_goes_along_on_a_jump_and_over_a_hill() {
    for (mut yard, speed) in yards(r".........#|.../##\..#|##########", [8.0, 25.0]) {
        let stack = [10.0, -6.0].map(|y| yard.add_crate([6.0, y]));
        yard.run(JUMP, 15.0);
        assert!(yard.hero.position.y < yard.scene.point([0.0, -20.0]).y, "{yard:?}");
        yard.run(REST, 30.0);
        yard.run(yard.right(), 20.0 + 140.0 / speed);
        yard.expect(yard.hero_body, [138.0, 25.0]);
        yard.expect(stack[0], [136.0, 10.0]);
        yard.expect(stack[1], [136.0, -6.0]);
    }
}

#[test]
fn a_ceiling_stops_a_jump_through_the_load_and_a_friend_is_carried_too() {
    for (mut yard, _) in yards("#|.|.|#", [8.0, 41.0]) {
        let chest = yard.add_crate([8.0, 26.0]);
        yard.run(JUMP, 1.0);
        yard.expect(chest, [8.0, 24.0]);
        yard.expect(yard.hero_body, [8.0, 39.0]);
    }
    for (mut yard, _) in yards(".....|#####", [8.0, 9.0]) {
        let tile = yard.scene.grid.layout().tile_size();
        let mut friend = Platformer::new(yard.scene.point([8.0, -5.0]), tile);
        let id = yard.bodies.insert(Body::actor(friend.hitbox())).unwrap();
        for _ in 0..50 {
            yard.run(yard.right().with_jump(true), 1.0);
            friend.step_among(&yard.scene.grid, &mut yard.bodies, id, REST).unwrap();
            let offset = friend.position - yard.hero.position - yard.scene.vector([0.0, -14.0]);
            assert!(friend.is_grounded() && offset.length() < 0.05, "{yard:?}");
        }
    }
}

#[test]
fn a_wall_pushes_a_hero_up_an_open_ramp_at_any_speed() {
    for run in [0.6, 1.0, 2.0, 4.0, 9.0] {
        for speed in SPEEDS {
            for mut stage in stages("..............|##############", [20.0, 9.0]) {
                let top = 32.0 + 16.0 * run;
                let ramp = [[32.0, 16.0], [top, 0.0], [224.0, 0.0], [224.0, 16.0]];
                let ramp = Outline::polygon(ramp.map(|corner| stage.scene.point(corner))).unwrap();
                let tile = stage.scene.grid.layout().tile_size();
                if tile.y / tile.x / run > stage.hero.settings.max_slope {
                    continue; // With these tall tiles, the ramp is a wall.
                }
                stage.scene.grid.add_outline(ramp).unwrap();
                stage.add_platform([0.0, -16.0], [16.0, 64.0], [speed, 0.0], false);
                let reports = stage.run(REST, (top / speed) as usize + 1);
                assert!(!reports.iter().any(|it| it.events.contains(Event::Crushed)), "{stage:?}");
                stage.platforms[0].motion = Vec2::ZERO;
                stage.run(REST, 15);
                assert_eq!(stage.place().y, -7.0);
            }
        }
    }
}

#[test]
fn a_stick_that_leans_either_way_finds_a_doorway_in_any_wall() {
    for (rows, is_upright) in [("...|#.#|...", false), (".#.|...|.#.", true)] {
        let turned =
            |[along, across]: [f32; 2]| if is_upright { [across, along] } else { [along, across] };
        for scene in variations(rows, 16.0) {
            for speed in SPEEDS {
                for (off, lean) in [(4.5, 0.002), (4.5, -0.002), (-4.5, 0.002), (-4.5, -0.05)] {
                    let mut walker =
                        Walker::from_hitbox(scene.aabb(turned([24.0 + off, 39.0]), [12.0; 2]));
                    walker.corner_rounding = scene.vector(turned([6.0, 0.0])).length();
                    for _ in 0..(40.0 / speed) as u32 {
                        walker.step(&scene.grid, scene.vector(turned([lean * speed, -speed])));
                    }
                    let room = scene.aabb(turned([24.0, 0.0]), turned([200.0, 32.0]));
                    assert!(walker.hitbox().overlaps(room), "{scene:?} {speed} {off} {lean}");
                }
            }
        }
    }
}

#[test]
fn a_walker_rounds_a_block_that_it_grazes_and_eases_a_block_into_a_door() {
    // The walker's height, the blocks' height, and where the last block ends.
    let cases =
        [(11.0, 24.0, [50.0, 24.0]), (25.0, 25.0, [136.0, 24.0]), (22.0, 22.0, [136.0, 24.0])];
    for scene in variations(".....#...#|.........#|.....#...#", 16.0) {
        for (walker_y, block_y, end) in cases {
            for speed in SPEEDS {
                let mut bodies = Bodies::top_down();
                let mut walker = Walker::from_hitbox(scene.aabb([8.0, walker_y], [12.0; 2]));
                walker.corner_rounding = scene.vector([0.0, 4.0]).y;
                let id = bodies.insert(Body::actor(walker.hitbox())).unwrap();
                let [_, last] = [30.0, 50.0].map(|x| {
                    bodies.insert(Body::pushable(scene.aabb([x, block_y], [16.0; 2]))).unwrap()
                });
                for _ in 0..(140.0 / speed) as u32 {
                    let delta = scene.vector([speed, 0.0]);
                    walker.step_among(&scene.grid, &mut bodies, id, delta).unwrap();
                }
                let center = bodies.get(last).unwrap().aabb.center;
                assert!(
                    (center - scene.point(end)).length() < 0.05,
                    "{scene:?} {speed} {bodies:?}"
                );
            }
        }
    }
}

#[test]
fn a_hero_stands_up_under_its_load_if_that_has_room_to_rise() {
    for (rows, has_room) in [(".|.|.|#", true), ("#|.|.|#", false)] {
        for by_settings in [false, true] {
            for (mut yard, _) in yards(rows, [8.0, 41.0]) {
                let chest = yard.add_crate([8.0, 26.0]);
                let [low, tall] = [8.0, 20.0].map(|it| yard.scene.aabb([0.0; 2], [12.0, it]).size);
                yard.run(REST, 1.0);
                assert!(yard.resize(low));
                yard.run(REST, 10.0);
                yard.expect(chest, [8.0, 32.0]);
                if by_settings {
                    yard.hero.settings.size = tall;
                } else {
                    assert_eq!(yard.resize(tall), has_room);
                }
                yard.run(REST, 10.0);
                yard.expect(chest, [8.0, if has_room { 20.0 } else { 32.0 }]);
                yard.expect(yard.hero_body, [8.0, if has_room { 38.0 } else { 44.0 }]);
            }
        }
    }
}

#[test]
fn a_resize_and_a_look_at_an_edge_start_from_where_a_lift_has_carried_the_hero() {
    for motion in [[0.0, -1.0], [0.0, 3.0], [20.0, -2.5], [-7.0, 0.0]] {
        for (mut yard, _) in yards(".", [8.0, 9.0]) {
            let deck = yard.scene.aabb([8.0, 20.0], [20.0, 8.0]);
            let lift = yard.bodies.insert(Body::fixed(deck)).unwrap();
            yard.run(REST, 2.0);
            for height in [8.0, 14.0, 8.0, 8.0, 14.0] {
                let grid = yard.scene.grid.clone();
                _ = yard.bodies.drive(&grid, [(lift, yard.scene.vector(motion))]).unwrap();
                let space = yard.bodies.space_of(&grid, yard.hero_body).unwrap();
                assert!(!yard.hero.is_at_edge(space, 1) && !yard.hero.is_at_edge(space, -1));
                assert!(yard.resize(yard.scene.aabb([0.0; 2], [12.0, height]).size));
                let report = yard.hero.step_among(&grid, &mut yard.bodies, yard.hero_body, REST);
                assert_eq!(report.unwrap().events.bits(), 0, "{motion:?} {yard:?}");
                let place = yard.center(lift) + yard.scene.vector([0.0, -4.0 - height / 2.0]);
                assert!((yard.hero.position - place).length() < 0.05, "{motion:?} {yard:?}");
            }
        }
    }
}

#[test]
fn a_row_of_crates_and_what_lies_across_it_move_at_their_belts_speed() {
    for (speed, gap) in [(1.0, 0.0), (-2.5, 0.0), (1.0, 2.0)] {
        let rows = format!("{}|{}", ".".repeat(100), "#".repeat(100));
        for (mut yard, _) in yards(&rows, [8.0, -900.0]).into_iter().step_by(SPEEDS.len()) {
            let belt = Surface::new("belt").with_belt_speed(yard.scene.vector([speed, 0.0]).x);
            let belt = yard.scene.grid.add_surface(belt).unwrap();
            for column in 0..100 {
                yard.scene.grid.set_surface([column, 1], Some(belt)).unwrap();
            }
            let row = (0..70).map(|place| [40.0 + (16.0 + gap) * place as f32, 8.0]);
            let places: Vec<_> = row.chain([[48.0, -8.0]]).collect();
            let crates: Vec<_> = places.iter().map(|&place| yard.add_crate(place)).collect();
            yard.run(REST, 4.0);
            for (id, [x, y]) in crates.into_iter().zip(places) {
                yard.expect(id, [x + 4.0 * speed, y]);
            }
        }
    }
}

#[test]
fn a_stack_of_thin_crates_stops_neither_a_spring_nor_standing_up() {
    for (mut yard, _) in yards(".|#", [8.0, 9.0]) {
        let planks = [0.0, -4.0, -8.0].map(|y| {
            yard.bodies.insert(Body::pushable(yard.scene.aabb([8.0, y], [12.0, 4.0]))).unwrap()
        });
        yard.run(REST, 3.0);
        assert!(yard.resize(yard.scene.aabb([0.0; 2], [12.0, 30.0]).size));
        yard.run(REST, 3.0);
        yard.expect(planks[2], [8.0, -24.0]);

        yard.hero.launch(yard.scene.vector([0.0, -9.0]));
        yard.run(REST, 28.0);
        yard.expect(yard.hero_body, [8.0, 1.0 - 125.125]);
        yard.expect(planks[2], [8.0, -24.0 - 125.125]);
    }
}

#[test]
fn standing_up_on_a_crate_keeps_the_feet_under_a_ledge() {
    for (mut yard, _) in yards(".|=|#", [8.0, 11.0]) {
        yard.bodies.insert(Body::pushable(yard.scene.aabb([8.0, 25.0], [16.0, 14.0]))).unwrap();
        for height in [8.0, 14.0] {
            assert!(yard.resize(yard.scene.aabb([0.0; 2], [12.0, height]).size));
            yard.run(REST, 3.0);
            yard.expect(yard.hero_body, [8.0, 18.0 - height / 2.0]);
        }
    }
}

#[test]
fn a_ceiling_over_either_branch_of_a_load_keeps_the_hero_from_standing_up() {
    for rows in ["#.|..|..|##", ".#|..|..|##"] {
        for (mut yard, _) in yards(rows, [16.0, 41.0]) {
            assert!(yard.resize(yard.scene.aabb([0.0; 2], [12.0, 8.0]).size));
            yard.run(REST, 1.0);
            for (center, width) in [([16.0, 34.0], 24.0), ([9.0, 22.0], 10.0), ([23.0, 22.0], 10.0)]
            {
                yard.bodies.insert(Body::pushable(yard.scene.aabb(center, [width, 12.0]))).unwrap();
            }
            yard.run(REST, 2.0);
            assert!(!yard.resize(yard.scene.aabb([0.0; 2], [12.0, 14.0]).size), "{yard:?}");
        }
    }
}

#[test]
fn a_spring_lifts_a_crate_that_only_overhangs_the_head() {
    for (mut yard, _) in yards("..|##", [8.0, 9.0]) {
        let chest = yard.add_crate([18.0, -6.0]);
        yard.run(REST, 2.0);
        yard.hero.launch(yard.scene.vector([0.0, -9.0]));
        yard.run(REST, 28.0);
        yard.expect(chest, [18.0, -6.0 - 125.125]);
    }
}

#[test]
fn a_belt_takes_a_crate_over_both_ends_of_a_hill_at_its_own_speed() {
    let rows = r".............|.../##\......|#############";
    for (mut yard, speed) in yards(rows, [8.0, -9000.0]) {
        let belt = Surface::new("belt").with_belt_speed(yard.scene.vector([speed, 0.0]).x);
        let belt = yard.scene.grid.add_surface(belt).unwrap();
        for cell in yard.scene.grid.layout().cells() {
            yard.scene.grid.set_surface(cell, Some(belt)).unwrap();
        }
        let (chest, ticks) = (yard.add_crate([20.0, 24.0]), (130.0 / speed).floor());
        yard.run(REST, ticks);
        let miss = yard.center(chest) - yard.scene.point([20.0 + ticks * speed, 24.0]);
        // Far out, each tick's move is rounded by up to half a float.
        assert!(miss.length() <= 0.05 + ticks / 256.0, "{speed} {miss} {:?}", yard.scene);
    }
}

#[test]
fn a_hero_does_not_grow_into_a_crate_on_top_of_one_that_cannot_rise() {
    for (width, overhang) in [(16.0, 1.0), (14.0, 0.5), (12.0, 0.0625), (12.0, 1.0)] {
        for (mut yard, _) in yards("...|..#|...|###", [16.0, 44.0]) {
            yard.hero.settings.size = yard.scene.aabb([0.0; 2], [12.0, 8.0]).size;
            yard.run(REST, 1.0);
            let crates = [
                ([36.0, 44.0], [16.0, 8.0]),
                ([34.0 - overhang / 2.0, 36.0], [24.0 + overhang, 8.0]),
                ([22.0, 24.0], [16.0, 16.0]),
            ];
            for (center, size) in crates {
                yard.bodies.insert(Body::pushable(yard.scene.aabb(center, size))).unwrap();
            }
            yard.run(REST, 3.0);
            assert!(!yard.resize(yard.scene.aabb([0.0; 2], [width, 28.0]).size), "{yard:?}");
        }
    }
}

#[test]
fn a_resize_right_after_a_respawn_keeps_the_feet() {
    for (x, height) in [(8.0, 8.0), (8.0, 22.4), (10.0, 8.0), (10.0, 22.4), (56.0, 22.4)] {
        for (mut yard, _) in yards("....|....|####", [8.0, 25.0]) {
            let spawn = yard.scene.point([x, 25.0]);
            // A new hero is at its spawn already.
            if spawn != yard.hero.position {
                yard.run(REST, 1.0);
                yard.hero.teleport(spawn);
            }
            yard.bodies.place(yard.hero_body, spawn).unwrap();
            assert!(yard.resize(yard.scene.aabb([0.0; 2], [12.0, height]).size));
            let report =
                yard.hero.step_among(&yard.scene.grid, &mut yard.bodies, yard.hero_body, REST);
            assert_eq!(report.unwrap().events.bits(), 0, "{yard:?}");
            yard.expect(yard.hero_body, [x, 32.0 - height / 2.0]);
        }
    }
}

#[test]
fn a_simulation_lets_no_crate_fall_faster_than_the_top_speed() {
    for numbers in [[0, 1], [1, 0]] {
        let mut simulation = Simulation::new(Grid::new([4, 40], [16.0; 2]).unwrap()).unwrap();
        for (number, y) in numbers.into_iter().zip([77.0, 100.0]) {
            let prop = Prop::new(Role::Pushable, Aabb::new([8.0, y], [16.0; 2]));
            simulation.apply(Command::PutBody(number, prop)).unwrap();
        }
        let heights = |simulation: &Simulation| -> Vec<f32> {
            simulation.bodies().map(|(_, body)| body.aabb.center.y).collect()
        };
        for tick in 0..35 {
            let before = heights(&simulation);
            simulation.step();
            for (y, y_before) in heights(&simulation).into_iter().zip(before) {
                assert_eq!(y - y_before, (0.3125 * (tick + 1) as f32).min(8.0), "{numbers:?}");
            }
        }
    }
}
