#!/usr/bin/env bash
# Builds the package into dist. The wasm32 target comes from rustup, or else from conda-forge.
set -euo pipefail
cd "$(dirname "$0")"

triple=wasm32-unknown-unknown
target=${CARGO_TARGET_DIR:-$PWD/target}
wasm_path=$PATH
if [[ ! -d $(rustc --print target-libdir --target "$triple") ]] && ! rustup target add "$triple" 2>/dev/null; then
    command -v micromamba >/dev/null || { echo "this needs the $triple target, rustup or micromamba" >&2; exit 2; }
    version=1.96.0
    toolchain=${TILEHIT_TOOLCHAINS:-$target/toolchains}/$version
    [[ -d $toolchain ]] || micromamba create -y -q -p "$toolchain" -c conda-forge "rust=$version" "rust-std-$triple=$version"
    wasm_path=$toolchain/bin:$PATH
fi

PATH=$wasm_path cargo build --locked --release --target "$triple" --target-dir "$target/js"
rm -rf dist
cargo run --locked -p tilehit-js-glue -- "$target/js/$triple/release/tilehit_js.wasm" dist
cp src/index.js ../../LICENSE-* dist
tsc --ignoreConfig --allowJs --declaration --emitDeclarationOnly --module nodenext --types node dist/index.js
