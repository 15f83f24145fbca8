//! Replays: their text, their errors, and what playing one costs.

use tilehit::classic::Rules;
use tilehit::ddnet::Layers;
use tilehit::sweep::Response;
use tilehit::{Aabb, ErrorKind, Filter};
use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Character, Kind, Map, Setting};

use crate::support;

/// Frozen: it has every kind of line, and must read and play like this in every release.
const SAMPLE: &str = include_str!("samples/first.replay");
const ROOM: &str =
    "############|#..........#|#..........#|#...==.....#|#......./..#|#....../#..#|############";

fn error(text: &str) -> String {
    text.parse::<Replay>().unwrap_err().to_string()
}

#[test]
fn the_frozen_sample_is_written_back_as_it_was() {
    assert_eq!(SAMPLE.parse::<Replay>().unwrap().to_string(), SAMPLE);
}

#[test]
fn the_frozen_sample_plays_as_it_did() {
    let replay: Replay = SAMPLE.parse().unwrap();
    let mut playback = replay.play(support::grid(ROOM, 32.0)).unwrap();
    let mut segments = 0;
    while let Some(simulation) = playback.step() {
        segments += simulation.segments().count();
    }
    let ends = playback
        .simulation()
        .actors()
        .map(|actor| (actor.character.kind(), actor.character.position().to_array()));
    let recorded = vec![
        (Kind::Tee, [172.0, 49.0]),
        (Kind::Platformer, [44.0, 178.0]),
        (Kind::Walker, [194.85654, 163.0367]),
        (Kind::Platformer, [310.0, 82.0]),
    ];
    assert_eq!((ends.collect::<Vec<_>>(), segments), (recorded, 8));
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let messy = format!(
        "\u{feff}# é\r\n\r\n{}",
        SAMPLE.to_uppercase().replace(' ', " \t").replace('\n', " # note\r\n")
    );
    assert_eq!(messy.parse::<Replay>(), SAMPLE.parse());
    assert_eq!(messy.replace('\n', "").parse::<Replay>(), SAMPLE.parse());
}

#[test]
fn errors_have_a_kind() {
    for (text, kind) in [
        ("spawn 1", ErrorKind::Malformed),
        ("spawn 1 2 dragon", ErrorKind::NotFound),
        ("spawn 1e9 2", ErrorKind::OutOfRange),
        (&"remove 1 0\n".repeat(4_000_001), ErrorKind::TooLarge),
    ] {
        assert_eq!(text.parse::<Replay>().unwrap_err().kind(), kind, "{text:.20}");
    }
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (text, message) in [
        ("spawn 1 2\n\njump 1\nend 1", "line 3: unknown line \"jump\""),
        ("spawn 1 2\ninput 1 1 0 0 0 0 0\nend 1", "line 2: unknown tee 1"),
        (
            "spawn 1 2\ninput 1 0 2 0 0 0 0\nend 1",
            "line 2: DIRECTION must be -1, 0 or 1, not \"2\"",
        ),
        ("spawn 1 nan\nend 1", "line 1: Y must be a finite number"),
        ("spawn 1\nend 1", "line 1: Y is missing"),
        ("end 1 2", "line 1: \"2\" is one word too many"),
        ("end 1\nend 2", "line 2: there is an `end` on line 1"),
        ("spawn 1 2\n", "line 1: the replay has no `end"),
        ("tune 1 hook_length 0\nend 1", "line 1: hook_length must be at least 0.01"),
        ("tune 1 walker.response hop\nend 1", "line 1: VALUE must be slide or each-axis or refuse"),
    ] {
        assert!(error(text).starts_with(message), "{}", error(text));
    }
    assert!(error(&"spawn 0 0\n".repeat(65)).starts_with("line 65: too many tees"));
    let replay: Replay = "end 1\ntile 1 5 0 solid".parse().unwrap();
    assert_eq!(replay.play(support::grid(".", 32.0)).unwrap_err().line(), Some(2));
}

