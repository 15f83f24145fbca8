//! What the name and the properties of a layer say.

use tilehit::{Shape, Tile};

use super::claims::{DENIALS, PASSABLE, kind_of, says_solid};
use super::collide::COLLIDE;
use super::{flag, has_any, words};

/// What lies behind the player, or in front.
#[rustfmt::skip]
const BACKGROUND: [&str; 19] = [
    "background", "backgrounds", "bg", "back", "backdrop", "behind", "sky", "cloud", "clouds", "shadow",
    "shadows", "parallax", "light", "lights", "fog", "overlay", "above", "over", "roof",
];
#[rustfmt::skip]
const DECORATION: [&str; 13] = [
    "decor", "decors", "deco", "decoration", "decorations", "decorative", "detail", "details",
    "scenery", "visual", "visuals", "art", "graphics",
];
/// What a game treats in its own way: what is picked up, what moves, and what sets something off.
#[rustfmt::skip]
const THINGS: [&str; 69] = [
    "coin", "coins", "pickup", "pickups", "collectible", "collectibles", "collectable", "collectables",
    "item", "items", "gem", "gems", "star", "stars", "fruit", "fruits", "key", "keys", "powerup",
    "powerups", "potion", "potions", "chest", "chests", "enemy", "enemies", "monster", "monsters",
    "mob", "mobs", "npc", "npcs", "actor", "actors", "entities", "spawn", "spawns", "spawner",
    "spawnpoints", "start", "moving", "door", "doors", "portal", "portals", "exit", "exits", "goal",
    "finish", "flag", "checkpoint", "checkpoints", "trigger", "triggers", "event", "events", "warp",
    "warps", "teleport", "teleports", "camera", "bullet", "bullets", "sign", "signs", "zone",
    "end", "transition", "transitions",
];
#[rustfmt::skip]
const WALLS: [&str; 20] = [
    "wall", "walls", "blocked", "blocker", "blockers", "blocking", "impassable", "unwalkable", "pared",
    "paredes", "parede", "muro", "muros", "muri", "mur", "murs", "wände", "waende", "стена", "стены",
];
#[rustfmt::skip]
const PLATFORMS: [&str; 10] = [
    "platform", "platforms", "plataforma", "plataformas", "plateforme", "plateformes", "plattformen",
    "plataform", "plataforms",    "платформы",
];
#[rustfmt::skip]
const OBSTACLES: [&str; 23] = [
    "obstacle", "obstacles", "barrier", "barriers", "border", "borders", "boundary", "boundaries",
    "limits", "block", "blocks", "brick", "bricks", "pipe", "pipes", "obstaculos", "obstáculos",
    "ostacoli", "hindernisse", "bloques", "blocos", "препятствия", "invisible",
];
#[rustfmt::skip]
const GROUND: [&str; 15] = [
    "ground", "grounds", "terrain", "floor", "floors", "land", "dirt", "boden", "suelo", "terreno", "sol",
    "piso", "chao", "chão", "земля",
];
#[rustfmt::skip]
const PROPS: [&str; 27] = [
    "object", "objects", "tree", "trees", "rock", "rocks", "fence", "fences", "building", "buildings",
    "house", "houses", "furniture", "cliff", "cliffs", "water", "waters", "crates", "boxes", "bounds",
    "crate", "plat", "objet", "objets", "objetos", "batiment", "batiments",
];
const DANGERS: [&str; 7] = ["danger", "dangers", "damage", "hurt", "saw", "saws", "fire"];
/// These are deadly in many games, but not in all.
#[rustfmt::skip]
const PERILS: [&str; 14] = [
    "saw", "saws", "sawblade", "thorns", "void", "abyss", "dead", "die", "poison", "toxic", "pinchos",
    "espinhos", "sea", "ocean",
];
/// Words that say nothing of what a layer holds.
#[rustfmt::skip]
const FILLERS: [&str; 12] = [
    "layer", "tile", "tiles", "map", "main", "static", "level", "lvl", "base", "obj", "and", "grid",
];

/// What a layer holds, by its name alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sort {
    /// It is plainly for collision.
    Collision,
    /// All of it is of one kind other than solid, as in `Ladders` or `Spikes`.
    Kind(Tile),
    /// `Walls` or `Platforms`.
    Walls,
    /// It blocks, but may be only the art of what does.
    Obstacles,
    /// It blocks if it is seen from the side, and is walked on if it is seen from above.
    Ground,
    /// It blocks in some games, as trees and water do.
    Props,
    /// It is no wall, whatever shapes its tiles have.
    Background,
    /// It is no wall, unless its tiles say so.
    Decoration,
    /// What is picked up, what moves, and what sets something off.
    Things,
    Unknown,
}

