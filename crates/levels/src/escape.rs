//! Text from a file on its way to a terminal, where it must stay text.

use std::fmt::{self, Write};

/// The most letters of a name that a message repeats.
const MAX_QUOTED: usize = 120;

/// Controls, line separators, and the marks that change the direction of text.
fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with its control characters escaped.
pub fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unsafe(letter) {
            escaped.extend(letter.escape_default())
        } else {
            escaped.push(letter)
        }
    }
    escaped
}

/// The same JSON, with the control characters escaped that JSON itself allows in a string.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if letter > ' ' && is_unsafe(letter) {
            _ = write!(escaped, "\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// A name for a message: in quotes, escaped, and cut short if it is absurdly long.
pub fn quoted(name: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| match name.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => write!(f, "{:?}…", &name[..end]),
        None => write!(f, "{name:?}"),
    })
}
