//! What a layer, a value, a class or a property means for collision, and how a rules file says so.

use std::fmt::{self, Write};
use std::str::FromStr;

use tilehit::{Shape, Tile};

use super::{LADDER, TRIGGER, WATER};
use crate::error::{Error, fail};
use crate::escape::{printable, quoted};

/// What something in an artist's file means for collision.
///
/// Its text is `art`, `marked`, `ladder`, `water`, `trigger`, or a kind of tile such as `one-way`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// It is only drawn.
    #[default]
    Art,
    /// Of a layer, only those tiles and objects count that say what they are.
    Marked,
    /// It is this kind of tile. In a layer of solid ones, a tile that says otherwise keeps its word.
    Tile(Tile),
}

impl Meaning {
    /// A wall.
    pub const SOLID: Self = Self::Tile(Tile::SOLID);

    /// The meanings that an editor should offer.
    pub fn usual() -> [Self; 8] {
        let [ladder, water, trigger] = Self::named_tags().map(|(_, meaning)| meaning);
        let [one_way, death] = [Tile::ONE_WAY, Tile::DEATH].map(Self::Tile);
        [Self::Art, Self::Marked, Self::SOLID, one_way, death, ladder, water, trigger]
    }

    fn named_tags() -> [(&'static str, Self); 3] {
        [("ladder", LADDER), ("water", WATER), ("trigger", TRIGGER)]
            .map(|(name, tags)| (name, Self::Tile(Tile::EMPTY.with_tags(tags))))
    }

    /// The kind that a thing with this meaning has. Art is empty.
    pub(crate) fn kind(self) -> Tile {
        match self {
            Self::Tile(kind) => kind,
            Self::Art | Self::Marked => Tile::EMPTY,
        }
    }

    pub(crate) fn blocks(self) -> bool {
        self.kind().shape() != Shape::Empty
    }
}

impl From<Tile> for Meaning {
    fn from(kind: Tile) -> Self {
        if kind == Tile::EMPTY { Self::Art } else { Self::Tile(kind) }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Art => f.pad("art"),
            Self::Marked => f.pad("marked"),
            Self::Tile(kind) => match Self::named_tags().iter().find(|(_, it)| it == self) {
                Some((name, _)) => f.pad(name),
                None => kind.fmt(f),
            },
        }
    }
}

impl FromStr for Meaning {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut kind = Tile::EMPTY;
        for part in text.to_ascii_lowercase().split('+').map(str::trim) {
            let named = Self::usual().into_iter().find(|it| it.to_string() == part);
            match named.or_else(|| part.parse::<Tile>().ok().map(Self::from)) {
                Some(Self::Marked) if !text.contains('+') => return Ok(Self::Marked),
                Some(meaning) if meaning != Self::Marked => kind = kind.union(meaning.kind()),
                _ => fail!(
                    "{} means nothing; use art, marked, solid, one-way, death, ladder, water, trigger, or another kind of tile",
                    quoted(text)
                ),
            }
        }
        Ok(kind.into())
    }
}

/// Something in an artist's file that can be given a [`Meaning`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Topic {
    /// The layers of tiles with this name or, if there is none, those of objects.
    Layer(String),
    /// The layers of objects with this name.
    Objects(String),
    /// A value of an IntGrid, by its name or its number. `Layer/3` names the layer too.
    Value(String),
    /// The tiles, objects and entities with this class or name.
    Class(String),
    /// The tiles and objects that have this property, or this `name=value`.
    Property(String),
}

/// Makes a topic of a key of a table.
type TopicOfKey = fn(String) -> Topic;

impl Topic {
    /// Each table of a rules file that gives meanings.
    pub(crate) const TABLES: [(&str, TopicOfKey); 5] = [
        ("layer", Self::Layer),
        ("objects", Self::Objects),
        ("value", Self::Value),
        ("class", Self::Class),
        ("property", Self::Property),
    ];

    /// Whether a rules file takes two topics for one, since they differ only in letter case.
    pub fn is_same(&self, other: &Self) -> bool {
        self.table() == other.table() && crate::names::is_same_name(self.name(), other.name())
    }

