//! A plain list of moving boxes, which a [`Space`](super::Space) can hold in place of stored bodies.

use core::num::NonZeroU32;

use super::{Body, BodyId};
use crate::Vec2;

/// A fixed body that moves once in a tick.
#[derive(Clone, Copy, Debug)]
pub struct MovingBox {
    /// The body before its move.
    pub body: Body,
    /// How far the body moves in this tick.
    pub motion: Vec2,
}

/// A list of moving boxes that the game owns. A box's id has its place in the list as the index.
pub trait BoxList {
    /// The box at a place in the list. Returns `None` after the last.
    fn get(&self, index: usize) -> Option<MovingBox>;
}

impl MovingBox {
    /// The body after its move.
    pub(super) fn at_destination(self) -> Body {
        let Self { body, motion } = self;
        Body { aabb: body.aabb.at(body.aabb.center + motion), ..body }
    }
}

impl dyn BoxList + '_ {
    /// Every box with its id, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (BodyId, MovingBox)> {
        (0..).map_while(|index| {
            let id = BodyId { index, generation: NonZeroU32::MIN };
            Some((id, self.get(id.index())?))
        })
    }
}
