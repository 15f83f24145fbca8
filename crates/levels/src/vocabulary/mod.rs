//! The names that people give to collision. One vocabulary serves layers, tiles, shapes, objects
//! and values.

mod claims;
mod entities;
mod layers;

pub(crate) use claims::{Claim, Subject, split_user_text};
pub(crate) use entities::entity_named;
pub(crate) use layers::{
    is_collision_name, is_ground_name, is_marker_name, is_wall_name, solid_mark,
};

/// A property's text as a truth value, if it is one.
pub(crate) fn truth(value: &str) -> Option<bool> {
    let is_any =
        |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(value.trim()));
    if is_any(["true", "1", "yes"]) {
        Some(true)
    } else if is_any(["false", "0", "no"]) {
        Some(false)
    } else {
        None
    }
}

/// The lower-case words of a name such as `PlayerStart`, `one_way` or `wall2`. No name that means
/// anything is long, so only its start is read.
pub(crate) fn words(name: &str) -> Vec<String> {
    const MAX_LETTERS: usize = 200;
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars().take(MAX_LETTERS) {
        if previous.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn has_any(words: &[String], known: &[&str]) -> bool {
    words.iter().any(|word| known.contains(&word.as_str()))
}
