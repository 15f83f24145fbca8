#!/usr/bin/env bash
# Builds the package into dist or, given `window`, the window into window/dist. Given `lint`, it runs
# clippy on both. The wasm32 target comes from rustup, or else from conda-forge.
# TILEHIT_PROFILE=dev makes an unoptimised build, which is quicker.
set -euo pipefail
cd "$(dirname "$0")"

triple=wasm32-unknown-unknown
target=${CARGO_TARGET_DIR:-$PWD/target}
profile=${TILEHIT_PROFILE:-release}
wasm_path=$PATH
if [[ ! -d $(rustc --print target-libdir --target "$triple") ]] && ! rustup target add "$triple" 2>/dev/null; then
    command -v micromamba >/dev/null || { echo "this needs the $triple target, rustup or micromamba" >&2; exit 2; }
    version=1.96.0
    toolchain=${TILEHIT_TOOLCHAINS:-$target/toolchains}/$version
    [[ -d $toolchain ]] || micromamba create -y -q -p "$toolchain" -c conda-forge "rust=$version" "rust-std-$triple=$version"
    wasm_path=$toolchain/bin:$PATH
fi

wasm_cargo() {
    PATH=$wasm_path RUSTFLAGS="-C target-feature=+simd128" cargo "$1" --locked --target "$triple" --target-dir "$target/wasm" "${@:2}"
}

# Builds a crate, and writes its module and JavaScript into a folder.
build_module() {
    local crate=$1 folder=$2
    wasm_cargo build --profile "$profile" -p "$crate"
    rm -rf "$folder"
    cargo run --locked -p tilehit-js-glue -- "$target/wasm/$triple/${profile/dev/debug}/${crate//-/_}.wasm" "$folder"
    cp ../../LICENSE-* "$folder"
}

case ${1:-package} in
package)
    build_module tilehit-js dist
    cp src/index.js dist
    tsc --ignoreConfig --allowJs --declaration --emitDeclarationOnly --module nodenext --types node dist/index.js
    ;;
window)
    build_module tilehit-web window/dist
    cp window/site/* window/dist
    cp node_modules/idb-keyval/dist/index.js window/dist/idb-keyval.js
    cp node_modules/idb-keyval/dist/index.d.ts window/dist/idb-keyval.d.ts
    cp node_modules/idb-keyval/LICENCE window/dist/LICENSE-idb-keyval
    ;;
lint)
    wasm_cargo clippy -p tilehit-js -p tilehit-web -- -D warnings
    ;;
*)
    echo "use package, window or lint" >&2
    exit 2
    ;;
esac
