#![no_main]

use tilehit_levels::TileRules;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rules) = text.parse::<TileRules>() {
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
});
