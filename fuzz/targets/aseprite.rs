#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| tilehit_fuzz::read(b"\0\0\0\0\xe0\xa5", data));
