//! The names of things that stand about in a level. They only raise a doubt, or spare one.

use super::{has_any, is_open_ground_name, words};

/// A thing that blocks in many games.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Prop {
    /// It blocks from wherever it is seen, as a barrel does.
    Bulky,
    /// It blocks if it is seen from above. From the side the player passes in front of it, as of a tree.
    Standing,
    /// It is a part of a wall, or a way through one.
    Opening,
}

impl Prop {
    /// What a name is, by its last word of more than one letter. A `door_h` is a door.
    pub(crate) fn of(name: &str) -> Option<Self> {
        let last = words(name).into_iter().rfind(|word| word.len() > 1)?;
        match last.strip_suffix('s').unwrap_or(&last) {
            "barrel" | "boulder" => Some(Self::Bulky),
            "tree" | "rock" | "stump" | "fence" | "pillar" | "statue" | "table" | "house"
            | "building" => Some(Self::Standing),
            "door" | "window" | "gate" => Some(Self::Opening),
            _ => None,
        }
    }
}

/// Whether a name is of what is drawn over the player, of what is walked over, or of writing.
pub(crate) fn is_scenery_name(name: &str) -> bool {
    #[rustfmt::skip]
    const SCENERY: [&str; 29] = [
        "foreground", "fore", "fg", "front", "top", "upper", "overhead", "overhang", "below", "under",
        "flower", "flowers", "plant", "plants", "vegetation", "foliage", "waterfall", "paths", "roads",
        "tracks", "sand", "carpet", "text", "label", "help", "fondo", "fond", "fundo", "фон",
    ];
    let words = words(name);
    has_any(&words, &SCENERY)
        || words.iter().any(|word| word.ends_with("floor"))
        || is_open_ground_name(name)
}

/// Whether a name is of something that the player passes in front of, if it is seen from the side.
pub(crate) fn is_passed_in_front_of(name: &str) -> bool {
    const BACKDROPS: [&str; 6] = ["house", "houses", "building", "buildings", "tree", "trees"];
    words(name).last().is_some_and(|last| BACKDROPS.contains(&last.as_str()))
}

/// Whether a flag with this name says what a wall is like, and not whether a tile is one.
pub(crate) fn is_trait_of_walls(name: &str) -> bool {
    #[rustfmt::skip]
    const TRAITS: [&str; 14] = [
        "breakable", "destructible", "destroyable", "diggable", "animated", "slippery", "ice", "sticky",
        "bouncy", "jump", "opaque", "shadow", "light", "visible",
    ];
    has_any(&words(name), &TRAITS)
}
