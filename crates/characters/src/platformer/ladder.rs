//! Getting on a ladder, along it, and off it. Only the line down its middle holds on.

use tilehit::{Aabb, Vec2};

use super::Platformer;
use super::mover::Mover;
use crate::Input;

impl Platformer {
    pub(super) fn grab_ladder(&mut self, mover: &Mover, input: Input, grounded: bool) {
        self.is_climbing = match input.vertical.signum() {
            _ if self.is_jumping => false,
            1 if grounded => self.has_ladder_below(mover),
            0 => self.is_climbing && self.is_at_ladder(mover),
            _ => self.is_at_ladder(mover),
        };
    }

    pub(super) fn climb(&mut self, mover: &mut Mover, input: Input) {
        self.velocity = input.tilt() * self.settings.climb_speed;
        // A ledge at a ladder's top lets it through, and one at its foot doesn't.
        if self.velocity.y > 0.0 && self.has_ladder_below(mover) {
            mover.drop_through_ledges();
        }
    }

    /// After a move, lets go at either end. Returns whether it stands.
    pub(super) fn get_off_ladder(&mut self, mover: &mut Mover, is_on_floor: bool) -> bool {
        self.is_climbing = !is_on_floor && self.is_at_ladder(mover);
        if self.is_climbing || is_on_floor {
            return is_on_floor;
        }
        let climbed = -self.velocity.y;
        self.velocity.y = 0.0;
        climbed > 0.0 && mover.snap_down(climbed)
    }

    fn is_at_ladder(&self, mover: &Mover) -> bool {
        let middle = Aabb::new(mover.aabb.center, [0.0, mover.aabb.size.y]);
        mover.has_tag_in(middle, self.settings.ladders)
    }

    fn has_ladder_below(&self, mover: &Mover) -> bool {
        let below = Vec2::new(mover.aabb.center.x, mover.aabb.max().y + self.settings.climb_speed);
        mover.has_tag_in(Aabb::new(below, Vec2::ZERO), self.settings.ladders)
    }
}
