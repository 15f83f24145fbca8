#![no_main]

use tilehit_characters::simulation::Rules;
use tilehit_cli::query::Subject;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut level = tilehit_levels::Level::from_bytes(tilehit_fuzz::LEVEL).unwrap();
    for (outside, rules) in [
        ("empty", Rules::V06),
        ("solid", Rules::V07),
        ("clamp", Rules::V06),
        ("clamp", Rules::Ddnet),
    ] {
        level.grid.set_outside(outside.parse().unwrap());
        let mut subject = Subject::new(&level, rules).unwrap();
        for answer in text.lines().filter_map(|line| subject.ask(line).ok()?) {
            assert!(!answer.to_string().is_empty() && answer.to_json().is_object());
        }
    }
});
