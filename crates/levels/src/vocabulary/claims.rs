//! Reads the collision of a tile, a shape or an object from its names and properties.

use tilehit::{Shape, Tile};

use super::collide::{COLLIDE, SIDES};
use super::{flag, has_any, words};
use crate::{LADDER, WATER};

#[rustfmt::skip]
const SOLID: [&str; 11] = [
    "solid", "solids", "wall", "walls", "blocked", "blocking", "blocker", "blockers", "impassable",
    "unwalkable", "obstacle",
];
/// A property with one of these names is false for a wall.
pub(super) const PASSABLE: [&str; 2] = ["passable", "walkable"];
/// Beside a form of "collide", these say that it is about another thing than the level's walls.
#[rustfmt::skip]
pub(super) const OTHER_CONCERNS: [&str; 22] = [
    "enemy", "enemies", "npc", "bullet", "bullets", "projectile", "camera", "light", "group", "mask",
    "category", "filter", "damage", "sound", "bounds", "width", "height", "offset", "radius", "x",
    "y", "on",
];
#[rustfmt::skip]
const DEADLY: [&str; 13] = [
    "death", "deadly", "lava", "spike", "spikes", "kill", "kills", "killzone", "deathzone", "hazard",
    "hazards", "acid", "lethal",
];
#[rustfmt::skip]
const LADDERS: [&str; 10] = [
    "ladder", "ladders", "climb", "climbable", "leiter", "leitern", "escalera", "escaleras", "echelle",
    "échelle",
];
/// These are deadly as the last word of a name. A `trap door` is not.
const DEADLY_NOUNS: [&str; 4] = ["trap", "traps", "pit", "pits"];
const ONE_WAY: [&str; 4] = ["oneway", "jumpthrough", "jumpthru", "semisolid"];
pub(super) const DENIALS: [&str; 9] =
    ["no", "non", "not", "fake", "false", "ignore", "disable", "background", "bg"];
/// Words that add nothing to a name, as in `isSolid`.
const FILLERS: [&str; 7] = ["is", "has", "can", "tile", "platform", "zone", "area"];
/// The properties whose value is a name.
const NAMING_PROPERTIES: [&str; 4] = ["type", "kind", "class", "tilehit"];

/// What the names belong to. The two are read differently: a tile named `brick_wall_top` is a wall,
/// but an object named `wall torch` is not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject<'a> {
    Tile { names: &'a [String] },
    Object { name: &'a str, class: &'a str },
}

/// All that the names and the properties of one thing say about its collision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Claim {
    /// The kinds that were named, added up.
    kind: Tile,
    /// Whether something says that the thing doesn't block, such as `solid=false`.
    is_denied: bool,
}

impl Claim {
    pub(crate) fn of(subject: Subject, properties: &[(String, String)]) -> Self {
        let mut claim = Self::default();
        match subject {
            Subject::Tile { names } => {
                for name in names {
                    claim.add(kind_by_any_word(name));
                }
            }
            Subject::Object { name, class } => {
                claim.add(kind_by_whole_name(name));
                claim.add(class_of_object(class));
            }
        }
        let mut sides = Sides::default();
        for (index, (name, value)) in properties.iter().enumerate() {
            // A property of a class says nothing itself. Its members follow it, and each counts by its
            // own name.
            let is_member = |other: &str| {
                other.strip_prefix(&format!("{name:.40}")).is_some_and(|it| it.starts_with('.'))
            };
            if properties.get(index + 1).is_some_and(|(next, _)| is_member(next)) {
                continue;
            }
            let name = name.rsplit('.').next().unwrap_or_default();
            if let Some(holds) = flag(value) {
                if sides.add(name, holds) {
                    continue;
                }
                if holds {
                    claim.add(kind_of_property(name));
                } else if says_solid(name) {
                    claim.is_denied = true;
                } else if says_passable(name) {
                    claim.add(Some(Tile::SOLID));
                }
            } else if is_naming_property(name) || says_solid(name) {
                // The value is the name of a kind, as in `type=lava` or `collision=one-way`.
                claim.add(kind_by_any_word(value));
            }
        }
        claim.add(sides.kind());
        claim
    }

