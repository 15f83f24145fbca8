//! Lifts, doors and crushers: bodies that go where they are told, whatever is in their way.

use alloc::vec::Vec;

use super::crush::{PUSH_ROUNDS, PushOutcome, hit_by, push};
use super::movable::{Movable, Pusher, sides};
use super::shove::{Chain, FIRST_DEPTH};
use super::{Bodies, BodyId};
use crate::error::{Cause, Error};
use crate::sweep::among_bodies::{Path, float_spacing, is_valid_box, is_valid_move};
use crate::{Grid, Vec2};

/// A driven body has left another no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crush {
    /// The body that was caught. It has gone as far as it could, and can move out of the crusher.
    pub body: BodyId,
    /// The driven body that crushed it.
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
        let checked = self.list_pushers(moves, &mut pushers);
        if checked.is_ok() {
            self.drive_all(grid, &pushers);
        }
        pushers.clear();
        self.scratch.pushers = pushers;
        checked?;
        Ok(self.crushes())
    }

    /// What the last [`drive`](Self::drive) crushed, lowest id first. A body is listed again in
    /// each tick in which a driven body still overlaps it.
    pub fn crushes(&self) -> impl Iterator<Item = Crush> + '_ {
        self.crushes.iter().copied()
    }

    /// Checks the moves, and lists them in `pushers` with the lowest id first.
    fn list_pushers<V: Into<[f32; 2]>>(
        &self,
        moves: impl IntoIterator<Item = (BodyId, V)>,
        pushers: &mut Vec<Pusher>,
    ) -> Result<(), Error> {
        for (id, delta) in moves {
            let (from, delta) = (self.body(id)?.aabb, Vec2::of(delta));
            let to = from.at(from.center + delta);
            if !is_valid_move(from, delta) || !is_valid_box(to) {
                return Err(Cause::BadBody("move").into());
            }
            pushers.push(Pusher { id, from, to });
        }
        pushers.sort_unstable_by_key(|pusher| pusher.id);
        match pushers.windows(2).find(|pair| pair[0].id == pair[1].id) {
            Some(pair) => Err(Cause::DrivenTwice(pair[0].id).into()),
            None => Ok(()),
        }
    }

    fn drive_all(&mut self, grid: &Grid, pushers: &[Pusher]) {
        // All driven bodies move first, so that none is in the way of what another pushes after it.
        for pusher in pushers {
            self.record_path(pusher.id, [path_of(pusher)]);
            self.set_center(pusher.id, pusher.to.center);
        }
        for carrier in pushers {
            if carrier.from != carrier.to {
                self.queue_riders(carrier.id, carrier.from);
                Chain::of_drive(self, grid, *carrier, pushers).carry_riders(
                    0,
                    carrier,
                    FIRST_DEPTH,
                );
            }
        }
        for _ in 0..PUSH_ROUNDS {
            self.crushes.clear();
            let mut all_had_room = true;
            for pusher in pushers {
                all_had_room &= self.push_out_of_way(grid, pusher, pushers);
            }
            if all_had_room {
                break;
            }
        }
        self.crushes.sort_unstable();
        for index in 0..self.crushes.len() {
            let Crush { body, by } = self.crushes[index];
            self.record_crush(body, by);
        }
        self.scratch.forget_starts();
    }

    /// Pushes the bodies that are in a driven body's way, and lists those that it crushes. Returns
    /// whether they all had room.
    fn push_out_of_way(&mut self, grid: &Grid, pusher: &Pusher, all: &[Pusher]) -> bool {
        // The path is widened, since the rounding of a move's ends can close a small gap.
        let rounding = (float_spacing(pusher.from) + float_spacing(pusher.to)) * 2.0;
        let mut path = path_of(pusher);
        path.start = path.start.grown(rounding);
        self.queue_movable(path, |id, _| id != pusher.id);

        let mut all_had_room = true;
        while let Some(id) = self.scratch.waiting.pop() {
            let mut chain = Chain::of_drive(self, grid, *pusher, all);
            let Some(mut pushed) = chain.link(id, FIRST_DEPTH) else { continue };
            let hit = hit_by(&pushed, pusher);
            let is_hit = hit.is_some() && pushed.obstacle(pusher.id).is_some();
            let squeeze = pushed.squeeze();
            let outcome = push(&mut pushed, pusher, squeeze);
            if is_hit {
                self.record_touch(id, pusher.id);
            } else if hit.is_some_and(|hit| hit.side.y < 0.0) && pusher.motion().y < 0.0 {
                self.record_risen_top(id, pusher.id);
            }
            all_had_room &= outcome == PushOutcome::Clear;
            if outcome == PushOutcome::Crushed {
                self.crushes.push(Crush { body: id, by: pusher.id });
            }
        }
        all_had_room
    }
}

fn path_of(pusher: &Pusher) -> Path {
    Path { start: sides(pusher.from), delta: pusher.motion().to_array().map(f64::from) }
}
