//! Getting on a ladder, climbing it, and getting off. A platformer is at a ladder if the vertical
//! line through the middle of its box is in one.

use tilehit::{Aabb, Vec2};

use super::Platformer;
use super::mover::Mover;
use super::tags::{has_tag_at, has_tag_in};
use crate::Input;

impl Platformer {
    /// Before a move, decides whether the platformer is on a ladder. Up or down grabs one.
    pub(super) fn grab_ladder(&mut self, mover: &Mover, input: Input, is_grounded: bool) {
        self.is_climbing = if self.is_jumping {
            false
        } else if input.vertical > 0 && is_grounded {
            self.has_ladder_below(mover)
        } else if input.vertical == 0 {
            self.is_climbing && self.is_at_ladder(mover)
        } else {
            self.is_at_ladder(mover)
        };
    }

    /// Sets the velocity of a platformer that is on a ladder.
    pub(super) fn climb(&mut self, mover: &mut Mover, input: Input) {
        self.velocity = input.tilt() * self.settings.climb_speed;
        // A ledge at a ladder's top lets the climber through, and a ledge at its foot doesn't.
        if self.velocity.y > 0.0 && self.has_ladder_below(mover) {
            mover.drop_through_ledges();
        }
    }

    /// After a climber's move, lets go of the ladder at either end. Returns whether the platformer
    /// is on the ground.
    pub(super) fn get_off_ladder(&mut self, mover: &mut Mover, is_on_floor: bool) -> bool {
        if is_on_floor {
            self.is_climbing = false;
            return true;
        }
        self.is_climbing = self.is_at_ladder(mover);
        if self.is_climbing {
            return false;
        }
        // A climber that has gone past the ladder's top is set down on it.
        let climbed = -self.velocity.y;
        self.velocity.y = 0.0;
        climbed > 0.0 && mover.snap_down(climbed)
    }

    fn is_at_ladder(&self, mover: &Mover) -> bool {
        let middle_line = Aabb::new(mover.aabb.center, [0.0, mover.aabb.size.y]);
        has_tag_in(mover.space(), middle_line, self.settings.ladders)
    }

    /// Whether there is a ladder where one tick's climb down would take the feet.
    fn has_ladder_below(&self, mover: &Mover) -> bool {
        let below = Vec2::new(mover.aabb.center.x, mover.aabb.max().y + self.settings.climb_speed);
        has_tag_at(mover.space(), below, self.settings.ladders)
    }
}