    /// The claim of a finished kind, such as a tile's.
    pub(crate) fn from_kind(kind: Option<Tile>) -> Self {
        let mut claim = Self::default();
        claim.add(kind);
        claim
    }

    /// The kind that is claimed, or `None` if the names and properties say nothing of collision.
    pub(crate) fn kind(self) -> Option<Tile> {
        if self == Self::default() {
            None
        } else if self.is_denied {
            Some(self.kind.with_shape(Shape::Empty))
        } else {
            Some(self.kind)
        }
    }

    /// The kind of a part of something, such as a shape on a tile. The part says how it blocks, and
    /// has the flags and tags of both.
    pub(crate) fn within(self, whole: Self) -> Option<Tile> {
        let marks = whole.kind.with_shape(Shape::Empty);
        self.kind().map(|kind| kind.union(marks)).or(whole.kind())
    }

    /// Adds a kind to the claim. A slope or a ledge wins over a full tile, since `solid` beside one
    /// of those only says that it collides.
    fn add(&mut self, kind: Option<Tile>) {
        let Some(kind) = kind else { return };
        let shapes = [self.kind.shape(), kind.shape()];
        let partial = shapes.into_iter().find(|shape| !matches!(shape, Shape::Empty | Shape::Full));
        self.kind = self.kind.union(kind);
        if let Some(shape) = partial {
            self.kind = self.kind.with_shape(shape);
        }
        if kind == Tile::EMPTY {
            self.is_denied = true;
        }
    }
}

/// Properties such as `collideUp`, which say from where a tile blocks.
#[derive(Default)]
struct Sides {
    top: bool,
    other: bool,
}

impl Sides {
    /// Notes a property if it is about a side, and returns whether it is.
    fn add(&mut self, name: &str, holds: bool) -> bool {
        // Most properties are one word in lower case, and need not be split.
        let is_one_word = name.bytes().all(|byte| byte.is_ascii_lowercase());
        if is_one_word && !SIDES.iter().any(|side| name.ends_with(side)) {
            return false;
        }
        let [.., verb, side] = &words(name)[..] else { return false };
        // `wallTop` names a piece of a wall, and not a side that blocks.
        if !is_solid_word(verb) || verb.starts_with("wall") {
            return false;
        }
        match side.as_str() {
            "up" | "top" => self.top |= holds,
            "down" | "bottom" | "left" | "right" => self.other |= holds,
            _ => return false,
        }
        true
    }

    fn kind(&self) -> Option<Tile> {
        if self.other {
            Some(Tile::SOLID)
        } else if self.top {
            Some(Tile::ONE_WAY)
        } else {
            None
        }
    }
}

/// Whether a wall with this name, such as `EnemyBlocker`, is there for something other than the player.
pub(crate) fn is_for_others_than_the_player(name: &str) -> bool {
    const OTHERS: [&str; 8] =
        ["enemy", "enemies", "npc", "ai", "monster", "bullet", "projectile", "camera"];
    has_any(&words(name), &OTHERS)
}

