//! The one rule by which crates fall, and ride on belts.

use super::axis::X;
use super::shove::Chain;
use super::{Bodies, BodyId, Role, Walked};
use crate::error::{Error, check_number};
use crate::sweep::among_bodies::is_valid_move;
use crate::{Grid, MAX_SPEED, Vec2};

impl Bodies {
    /// Lets every [pushable](Role::Pushable) body fall for one tick, from the bottom up, and level
    /// bodies by lowest id first. Each gains `gravity` in speed, up to `max_speed`, until it lands.
    /// A body that has landed on a [belt](crate::Surface::belt_speed) is moved along. Seen from
    /// above, nothing falls.
    ///
    /// # Errors
    ///
    /// If a number is not from 0 to [`MAX_SPEED`]. Nothing moves then.
    pub fn fall(&mut self, grid: &Grid, gravity: f32, max_speed: f32) -> Result<(), Error> {
        check_gravity(gravity, max_speed)?;
        let mut falling = core::mem::take(&mut self.scratch.falling);
        for (id, body) in self.iter() {
            if body.role == Role::Pushable {
                falling.push((id, body.aabb.max().y));
            }
        }
        // A crate that landed on one that has yet to fall would be carried down on top of its own fall.
        falling.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        for (id, _) in falling.drain(..) {
            self.fall_onto_belt(grid, id, Vec2::ZERO, gravity, max_speed)?;
        }
        self.scratch.falling = falling;
        self.run_belts(grid);
        Ok(())
    }

    /// [Walks](Self::walk) one body by `delta`, and lets it [fall](Self::fall) as a crate does: for
    /// a simple enemy, or a block that starts to fall when the game says so. If such bodies can
    /// land on each other, call this for the lower one first, since it carries what has landed on it.
    ///
    /// # Errors
    ///
    /// If there is no such body, or `gravity` or `max_speed` is not from 0 to [`MAX_SPEED`].
    pub fn walk_and_fall(
        &mut self,
        grid: &Grid,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
        gravity: f32,
        max_speed: f32,
    ) -> Result<Walked, Error> {
        let mut walked = self.fall_onto_belt(grid, id, Vec2::of(delta), gravity, max_speed)?;
        self.run_belts(grid);
        walked.position = self.body(id)?.aabb.center;
        Ok(walked)
    }

    /// Walks a body and lets it fall. If it lands on a belt, it is listed for [`run_belts`](Self::run_belts).
    pub(crate) fn fall_onto_belt(
        &mut self,
        grid: &Grid,
        id: BodyId,
        delta: Vec2,
        gravity: f32,
        max_speed: f32,
    ) -> Result<Walked, Error> {
        check_gravity(gravity, max_speed)?;
        self.body(id)?;
        if self.is_top_down {
            self.slots[id.index()].fall_speed = 0.0;
            return self.walk(grid, id, delta);
        }
        let speed = (self.slots[id.index()].fall_speed + gravity).min(max_speed);
        let walked = self.walk(grid, id, delta + Vec2::new(0.0, speed))?;
        self.slots[id.index()].fall_speed = if walked.vertical.is_none() { speed } else { 0.0 };

        if let Some(floor) = walked.vertical
            && floor.normal.y < 0.0
            && let Some(surface) = grid.surface_of(&floor)
            && surface.belt_speed != 0.0
        {
            self.scratch.on_belts.push((id, surface.belt_speed));
        }
        Ok(walked)
    }

    /// Moves the listed bodies along their belts as one move, so that a body which another has shoved or
    /// carried isn't moved twice. The one in front goes first, so that a row of any length moves.
    pub(crate) fn run_belts(&mut self, grid: &Grid) {
        let mut on_belts = core::mem::take(&mut self.scratch.on_belts);
        let lead = |&(id, speed): &(BodyId, f32)| {
            self.get(id).map_or(0.0, |body| body.aabb.center.x * speed.signum())
        };
        on_belts.sort_unstable_by(|a, b| lead(b).total_cmp(&lead(a)).then(a.0.cmp(&b.0)));
        for (id, speed) in on_belts.drain(..) {
            let Some(&body) = self.get(id) else { continue };
            let goal = self.scratch.start_of(id, &body).center.x + speed;
            let rest = Vec2::new(goal - body.aabb.center.x, 0.0);
            if rest.x * speed > 0.0 && is_valid_move(body.aabb, rest) {
                Chain::of_walk(self, grid).first_link(id, body).slide_to(X, goal);
            }
        }
        self.scratch.forget_starts();
        self.scratch.on_belts = on_belts;
    }

    /// Sets the speed at which a body is falling, for a save that kept it elsewhere.
    pub(crate) fn set_fall_speed(&mut self, id: BodyId, speed: f32) -> Result<(), Error> {
        check_number("a body's falling speed", speed, 0.0..=MAX_SPEED)?;
        if self.get(id).is_some() {
            self.slots[id.index()].fall_speed = speed;
        }
        Ok(())
    }
}

fn check_gravity(gravity: f32, max_speed: f32) -> Result<(), Error> {
    check_number("gravity", gravity, 0.0..=MAX_SPEED)?;
    check_number("the top falling speed", max_speed, 0.0..=MAX_SPEED)
}
