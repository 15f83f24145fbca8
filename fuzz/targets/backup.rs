#![no_main]

use tilehit_editor::Backup;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(bytes) = Backup::from_bytes(data).ok().and_then(|backup| backup.to_bytes().ok()) {
        Backup::from_bytes(&bytes).unwrap();
    }
});
