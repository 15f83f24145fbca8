#![no_main]

use tilehit::classic::Rules;
use tilehit_cli::query::{NumberedBodies, Query};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut grid = tilehit_levels::Level::from_bytes(tilehit_fuzz::LEVEL).unwrap().grid;
    let mut bodies = NumberedBodies::default();
    for query in text.lines().filter_map(|line| Query::parse(line).ok()?) {
        for (outside, rules) in
            [("empty", Rules::V06), ("solid", Rules::V07), ("clamp", Rules::V06)]
        {
            grid.set_outside(outside.parse().unwrap());
            if let Ok(answer) = query.ask(&grid, &mut bodies, rules) {
                assert!(!answer.to_string().is_empty() && answer.to_json().is_object());
            }
        }
    }
});
