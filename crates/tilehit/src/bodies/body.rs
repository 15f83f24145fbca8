//! One body: its box, its role, and what it collides with.

use super::Responses;
use crate::error::{Cause, Error};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{edges, is_valid_box};
use crate::{Aabb, Filter, MAX_SPEED, Tile};

/// What other bodies can do to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    /// Only the game moves this body: a door, a lift, a bullet.
    Fixed,
    /// [Driven](super::Bodies::drive) bodies carry, push and crush this body: a hero, an enemy.
    Actor,
    /// An actor that is also shoved by a body that [walks](super::Bodies::walk) into it: a crate.
    Pushable,
    /// An area that blocks nothing, and [reports](super::Bodies::trigger_events) what enters and
    /// leaves it.
    Trigger,
}

/// A box that collides with the level and with other bodies.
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
    /// Where the body is.
    pub aabb: Aabb,
    /// What other bodies can do to this one.
    pub role: Role,
    /// The body blocks others as this tile would: solid, one-way or not at all, with flags and
    /// tags. A slope counts as solid.
    pub kind: Tile,
    /// The groups that the body is in, one bit for each. By default that is only the lowest bit.
    pub groups: u32,
    /// What the body does when it meets the level, or a body of some group.
    pub responses: Responses,
    /// Which kinds of tile, outline and body block this body.
    pub filter: Filter,
    /// If a crusher catches at most this much of the body, the body slips out sideways.
    pub squeeze: f32,
    /// Anything that the game wants to keep with the body, such as its entity.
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

    /// A [trigger](Role::Trigger). It notices every body, except in the groups that its responses
    /// ignore.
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

    /// Whether other bodies can move this one.
    pub(super) fn is_movable(&self) -> bool {
        matches!(self.role, Role::Actor | Role::Pushable)
    }

    /// Returns an error that names the first number that is NaN or out of range.
    pub(super) fn validate(&self) -> Result<(), Error> {
        if !is_valid_box(self.aabb) {
            return Err(Cause::BadBody("position or size").into());
        }
        if !self.responses.is_valid() {
            return Err(Cause::BadBody("elasticity").into());
        }
        if !(0.0..=MAX_SPEED).contains(&self.squeeze) {
            return Err(Cause::BadBody("squeeze").into());
        }
        Ok(())
    }
}
