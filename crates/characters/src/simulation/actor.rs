//! One character of a simulation, of any kind.

use tilehit::{Aabb, Vec2};

use crate::names::named_enum;
use crate::platformer::Platformer;
use crate::tee::Tee;
use crate::walker::Walker;
use crate::{Report, ddnet};

named_enum! {
    /// A kind of character.
    pub enum Kind as "character" {
        /// A [`Tee`], or [DDNet's](ddnet::Tee).
        Tee = "tee",
        /// A [`Platformer`].
        Platformer = "platformer",
        /// A [`Walker`].
        Walker = "walker",
    }
}

/// A character of any kind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Character {
    /// A tee.
    Tee(Tee),
    /// A platformer.
    Platformer(Platformer),
    /// A walker.
    Walker(Walker),
    /// A tee under DDNet's rules.
    DdnetTee(ddnet::Tee),
}

impl Character {
    /// The character's kind.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Tee(_) | Self::DdnetTee(_) => Kind::Tee,
            Self::Platformer(_) => Kind::Platformer,
            Self::Walker(_) => Kind::Walker,
        }
    }

    /// The character's position, as [`Command::Spawn`](super::Command::Spawn) takes it.
    pub fn position(&self) -> Vec2 {
        match self {
            Self::Tee(tee) => tee.position,
            Self::DdnetTee(tee) => tee.position,
            Self::Platformer(platformer) => platformer.position,
            Self::Walker(walker) => walker.top_left(),
        }
    }

    pub(super) fn hitbox(&self) -> Aabb {
        match self {
            Self::Tee(tee) => tee.hitbox(),
            Self::DdnetTee(tee) => tee.hitbox(),
            Self::Platformer(platformer) => platformer.hitbox(),
            Self::Walker(walker) => walker.hitbox(),
        }
    }
}

/// A character in a simulation, after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Actor {
    /// The id that commands know the character by.
    pub id: usize,
    /// The character's state.
    pub character: Character,
    /// The character's velocity. For a walker, this is its last move.
    pub velocity: Vec2,
    /// What the character met in the last tick.
    pub report: Report,
}
