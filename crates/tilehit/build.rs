//! Names the vector code that a build has: `cfg(sse2)`, `cfg(avx2)`, `cfg(neon)` and `cfg(simd128)`.

use std::env;

fn main() {
    let has_feature = |name: &str| env::var_os(format!("CARGO_FEATURE_{name}")).is_some();
    let target_has = |key: &str, wanted: &str| {
        let values = env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
        values.split(',').any(|value| value == wanted)
    };
    let can_use = |arch, vectors| {
        target_has("ARCH", arch)
            && target_has("FEATURE", vectors)
            && target_has("ENDIAN", "little")
            && !has_feature("__PORTABLE")
    };
    let sse2 = can_use("x86_64", "sse2");
    let names = [
        ("sse2", sse2),
        // Only `std` can ask the processor whether it has AVX2.
        ("avx2", sse2 && has_feature("STD")),
        ("neon", can_use("aarch64", "neon")),
        ("simd128", can_use("wasm32", "simd128")),
    ];

    println!("cargo::rerun-if-changed=build.rs");
    for (name, is_on) in names {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_on {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