#[test]
fn a_replay_takes_a_bare_grid_or_a_map_of_its_own_rules() {
    let grid = || support::grid(".", 32.0);
    let ddnet = || Map::ddnet(grid(), Layers::new([1, 1]).unwrap());
    let play = |rules: &str, map: Map| {
        let replay: Replay = format!("rules {rules}\nend 1").parse().unwrap();
        match replay.play(map) {
            Ok(playback) => playback.simulation().rules().to_string(),
            Err(error) => error.to_string(),
        }
    };
    assert_eq!(play("0.7", grid().into()), "0.7");
    assert_eq!(play("0.7", Map::teeworlds(grid(), Rules::V07)), "0.7");
    assert_eq!(play("ddnet", ddnet()), "ddnet");
    assert!(play("ddnet", grid().into()).contains("needs the map's layers"));
    assert_eq!(play("0.6", ddnet()), "the replay has rules 0.6, but the map has rules ddnet");
    assert_eq!(
        play("0.6", Map::teeworlds(grid(), Rules::V07)),
        "the replay has rules 0.6, but the map has rules 0.7"
    );
}

#[test]
fn every_setting_is_found_by_its_name() {
    for setting in Setting::all() {
        assert_eq!(setting.to_string().to_uppercase().parse(), Ok(setting));
    }
    for name in ["tee.gravity", "walker.jump_speed", "platformer.", "jump_speed"] {
        assert_eq!(name.parse::<Setting>().unwrap_err().kind(), ErrorKind::NotFound, "{name}");
    }
}

#[test]
fn a_new_wall_pushes_every_kind_of_character_out() {
    for (spawn, tile_size) in
        [("80 177", 32.0), ("80 177", 8.0), ("80 170 platformer", 32.0), ("64 160 walker", 32.0)]
    {
        let replay: Replay = format!("spawn {spawn}\ntile 5 2 5 solid\nend 6").parse().unwrap();
        let mut playback = replay.play(support::grid(ROOM, tile_size)).unwrap();
        while playback.step().is_some() {}
        let simulation = playback.simulation();
        let hitbox = match simulation.actor(0).unwrap().character {
            Character::Tee(tee) => {
                Aabb::new(simulation.tee_to_level(tee.position), [tile_size * 0.875; 2])
            }
            Character::Platformer(platformer) => platformer.hitbox(),
            Character::Walker(walker) => walker.hitbox(),
            _ => unreachable!(),
        };
        assert!(!simulation.grid().overlaps(hitbox, Filter::default()), "{spawn}");
    }
}

#[test]
fn a_body_far_away_changes_nothing_for_the_rest() {
    let end = |extra: &str| {
        let text = "spawn 40 100 walker\nspawn 200 60 platformer\nplatform 1 90 110 16 64 0 0 0\n\
            platform 1 200 84 64 8 0 0.125 0\ninput 1 0 1 0 0 0 0\nend 100\n";
        let replay: Replay = format!("{text}{extra}").parse().unwrap();
        let mut playback = replay.play(support::grid(".", 32.0)).unwrap();
        while playback.step().is_some() {}
        playback.simulation().actors().map(|actor| actor.character.position()).collect::<Vec<_>>()
    };
    assert_eq!(end("body 0 0 trigger 9000 0 1 1 empty 65000 0 0"), end(""));
    // The walker has passed through one platform, and the platformer has sunk with the other.
    assert_eq!(end(""), [[340.0, 100.0].into(), [200.0, 78.5].into()]);
}

#[test]
fn ticks_and_queries_allocate_nothing() {
    let grid = support::grid(ROOM, 32.0);
    let replay: Replay =
        SAMPLE.replace("end 120", "input 130 0 1 1 1 5 -9\nend 5000").parse().unwrap();
    let mut playback = replay.play(grid.clone()).unwrap();
    (0..120).for_each(|_| _ = playback.step());
    let allocations = allocation_counter::measure(|| {
        while playback.step().is_some() {}
        let (aabb, filter) = (Aabb::new([240.0, 170.0], [20.0; 2]), Filter::default());
        let moved = grid.sweep(aabb, [300.0, -70.0], Response::Bounce(1.0), filter);
        assert!(grid.overlaps(aabb, filter) && grid.tiles_crossed(&moved).count() > 0);
        assert!(
            grid.push_out(aabb, 99.0, filter).is_some()
                && grid.cast_box(aabb, [9.0; 2], filter).is_some()
        );
        assert!(grid.cast_ray([50.0; 2], [900.0, 70.0], filter).is_some());
        assert!(
            grid.classic(Rules::V07).unwrap().intersect_line([50.0; 2], [900.0, 70.0]).is_some()
        );
    });
    assert_eq!(allocations.count_total, 0);
}
