use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use tilehit::Tile;
use tilehit_bevy::{
    ActiveLevel, Collider, Collision, Contact, Controls, Happening, LevelAsset, Platformer,
    Triggered, Velocity, Walker, to_world,
};
use tilehit_characters::platformer::{self, Settings};
use tilehit_characters::{Event, Input};
use tilehit_levels::Level;

use crate::support::{self, place};

/// Its floor is at y = -48, and its right wall at x = 144.
const ROOM: &[u8] = b"; tile-size 16x16\n.........#\n.........#\n.........#\n##########";
const SIZE: Vec2 = Vec2::splat(8.0);

fn room() -> App {
    let mut app = support::app(env!("CARGO_MANIFEST_DIR").as_ref());
    let level = LevelAsset::from(Level::from_bytes(ROOM).unwrap());
    let handle = app.world_mut().resource_mut::<Assets<LevelAsset>>().add(level);
    app.insert_resource(ActiveLevel(handle)).update();
    app
}

fn spawn(app: &mut App, [x, y]: [f32; 2], parts: impl Bundle) -> Entity {
    app.world_mut().spawn((Transform::from_xyz(x, y, 0.0), parts)).id()
}

/// The messages of so many ticks.
fn run<M: Message>(app: &mut App, ticks: usize) -> Vec<M> {
    let mut messages = Vec::new();
    for _ in 0..ticks {
        app.update();
        messages.extend(app.world_mut().resource_mut::<Messages<M>>().drain());
    }
    messages
}

#[test]
fn a_platformer_moves_to_the_bit_as_it_does_without_bevy() {
    let mut app = room();
    let hero = spawn(&mut app, [20.0, -10.0], Platformer::agile(16.0));
    let grid = Level::from_bytes(ROOM).unwrap().grid;
    let settings = Settings::agile([16.0; 2]);
    let mut plain = platformer::Platformer::new([20.0, 10.0], [16.0; 2]).with_settings(settings);
    let mut events = Vec::new();
    for tick in 0..200 {
        let jump = tick % 50 > 30;
        let mut controls = app.world_mut().get_mut::<Controls>(hero).unwrap();
        (controls.stick.x, controls.jump) = (0.3, jump);
        events.extend(run::<Happening>(&mut app, 1).iter().map(|it| it.event));
        plain.step(&grid, Input::NONE.with_stick([0.3, 0.0]).with_jump(jump), &[]);
        assert_eq!(place(&app, hero), to_world(plain.position), "tick {tick}");
    }
    assert_eq!(events[..2], [Event::Landed, Event::Jumped]);

    app.world_mut().get_mut::<Transform>(hero).unwrap().translation = Vec3::new(20.0, -20.0, 0.0);
    app.world_mut().get_mut::<Platformer>(hero).unwrap().launch(Vec2::Y * 300.0);
    app.update();
    assert!(place(&app, hero).x < 22.0 && place(&app, hero).y > -20.0);
    assert!(app.world().get::<Platformer>(hero).unwrap().velocity().y > 250.0);

    let before = place(&app, hero);
    app.world_mut().entity_mut(hero).insert(Platformer::agile(8.0));
    app.update();
    assert!(place(&app, hero).distance(before) < 4.0);
    assert_eq!(app.world().get::<Collider>(hero).unwrap().size(), Vec2::new(6.0, 7.0));
}

