//! Release 2 kept a simulation's platforms in a list, and they are fixed bodies now. Its replays
//! and saves must go on as they did.
//!
//! Release 2 itself wrote the samples: the save after tick 60, when both platformers are riding and
//! one platform is still to come, and the trace of every tenth tick.

use std::fmt::Write;

use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::Simulation;

use crate::support;

const ROOM: &str =
    "############|#..........#|#..........#|#...==.....#|#......./..#|#....../#..#|############";
const SAVED_AFTER: u32 = 60;

struct Sample {
    replay: &'static str,
    save: &'static str,
    trace: &'static str,
}

const ONLY_PLATFORMS: Sample = Sample {
    replay: include_str!("samples/platforms.replay"),
    save: include_str!("samples/platforms-1.json"),
    trace: include_str!("samples/platforms.trace"),
};
const WITH_BODIES: Sample = Sample {
    replay: include_str!("samples/platforms-and-bodies.replay"),
    save: include_str!("samples/platforms-and-bodies-1.json"),
    trace: include_str!("samples/platforms-and-bodies.trace"),
};

/// Plays the rest of a sample's replay in a simulation, and compares that with the sample's trace.
fn assert_goes_on_as_recorded(mut simulation: Simulation, sample: &Sample) {
    let replay: Replay = sample.replay.parse().unwrap();
    let start = simulation.tick();
    let mut trace = String::new();
    for tick in start + 1..=replay.ticks() {
        for (_, command) in replay.commands().filter(|&(due, _)| due == tick) {
            simulation.apply(command).unwrap();
        }
        simulation.step();
        if tick % 10 == 0 {
            for actor in simulation.actors() {
                let [x, y] = actor.character.position().to_array();
                let [speed_x, speed_y] = actor.velocity.to_array();
                writeln!(trace, "{tick} {} {x:?} {y:?} {speed_x:?} {speed_y:?}", actor.id).unwrap();
            }
        }
    }
    let rows_before_start = 3 * start as usize / 10;
    let recorded: Vec<_> = sample.trace.lines().skip(rows_before_start).collect();
    assert_eq!(trace.lines().collect::<Vec<_>>(), recorded);
}

fn after(ticks: u32, sample: &Sample) -> Simulation {
    let replay: Replay = sample.replay.parse().unwrap();
    let mut playback = replay.play(support::grid(ROOM, 32.0)).unwrap();
    for _ in 0..ticks {
        playback.step();
    }
    playback.simulation().clone()
}

#[test]
fn an_old_replay_with_platforms_plays_as_it_did() {
    for sample in [ONLY_PLATFORMS, WITH_BODIES] {
        assert_goes_on_as_recorded(after(0, &sample), &sample);
    }
}

#[test]
fn an_old_save_with_riders_goes_on_as_it_did() {
    for sample in [ONLY_PLATFORMS, WITH_BODIES] {
        let loaded: Simulation = serde_json::from_str(sample.save).unwrap();
        assert_eq!(loaded.tick(), SAVED_AFTER);
        let saved_again = serde_json::to_string(&loaded).unwrap();
        assert_goes_on_as_recorded(loaded, &sample);
        assert_goes_on_as_recorded(serde_json::from_str(&saved_again).unwrap(), &sample);
    }
    let binary = include_bytes!("samples/platforms-1.postcard");
    assert_goes_on_as_recorded(postcard::from_bytes(binary).unwrap(), &ONLY_PLATFORMS);
}

#[test]
fn an_old_saves_platforms_become_bodies_with_no_number() {
    let loaded: Simulation = serde_json::from_str(ONLY_PLATFORMS.save).unwrap();
    let bodies: Vec<_> =
        loaded.bodies().map(|(number, body)| (number, body.kind.to_string())).collect();
    assert_eq!(bodies, [(None, "solid".to_owned()), (None, "one-way".to_owned())]);
    assert!(loaded == after(SAVED_AFTER, &ONLY_PLATFORMS));
}

#[test]
fn an_old_save_opens_even_if_a_platform_has_left_the_limits() {
    let mut save: serde_json::Value = serde_json::from_str(ONLY_PLATFORMS.save).unwrap();
    save["v1"]["now"]["v1"]["platforms"][0]["aabb"]["center"]["x"] = 9e6.into();
    let loaded: Simulation = serde_json::from_value(save).unwrap();
    let (_, platform) = loaded.bodies().next().unwrap();
    assert_eq!(platform.aabb.center.x, tilehit::MAX_COORDINATE);
}

#[test]
fn a_rider_on_both_a_platform_and_a_body_follows_the_platform_as_it_did() {
    for tick_of_body in [0, 2] {
        let text = format!(
            "spawn 200 90 platformer\nplatform 0 200 112 64 16 1 0 0\n\
            body {tick_of_body} 0 fixed 200 112 64 16 solid -1 0 0\nend 10"
        );
        let replay: Replay = text.parse().unwrap();
        let mut playback = replay.play(support::grid(ROOM, 32.0)).unwrap();
        while playback.step().is_some() {}
        let rider = playback.simulation().actor(0).unwrap().character;
        assert_eq!(rider.position(), [210.0, 90.0].into());
    }
}
