//! The names that people give to collision. One vocabulary serves layers, tiles, shapes, objects
//! and values.

mod claims;
mod collide;
mod entities;
mod layers;
mod props;
mod values;

pub(crate) use claims::{
    Claim, Subject, is_for_others_than_the_player, is_naming_property, is_unclear_property,
    names_more_than_a_wall, split_user_text,
};
pub(crate) use entities::{entity_named, names_only_a_spawn};
pub(crate) use layers::{
    Sort, is_collision_name, is_default_layer_name, is_like_platform_name, is_marker_name,
    is_platform_name, is_water_name, kind_that_name_suggests, solid_mark,
};
pub(crate) use props::{Prop, is_passed_in_front_of, is_scenery_name, is_trait_of_walls};
pub(crate) use values::{is_material_name, is_open_ground_name, is_walked_on_name};

/// A property's text as a truth value, if it is one.
pub(crate) fn truth(value: &str) -> Option<bool> {
    let value = value.trim();
    let is_any = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
    if is_any(["true", "1", "yes"]) {
        Some(true)
    } else if is_any(["false", "0", "no"]) {
        Some(false)
    } else {
        None
    }
}

/// A property's text as a flag. Before Tiled had types, a flag was a property with no value.
pub(crate) fn flag(value: &str) -> Option<bool> {
    if value.is_empty() { Some(true) } else { truth(value) }
}

/// The lower-case words of a name such as `PlayerStart`, `one_way` or `wall2`. No name that means
/// anything is long, so only its start is read. Every form of "collide" becomes that word.
pub(crate) fn words(name: &str) -> Vec<String> {
    const MAX_LETTERS: usize = 200;
    let end = name.char_indices().nth(MAX_LETTERS).map_or(name.len(), |(end, _)| end);
    let (mut words, mut start, mut previous) = (Vec::new(), None, ' ');
    for (index, letter) in name[..end].char_indices().chain([(end, ' ')]) {
        let is_letter = letter.is_alphabetic();
        if (!is_letter || (previous.is_lowercase() && letter.is_uppercase()))
            && let Some(start) = start.take()
        {
            collide::push_word(name[start..index].to_lowercase(), &mut words);
        }
        if is_letter && start.is_none() {
            start = Some(index);
        }
        previous = letter;
    }
    words
}

fn has_any(words: &[String], known: &[&str]) -> bool {
    words.iter().any(|word| known.contains(&word.as_str()))
}
