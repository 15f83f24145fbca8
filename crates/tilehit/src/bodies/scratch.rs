//! The lists that a walk or a drive works with. They are kept between calls only for their memory.

use alloc::vec::Vec;

use super::movable::Pusher;
use super::{Body, BodyId};
use crate::{Aabb, Vec2};

#[derive(Default)]
pub(super) struct Scratch {
    /// By index, the centre that each body had before the current call first moved it.
    starts: Vec<Option<Vec2>>,
    /// The bodies that have an entry in `starts`.
    moved: Vec<BodyId>,
    /// A stack of bodies that are waiting to be carried or pushed. Each level of the recursion
    /// adds its own on top, and takes them off again.
    pub(super) waiting: Vec<BodyId>,
    /// The bodies that fall in the current call, each with the height of its bottom.
    pub(super) falling: Vec<(BodyId, f32)>,
    /// The bodies that have landed on a belt in the current call, each with that belt's speed.
    pub(super) on_belts: Vec<(BodyId, f32)>,
    /// The driven bodies of the current call.
    pub(super) pushers: Vec<Pusher>,
}

/// The lists are empty between calls, so a copy needs none of them.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Scratch {
    /// Remembers a body's centre, unless the current call has already moved that body.
    pub(super) fn remember_start(&mut self, id: BodyId, center: Vec2) {
        if self.starts.len() <= id.index() {
            self.starts.resize(id.index() + 1, None);
        }
        if self.starts[id.index()].is_none() {
            self.starts[id.index()] = Some(center);
            self.moved.push(id);
        }
    }

    /// Where a body was before the current call first moved it.
    pub(super) fn start_of(&self, id: BodyId, body: &Body) -> Aabb {
        match self.starts.get(id.index()) {
            Some(&Some(center)) => body.aabb.at(center),
            _ => body.aabb,
        }
    }

    /// Ends the current call.
    pub(super) fn forget_starts(&mut self) {
        for id in self.moved.drain(..) {
            self.starts[id.index()] = None;
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(self.starts.as_slice())
    }
}
