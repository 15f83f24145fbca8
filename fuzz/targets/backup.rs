#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| _ = tilehit_editor::Backup::from_bytes(data));
