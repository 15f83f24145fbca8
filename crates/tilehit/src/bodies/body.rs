//! One body, and its name.

use core::fmt;
use core::num::NonZeroU32;

use super::Responses;
use crate::error::{Cause, Error};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{edges, is_valid_box};
use crate::{Aabb, Filter, MAX_SPEED, Tile};

/// Names a body in its [`Bodies`](super::Bodies), until that body is removed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId {
    pub(super) index: u32,
    pub(super) generation: NonZeroU32,
}

impl BodyId {
    /// A small number that no other body has just now, to index a game's own lists by.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// As one number, which is never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// The id that gave this number, if any could.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

/// `7`, or `7#2` for the second body to have that index.
impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation.get() {
            1 => write!(f, "{}", self.index),
            generation => write!(f, "{}#{generation}", self.index),
        }
    }
}

impl fmt::Debug for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BodyId({self})")
    }
}

/// What other bodies can do to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    /// Nothing moves it but the game: a door, a lift, a bullet.
    Fixed,
    /// What is [driven](super::Bodies::drive) carries, pushes and crushes it: a hero, an enemy.
    Actor,
    /// An actor that is also shoved by what [walks](super::Bodies::walk) into it: a crate.
    Pushable,
    /// It doesn't block, and [reports](super::Bodies::trigger_events) what enters and leaves it.
    Trigger,
}

/// A box among others.
///
/// ```
/// use tilehit::bodies::{Body, Responses};
/// use tilehit::sweep::Response;
/// use tilehit::{Aabb, Tile};
///
/// const HEROES: u32 = 1 << 1;
/// const SHOTS: u32 = 1 << 2;
///
/// let ledge = Body::fixed(Aabb::new([80.0, 40.0], [32.0, 4.0])).with_kind(Tile::ONE_WAY);
/// let bullet = Body::fixed(Aabb::new([8.0, 8.0], [2.0, 2.0]))
///     .with_kind(Tile::EMPTY)
///     .in_groups(SHOTS)
///     .with_responses(Responses::all(Response::Stop).ignoring(HEROES | SHOTS));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    /// Where it is.
    pub aabb: Aabb,
    /// What others can do to it.
    pub role: Role,
    /// It blocks others as this tile would: solid, one-way or not at all, with flags and tags. A
    /// slope counts as solid.
    pub kind: Tile,
    /// The groups that it is in, a bit each. At first that is only the lowest.
    pub groups: u32,
    /// What it does when it meets the level, or a body of some group.
    pub responses: Responses,
    /// Which kinds of tile, outline and body block it.
    pub filter: Filter,
    /// If a driven body would crush it and catches at most this much of it, it slips out sideways.
    pub squeeze: f32,
    /// Anything that the game wants to keep with it, such as its entity.
    pub user_data: u64,
}

impl Body {
    /// A solid body that only the game moves.
    pub fn fixed(aabb: Aabb) -> Self {
        Self {
            aabb,
            role: Role::Fixed,
            kind: Tile::SOLID,
            groups: 1,
            responses: Responses::default(),
            filter: Filter::default(),
            squeeze: 0.0,
            user_data: 0,
        }
    }

    /// A solid [actor](Role::Actor).
    pub fn actor(aabb: Aabb) -> Self {
        Self { role: Role::Actor, ..Self::fixed(aabb) }
    }

    /// A solid body that can be [shoved](Role::Pushable).
    pub fn pushable(aabb: Aabb) -> Self {
        Self { role: Role::Pushable, ..Self::fixed(aabb) }
    }

    /// A [trigger](Role::Trigger). It notices all but the groups that its responses ignore.
    pub fn trigger(aabb: Aabb) -> Self {
        Self { role: Role::Trigger, kind: Tile::EMPTY, ..Self::fixed(aabb) }
    }

    /// Sets [`kind`](Self::kind).
    #[must_use]
    pub fn with_kind(self, kind: Tile) -> Self {
        Self { kind, ..self }
    }

    /// Sets [`groups`](Self::groups).
    #[must_use]
    pub fn in_groups(self, groups: u32) -> Self {
        Self { groups, ..self }
    }

    /// Sets [`responses`](Self::responses).
    #[must_use]
    pub fn with_responses(self, responses: Responses) -> Self {
        Self { responses, ..self }
    }

    /// Sets [`user_data`](Self::user_data).
    #[must_use]
    pub fn with_user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    #[inline(always)]
    pub(super) fn bounds(&self) -> Bounds {
        edges(self.aabb).into()
    }

    /// Whether other bodies can move it.
    pub(super) fn is_loose(&self) -> bool {
        matches!(self.role, Role::Actor | Role::Pushable)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let parts = [
            ("position or size", is_valid_box(self.aabb)),
            ("elasticity", self.responses.is_valid()),
            ("squeeze", (0.0..=MAX_SPEED).contains(&self.squeeze)),
        ];
        match parts.into_iter().find(|(_, is_valid)| !is_valid) {
            Some((part, _)) => Err(Cause::BadBody(part).into()),
            None => Ok(()),
        }
    }
}
