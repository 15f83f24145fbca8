//! Fails if a page has an example that nothing runs.
//!
//! | Block | Is run by |
//! | --- | --- |
//! | A whole Rust program | A test that `build.rs` writes |
//! | Python | `bindings/python/tests/test_docs.py` |
//! | JavaScript | `bindings/js/tests/node.test.js` |
//! | A command that starts with `tilehit` | `tests/docs_commands.rs` |
//! | Any other block or command | The scaffold, test or script of `.ci` that names it |
//!
//! To name an example, write the word `example`, the page, and in quotes a piece of its text, on one line.

use std::fs;

use tilehit_api_tests::{Block, blocks, checkout};

/// The folders whose files can name an example.
const RUNNERS: [&str; 4] =
    [".ci", "crates/api-tests/scaffolds", "crates/api-tests/tests", "crates/api-tests/tests/docs"];

/// The starts of the commands that no check can run. CI compiles each of these programs.
const CANNOT_RUN: [&str; 6] = [
    // These wait for a player. Each one's `tests/play.rs` plays the same game without its window.
    "cargo run -p keep",
    "cargo run -p ascent",
    // These measure speed for minutes, on files that belong to other people.
    "cargo bench -p tilehit-bench",
    "cargo run --release --manifest-path bench/peers/Cargo.toml",
    "cargo run --release --manifest-path bench/path-peers/Cargo.toml",
    "cargo run --release -p tilehit-studio --features window --example frame_cost",
];

/// An example that a runner names.
struct Named {
    page: String,
    text: String,
}

/// Reads `example PAGE 'TEXT'` in a script or a scaffold, and `example("PAGE", "TEXT")` in a test.
fn named_in(line: &str) -> Option<Named> {
    let (_, arguments) = line.split_once("example ").or_else(|| line.split_once("example(\""))?;
    let (page, rest) = arguments.split_once(".md")?;
    let (text, _) = match rest.strip_prefix(" '") {
        Some(quoted) => quoted.split_once('\'')?,
        None => rest.strip_prefix("\", \"")?.split_once('"')?,
    };
    Some(Named { page: format!("{page}.md"), text: text.to_owned() })
}

fn named_examples() -> Vec<Named> {
    let mut named = Vec::new();
    for folder in RUNNERS {
        for entry in fs::read_dir(checkout().join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.is_file() {
                named.extend(fs::read_to_string(path).unwrap().lines().filter_map(named_in));
            }
        }
    }
    named
}

/// The parts of a block that nothing runs. Each command of a shell block is a part of its own.
fn parts_not_run<'a>(block: &'a Block, named: &[Named]) -> Vec<&'a str> {
    let is_named =
        |code: &str| named.iter().any(|name| name.page == block.page && code.contains(&name.text));
    if block.language == "sh" {
        let mut commands = block.commands();
        commands.retain(|command| !command.starts_with("tilehit ") && !is_named(command));
        commands.retain(|command| !CANNOT_RUN.iter().any(|start| command.starts_with(start)));
        return commands;
    }
    let is_always_run = block.is_rust_program() || ["python", "js"].contains(&&*block.language);
    if is_always_run || is_named(&block.code) { Vec::new() } else { vec![&block.code] }
}

#[test]
fn every_example_is_run() {
    let named = named_examples();
    let mut missed = String::new();
    for block in blocks() {
        for part in parts_not_run(&block, &named) {
            missed += &format!("\n{}:{}: {part}", block.page, block.line);
        }
    }
    assert!(missed.is_empty(), "nothing runs these examples; see {}:{missed}", file!());
}

/// A slow script would find a stale name too, but much later.
#[test]
fn every_name_finds_one_example() {
    for Named { page, text } in named_examples() {
        tilehit_api_tests::example(&page, &text);
    }
    let blocks = blocks();
    for start in CANNOT_RUN {
        let mut commands = blocks.iter().flat_map(Block::commands);
        assert!(commands.any(|command| command.starts_with(start)), "no page shows `{start}`");
    }
}

#[test]
fn a_new_block_or_command_is_noticed() {
    let new = |language: &str, code: &str| Block {
        page: "docs/c.md".into(),
        line: 1,
        language: language.into(),
        code: code.into(),
    };
    let named = named_examples();
    for language in ["rust", "rust,ignore", "c", "php", "toml", ""] {
        assert_eq!(parts_not_run(&new(language, "new"), &named), ["new"]);
    }
    assert_eq!(parts_not_run(&new("sh", "tilehit demo\nmake new\n"), &named), ["make new"]);
}
