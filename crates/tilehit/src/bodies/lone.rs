//! One box among a list of moving ones, with no [`Bodies`](super::Bodies) to hold them. It is how
//! the characters' crate lets a platformer meet its platforms, and is not API.

use core::num::NonZeroU32;

use super::carry::{Load, Pusher, ROUNDS, Yielded, rests_on};
use super::{Body, BodyId, Space};
use crate::sweep::among_bodies::is_valid_move;
use crate::sweep::{Contact, Moved, Response};
use crate::{Aabb, Vec2};

/// A list of boxes that each move once in a tick.
pub trait MovingBoxes {
    /// The one in a place before its move, and that move. `None` after the last.
    fn get(&self, place: usize) -> Option<(Body, Vec2)>;
}

impl dyn MovingBoxes + '_ {
    pub(super) fn at_destination(&self, place: usize) -> Option<(BodyId, Body)> {
        let (body, motion) = self.get(place)?;
        Some((id_of(place), Body { aabb: body.aabb.at(body.aabb.center + motion), ..body }))
    }

    fn pushers(&self) -> impl Iterator<Item = Pusher> {
        let boxes = (0..).map_while(|place| Some((place, self.get(place)?)));
        boxes.filter(|(_, (body, motion))| is_valid_move(body.aabb, *motion)).map(
            |(place, (body, motion))| Pusher {
                id: id_of(place),
                from: body.aabb,
                to: body.aabb.at(body.aabb.center + motion),
            },
        )
    }
}

fn id_of(place: usize) -> BodyId {
    BodyId { index: place as u32, generation: NonZeroU32::MIN }
}

/// A box that the boxes of a list carry and push.
#[allow(missing_debug_implementations, reason = "it isn't API")]
pub struct LoneBox<'a> {
    /// Made by [`Space::listed`].
    pub space: Space<'a>,
    /// Where it is.
    pub aabb: Aabb,
    /// The steepest slope that it is pushed along.
    pub max_slope: f32,
    /// See [`Body::squeeze`].
    pub squeeze: f32,
    /// It is told of each straight move.
    pub on_move: &'a mut dyn FnMut(&Moved),
}

struct Yielding<'a, 'b> {
    lone: &'b mut LoneBox<'a>,
    start: Aabb,
    pusher: Option<Pusher>,
}

impl LoneBox<'_> {
    /// Lets the boxes carry and push it. Returns one that crushes it.
    pub fn yield_to(&mut self, boxes: &dyn MovingBoxes, may_ride: bool) -> Option<BodyId> {
        let (start, squeeze) = (self.aabb, self.squeeze);
        let mut load = Yielding { lone: self, start, pusher: None };
        let carrier = boxes
            .pushers()
            .filter(|_| may_ride)
            .find(|pusher| rests_on(start, pusher.from) && load.blocking_of(pusher.id).is_some());
        if let Some(carrier) = &carrier {
            load.pusher = Some(*carrier);
            load.ride(carrier);
        }
        let mut crusher = None;
        for _ in 0..ROUNDS {
            let (before, mut is_clear) = (load.aabb(), true);
            crusher = None;
            for pusher in boxes.pushers() {
                load.pusher = Some(pusher);
                let yielded = load.yield_to(&pusher, squeeze);
                is_clear &= yielded == Yielded::Clear;
                crusher = crusher.or((yielded == Yielded::Crushed).then_some(pusher.id));
            }
            if is_clear || load.aabb() == before {
                break;
            }
        }
        crusher
    }
}

impl Load for Yielding<'_, '_> {
    fn aabb(&self) -> Aabb {
        self.lone.aabb
    }

    fn start(&self) -> Aabb {
        self.start
    }

    fn max_slope(&self) -> f32 {
        self.lone.max_slope
    }

    fn space(&self) -> Space<'_> {
        self.lone.space
    }

    fn travel(&mut self, delta: Vec2) -> Option<Contact> {
        let space = self.pusher.map_or(self.space(), |pusher| pusher.clearing(self.space(), self));
        let moved = space.sweep(self.aabb(), delta, Response::Stop);
        (self.lone.on_move)(&moved);
        self.lone.aabb.center = moved.position;
        moved.contacts().next()
    }
}
