//! Finds the forms of "collide", which people inflect, misspell and join to other words.

use super::claims::OTHER_CONCERNS;

/// The word that stands for every form. It speaks for a property or a layer even among other words.
pub(super) const COLLIDE: &str = "collide";

pub(super) const SIDES: [&str; 6] = ["up", "top", "down", "bottom", "left", "right"];

/// Each stem is long enough to leave out `coliseum` and `collectible`.
#[rustfmt::skip]
const STEMS: [&str; 13] = [
    "collid", "colid", "collisi", "colisi", "collissi", "colissi", "collison", "colisa", "colisã",
    "coliso", "kollisi", "kollid", "коллизи",
];

/// Adds a lower-case word to a name's words. A form of "collide" is added as [`COLLIDE`], and apart
/// from what is joined to it, as in `nocollision` or `collisiongroup`.
pub(super) fn push_word(word: String, words: &mut Vec<String>) {
    let Some((before, after)) = around_stem(&word) else {
        words.push(word);
        return;
    };
    if before == "un" {
        words.push("non".to_owned());
    } else if !before.is_empty() {
        words.push(before.to_owned());
    }
    words.push(COLLIDE.to_owned());
    // The shortest concerns would be found in the form's own ending, as `on` is in `collision`.
    let concerns = OTHER_CONCERNS.iter().filter(|concern| concern.len() > 2);
    if let Some(last) = concerns.chain(&SIDES).find(|last| after.ends_with(**last)) {
        words.push((*last).to_owned());
    }
}

/// What comes before a stem in a word, and what comes after it.
fn around_stem(word: &str) -> Option<(&str, &str)> {
    for (start, letter) in word.char_indices() {
        if !matches!(letter, 'c' | 'k' | 'к') {
            continue;
        }
        for stem in STEMS {
            if let Some(after) = word[start..].strip_prefix(stem) {
                return Some((&word[..start], after));
            }
        }
    }
    None
}
