//! Reads the collision of a tile, a shape or an object from its names and properties.

use tilehit::{Shape, Tile};

use super::{has_any, truth, words};
use crate::{LADDER, WATER};

const SOLID: [&str; 12] = [
    "solid",
    "wall",
    "walls",
    "collides",
    "collide",
    "collidable",
    "collideable",
    "collision",
    "collisions",
    "collider",
    "blocked",
    "blocking",
];
const DEADLY: [&str; 9] =
    ["death", "deadly", "lava", "spike", "spikes", "kill", "hazard", "acid", "lethal"];
const ONE_WAY: [&str; 4] = ["oneway", "jumpthrough", "jumpthru", "semisolid"];
const DENIALS: [&str; 7] = ["no", "non", "not", "fake", "false", "background", "bg"];
/// Words that add nothing to a name, as in `isSolid`.
const FILLERS: [&str; 5] = ["is", "has", "can", "tile", "platform"];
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
        for (name, value) in properties {
            // A member of a class counts by its own name.
            let name = name.rsplit('.').next().unwrap_or_default();
            let is_naming = NAMING_PROPERTIES.iter().any(|known| known.eq_ignore_ascii_case(name));
            if let Some(holds) = truth(value) {
                if sides.add(name, holds) {
                    continue;
                }
                if holds {
                    claim.add(kind_by_whole_name(name));
                } else if says_solid(name) {
                    claim.is_denied = true;
                }
            } else if is_naming || says_solid(name) {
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
        let [verb, side] = &words(name)[..] else { return false };
        // `wallTop` names a piece of a wall, and not a side that blocks.
        if !SOLID.contains(&verb.as_str()) || verb.starts_with("wall") {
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

/// Whether a property with this name says whether something blocks.
pub(super) fn says_solid(name: &str) -> bool {
    kind_by_whole_name(name) == Some(Tile::SOLID)
}

/// The kind that a name spells in tilehit's own notation, such as `one-way+tag2`.
fn kind_by_notation(name: &str) -> Option<Tile> {
    format!("{name:.200}").replace('_', "-").parse().ok()
}

/// The kind that any word of a name stands for.
fn kind_by_any_word(name: &str) -> Option<Tile> {
    kind_by_notation(name).or_else(|| kind_of(&words(name)))
}

/// The kind that a name stands for, if all its words are about collision.
fn kind_by_whole_name(name: &str) -> Option<Tile> {
    if let Some(kind) = kind_by_notation(name) {
        return Some(kind);
    }
    let mut words = words(name);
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

fn kind_of(words: &[String]) -> Option<Tile> {
    let is_solid = has_any(words, &SOLID);
    if is_solid && has_any(words, &DENIALS) {
        Some(Tile::EMPTY)
    } else if ONE_WAY.iter().any(|known| words.concat().contains(known)) {
        Some(Tile::ONE_WAY)
    } else if is_solid {
        Some(Tile::SOLID)
    } else if has_any(words, &DEADLY) {
        Some(Tile::DEATH)
    } else if has_any(words, &["ladder", "ladders"]) {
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
