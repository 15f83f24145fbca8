#![no_main]

use tilehit::classic::Rules;
use tilehit_cli::query::Query;

libfuzzer_sys::fuzz_target!(|line: &str| {
    let Ok(Some(query)) = Query::parse(line) else { return };
    let mut grid = tilehit_levels::Level::from_bytes(tilehit_fuzz::LEVEL).unwrap().grid;
    for (outside, rules) in [("empty", Rules::V06), ("solid", Rules::V07), ("clamp", Rules::V06)] {
        grid.set_outside(outside.parse().unwrap());
        let answer = query.ask(&grid, rules).unwrap();
        assert!(!answer.to_string().is_empty() && answer.to_json().is_object());
    }
});
