//! The one rule by which crates fall, and ride on belts.

use super::{Bodies, BodyId, Role, Walked};
use crate::error::{Error, check_number};
use crate::{Grid, MAX_SPEED, Vec2};

impl Bodies {
    /// Lets every [pushable](Role::Pushable) body fall for one tick, lowest id first. Each gains
    /// `gravity` in speed, up to `max_speed`, until it lands. One that has landed on a
    /// [belt](crate::Surface::belt_speed) is moved along. Seen from above, nothing falls.
    ///
    /// # Errors
    ///
    /// If a number is not from 0 to [`MAX_SPEED`]. Nothing moves then.
    pub fn fall(&mut self, grid: &Grid, gravity: f32, max_speed: f32) -> Result<(), Error> {
        check_gravity(gravity, max_speed)?;
        for index in 0..self.slots.len() as u32 {
            if let Some((id, body)) = self.entry(index)
                && body.role == Role::Pushable
            {
                self.walk_and_fall(grid, id, Vec2::ZERO, gravity, max_speed)?;
            }
        }
        Ok(())
    }

    /// [Walks](Self::walk) one body by `delta`, and lets it [fall](Self::fall) as a crate does: for
    /// a simple enemy, or a block that starts to fall when the game says so.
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
        check_gravity(gravity, max_speed)?;
        self.body(id)?;
        if self.is_top_down {
            self.slots[id.index()].fall_speed = 0.0;
            return self.walk(grid, id, delta);
        }
        let speed = (self.slots[id.index()].fall_speed + gravity).min(max_speed);
        let mut walked = self.walk(grid, id, Vec2::of(delta) + Vec2::new(0.0, speed))?;
        self.slots[id.index()].fall_speed = if walked.vertical.is_none() { speed } else { 0.0 };

        if let Some(floor) = walked.vertical
            && floor.normal.y < 0.0
            && let Some(surface) = grid.surface_of(&floor)
            && surface.belt_speed != 0.0
        {
            walked.position = self.walk(grid, id, [surface.belt_speed, 0.0])?.position;
        }
        Ok(walked)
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
