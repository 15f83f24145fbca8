//! What a platformer leaves behind when the game puts it somewhere else.

use tilehit::bodies::{Bodies, Body};
use tilehit::{Aabb, Tags, Tile};
use tilehit_characters::Event;
use tilehit_characters::platformer::{Platformer, State};

use crate::stage::{JUMP, REST, stages};
use crate::support;

#[test]
fn a_platformer_that_is_put_back_during_a_drop_stands_on_the_plank() {
    for ticks in [1, 3, 6, 9] {
        for (x, is_teleport) in [(0.0, true), (60.0, true), (0.0, false), (60.0, false)] {
            for mut stage in stages(".", [0.0, 9.0]) {
                stage.add_platform([0.0, 24.0], [40.0, 16.0], [0.0; 2], true);
                stage.add_platform([60.0, 24.0], [40.0, 16.0], [0.0; 2], true);
                stage.step(REST);
                stage.run(REST.with_vertical(1), ticks);
                assert!(stage.place().y > 9.0);
                if is_teleport {
                    stage.hero.teleport(stage.scene.point([x, 9.0]));
                } else {
                    stage.hero.position = stage.scene.point([x, 9.0]);
                }
                stage.run(REST, 20);
                stage.expect([x, 9.0]);
            }
        }
    }
}

#[test]
fn placing_the_body_on_the_plank_ends_a_drop() {
    let (grid, mut bodies) = (support::grid(".", 16.0), Bodies::new());
    let plank = Body::fixed(Aabb::new([0.0, 24.0], [40.0, 16.0])).with_kind(Tile::ONE_WAY);
    bodies.insert(plank).unwrap();
    let mut hero = Platformer::new([0.0, 9.0], [16.0; 2]);
    let id = bodies.insert(Body::actor(hero.hitbox())).unwrap();
    for vertical in [0, 1, 1, 1] {
        hero.step_among(&grid, &mut bodies, id, REST.with_vertical(vertical)).unwrap();
    }
    assert!(hero.position.y > 9.0);
    bodies.place(id, [0.0, 9.0]).unwrap();
    for _ in 0..20 {
        hero.step_among(&grid, &mut bodies, id, REST).unwrap();
    }
    assert_eq!(hero.position, [0.0, 9.0].into());
}

#[test]
fn a_teleport_cancels_a_buffered_jump_and_what_the_game_asked_of_the_next_step() {
    for mut stage in stages(".|#", [8.0, -99.0]) {
        stage.step(JUMP);
        stage.hero.steer([3.0, -3.0]);
        stage.hero.push([3.0, 0.0]).unwrap();
        stage.hero.teleport(stage.scene.point([8.0, 9.0]));
        // The key is still held, which is not a new press.
        for _ in 0..5 {
            assert!(!stage.step(JUMP).events.contains(Event::Jumped));
            stage.expect([8.0, 9.0]);
        }
    }
}

#[test]
fn a_teleport_out_of_water_ends_the_swim() {
    for mut stage in stages("~|~", [8.0, 16.0]) {
        stage.step(REST);
        assert_eq!(stage.hero.state(), State::Swim);
        stage.hero.teleport(stage.scene.point([8.0, -99.0]));
        assert_eq!(stage.hero.state(), State::Fall);
    }
}

#[test]
fn a_push_does_not_move_a_platformer_that_hangs() {
    for mut stage in stages("..|.#|.#", [9.0, 12.0]) {
        stage.hero.settings.ledge_grab = true;
        stage.run(stage.toward(1), 20);
        stage.hero.push(stage.scene.vector([-3.0, 2.0])).unwrap();
        stage.run(REST, 2);
        assert_eq!(stage.hero.state(), State::Hang);
        stage.expect([10.0, 23.0]);
    }
}

#[test]
fn a_ladder_that_rose_in_the_old_place_does_not_lift_a_placed_body() {
    let (grid, mut bodies) = (support::grid(".", 16.0), Bodies::new());
    let ladder = Tile::EMPTY.with_tags(Tags::from_bits(1));
    let [rising, _] = [0.0, 200.0].map(|x| {
        bodies.insert(Body::fixed(Aabb::new([x, 48.0], [16.0, 64.0])).with_kind(ladder)).unwrap()
    });
    let mut hero = Platformer::new([0.0, 9.0], [16.0; 2]);
    let id = bodies.insert(Body::actor(hero.hitbox())).unwrap();
    hero.step_among(&grid, &mut bodies, id, REST).unwrap();
    _ = bodies.drive(&grid, [(rising, [0.0, -4.0])]).unwrap();
    // The feet are now 2 px below the top of the ladder that stands still.
    bodies.place(id, [200.0, 11.0]).unwrap();
    hero.step_among(&grid, &mut bodies, id, REST).unwrap();
    assert_eq!(hero.position.y, 11.0 + hero.settings.gravity);
}
