//! The boxes that a game puts in a search's way, under numbers of its own.

use alloc::collections::BTreeMap;

use tilehit::Aabb;
use tilehit::bodies::{Bodies, Body, BodyId};

use crate::Error;

#[derive(Clone, Debug, Default)]
pub(crate) struct Doors {
    pub(crate) bodies: Bodies,
    ids: BTreeMap<u64, BodyId>,
}

impl Doors {
    /// Adds a box, and returns the one that had its number before.
    pub(crate) fn put(&mut self, number: u64, aabb: Aabb) -> Result<Option<Aabb>, Error> {
        let id = self.bodies.insert(Body::fixed(aabb))?;
        let old = self.remove(number);
        self.ids.insert(number, id);
        Ok(old)
    }

    pub(crate) fn remove(&mut self, number: u64) -> Option<Aabb> {
        Some(self.bodies.remove(self.ids.remove(&number)?)?.aabb)
    }

    pub(crate) fn overlapping(&self, area: Aabb) -> impl Iterator<Item = Aabb> + '_ {
        self.bodies.overlapping(area).filter_map(|id| Some(self.bodies.get(id)?.aabb))
    }
}