impl Sort {
    pub(crate) fn of(name: &str) -> Self {
        let mut words = words(name);
        words.retain(|word| !FILLERS.contains(&word.as_str()));
        let has = |known: &[&str]| has_any(&words, known);
        let is_for_collision = has(&[COLLIDE]) || has(&["solid", "solids", "hitbox", "hitboxes"]);
        // `Passable` denies a wall, and `not passable` denies that in turn.
        let is_denied = has(&DENIALS) != has(&PASSABLE);
        let kind = kind_of_layer(&words);
        if is_denied || (has(&BACKGROUND) && !has(&[COLLIDE])) {
            Self::Background
        } else if has(&DECORATION) && !has(&[COLLIDE]) && !has(&["blocking"]) {
            Self::Decoration
        } else if let Some(kind) = kind {
            Self::Kind(kind)
        } else if has(&THINGS) || (has(&["player"]) && !is_for_collision) {
            Self::Things
        } else if is_for_collision {
            Self::Collision
        } else if has(&["blocking", "impassable"]) {
            Self::Walls
        } else if has(&WALLS) || has(&PLATFORMS) {
            let is_known = |word: &String| {
                [&WALLS[..], &PLATFORMS, &GROUND, &PROPS].iter().any(|it| it.contains(&&**word))
            };
            if words.iter().all(is_known) { Self::Walls } else { Self::Props }
        } else if has(&OBSTACLES) || has(&PASSABLE) {
            Self::Obstacles
        } else if has(&GROUND) && !has(&["fore", "under"]) {
            Self::Ground
        } else if has(&PROPS) && !name.to_lowercase().starts_with("object layer") {
            Self::Props
        } else {
            Self::Unknown
        }
    }

    /// Whether the name speaks against making walls of what says nothing itself.
    pub(crate) fn is_no_wall(self) -> bool {
        matches!(self, Self::Background | Self::Decoration | Self::Things)
    }
}

/// The kind other than solid that a layer's words name. Water is left out, since games seen from
/// above make a wall of it.
fn kind_of_layer(words: &[String]) -> Option<Tile> {
    let mut others = words.to_vec();
    others.retain(|word| word != COLLIDE && word != "water");
    let is_untouchable = ["donttouch", "donottouch"].contains(&words.concat().as_str());
    if is_untouchable || has_any(words, &DANGERS) {
        return Some(Tile::DEATH);
    }
    kind_of(&others).filter(|&kind| kind != Tile::EMPTY && kind.shape() != Shape::Full)
}

/// What an object or a tile may well be, if its name or its class doesn't plainly say. A `SpikeBall`
/// sounds deadly, and a `StoneBlock` solid.
pub(crate) fn kind_that_name_suggests(name: &str) -> Option<Tile> {
    let words = words(name);
    if has_any(&words, &THINGS) || has_any(&words, &BACKGROUND) || has_any(&words, &DECORATION) {
        return None;
    }
    let last = std::slice::from_ref(words.last()?);
    if has_any(&words, &PERILS)
        || has_any(last, &DANGERS)
        || words.iter().any(|word| kind_of(std::slice::from_ref(word)) == Some(Tile::DEATH))
    {
        return Some(Tile::DEATH);
    }
    // `ClayGround` is a place, where `Ground` alone is something to stand on.
    let sounds_solid = [&WALLS[..], &PLATFORMS, &OBSTACLES].iter().any(|it| has_any(last, it))
        || (words.len() == 1 && has_any(last, &GROUND));
    sounds_solid.then_some(Tile::SOLID)
}

/// Whether a layer with this name is never art.
pub(crate) fn is_marker_name(name: &str) -> bool {
    is_collision_name(name) && has_any(&words(name), &[COLLIDE])
}

/// Whether a layer or a group with this name or class is plainly for collision.
pub(crate) fn is_collision_name(name: &str) -> bool {
    !name.is_empty() && Sort::of(name) == Sort::Collision
}

/// Whether a name has a word for a platform, in any spelling.
pub(crate) fn is_platform_name(name: &str) -> bool {
    words(name).iter().any(|word| PLATFORMS.iter().any(|known| word.starts_with(known)))
}

/// Whether a name has a word for a platform, or its short form.
pub(crate) fn is_like_platform_name(name: &str) -> bool {
    is_platform_name(name) || has_any(&words(name), &["plat", "plats"])
}

pub(crate) fn is_water_name(name: &str) -> bool {
    has_any(&words(name), &["water", "waters"])
}

/// Whether a name is the one that an editor gives to a new layer, such as `Tile Layer 2`.
pub(crate) fn is_default_layer_name(name: &str) -> bool {
    #[rustfmt::skip]
    const LAYER: [&str; 9] =
        ["layer", "capa", "camada", "calque", "kachelebene", "livello", "warstwa", "слой", "图块层"];
    name.ends_with(|letter: char| letter.is_ascii_digit()) && has_any(&words(name), &LAYER)
}

/// What a property like `solid` or `collides` says, if there is one.
pub(crate) fn solid_mark(properties: &[(String, String)]) -> Option<bool> {
    for (name, value) in properties {
        if let Some(holds) = flag(value)
            && says_solid(name)
        {
            return Some(holds);
        }
    }
    None
}
