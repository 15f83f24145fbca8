//! What the name of an IntGrid's value says, if it names no kind of collision.

use super::{has_any, words};

/// Whether walls are made of this.
pub(crate) fn is_material_name(name: &str) -> bool {
    #[rustfmt::skip]
    const MATERIALS: [&str; 22] = [
        "dirt", "earth", "soil", "ground", "terrain", "stone", "stones", "rock", "rocks", "brick",
        "bricks", "block", "blocks", "metal", "steel", "wood", "ice", "concrete", "cliff", "fg",
        "tree", "trees",
    ];
    has_any(&words(name), &MATERIALS)
}

/// Whether this is a place to walk on or through.
pub(crate) fn is_open_ground_name(name: &str) -> bool {
    #[rustfmt::skip]
    const OPEN: [&str; 11] = [
        "floor", "floors", "path", "road", "grass", "empty", "air", "none", "walkable", "sky", "room",
    ];
    has_any(&words(name), &OPEN)
}

/// Whether this is walked over if it is seen from above, and stood on if it is seen from the side.
pub(crate) fn is_walked_on_name(name: &str) -> bool {
    has_any(&words(name), &["floor", "floors", "path", "road", "grass"])
}
