//! Bodies that carry, push and crush others. Each scene runs mirrored, far out, and with other tiles.

use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Aabb, Outline, Surface, Tile};

use crate::support::scene::{Scene, variations};

struct Stage {
    scene: Scene,
    bodies: Bodies,
}

fn stages(rows: &str) -> impl Iterator<Item = Stage> {
    variations(rows, 16.0).into_iter().map(|scene| Stage { scene, bodies: Bodies::new() })
}

impl Stage {
    fn add(&mut self, body: fn(Aabb) -> Body, center: [f32; 2], size: [f32; 2]) -> BodyId {
        self.bodies.insert(body(self.scene.aabb(center, size))).unwrap()
    }

    /// Returns what is crushed in the last tick.
    fn drive(&mut self, ids: &[BodyId], delta: [f32; 2], ticks: usize) -> Vec<BodyId> {
        for _ in 0..ticks {
            let moves = ids.iter().map(|&id| (id, self.scene.vector(delta)));
            _ = self.bodies.drive(&self.scene.grid, moves).unwrap();
        }
        self.bodies.crushes().map(|crush| crush.body).collect()
    }

    fn walk(&mut self, id: BodyId, delta: [f32; 2], ticks: usize) {
        for _ in 0..ticks {
            self.bodies.walk(&self.scene.grid, id, self.scene.vector(delta)).unwrap();
        }
    }

    #[track_caller]
    fn expect<const N: usize>(&self, ids: [BodyId; N], centers: [[f32; 2]; N]) {
        let found = ids.map(|id| self.bodies.get(id).unwrap().aabb.center);
        assert_eq!(found, centers.map(|center| self.scene.point(center)), "{:?}", self.scene);
    }
}

#[test]
fn a_lift_carries_a_stack_in_every_direction() {
    for mut stage in stages(".") {
        let hero = stage.add(Body::actor, [4.0, -23.0], [12.0, 14.0]);
        let chest = stage.add(Body::pushable, [0.0, -8.0], [16.0; 2]);
        let lift = stage.add(Body::fixed, [0.0, 4.0], [48.0, 8.0]);
        for delta in [[3.0, -40.0], [-60.0, 2.0], [1.0, 0.0], [0.0, 50.0]] {
            assert_eq!(stage.drive(&[lift], delta, 2), []);
        }
        stage.expect([hero, chest], [[-108.0, 1.0], [-112.0, 16.0]]);
    }
}

#[test]
fn two_lifts_under_one_rider_carry_it_once_and_a_cage_does_not_crush() {
    for mut stage in stages(".") {
        let hero = stage.add(Body::actor, [0.0, -7.0], [12.0, 14.0]);
        let parts = [[-16.0, 4.0], [16.0, 4.0], [0.0, -18.0]];
        let cage = parts.map(|center| stage.add(Body::fixed, center, [32.0, 8.0]));
        assert_eq!(stage.drive(&cage, [2.0, -3.0], 4), []);
        assert_eq!(stage.drive(&cage, [0.0, 5.0], 4), []);
        stage.expect([hero], [[8.0, 1.0]]);
    }
}

#[test]
fn a_ram_pushes_a_row_and_crushes_it_against_a_wall() {
    for mut stage in stages(".......#|########") {
        let ram = stage.add(Body::fixed, [4.0, 8.0], [8.0, 16.0]);
        let chest = stage.add(Body::pushable, [24.0, 8.0], [16.0; 2]);
        let hero = stage.add(Body::actor, [50.0, 9.0], [12.0, 14.0]);
        assert_eq!(stage.drive(&[ram], [76.0, 0.0], 1), []);
        stage.expect([chest, hero], [[92.0, 8.0], [106.0, 9.0]]);
        assert_eq!(stage.drive(&[ram], [1.0, 0.0], 2), [chest]);
        stage.expect([chest, hero], [[92.0, 8.0], [106.0, 9.0]]);
    }
}

#[test]
fn a_ram_that_jumps_past_a_body_still_crushes_it() {
    for mut stage in stages("..#") {
        let ram = stage.add(Body::fixed, [0.0, 8.0], [4.0, 16.0]);
        let hero = stage.add(Body::actor, [20.0, 9.0], [12.0, 14.0]);
        assert_eq!(stage.drive(&[ram], [500.0, 0.0], 1), [hero]);
    }
}

#[test]
fn a_one_way_lift_lifts_but_neither_pushes_nor_crushes() {
    for mut stage in stages("#|.|.") {
        let hero = stage.add(Body::actor, [8.0, 40.0], [12.0, 14.0]);
        let one_way = |aabb| Body::fixed(aabb).with_kind(Tile::ONE_WAY);
        let lift = stage.add(one_way, [8.0, 0.0], [16.0, 4.0]);
        assert_eq!(stage.drive(&[lift], [0.0, 10.0], 6), []);
        stage.expect([hero], [[8.0, 40.0]]);
        assert_eq!(stage.drive(&[lift], [0.0, -10.0], 4), []);
        stage.expect([hero], [[8.0, 23.0]]);
    }
}

