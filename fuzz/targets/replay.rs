#![no_main]

use tilehit_characters::replay::Replay;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(replay) = text.parse::<Replay>() else { return };
    assert_eq!(replay.to_string().parse().as_ref(), Ok(&replay));
    let level = tilehit_levels::Level::from_bytes(tilehit_fuzz::LEVEL).unwrap();
    let as_ddnet = || replay.play_ddnet(level.grid.clone(), level.to_ddnet().unwrap());
    let Ok(mut playback) = replay.play(level.grid.clone()).or_else(|_| as_ddnet()) else { return };
    while let Some(simulation) = playback.step().filter(|simulation| simulation.tick() < 40) {
        assert!(simulation.actors().all(|actor| actor.character.position().length().is_finite()));
    }
});
