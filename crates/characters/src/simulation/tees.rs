//! The one world that a simulation's tees are in.

use super::rules::Rules;
use crate::{ddnet, tee};

/// The tees of a simulation. Its rules decide which kind of world holds them.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Tees {
    Teeworlds(tee::World),
    Ddnet(ddnet::World),
}

impl Tees {
    pub(super) fn rules(&self) -> Rules {
        match self {
            Self::Teeworlds(world) => Rules::of_teeworlds(world.rules()),
            Self::Ddnet(_) => Rules::Ddnet,
        }
    }

    /// Takes out the tee with this id, if there is one.
    pub(super) fn remove(&mut self, id: usize) {
        match self {
            Self::Teeworlds(world) => _ = world.remove(id),
            Self::Ddnet(world) => world.kill(id),
        }
    }
}

impl Clone for Tees {
    fn clone(&self) -> Self {
        match self {
            Self::Teeworlds(world) => Self::Teeworlds(world.clone()),
            Self::Ddnet(world) => Self::Ddnet(world.clone()),
        }
    }

    /// Reuses the world's lists, so that a rollback doesn't allocate.
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Teeworlds(own), Self::Teeworlds(theirs)) => own.clone_from(theirs),
            (Self::Ddnet(own), Self::Ddnet(theirs)) => own.clone_from(theirs),
            (own, theirs) => *own = theirs.clone(),
        }
    }
}
