//! The rules of DDNet that its recordings don't reach, and what a world promises.

use tilehit::ddnet::{Layers, Tiles, ids};
use tilehit::{Grid, Vec2};
use tilehit_characters::Input;
use tilehit_characters::ddnet::{Ability, MAX_TEES, Map, Selection, ThingKind, Weapon, World};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{self, Simulation};

/// Frozen: it must read and play like this in every release.
const REPLAY: &str = include_str!("samples/ddnet.replay");
const ROOM: &str = "############|#..........#|#S.........#|############";
const FAIR: &str = "############|#T.....D..B#|#..........#|#..H=..R=..#|#S.*.e..x.o#|############";

fn layers(rows: &str, settings: &str) -> Layers {
    let rows: Vec<_> = rows.split('|').collect();
    let mut layers = Layers::new([rows[0].len() as u32, rows.len() as u32]).unwrap();
    layers.settings.push(settings.into());
    for cell in layers.layout().cells() {
        let paint =
            |tiles: &mut Tiles| match rows[cell.row as usize].as_bytes()[cell.column as usize] {
                b'#' => tiles.game = ids::SOLID,
                b'S' => tiles.game = ids::SPAWN,
                b'*' => tiles.game = ids::FREEZE,
                b'T' => tiles.game = ids::FIRST_TURRET,
                b'D' => tiles.game = ids::FIRST_DRAGGER,
                b'B' => tiles.game = ids::BULLET,
                b'R' => tiles.game = ids::FIRST_RAY_HUB,
                b'=' => tiles.game = ids::SHORT_ARM,
                b'H' => (tiles.switch, tiles.switch_number) = (ids::DOOR_HUB, 1),
                b'o' => {
                    (tiles.switch, tiles.switch_number, tiles.switch_delay) =
                        (ids::switch::TIMED_OFF, 1, 2)
                }
                b'e' => (tiles.tele, tiles.tele_number) = (ids::tele::ENTRY, 1),
                b'x' => (tiles.tele, tiles.tele_number) = (ids::tele::EXIT, 1),
                _ => {}
            };
        layers.edit(cell, paint).unwrap();
    }
    layers
}

fn map(rows: &str, settings: &str) -> Map {
    Map::new(layers(rows, settings)).unwrap()
}

fn play(world: &mut World, map: &Map, ticks: u32) {
    (0..ticks).for_each(|_| world.tick(map));
}

/// Tees that have had their first input, and aim to the right.
fn tees_at(map: &Map, places: &[[f32; 2]]) -> World {
    let mut world = World::new(map);
    for (id, &place) in places.iter().enumerate() {
        world.spawn(map, id, place).unwrap();
        world.set_input(id, Input::NONE.with_aim([1, 0])).unwrap();
    }
    world.tick(map);
    world
}

fn fire(world: &mut World, map: &Map, weapon: Weapon) {
    world.give(0, weapon);
    world.get_mut(0).unwrap().weapon = weapon;
    world.set_fire_key(0, true).unwrap();
    world.set_fire_key(0, false).unwrap();
    world.tick(map);
}

/// The next ticks after which player 0 has a new tee.
fn spawn_ticks(world: &mut World, map: &Map, count: usize) -> Vec<i32> {
    let next = |_| {
        let had_tee = world.get(0).is_some();
        world.tick(map);
        (!had_tee && world.get(0).is_some()).then(|| world.now())
    };
    (0..1000).filter_map(next).take(count).collect()
}

#[test]
fn a_player_spawns_on_joining_and_on_killing_itself() {
    let map = &map(ROOM, "");
    let mut world = World::new(map);
    world.join().unwrap();
    assert_eq!(spawn_ticks(&mut world, map, 1), [1]);
    assert_eq!(world.get(0).unwrap().position, Vec2::new(48.0, 80.0));
    world.kill(0);
    assert_eq!(spawn_ticks(&mut world, map, 1), [2]);
}

#[test]
fn a_player_that_keeps_dying_waits_unless_it_holds_fire() {
    let mut deadly = layers(ROOM, "");
    deadly.edit([1, 2], |tiles| tiles.front = ids::DEATH).unwrap();
    let map = &Map::new(deadly).unwrap();
    let mut world = World::new(map);
    world.join().unwrap();
    let mut eager = world.clone();
    // Each dies a tick after it spawns. The next comes 152 ticks after the death before that.
    assert_eq!(spawn_ticks(&mut world, map, 5), [1, 152, 155, 305, 308]);
    eager.set_fire_key(0, true).unwrap();
    assert_eq!(spawn_ticks(&mut eager, map, 3), [1, 3, 5]);
}

#[test]
fn a_crowd_spreads_over_a_spawn_point_and_a_world_has_128_places() {
    let map = &map(ROOM, "");
    let mut world = World::new(map);
    (0..MAX_TEES).for_each(|id| assert_eq!(world.join(), Ok(id)));
    assert!(world.join().is_err());
    world.tick(map);
    let places: Vec<_> = world.tees().map(|(_, tee)| tee.position.to_array()).collect();
    assert_eq!(places[..4], [[48.0, 80.0], [48.0, 48.0], [80.0, 80.0], [48.0, 80.0]]);
    assert_eq!(places.len(), MAX_TEES);
}