#[test]
fn a_walker_shoves_a_row_with_what_is_on_it_but_no_actor() {
    for mut stage in stages("........|........|########") {
        let hero = stage.add(Body::actor, [8.0, 25.0], [12.0, 14.0]);
        let row = [24.0, 42.0].map(|x| stage.add(Body::pushable, [x, 24.0], [16.0; 2]));
        let top = stage.add(Body::pushable, [36.0, 8.0], [16.0; 2]);
        let guard = stage.add(Body::actor, [100.0, 25.0], [12.0, 14.0]);
        stage.walk(hero, [3.0, 1.0], 30);
        stage.expect(
            [hero, row[0], row[1], guard],
            [[56.0, 25.0], [70.0, 24.0], [86.0, 24.0], [100.0, 25.0]],
        );
        stage.expect([top], [[82.0, 8.0]]);
    }
}

#[test]
fn a_crate_is_pushed_up_a_slope_and_stays_on_it() {
    for mut stage in stages(".......|.../###|#######") {
        let ram = stage.add(Body::fixed, [4.0, 8.0], [8.0, 48.0]);
        let chest = stage.add(Body::pushable, [24.0, 24.0], [16.0; 2]);
        assert_eq!(stage.drive(&[ram], [2.0, 0.0], 16), []);
        let on_slope = stage.bodies.get(chest).unwrap().aabb.center;
        stage.walk(chest, [0.0, 4.0], 9);
        assert_eq!(stage.bodies.get(chest).unwrap().aabb.center.x, on_slope.x);
        assert_eq!(stage.drive(&[ram], [2.0, 0.0], 16), []);
        stage.walk(chest, [0.0, 4.0], 1);
        stage.expect([chest], [[80.0, 8.0]]);
    }
}

#[test]
fn seen_from_above_nothing_rides_and_crates_go_every_way() {
    for mut stage in stages(".") {
        stage.bodies = Bodies::top_down();
        let hero = stage.add(Body::actor, [0.0, 0.0], [16.0; 2]);
        let [north, south] = [-16.0, 16.0].map(|y| stage.add(Body::pushable, [0.0, y], [16.0; 2]));
        stage.walk(hero, [2.0, 5.0], 1);
        stage.expect([hero, north, south], [[2.0, 5.0], [0.0, -16.0], [0.0, 21.0]]);
    }
}

#[test]
fn a_row_of_the_stated_length_moves_and_a_blocked_heap_answers_at_once() {
    let mut stage = stages(".").nth(1).unwrap();
    let hero = stage.add(Body::actor, [0.0; 2], [16.0; 2]);
    let at = |place: usize| [16.0 * place as f32, 0.0];
    let row: Vec<_> = (1..=Bodies::MAX_ROW)
        .map(|place| stage.add(Body::pushable, at(place), [16.0; 2]))
        .collect();
    stage.walk(hero, [1.0, 0.0], 1);
    stage.expect([hero, row[Bodies::MAX_ROW - 1]], [[1.0, 0.0], [1025.0, 0.0]]);

    // Each crate is against two more, and the last are against a wall.
    stage.bodies = Bodies::top_down();
    let hero = stage.add(Body::actor, [0.0; 2], [16.0; 2]);
    for (column, place) in (1..60).flat_map(|column| (0..=column).map(move |place| (column, place)))
    {
        stage.add(
            Body::pushable,
            [16.0 * column as f32, 16.0 * place as f32 - 8.0 * column as f32],
            [16.0; 2],
        );
    }
    stage.add(Body::fixed, [961.0, 0.0], [16.0, 2000.0]);
    stage.walk(hero, [3.0, 0.0], 1);
    stage.expect([hero], [[1.0, 0.0]]);
}

#[test]
fn a_body_walks_up_a_ramp_or_a_slope_tile_at_full_speed_however_slow_or_high() {
    for height in [0.0, 1120.0, 4800.0, 30_000.0] {
        for speed in (1..=20).map(|tenths| tenths as f32 / 10.0).chain([3.7, 11.0]) {
            for run in [16.0, 48.0, 128.0] {
                for mut stage in stages(".") {
                    let ramp = [[0.0, 0.0], [16.0, 0.0], [16.0 + run, -16.0], [200.0, -16.0]];
                    let ramp = ramp.map(|[x, y]| stage.scene.point([x, y + height]));
                    if (ramp[2].y - ramp[1].y).abs() > 2.0 * (ramp[2].x - ramp[1].x).abs() {
                        continue; // With these tall tiles, the ramp is a wall.
                    }
                    stage.scene.grid.add_outline(Outline::line(ramp).unwrap()).unwrap();
                    walk_unhindered(&mut stage, [4.0, height - 8.0], speed, 30.0);
                }
            }
        }
    }
    for speed in (1..=40).map(|tenths| tenths as f32 / 10.0) {
        for mut stage in stages("...../##|..../###|########") {
            walk_unhindered(&mut stage, [50.0, 24.0], speed, 50.0);
        }
    }
}

