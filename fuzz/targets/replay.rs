#![no_main]

use tilehit_characters::replay::Replay;
use tilehit_characters::simulation::{Map, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(replay) = text.parse::<Replay>() else { return };
    assert_eq!(replay.to_string().parse().as_ref(), Ok(&replay));
    let level = tilehit_levels::Level::from_bytes(tilehit_fuzz::LEVEL).unwrap();
    let map = match replay.rules() {
        Rules::Ddnet => Map::ddnet(level.grid.clone(), level.to_ddnet().unwrap()),
        _ => Map::from(level.grid.clone()),
    };
    let mut playback = match replay.play(map) {
        Ok(playback) => playback,
        // A replay that reads can only be refused for a tile that this level doesn't have.
        Err(error) => return assert!(error.to_string().contains("outside the grid"), "{error}"),
    };
    for _ in 0..replay.ticks().min(40) {
        let simulation = playback.step().expect("a replay plays to its end");
        assert!(simulation.actors().all(|actor| actor.character.position().length().is_finite()));
    }
});