#[test]
fn contacts_name_what_was_met() {
    let mut app = room();
    let door = spawn(&mut app, [60.0, -20.0], Collider::fixed(SIZE));
    let shot = spawn(&mut app, [10.0, -20.0], (Collider::actor(SIZE), Velocity(Vec2::X * 9000.0)));
    let [Contact { entity, hit, .. }] = run(&mut app, 1)[..] else { panic!() };
    assert_eq!((entity, hit.other), (shot, Some(door)));
    assert_eq!((hit.point, hit.normal), (Vec2::new(56.0, -20.0), Vec2::NEG_X));

    app.world_mut().despawn(door);
    app.world_mut().entity_mut(shot).insert(Velocity(Vec2::new(9000.0, -9000.0)));
    let hits: Vec<_> =
        run::<Contact>(&mut app, 1).iter().map(|it| (it.hit.other, it.hit.normal)).collect();
    assert_eq!(hits, [(None, Vec2::Y), (None, Vec2::NEG_X)]);
    assert_eq!(place(&app, shot), Vec2::new(140.0, -44.0));

    let look = move |collision: Collision| {
        let hit = |from| collision.cast_ray(Vec2::new(140.0, -44.0), Vec2::NEG_Y * 50.0, from);
        let near: Vec<_> = collision.overlapping(Rect::new(130.0, -50.0, 150.0, -30.0)).collect();
        (hit(Some(shot)).unwrap().point.y, near, collision.tile_at(Vec2::new(5.0, -50.0)))
    };
    let seen = app.world_mut().run_system_once(look).unwrap();
    assert_eq!(seen, (-48.0, vec![shot], Some(Tile::SOLID)));
}

#[test]
fn a_lift_carries_a_platformer_through_a_trigger_and_crushes_a_crate() {
    let mut app = room();
    let lift = spawn(&mut app, [20.0, -40.0], Collider::fixed(Vec2::new(32.0, 4.0)));
    let hero = spawn(&mut app, [20.0, -25.0], Platformer::agile(16.0));
    let trigger = spawn(&mut app, [60.0, -30.0], Collider::trigger(SIZE));
    let cargo = spawn(&mut app, [130.0, -44.0], Collider::pushable(SIZE));
    run::<Triggered>(&mut app, 30);

    app.world_mut().entity_mut(lift).insert(Velocity(Vec2::X * 64.0));
    let seen: Vec<_> = run::<Triggered>(&mut app, 70)
        .iter()
        .map(|it| (it.trigger, it.entity, it.entered))
        .collect();
    assert_eq!(seen, [(trigger, hero, true), (trigger, hero, false)]);
    assert_eq!((place(&app, lift).x, place(&app, hero).x), (90.0, 90.0));
    let happenings = run::<Happening>(&mut app, 32);
    assert!(happenings.iter().any(|it| (it.entity, it.event) == (cargo, Event::Crushed)));
}

#[test]
fn what_is_despawned_leaves_its_trigger() {
    let mut app = room();
    let plate = spawn(&mut app, [20.0, -20.0], Collider::trigger(SIZE));
    let enemy = spawn(&mut app, [20.0, -20.0], Collider::actor(SIZE));
    assert_eq!(run::<Triggered>(&mut app, 2).len(), 1);
    app.world_mut().despawn(enemy);
    let [left] = run::<Triggered>(&mut app, 2)[..] else { panic!() };
    assert_eq!((left.trigger, left.entity, left.entered), (plate, enemy, false));
}

#[test]
fn a_walker_shoves_a_crate_to_the_wall() {
    let mut app = room();
    let parts = (Collider::actor(SIZE), Walker::default(), Velocity(Vec2::X * 128.0));
    let hero = spawn(&mut app, [20.0, -20.0], parts);
    let cargo = spawn(&mut app, [60.0, -20.0], Collider::pushable(SIZE));
    run::<Contact>(&mut app, 100);
    assert_eq!((place(&app, hero).x, place(&app, cargo).x), (132.0, 140.0));
}

#[test]
fn bad_numbers_stop_only_their_own_entity() {
    let mut app = room();
    spawn(&mut app, [f32::NAN, 0.0], Platformer::agile(16.0));
    spawn(&mut app, [0.0, 0.0], Collider::actor(Vec2::NEG_ONE));
    let stuck = spawn(&mut app, [20.0, -20.0], (Collider::fixed(SIZE), Velocity(Vec2::NAN)));
    let edge = [tilehit::MAX_COORDINATE, 0.0];
    spawn(&mut app, edge, (Collider::trigger(SIZE), Velocity(Vec2::X * 640.0)));
    let sound = spawn(&mut app, [60.0, -20.0], (Collider::fixed(SIZE), Velocity(Vec2::X * 64.0)));
    run::<Contact>(&mut app, 3);
    assert_eq!((place(&app, stuck).x, place(&app, sound).x), (20.0, 63.0));
}