fn walk_unhindered(stage: &mut Stage, start: [f32; 2], speed: f32, distance: f32) {
    let id = stage.add(Body::actor, start, [16.0; 2]);
    for _ in 0..(distance / speed) as u32 {
        let delta = stage.scene.vector([speed, 2.0]);
        let goal = stage.bodies.get(id).unwrap().aabb.center.x + delta.x;
        let walked = stage.bodies.walk(&stage.scene.grid, id, delta).unwrap();
        assert_eq!((walked.sideways, walked.position.x), (None, goal), "{speed} {:?}", stage.scene);
    }
}

#[test]
fn a_pyramid_of_820_crates_stays_on_its_lift() {
    for mut stage in stages(".").step_by(3) {
        let lift = stage.add(Body::fixed, [320.0, 4.0], [660.0, 8.0]);
        let mut crates = Vec::new();
        for row in 0..40 {
            for place in 0..40 - row {
                let center = [8.0 + (8 * row + 16 * place) as f32, -8.0 - 16.0 * row as f32];
                crates.push((stage.add(Body::pushable, center, [16.0; 2]), center));
            }
        }
        let mut moved = [0.0; 2];
        for delta in [[1.0, 0.0], [-2.5, 0.0], [0.75, -1.5], [-3.0, 2.0], [0.0, 5.0], [20.0, -9.0]]
        {
            assert_eq!(stage.drive(&[lift], delta, 1), []);
            moved = [moved[0] + delta[0], moved[1] + delta[1]];
            for &(id, [x, y]) in &crates {
                stage.expect([id], [[x + moved[0], y + moved[1]]]);
            }
        }
    }
}

#[test]
fn a_crate_falls_ever_faster_lands_and_rides_a_belt() {
    for mut stage in stages("...#|...#|####") {
        let belt = Surface::new("belt").with_belt_speed(stage.scene.vector([2.0, 0.0]).x);
        let belt = stage.scene.grid.add_surface(belt).unwrap();
        for column in 0..4 {
            stage.scene.grid.set_surface([column, 2], Some(belt)).unwrap();
        }
        let chest = stage.add(Body::pushable, [8.0, 8.0], [16.0; 2]);
        let actor = stage.add(Body::actor, [-20.0, 8.0], [16.0; 2]);
        let gravity = stage.scene.vector([0.0, 1.0]).y;
        for center in [[8.0, 9.0], [8.0, 11.0], [8.0, 14.0], [8.0, 18.0], [8.0, 22.0], [10.0, 24.0]]
        {
            stage.bodies.fall(&stage.scene.grid, gravity, 4.0 * gravity).unwrap();
            stage.expect([chest, actor], [center, [-20.0, 8.0]]);
        }
    }
}

#[test]
fn crates_that_land_on_each_other_fall_alike_in_any_order_and_never_too_fast() {
    let heights = [-250.0, -229.0, -206.0];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        for mut stage in stages(".|#") {
            let (gravity, max_speed) =
                (stage.scene.vector([0.0, 0.5]).y, stage.scene.vector([0.0, 8.0]).y);
            let mut ids =
                order.map(|n| (n, stage.add(Body::pushable, [8.0, heights[n]], [16.0; 2])));
            ids.sort();
            let ids = ids.map(|(_, id)| id);
            // The top crate starts first, and so catches up with the others as they fall.
            for _ in 0..3 {
                let grid = &stage.scene.grid;
                stage.bodies.walk_and_fall(grid, ids[0], [0.0; 2], gravity, max_speed).unwrap();
            }
            for tick in 0..60 {
                let before = ids.map(|id| stage.bodies.get(id).unwrap().aabb.center.y);
                stage.bodies.fall(&stage.scene.grid, gravity, max_speed).unwrap();
                for (id, y) in ids.into_iter().zip(before) {
                    let fallen = stage.bodies.get(id).unwrap().aabb.center.y - y;
                    assert!(fallen <= max_speed, "{order:?} {tick} {fallen}");
                }
                if tick == 1 {
                    stage.expect(ids, [[8.0, -243.5], [8.0, -227.5], [8.0, -204.5]]);
                }
            }
            stage.expect(ids, [[8.0, -24.0], [8.0, -8.0], [8.0, 8.0]]);
        }
    }
}
