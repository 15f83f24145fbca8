//! Saves and rollback.

use fastrand::Rng;
use serde_json::Value;
use tilehit::bodies::{Bodies, Body};
use tilehit::saving::checksum;
use tilehit::{Aabb, Cell, Grid, Outline, Tile, Vec2};
use tilehit_characters::platformer::{Platform, Platformer};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Command, Simulation};
use tilehit_characters::{Event, Input};

use crate::ddnet::fair_after;
use crate::support;

/// Frozen, as are the saves of its 40th tick: they must read and play like this in every release.
const REPLAY: &str = include_str!("samples/bodies.replay");
const SAVE_1: &str = include_str!("samples/simulation-1.json");
const SAVE: &str = include_str!("samples/simulation-2.json");
/// The frozen saves of the 20th tick of `samples/ddnet.replay`.
const DDNET_SAVE_1: &str = include_str!("samples/ddnet-simulation-1.json");
const DDNET_SAVE: &str = include_str!("samples/ddnet-simulation-2.json");
const ROOM: &str =
    "############|#..........#|#..........#|#...==.....#|#......./..#|#....../#..#|############";

fn room() -> Grid {
    let mut grid = support::grid(ROOM, 32.0);
    let slab = Outline::rectangle(Aabb::new([48.0, 56.0], [32.0, 16.0])).unwrap();
    grid.add_outline(slab.on_tile([1, 1], Tile::SOLID)).unwrap();
    grid.add_outline(Outline::line([[250.0, 70.0], [290.0, 80.0]]).unwrap()).unwrap();
    grid
}

fn after(ticks: usize) -> Simulation {
    let replay: Replay = REPLAY.parse().unwrap();
    let mut playback = replay.play(room()).unwrap();
    (0..ticks).for_each(|_| _ = playback.step());
    playback.simulation().clone()
}

/// Plays on with changing keys, and returns the checksum at the end.
fn play_on(simulation: &mut Simulation, ticks: i32) -> u64 {
    for tick in 0..ticks {
        let keys = Input::NONE.with_direction(tick / 30 % 3 - 1).with_jump(tick % 20 < 9);
        for id in 0..3 {
            simulation.apply(Command::Input(id, keys.with_hook(tick % 7 < 5))).unwrap();
        }
        simulation.step();
    }
    simulation.snapshot().checksum()
}

/// Where the characters are, and then the bodies.
fn positions(simulation: &Simulation) -> Vec<[f32; 2]> {
    let characters = simulation.actors().map(|actor| actor.character.position());
    let numbered = simulation.bodies().filter(|(number, _)| number.is_some());
    characters.chain(numbered.map(|(_, body)| body.aabb.center)).map(Vec2::to_array).collect()
}

#[test]
fn a_replay_holds_bodies() {
    let replay: Replay = REPLAY.parse().unwrap();
    assert_eq!(replay.to_string(), REPLAY);
    let mut playback = replay.play(room()).unwrap();
    let mut has_died = false;
    while let Some(simulation) = playback.step() {
        has_died |= simulation.actor(0).unwrap().report.events.contains(Event::TouchedDeath);
    }
    let bodies: Vec<_> = playback
        .simulation()
        .bodies()
        .map(|(number, body)| (number, body.aabb.center.to_array()))
        .collect();
    let platform = (None, [69.0, 60.0]);
    let numbered =
        [(Some(0), [269.25, 118.74999]), (Some(1), [200.0, 110.0]), (Some(2), [130.0, 170.0])];
    assert_eq!((bodies[0], &bodies[1..], has_died), (platform, &numbered[..], true));
}

#[test]
fn the_frozen_save_is_still_what_is_written_and_goes_on_with_the_same_bits() {
    let mut original = after(40);
    assert_eq!(serde_json::to_string(&original).unwrap(), SAVE.trim_end());
    let bytes = postcard::to_allocvec(&original).unwrap();
    let loaded: [Simulation; 2] =
        [serde_json::from_str(SAVE).unwrap(), postcard::from_bytes(&bytes).unwrap()];
    assert!(loaded.iter().all(|loaded| *loaded == original));
    let end = play_on(&mut original, 300);
    for mut loaded in loaded {
        assert_eq!(play_on(&mut loaded, 300), end);
        loaded.roll_back(&after(0).snapshot()).unwrap();
        let (grid, room) = (loaded.grid(), room());
        assert!(grid.outlines().eq(room.outlines()) && grid.tiles().eq(room.tiles()));
    }
}

