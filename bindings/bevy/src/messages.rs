//! What a tick tells the game.

use bevy::prelude::*;
use tilehit_characters::Event;

use crate::Hit;

/// A moving entity has run into the level or another entity. It comes in each tick that it presses on.
#[derive(Clone, Copy, Debug, Message, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The one that moved.
    pub entity: Entity,
    /// What it met, and where.
    pub hit: Hit,
}

/// An entity has entered a [trigger](crate::Collider::trigger), or left it, which it also does if
/// either is despawned.
#[derive(Clone, Copy, Debug, Message, PartialEq, Eq)]
#[non_exhaustive]
pub struct Triggered {
    /// The trigger.
    pub trigger: Entity,
    /// The other.
    pub entity: Entity,
    /// Otherwise it left.
    pub entered: bool,
}

/// A character has jumped, landed, touched something deadly, and so on; or any body was crushed.
#[derive(Clone, Copy, Debug, Message, PartialEq, Eq)]
#[non_exhaustive]
pub struct Happening {
    /// To whom.
    pub entity: Entity,
    /// What.
    pub event: Event,
}
