//! The plain move of one body. It slides, stops or bounces, and moves no other body.

use super::{Bodies, BodyId};
use crate::sweep::Moved;
use crate::{Error, Grid};

impl Bodies {
    /// Where a move would take a body, by its own [`Responses`](super::Responses). Nothing
    /// changes.
    ///
    /// # Errors
    ///
    /// If there is no such body.
    #[inline]
    pub fn check(
        &self,
        grid: &Grid,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Moved, Error> {
        Ok(self.space_of(grid, id)?.check(self.body(id)?.aabb, delta))
    }

    /// Puts a body at the end of a move that was checked. The triggers on its way notice it.
    ///
    /// # Errors
    ///
    /// If there is no such body.
    #[inline]
    pub fn apply(&mut self, id: BodyId, moved: &Moved) -> Result<(), Error> {
        self.body(id)?;
        self.commit_move(id, moved);
        Ok(())
    }

    /// Moves a body: [`check`](Self::check), and then [`apply`](Self::apply).
    ///
    /// # Errors
    ///
    /// If there is no such body.
    #[inline]
    pub fn move_by(
        &mut self,
        grid: &Grid,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Moved, Error> {
        let moved = self.check(grid, id, delta)?;
        self.commit_move(id, &moved);
        Ok(moved)
    }

    /// Puts a body that is known to exist at the end of a move, and records the move with the
    /// triggers and the actors that it met.
    #[inline]
    pub(super) fn commit_move(&mut self, id: BodyId, moved: &Moved) {
        if moved.refused {
            return;
        }
        self.record_path(id, moved.legs());
        for other in moved.contacts().filter_map(|contact| contact.body) {
            self.record_touch(other, id);
        }
        self.set_center(id, moved.position);
    }
}
