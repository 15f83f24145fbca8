//! Names the vector code that a build has: `cfg(sse2)` and `cfg(avx2)`.

use std::env;

fn main() {
    let has_feature = |name: &str| env::var_os(format!("CARGO_FEATURE_{name}")).is_some();
    let is_x86_64 = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64");
    let sse2 = is_x86_64 && !has_feature("__PORTABLE");
    // Only `std` can ask the processor whether it has AVX2.
    let avx2 = sse2 && has_feature("STD");

    println!("cargo::rerun-if-changed=build.rs");
    for (name, is_on) in [("sse2", sse2), ("avx2", avx2)] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_on {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
