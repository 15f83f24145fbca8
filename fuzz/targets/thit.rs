#![no_main]

// With the right checksum, or nothing would get past it.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    tilehit_fuzz::read(
        &[*b"THIT", 1_u32.to_le_bytes(), crc32fast::hash(data).to_le_bytes()].concat(),
        data,
    );
});
