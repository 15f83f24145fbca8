#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| tilehit_fuzz::read(b";\n", data));
