//! What the name and the properties of a layer say.

use super::claims::says_solid;
use super::{has_any, truth, words};

fn is_one_of(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

/// Whether a layer with this name is never art.
pub(crate) fn is_marker_name(name: &str) -> bool {
    is_one_of(name, &["collision", "collisions", "collider", "colliders"])
}

/// Whether a layer or a group with this name or class is plainly for collision.
pub(crate) fn is_collision_name(name: &str) -> bool {
    is_marker_name(name) || is_one_of(name, &["solid"])
}

/// Whether a layer with this name collides when no other layer is marked as collision.
pub(crate) fn is_wall_name(name: &str) -> bool {
    is_one_of(name, &["walls", "platforms"])
}

/// Whether it would be a surprise if a layer with this name didn't collide.
pub(crate) fn is_ground_name(name: &str) -> bool {
    let words = words(name);
    has_any(
        &words,
        &["terrain", "ground", "obstacles", "blocks", "solids", "collision", "collisions"],
    ) && !has_any(
        &words,
        &["back", "fore", "bg", "fg", "background", "foreground", "decoration", "decor"],
    )
}

/// What a property like `solid` or `collides` says, if there is one.
pub(crate) fn solid_mark(properties: &[(String, String)]) -> Option<bool> {
    for (name, value) in properties {
        if let Some(holds) = truth(value)
            && says_solid(name)
        {
            return Some(holds);
        }
    }
    None
}