#[test]
fn the_frozen_save_of_a_ddnet_game_is_still_what_is_written_and_goes_on_with_the_same_bits() {
    let mut original = fair_after(20);
    assert_eq!(serde_json::to_string(&original).unwrap(), DDNET_SAVE.trim_end());
    let mut loaded: Simulation = serde_json::from_str(DDNET_SAVE).unwrap();
    assert_eq!(play_on(&mut loaded, 300), play_on(&mut original, 300));
}

#[test]
fn saves_of_version_1_open_whole_and_end_where_release_2_did() {
    let mut loaded: Simulation = serde_json::from_str(SAVE_1).unwrap();
    assert!(loaded == after(40));
    play_on(&mut loaded, 300);
    assert_eq!(
        positions(&loaded),
        [
            [153.0, 53.40625],
            [81.382324, 127.0],
            [300.0, 60.0],
            [225.5, 162.5],
            [200.0, 130.0],
            [130.0, 170.0],
            [212.88232, 118.0]
        ]
    );

    let mut loaded: Simulation = serde_json::from_str(DDNET_SAVE_1).unwrap();
    assert!(loaded == fair_after(20));
    play_on(&mut loaded, 300);
    assert_eq!(positions(&loaded), [[337.0, 145.0], [203.0, 52.0]]);
}

#[test]
fn a_rollback_near_outlines_allocates_nothing() {
    // One cell has an outline of its own, which an edit removes, and a free line crosses the other.
    let cells = [Cell::new(1, 1), Cell::new(8, 2)];
    let (mut simulation, mut grid, original) = (after(0), room(), room());
    let start = simulation.snapshot();
    let mut edit_and_go_back = || {
        for cell in cells {
            simulation.apply(Command::SetTile(cell, Tile::ONE_WAY)).unwrap();
            grid.set(cell, Tile::ONE_WAY).unwrap();
        }
        assert_eq!([simulation.grid(), &grid].map(|it| it.outlines().count()), [1, 1]);
        simulation.roll_back(&start).unwrap();
        grid.clone_from(&original);
    };
    edit_and_go_back();
    assert_eq!(allocation_counter::measure(edit_and_go_back).count_total, 0);
    for restored in [simulation.grid(), &grid] {
        assert!(restored.outlines().eq(original.outlines()));
        assert!(restored.tiles_with_stand_ins().eq(original.tiles_with_stand_ins()));
        assert_eq!(restored.outlines_of(cells[0]).count(), 1);
    }
}

#[test]
fn a_snapshot_of_other_rules_is_refused() {
    let (mut teeworlds, mut ddnet) = (after(5), fair_after(5));
    let error = teeworlds.roll_back(&ddnet.snapshot()).unwrap_err();
    assert_eq!(error.to_string(), "the snapshot has rules ddnet, but the simulation has rules 0.6");
    assert!(ddnet.roll_back(&teeworlds.snapshot()).is_err());
    assert!(teeworlds == after(5) && ddnet == fair_after(5));
}

#[test]
fn a_rollback_covers_tiles_and_allocates_nothing() {
    let mut simulation = after(40);
    let (start, mut scratch) = (simulation.snapshot(), simulation.snapshot());
    let mut branch = |simulation: &mut Simulation| {
        simulation.apply(Command::SetTile(Cell::new(5, 5), Tile::SOLID)).unwrap();
        (0..100).for_each(|_| simulation.step());
        simulation.snapshot_into(&mut scratch);
        simulation.roll_back(&start).unwrap();
        scratch.checksum()
    };
    let first = branch(&mut simulation);
    assert!(simulation == after(40) && first != start.checksum());
    let allocations = allocation_counter::measure(|| assert_eq!(branch(&mut simulation), first));
    assert_eq!(allocations.count_total, 0);

    let mut elsewhere = Simulation::new(support::grid(".", 32.0)).unwrap();
    assert!(elsewhere.roll_back(&start).is_err() && elsewhere.tick() == 0);
}

#[test]
fn a_game_rolls_its_own_grid_and_bodies_back_without_allocating() {
    let (mut grid, mut bodies) = (room(), Bodies::new());
    let id = bodies.insert(Body::pushable(Aabb::new([80.0; 2], [9.0; 2]))).unwrap();
    bodies.walk(&grid, id, [1.0, 0.0]).unwrap();
    let saved = (grid.clone(), bodies.clone());
    let allocations = allocation_counter::measure(|| {
        grid.set([5, 5], Tile::SOLID).unwrap();
        bodies.walk(&grid, id, [30.0, 200.0]).unwrap();
        assert_ne!(checksum(&bodies), checksum(&saved.1));
        grid.clone_from(&saved.0);
        bodies.clone_from(&saved.1);
    });
    assert_eq!((allocations.count_total, (grid, bodies)), (0, saved));
}

