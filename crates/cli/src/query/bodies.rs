//! The bodies that queries have put into a level.

use std::collections::BTreeMap;

use anyhow::Context;
use tilehit::bodies::{Bodies, Body, BodyId};
use tilehit::{Aabb, Filter};

/// Bodies under the numbers that the queries gave them. Each has its number as its user data.
#[derive(Debug, Default)]
pub struct NumberedBodies {
    pub(super) all: Bodies,
    ids: BTreeMap<u32, BodyId>,
}

impl NumberedBodies {
    pub(super) fn put(&mut self, number: u32, aabb: Aabb) -> anyhow::Result<()> {
        let body = Body::fixed(aabb).with_user_data(number.into());
        match self.ids.get(&number) {
            Some(&id) => self.all.replace(id, body)?,
            None => _ = self.ids.insert(number, self.all.insert(body)?),
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, number: u32) -> anyhow::Result<()> {
        self.all.remove(self.id_of(number)?);
        self.ids.remove(&number);
        Ok(())
    }

    /// Gives a body the filter that its moves go by, and returns its box.
    pub(super) fn set_filter(&mut self, id: BodyId, filter: Filter) -> anyhow::Result<Aabb> {
        let mut body = *self.all.get(id).context("the body is gone")?;
        if body.filter != filter {
            body.filter = filter;
            self.all.replace(id, body)?;
        }
        Ok(body.aabb)
    }

    pub(super) fn id_of(&self, number: u32) -> anyhow::Result<BodyId> {
        let missing = || format!("there is no body {number}; add it with `put {number} X Y W H`");
        self.ids.get(&number).copied().with_context(missing)
    }

    pub(super) fn number_of(&self, id: BodyId) -> Option<u32> {
        self.all.get(id).map(|body| body.user_data as u32)
    }
}
