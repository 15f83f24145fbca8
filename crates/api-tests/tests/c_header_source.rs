//! The committed C headers are those that the source generates. `TILEHIT_BLESS=1` rewrites them.

use std::path::Path;

/// PHP's FFI has no preprocessor, so its header has enums for constants, and no includes.
fn without_preprocessor(header: &str) -> String {
    let mut text =
        String::from("#define FFI_SCOPE \"tilehit\"\n#define FFI_LIB \"libtilehit_c.so\"\n");
    text +=
        "// tilehit.h for PHP's FFI, and others without a preprocessor. Generated from crates/c.\n";
    let mut is_for_cpp = false;
    for line in header.lines().skip_while(|line| !line.starts_with('#')) {
        is_for_cpp = line == "#ifdef __cplusplus" || is_for_cpp && !line.starts_with("#endif");
        let constant = line.strip_prefix("#define ").and_then(|rest| rest.split_once(' '));
        let is_comment = line.is_empty() || line.trim_start().starts_with("//");
        if let Some((name, value)) = constant {
            text += &format!("enum {{ {name} = {value} }};\n");
        } else if !(is_for_cpp || is_comment || line.starts_with('#')) {
            text += &format!("{line}\n");
        }
    }
    text
}

#[test]
fn the_headers_are_up_to_date() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../c");
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    let header = String::from_utf8(header).unwrap();
    for (name, text) in [("tilehit_ffi.h", without_preprocessor(&header)), ("tilehit.h", header)] {
        let path = folder.join("include").join(name);
        if std::env::var_os("TILEHIT_BLESS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let is_current = std::fs::read_to_string(path).unwrap() == text;
        assert!(is_current, "run `TILEHIT_BLESS=1 cargo test -p tilehit-api-tests`");
    }
}
