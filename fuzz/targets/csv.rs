#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| tilehit_fuzz::read(b"0,", data));
