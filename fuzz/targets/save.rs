#![no_main]

use tilehit_characters::simulation::Simulation;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loaded = serde_json::from_slice(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok());
    let Some(mut simulation): Option<Simulation> = loaded else { return };
    let start = simulation.snapshot();
    (0..10).for_each(|_| simulation.step());
    simulation.roll_back(&start).unwrap();
    assert_eq!(simulation.snapshot().checksum(), start.checksum());
});