/// Whether a property's value is a name, as in `type=lava`.
pub(crate) fn is_naming_property(name: &str) -> bool {
    NAMING_PROPERTIES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn is_solid_word(word: &str) -> bool {
    SOLID.contains(&word) || word == COLLIDE
}

/// Whether a property with this name says whether something blocks.
pub(super) fn says_solid(name: &str) -> bool {
    kind_of_property(name) == Some(Tile::SOLID)
}

fn says_passable(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    words.len() == 1 && has_any(&words, &PASSABLE)
}

/// The kind that a true property stands for. Engines put their own prefix before `collide` and
/// `one-way`, so those count among other words.
fn kind_of_property(name: &str) -> Option<Tile> {
    let words = words(name);
    let is_plain = has_any(&words, &[COLLIDE]) || has_one_way(&words);
    if is_plain && !has_any(&words, &OTHER_CONCERNS) {
        kind_of(&words)
    } else {
        kind_by_notation(name).or_else(|| kind_by_all_words(words))
    }
}

/// Whether a property is named for collision, and has a value that says nothing we know, as
/// `collision=2` does.
pub(crate) fn is_unclear_property(name: &str, value: &str) -> bool {
    let name = name.rsplit('.').next().unwrap_or_default();
    let is_nothing = value.starts_with('{') || value.trim().eq_ignore_ascii_case("none");
    flag(value).is_none() && !is_nothing && says_solid(name) && kind_by_any_word(value).is_none()
}

fn has_one_way(words: &[String]) -> bool {
    // Names are too short to repay the setting up of a string search.
    let joined = words.concat().into_bytes();
    ONE_WAY.iter().any(|known| joined.windows(known.len()).any(|part| part == known.as_bytes()))
}

/// The kind that a name spells in tilehit's own notation, such as `one-way+tag2`.
fn kind_by_notation(name: &str) -> Option<Tile> {
    // Most names are one word, and of the notation's single words the vocabulary lacks only this one.
    if name.bytes().all(|byte| byte.is_ascii_alphabetic()) && !name.eq_ignore_ascii_case("empty") {
        return None;
    }
    format!("{name:.200}").replace('_', "-").parse().ok()
}

/// The kind that any word of a name stands for.
fn kind_by_any_word(name: &str) -> Option<Tile> {
    kind_by_notation(name).or_else(|| kind_of(&words(name)))
}

/// The kind that a name stands for, if all its words are about collision.
fn kind_by_whole_name(name: &str) -> Option<Tile> {
    if name.is_empty() {
        return None;
    }
    kind_by_notation(name).or_else(|| kind_by_all_words(words(name)))
}

fn kind_by_all_words(mut words: Vec<String>) -> Option<Tile> {
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    let is_known = |word: &String| {
        DENIALS.contains(&word.as_str()) || kind_of(std::slice::from_ref(word)).is_some()
    };
    let is_whole = ONE_WAY.contains(&words.concat().as_str()) || words.iter().all(is_known);
    if is_whole { kind_of(&words) } else { None }
}

/// The last word of a class says what it is: a `StoneWall` is a wall, and a `WallTorch` a torch.
fn class_of_object(class: &str) -> Option<Tile> {
    if class.trim().eq_ignore_ascii_case("platform") {
        return Some(Tile::ONE_WAY);
    }
    if let Some(kind) = kind_by_whole_name(class) {
        return Some(kind);
    }
    let words = words(class);
    let last_names_a_kind = kind_of(std::slice::from_ref(words.last()?)).is_some();
    if last_names_a_kind { kind_of(&words) } else { None }
}

pub(super) fn kind_of(words: &[String]) -> Option<Tile> {
    let is_solid = words.iter().any(|word| is_solid_word(word));
    if is_solid && has_any(words, &DENIALS) {
        Some(Tile::EMPTY)
    } else if has_one_way(words) {
        Some(Tile::ONE_WAY)
    } else if is_solid {
        Some(Tile::SOLID)
    } else if has_any(words, &DEADLY)
        || words.last().is_some_and(|last| DEADLY_NOUNS.contains(&&**last))
    {
        Some(Tile::DEATH)
    } else if has_any(words, &LADDERS) {
        Some(Tile::EMPTY.with_tags(LADDER))
    } else if has_any(words, &["water"]) {
        Some(Tile::EMPTY.with_tags(WATER))
    } else {
        None
    }
}

/// The names and the properties in a note such as `solid, material=ice`.
pub(crate) fn split_user_text(text: &str) -> (Vec<String>, Vec<(String, String)>) {
    let (mut names, mut properties) = (Vec::new(), Vec::new());
    for part in text.split([',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
        match part.split_once(['=', ':']) {
            Some((name, value)) => {
                properties.push((name.trim().to_owned(), value.trim().to_owned()))
            }
            None => names.push(part.to_owned()),
        }
    }
    (names, properties)
}

/// Whether an object's name, such as `exit`, says something other than how it blocks.
pub(crate) fn names_more_than_a_wall(name: &str) -> bool {
    !name.trim().is_empty() && kind_by_whole_name(name).is_none()
}
