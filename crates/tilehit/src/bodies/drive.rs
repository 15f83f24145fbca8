//! Bodies that go where they are told.

use super::carry::{Load, Pusher, ROUNDS, Yielded};
use super::shove::Chain;
use super::{Bodies, BodyId};
use crate::error::{Cause, Error};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{Path, edges, float_spacing, is_valid_box, is_valid_move};
use crate::{Grid, Vec2};

/// A driven body has left another no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crush {
    /// The one that was caught. It has gone as far as it could, and can move out of the other.
    pub body: BodyId,
    /// The one that was driven into it.
    pub by: BodyId,
}

impl Bodies {
    /// Moves lifts, doors and crushers, through the level and through each other. They carry the
    /// [actors](super::Role::Actor) and pushable bodies that stand on them, and push those in their
    /// way, in rows too and along slopes. A one-way body only carries and lifts.
    ///
    /// Give all the moves of a tick in one call, before the characters' steps. Returns what they
    /// [crush](Self::crushes).
    ///
    /// # Errors
    ///
    /// If a body isn't there or is named twice, or a move is NaN or beyond the limits. Nothing
    /// moves then.
    pub fn drive<V: Into<[f32; 2]>, M: IntoIterator<Item = (BodyId, V)>>(
        &mut self,
        grid: &Grid,
        moves: M,
    ) -> Result<impl Iterator<Item = Crush> + use<'_, V, M>, Error> {
        let mut pushers = core::mem::take(&mut self.scratch.pushers);
        let listed = moves.into_iter().try_for_each(|(id, delta)| {
            pushers.push(self.pusher(id, Vec2::of(delta))?);
            Ok(())
        });
        let driven = listed.and_then(|()| self.drive_all(grid, &mut pushers));
        pushers.clear();
        self.scratch.pushers = pushers;
        driven.map(|()| self.crushes())
    }

    /// What the last [`drive`](Self::drive) crushed, lowest id first. A body comes again in each
    /// tick that a driven one is still in it.
    pub fn crushes(&self) -> impl Iterator<Item = Crush> + '_ {
        self.crushes.iter().copied()
    }

    fn pusher(&self, id: BodyId, delta: Vec2) -> Result<Pusher, Error> {
        let from = self.body(id)?.aabb;
        let to = from.at(from.center + delta);
        let is_valid = is_valid_move(from, delta) && is_valid_box(to);
        is_valid.then_some(Pusher { id, from, to }).ok_or_else(|| Cause::BadBody("move").into())
    }

    fn drive_all(&mut self, grid: &Grid, pushers: &mut [Pusher]) -> Result<(), Error> {
        pushers.sort_unstable_by_key(|pusher| pusher.id);
        if let Some(pair) = pushers.windows(2).find(|pair| pair[0].id == pair[1].id) {
            return Err(Cause::DrivenTwice(pair[0].id).into());
        }
        // With all at their destinations, none is in the way of what another pushes after it.
        for pusher in &*pushers {
            self.note_way(pusher.id, [pusher.path()]);
            self.store(pusher.id, pusher.to.center);
        }
        for pusher in pushers.iter().filter(|pusher| pusher.from != pusher.to) {
            self.stack_riders(pusher.id, pusher.from);
            Chain::new(self, grid, Some(*pusher)).carry_stacked(0, pusher, 1);
        }
        for _ in 0..ROUNDS {
            self.crushes.clear();
            let blocked = pushers.iter().filter(|pusher| !self.clear_way_of(grid, pusher));
            if blocked.count() == 0 {
                break;
            }
        }
        self.crushes.sort_unstable();
        for place in 0..self.crushes.len() {
            self.note_crush(self.crushes[place].body, self.crushes[place].by);
        }
        self.scratch.forget_starts();
        Ok(())
    }

    /// Returns whether all had room.
    fn clear_way_of(&mut self, grid: &Grid, pusher: &Pusher) -> bool {
        let mut path = pusher.path();
        path.start =
            path.start.grown((float_spacing(pusher.from) + float_spacing(pusher.to)) * 2.0);
        self.stack_loose(path, |id, _| id != pusher.id);
        let mut is_clear = true;
        while let Some(id) = self.scratch.stack.pop() {
            let mut chain = Chain::new(self, grid, Some(*pusher));
            let Some(mut link) = chain.link(id, 1) else { continue };
            let is_hit = link.caught_by(pusher).is_some() && link.blocking_of(pusher.id).is_some();
            let yielded = link.yield_to(pusher, link.squeeze());
            if is_hit {
                self.note_touch(id, pusher.id);
            }
            is_clear &= yielded == Yielded::Clear;
            if yielded == Yielded::Crushed {
                self.crushes.push(Crush { body: id, by: pusher.id });
            }
        }
        is_clear
    }
}

impl Pusher {
    fn path(&self) -> Path {
        let delta = (self.to.center - self.from.center).to_array().map(f64::from);
        Path { start: Bounds::from(edges(self.from)), delta }
    }
}