#[test]
fn every_press_between_two_ticks_counts() {
    let map = &map(ROOM, "");
    let mut world = tees_at(map, &[[48.0, 80.0]]);
    for weapon in [Weapon::Shotgun, Weapon::Grenade, Weapon::Laser] {
        world.give(0, weapon);
    }
    let mut weapon_after = |clicks: &[Selection]| {
        clicks.iter().for_each(|&click| world.select(0, click).unwrap());
        world.tick(map);
        world.get(0).unwrap().weapon
    };
    assert_eq!(weapon_after(&[Selection::Next; 3]), Weapon::Laser);
    assert_eq!(
        weapon_after(&[Selection::Next, Selection::Next, Selection::Previous]),
        Weapon::Hammer
    );
    assert_eq!(weapon_after(&[Selection::Previous; 4]), Weapon::Gun);

    (0..4).for_each(|change| world.set_fire_key(0, change % 2 == 0).unwrap());
    world.tick(map);
    assert_eq!(world.shots(map).count(), 1, "the second press finds it reloading");
}

#[test]
fn a_projectile_at_rest_meets_no_one_and_explodes_when_its_time_is_up() {
    let map = &map(ROOM, "tune grenade_speed 0; tune grenade_lifetime 0.2");
    let mut world = tees_at(map, &[[48.0, 81.0], [84.0, 81.0]]);
    fire(&mut world, map, Weapon::Grenade);
    play(&mut world, map, 9);
    let grenade = world.shots(map).next().unwrap();
    assert_eq!(
        (grenade.kind, grenade.from, grenade.position.x),
        (ThingKind::Grenade, grenade.position, 69.0)
    );
    assert_eq!(world.get(1).unwrap().velocity.x, 0.0);
    world.tick(map);
    assert!(world.shots(map).next().is_none() && world.get(1).unwrap().velocity.x > 5.0);
}

#[test]
fn a_map_tells_the_tuning_of_each_zone() {
    let map = map(ROOM, "tune gravity 0.25; tune_zone 3 gravity 2");
    let gravities = [0, 3, 4].map(|zone| map.tuned(zone, "gravity"));
    assert_eq!(gravities, [Some(0.25), Some(2.0), Some(0.5)]);
    assert_eq!(map.tuned(0, "luck"), None);
}

#[test]
fn an_old_shotgun_beam_whose_owner_is_gone_pulls_no_one() {
    // The beam bounces off the right wall and then meets the tee on the left.
    let speed_of_the_met = |settings| {
        let map = &map(ROOM, settings);
        let mut world = tees_at(map, &[[200.0, 81.0], [100.0, 81.0]]);
        fire(&mut world, map, Weapon::Shotgun);
        world.kill(0);
        play(&mut world, map, 7);
        assert_eq!(world.shots(map).next().unwrap().position.x, 100.0);
        world.get(1).unwrap().velocity.x
    };
    assert!(speed_of_the_met("sv_hit 0") > 4.0);
    assert_eq!(speed_of_the_met("sv_hit 0; sv_old_laser 1"), 0.0);
}

#[test]
fn a_telegun_that_finds_no_room_leaves_its_owner_where_it_is() {
    // The bullet flies along the floor, and meets a tee that is stuck in it or not.
    let x_after_shooting_at = |target_y| {
        let map = &map(ROOM, "tune gravity 0");
        let mut world = tees_at(map, &[[48.0, 80.0], [250.0, target_y]]);
        world.get_mut(0).unwrap().set(Ability::TeleGun, true);
        fire(&mut world, map, Weapon::Gun);
        play(&mut world, map, 7);
        assert_eq!(world.shots(map).count(), 0);
        world.get(0).unwrap().position.x
    };
    assert!(x_after_shooting_at(80.0) > 200.0);
    assert_eq!(x_after_shooting_at(100.0), 48.0);
}

/// The frozen replay after so many ticks.
pub fn fair_after(ticks: usize) -> Simulation {
    let replay: Replay = REPLAY.parse().unwrap();
    let grid = Grid::new([12, 6], [32.0; 2]).unwrap();
    let mut playback =
        replay.play(simulation::Map::ddnet(grid, layers(FAIR, "sv_freeze_delay 1"))).unwrap();
    (0..ticks).for_each(|_| _ = playback.step());
    playback.simulation().clone()
}

#[test]
fn the_frozen_replay_reads_whole() {
    assert_eq!(REPLAY.parse::<Replay>().unwrap().to_string(), REPLAY);
}

#[test]
fn a_warm_world_ticks_and_rolls_back_without_allocating() {
    let simulation = fair_after(20);
    let (map, start) = simulation.ddnet().unwrap();
    assert!(start.shots(map).count() > 3);
    let (mut world, mut end) = (start.clone(), start.clone());
    let mut branch = || {
        play(&mut world, map, 300);
        end.clone_from(&world);
        world.clone_from(start);
    };
    branch();
    assert_eq!(allocation_counter::measure(branch).count_total, 0);
    assert!(world == *start && end != *start);
}

#[test]
fn a_world_goes_on_in_an_edited_map() {
    let simulation = fair_after(20);
    let (mut world, edited) = (simulation.ddnet().unwrap().1.clone(), &map(ROOM, ""));
    play(&mut world, edited, 200);
    assert_eq!((world.now(), world.things(edited).count()), (220, 0));
    assert!(world.tees().count() > 0);
}
