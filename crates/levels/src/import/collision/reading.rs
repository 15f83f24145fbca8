//! The ways in which a layer can be read as collision.

use tilehit::Tile;

use crate::Meaning;

/// How a layer becomes collision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reading {
    /// All that is in it is of this kind. What is solid by this may say that it is something else.
    All(Tile),
    /// Only what says what it is counts.
    OwnWord,
    /// Only what a rules file gives a meaning counts, and the rest is art.
    Told,
    /// The rules decide.
    Ruled,
}

impl Reading {
    pub(super) const WALLS: Self = Self::All(Tile::SOLID);

    pub(super) fn meaning(self) -> Meaning {
        match self {
            Self::All(kind) => Meaning::Tile(kind),
            Self::OwnWord | Self::Ruled => Meaning::Marked,
            Self::Told => Meaning::Art,
        }
    }
}
