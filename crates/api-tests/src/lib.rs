//! Reads the examples out of `README.md` and `docs/`, so that the tests run what the pages say.
//!
//! A test names an example by its page and by a piece of text that no other block on that page has.
//! `tests/docs/coverage.rs` says what runs each kind of block, and fails if nothing does.

use std::fs;
use std::path::{Path, PathBuf};

/// A code block of the docs.
#[derive(Debug)]
pub struct Block {
    /// The page's path in the checkout, such as `docs/c.md`.
    pub page: String,
    /// The number of the line on which the block starts.
    pub line: usize,
    /// The word after the opening fence. An indented block has none.
    pub language: String,
    /// The block's lines, without the fences or the indent.
    pub code: String,
}

impl Block {
    /// Whether this is Rust that needs no scaffold around it.
    pub fn is_rust_program(&self) -> bool {
        self.language == "rust" && self.code.contains("fn main()")
    }

    /// The commands of a shell block, without their comments. Any other block has none.
    pub fn commands(&self) -> Vec<&str> {
        let mut commands = Vec::new();
        if self.language == "sh" {
            for line in self.code.lines() {
                let command = line.split_once(" #").map_or(line, |(command, _)| command).trim();
                if !command.is_empty() && !command.starts_with('#') {
                    commands.push(command);
                }
            }
        }
        commands
    }
}

/// The folder that holds `README.md`.
pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Every code block of the README and of the pages in `docs/`.
pub fn blocks() -> Vec<Block> {
    let mut pages = vec!["README.md".to_owned()];
    for entry in fs::read_dir(checkout().join("docs")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") {
            pages.push(format!("docs/{name}"));
        }
    }
    pages.sort();
    pages.iter().flat_map(|page| blocks_on(page)).collect()
}

/// The code of the block on a page that contains some text.
///
/// # Panics
///
/// Unless there is exactly one such block.
pub fn example(page: &str, text: &str) -> String {
    let mut found = blocks_on(page);
    found.retain(|block| block.code.contains(text));
    assert!(found.len() == 1, "{} blocks of {page} contain `{text}`, and one must", found.len());
    found.remove(0).code
}

fn blocks_on(page: &str) -> Vec<Block> {
    parse(page, &fs::read_to_string(checkout().join(page)).unwrap())
}

fn parse(page: &str, markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = (1..).zip(markdown.lines()).peekable();
    let mut previous = "";
    while let Some((number, line)) = lines.next() {
        let mut block =
            Block { page: page.into(), line: number, language: String::new(), code: String::new() };
        if let Some(language) = line.strip_prefix("```") {
            block.language = language.into();
            for (_, line) in lines.by_ref().take_while(|(_, line)| *line != "```") {
                block.code += &format!("{line}\n");
            }
            blocks.push(block);
        } else if line.contains("```") || line.contains("~~~") {
            // The tests of the other languages would not see such a block.
            panic!("{page}:{number}: open a block with three backticks at the start of a line");
        } else if previous.is_empty() && line.starts_with("    ") {
            block.code = format!("{}\n", &line[4..]);
            while let Some((_, line)) = lines.next_if(|(_, line)| line.starts_with("    ")) {
                block.code += &format!("{}\n", &line[4..]);
            }
            blocks.push(block);
        }
        previous = line;
    }
    blocks
}

#[test]
fn fenced_and_indented_blocks_are_found() {
    let page =
        "- An item\n    that goes on.\n\n```sh\nls # Lists.\n\n    pwd\n```\n\n    A B\n    C\n";
    let [shell, indented] = &parse("page.md", page)[..] else { panic!("there are two blocks") };
    assert_eq!((shell.line, shell.commands()), (4, vec!["ls", "pwd"]));
    assert_eq!((indented.line, indented.code.as_str()), (10, "A B\nC\n"));
}
