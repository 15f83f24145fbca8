//! Turns the Rust examples of the docs into the tests that `tests/docs/main.rs` includes.
//!
//! A whole program becomes a test that calls its `main`. A fragment goes into a file of `scaffolds/`,
//! in place of the comment that names it: `// example PAGE 'TEXT'`.

#[path = "src/lib.rs"]
#[allow(dead_code)]
mod docs;

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let thit_sample = "../levels/tests/samples/version-1.thit";
    for path in ["../../README.md", "../../docs", "scaffolds", thit_sample] {
        println!("cargo::rerun-if-changed={path}");
    }

    let mut tests = String::new();
    for block in docs::blocks() {
        if block.is_rust_program() {
            let page = block.page.to_lowercase().replace(['/', '.', '-'], "_");
            let test = "#[test] fn runs() { crate::enter_game_folder(); main().unwrap(); }";
            writeln!(tests, "mod {page}_line_{} {{\n{}{test}\n}}", block.line, block.code)?;
        }
    }
    for entry in fs::read_dir("scaffolds")? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().display();
        writeln!(tests, "mod {name} {{\n{}}}", with_examples(&fs::read_to_string(&path)?))?;
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("examples.rs"), tests)?;
    // The example in docs/thit.md embeds this file, which has to lie beside its source.
    fs::write(out.join("level.thit"), fs::read(thit_sample)?)?;
    Ok(())
}

fn with_examples(scaffold: &str) -> String {
    let mut code = String::new();
    for line in scaffold.lines() {
        let named = line.trim().strip_prefix("// example ").and_then(|rest| rest.split_once(' '));
        match named {
            Some((page, text)) => code += &docs::example(page, text.trim_matches('\'')),
            None => code += &format!("{line}\n"),
        }
    }
    code
}