/// Changes one value somewhere in a document, or drops or repeats one.
fn damage(rng: &mut Rng, document: &mut Value) {
    fn paths(value: &Value, path: String, all: &mut Vec<String>) {
        let items = value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item));
        let fields =
            value.as_object().into_iter().flatten().map(|(name, item)| (name.clone(), item));
        items.chain(fields).for_each(|(step, item)| paths(item, format!("{path}/{step}"), all));
        all.push(path);
    }
    let mut all = Vec::new();
    paths(document, String::new(), &mut all);
    let value = document.pointer_mut(&all[rng.usize(..all.len())]).unwrap();
    let whole =
        [0, 1, -1, 2, 63, 64, 255, i32::MAX.into(), i32::MIN.into(), u32::MAX.into(), i64::MAX];
    let floats = [0.0, -0.0, 1e-40, 0.3, -7.0, 65_000.0, 4e6, -4.3e6, 1e30, 3.4e38, 1e300];
    match value {
        Value::Array(items) if items.is_empty() || rng.bool() => _ = items.pop(),
        Value::Array(items) => items.push(items[0].clone()),
        Value::Bool(flag) => *flag ^= true,
        Value::Number(number) if number.is_f64() => *value = support::pick(rng, &floats).into(),
        Value::Number(_) | Value::Null => *value = support::pick(rng, &whole).into(),
        Value::String(_) | Value::Object(_) => *value = Value::Null,
    }
}

#[test]
fn a_damaged_save_is_an_error_or_plays_without_a_panic() {
    for simulation in [after(40), fair_after(20)] {
        let document = serde_json::to_value(&simulation).unwrap();
        play_damaged_saves(&document, &postcard::to_allocvec(&simulation).unwrap());
    }
    let version_1 = serde_json::from_str(SAVE_1).unwrap();
    play_damaged_saves(&version_1, include_bytes!("samples/platforms-1.postcard"));
}

fn play_damaged_saves(document: &Value, bytes: &[u8]) {
    let rng = &mut Rng::with_seed(1);
    let (mut refused, mut played) = (0, 0);
    for _ in 0..support::cases(1500) {
        let (mut document, mut bytes) = (document.clone(), bytes.to_vec());
        for _ in 0..rng.usize(1..4) {
            damage(rng, &mut document);
            let place = rng.usize(..bytes.len());
            bytes[place] = rng.u8(..);
        }
        for loaded in [serde_json::from_value(document).ok(), postcard::from_bytes(&bytes).ok()] {
            match loaded {
                None => refused += 1,
                Some(mut simulation) => {
                    play_on(&mut simulation, 8);
                    played += 1;
                }
            }
        }
    }
    assert!(refused > 500 && played > 500, "{refused} {played}");
}

#[test]
fn a_refusal_names_the_cause() {
    for (from, to, cause) in [
        ("{\"v1\":{\"level\"", "{\"v2\":{\"level\"", "unknown variant `v2`"),
        ("\"now\":{\"v2\"", "\"now\":{\"v3\"", "unknown variant `v3`"),
        ("\"size\":[12,7]", "\"size\":[12,8]", "the tiles don't fill the grid"),
        ("\"free\":[]", "\"free\":[0]", "the free places"),
        ("\"one-way+tag2\"", "\"wall\"", "unknown tile kind \"wall\""),
    ] {
        let error = serde_json::from_str::<Simulation>(&SAVE.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_save_keeps_a_drop_through_a_raft_and_a_jump_that_waits_in_a_dash() {
    let grid = support::grid(".", 16.0);
    let plank = |x| Platform::one_way(Aabb::new([x, 11.0], [16.0, 8.0]), [0.0; 2]);
    let (mut dropping, planks) = (Platformer::new([0.0; 2], [16.0; 2]), [-8.0, 8.0].map(plank));
    let mut dashing = dropping;
    dashing.dash([1.0, 0.0], 9).unwrap();
    for vertical in [0, 1, 0] {
        dropping.step(&grid, Input::NONE.with_vertical(vertical), &planks);
        dashing.step(&grid, Input::NONE.with_jump(true), &[]);
    }
    for hero in [dropping, dashing] {
        let (text, bytes) = (serde_json::to_string(&hero), postcard::to_allocvec(&hero));
        assert_eq!(serde_json::from_str::<Platformer>(&text.unwrap()).unwrap(), hero);
        assert_eq!(postcard::from_bytes::<Platformer>(&bytes.unwrap()).unwrap(), hero);
    }
}
