//! Ladders that move, and the ledges on a ladder's way. Each scene runs mirrored, far out and with
//! other tiles.

use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Tags, Tile};
use tilehit_characters::platformer::{Platformer, State};
use tilehit_characters::{Event, Input, Report};

use crate::stage::REST;
use crate::support::scene::{Scene, variations};

pub const LADDER: Tile = Tile::EMPTY.with_tags(Tags::from_bits(1));

#[derive(Debug)]
struct Shaft {
    scene: Scene,
    bodies: Bodies,
    hero: Platformer,
    hero_body: BodyId,
}

fn shafts(rows: &str, start: [f32; 2]) -> impl Iterator<Item = Shaft> + use<> {
    variations(rows, 16.0).into_iter().map(move |scene| {
        let hero = Platformer::new(scene.point(start), scene.grid.layout().tile_size());
        let mut bodies = Bodies::new();
        let hero_body = bodies.insert(Body::actor(hero.hitbox())).unwrap();
        Shaft { scene, bodies, hero, hero_body }
    })
}

impl Shaft {
    fn add(&mut self, kind: Tile, center: [f32; 2], size: [f32; 2]) -> BodyId {
        self.bodies.insert(Body::fixed(self.scene.aabb(center, size)).with_kind(kind)).unwrap()
    }

    fn drive(&mut self, ids: &[BodyId], motion: [f32; 2]) {
        let moves = ids.iter().map(|&id| (id, self.scene.vector(motion)));
        _ = self.bodies.drive(&self.scene.grid, moves).unwrap();
    }

    fn step(&mut self, keys: Input) -> Report {
        let grid = &self.scene.grid;
        let report = self.hero.step_among(grid, &mut self.bodies, self.hero_body, keys).unwrap();
        assert!(!report.events.contains(Event::PushedOut), "{self:?}");
        report
    }

    fn run(&mut self, ids: &[BodyId], motion: [f32; 2], ticks: usize) {
        for _ in 0..ticks {
            self.drive(ids, motion);
            self.step(REST);
        }
    }

    #[track_caller]
    fn expect_on_top_of(&self, id: BodyId) {
        let top = self.bodies.get(id).unwrap().aabb.min().y;
        assert!((self.hero.hitbox().max().y - top).abs() < 0.05, "{self:?}");
        assert!(self.hero.is_grounded(), "{self:?}");
    }
}

#[test]
fn a_rising_ladder_catches_a_fall_from_any_height_on_its_real_top() {
    for motion in [[0.0, -0.5], [0.0, -1.0], [0.1, -2.0], [-0.2, -7.0]] {
        for height in 0..60 {
            for mut shaft in shafts(".", [0.0, -7.0 - 1.3 * height as f32]) {
                let ladders = [16.0, 48.0].map(|y| shaft.add(LADDER, [0.0, y], [16.0, 32.0]));
                shaft.run(&ladders, motion, 30);
                shaft.expect_on_top_of(ladders[0]);
            }
        }
    }
}

#[test]
fn a_ladder_that_rises_from_a_floor_lifts_a_hero_and_its_load_past_a_ledge() {
    for speed in [0.05, 0.3, 1.01, 4.0] {
        for mut shaft in shafts(".|.|=|#", [8.0, 41.0]) {
            let ladder = shaft.add(LADDER, [8.0, 81.0], [16.0, 64.0]);
            let chest = Body::pushable(shaft.scene.aabb([8.0, 30.0], [8.0; 2]));
            let chest = shaft.bodies.insert(chest).unwrap();
            shaft.run(&[ladder], [0.0, -speed], (30.0 / speed) as usize);
            shaft.expect_on_top_of(ladder);
            let gap = shaft.hero.hitbox().min().y - shaft.bodies.get(chest).unwrap().aabb.max().y;
            assert!((0.0..0.05).contains(&gap), "{shaft:?}");
        }
    }
}

#[test]
fn rising_water_lifts_nobody_and_a_save_after_the_drive_keeps_the_catch() {
    for (kind, lifts) in [(LADDER, true), (Tile::EMPTY.with_tags(Tags::from_bits(2)), false)] {
        for mut shaft in shafts(".", [0.0, -8.0]) {
            let body = shaft.add(kind, [0.0, 32.0], [16.0, 64.0]);
            shaft.drive(&[body], [0.0, -3.0]);
            let saved = postcard::to_allocvec(&shaft.bodies).unwrap();
            shaft.bodies = postcard::from_bytes(&saved).unwrap();
            shaft.bodies = serde_json::from_value(serde_json::json!(shaft.bodies)).unwrap();
            assert_eq!(shaft.step(REST).ground.is_some(), lifts);
        }
    }
}

#[test]
fn a_passing_ladder_drags_nobody_off_a_floor_or_another_ladder() {
    let grounds = [(Tile::SOLID, -7.0), (Tile::ONE_WAY, -7.0), (LADDER, -7.0), (LADDER, 20.0)];
    for (kind, y) in grounds {
        for (is_ladder_first, speed) in [(true, 0.4), (true, 3.0), (false, 1.0)] {
            for mut shaft in shafts(".", [40.0, y]) {
                let mut parts = [(kind, 40.0, 200.0), (LADDER, 0.0, 16.0)];
                if is_ladder_first {
                    parts.reverse();
                }
                let ids = parts.map(|(kind, x, width)| shaft.add(kind, [x, 32.0], [width, 64.0]));
                shaft.step(REST.with_vertical(-1));
                let (ladder, start) = (ids[usize::from(!is_ladder_first)], shaft.hero.position);
                shaft.run(&[ladder], [speed, 0.0], 150);
                assert_eq!(shaft.hero.position, start, "{shaft:?}");
            }
        }
    }
    for mut shaft in shafts("..H|..H", [40.0, 20.0]) {
        let ladder = shaft.add(LADDER, [0.0, 32.0], [16.0, 64.0]);
        shaft.step(REST.with_vertical(-1));
        let start = shaft.hero.position;
        shaft.run(&[ladder], [1.0, 0.0], 80);
        assert_eq!((shaft.hero.position, shaft.hero.state()), (start, State::Climb));
    }
}

#[test]
fn in_any_wind_a_climber_passes_the_ledges_on_its_ladder_and_stops_at_its_foot() {
    for wind in [0.0, 0.5, 3.0, 11.0, 50.0] {
        for start in 0..20 {
            for mut shaft in shafts("H|H|H|=|.|#", [8.0, 4.0 + 0.1 * start as f32]) {
                shaft.hero.settings.drops_with_jump = true;
                shaft.add(Tile::ONE_WAY, [8.0, 26.0], [32.0, 4.0]);
                for _ in 0..40 {
                    shaft.hero.push(shaft.scene.vector([0.0, wind])).unwrap();
                    shaft.step(REST.with_vertical(1));
                }
                assert_eq!(shaft.hero.position, shaft.scene.point([8.0, 41.0]), "{wind} {start}");
            }
        }
    }
}

#[test]
fn a_rising_ladder_takes_a_hero_over_from_one_that_sinks() {
    for [up, down] in [[0.3, 4.0], [1.0, 1.0], [5.0, 0.7]] {
        for mut shaft in shafts(".", [0.0, -7.0]) {
            let sinking = shaft.add(LADDER, [-10.0, 32.0], [16.0, 64.0]);
            let rising = shaft.add(LADDER, [10.0, 52.0], [16.0, 64.0]);
            shaft.step(REST);
            for _ in 0..30 {
                shaft.drive(&[sinking], [0.0, down]);
                shaft.run(&[rising], [0.0, -up], 1);
            }
            shaft.expect_on_top_of(rising);
        }
    }
}