    /// The name of its table in a rules file, such as `layer`.
    pub fn table(&self) -> &'static str {
        match self {
            Self::Layer(_) => "layer",
            Self::Objects(_) => "objects",
            Self::Value(_) => "value",
            Self::Class(_) => "class",
            Self::Property(_) => "property",
        }
    }

    /// The name that the artist's file has for it.
    pub fn name(&self) -> &str {
        let (Self::Layer(name)
        | Self::Objects(name)
        | Self::Value(name)
        | Self::Class(name)
        | Self::Property(name)) = self;
        name
    }

    /// The line of a `tilehit.toml` that gives it a meaning, such as `layer.Ground = "solid"`.
    pub fn line(&self, meaning: Meaning) -> String {
        format!("{}.{} = \"{meaning}\"", self.table(), toml_key(self.name()))
    }

    pub(crate) fn is_layer(&self) -> bool {
        matches!(self, Self::Layer(_) | Self::Objects(_))
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if let Self::Objects(_) = self { "object layer" } else { self.table() };
        write!(f, "{noun} {}", quoted(self.name()))
    }
}

/// A name as a key of TOML, which is also safe to print.
fn toml_key(name: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    if !name.is_empty() && name.chars().all(is_bare) { name.to_owned() } else { toml_text(name) }
}

/// A TOML string on one line, which is also safe to print.
pub(crate) fn toml_text(content: &str) -> String {
    let mut escaped = String::from('"');
    for letter in content.chars() {
        match letter {
            '"' | '\\' => escaped.extend(['\\', letter]),
            _ if printable(&letter.to_string()).len() != letter.len_utf8() => {
                _ = write!(escaped, "\\u{:04X}", u32::from(letter));
            }
            _ => escaped.push(letter),
        }
    }
    escaped + "\""
}

/// Whether a layer collides, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The layer's name.
    pub layer: String,
    /// Whether any collision comes from it.
    pub collides: bool,
    /// Why, in words.
    pub reason: String,
    /// What a rules file calls the layer.
    pub topic: Topic,
    /// The meaning that gives this verdict. `None` if rules decide for each tile, or if the layer is a
    /// picture.
    pub meaning: Option<Meaning>,
}

/// A guess about collision that may be wrong. Its text is one of the level's warnings too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doubt {
    /// What it is about.
    pub topic: Topic,
    /// How many cells that covers.
    pub cells: usize,
    /// The meaning that it has been given.
    pub taken: Meaning,
    /// The meaning that it may have instead.
    pub instead: Meaning,
    /// What speaks for that, in words.
    pub reason: String,
}

impl Doubt {
    /// The doubt about something that is taken as art, though its name sounds like a kind of tile.
    pub(crate) fn by_sound(topic: Topic, cells: usize, kind: Tile) -> Self {
        let sound = if kind == Tile::DEATH { "deadly" } else { "solid" };
        let reason = format!("its name sounds {sound}");
        Self { topic, cells, taken: Meaning::Art, instead: kind.into(), reason }
    }

    /// What it is about, with its number of cells.
    pub(crate) fn subject(&self) -> String {
        format!(
            "{} ({} {})",
            self.topic,
            self.cells,
            if self.cells == 1 { "cell" } else { "cells" }
        )
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { topic, taken, instead, reason, .. } = self;
        write!(
            f,
            "{} is taken as {taken}, but {reason}; settle it with `{}` or `{}` at the top of a tilehit.toml",
            self.subject(),
            topic.line(*instead),
            topic.line(*taken),
        )
    }
}

/// What the user has chosen in the editor for one level's collision. Its rules file keeps this.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chosen {
    /// The only layer that collides, as in [`Options::layer`](crate::Options::layer).
    pub(crate) layer: Option<String>,
    pub(crate) meanings: Vec<(Topic, Meaning)>,
}

/// How each layer of a level was read. A sidecar records this, since its edits rest on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LayerRecord {
    /// The layers of tiles, from the back to the front.
    pub(crate) tiles: Vec<(String, Meaning)>,
    pub(crate) objects: Vec<(String, Meaning)>,
    /// The names of the layers that only mark collision, and so are not drawn.
    pub(crate) markers: Vec<String>,
    /// The level's columns and rows, if there are changes that resizing would put out of place.
    pub(crate) size: Option<[u32; 2]>,
}
